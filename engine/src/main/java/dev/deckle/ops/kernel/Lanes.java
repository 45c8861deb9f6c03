package dev.deckle.ops.kernel;

/** The forms of an elementwise function that the JDK has no interface for. */
public final class Lanes {
    private Lanes() {}

    /** A function of three doubles. */
    public interface Real3 {
        double apply(double a, double b, double c);
    }

    /** A function of four doubles. */
    public interface Real4 {
        double apply(double a, double b, double c, double d);
    }

    /** A comparison of two doubles. */
    public interface RealTest {
        boolean test(double a, double b);
    }

    /** A function of a float. */
    public interface Float1 {
        float apply(float a);
    }

    /** A function of two floats. */
    public interface Float2 {
        float apply(float a, float b);
    }

    /** Computes the results {@code from <= i < to}, which are few enough to stay in cache over several passes. */
    public interface FloatBlock {
        void apply(float[] operand, float[] results, int from, int to);
    }

    /** Replaces the first {@code count} of the registers' values with the function's. */
    public interface FloatPasses {
        void apply(FloatRegisters registers, int count);
    }

    /** A function of three elements as {@code Buffer.getBits} gives them. */
    public interface Bits3 {
        long apply(long a, long b, long c);
    }

    /** A function of elements as {@code Buffer.get} gives them. It runs on the evaluation's own thread. */
    public interface Boxed {
        Object apply(Object[] operands);
    }
}
