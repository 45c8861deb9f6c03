package dev.deckle.ops.kernel;

import java.util.Arrays;

/**
 * Working arrays for a float32 function that takes several passes. They stay in the first-level cache, and all start at
 * index 0, which the JIT needs to know before it vectorises a loop over more than one of them.
 */
public final class FloatRegisters {
    private static final int CAPACITY = 1024;
    private static final float[] ZEROS = new float[CAPACITY];
    private static final ThreadLocal<FloatRegisters> OWN = ThreadLocal.withInitial(FloatRegisters::new);

    /** The operands, which the function replaces with its results. */
    public final float[] values = new float[CAPACITY];

    /** The second operands, of a function that has them; for any other it is spare. */
    public final float[] other = new float[CAPACITY];

    public final float[] first = new float[CAPACITY];
    public final float[] second = new float[CAPACITY];
    public final float[] third = new float[CAPACITY];

    private FloatRegisters() {}

    /**
     * Computes the results {@code from <= i < to}, from one or two operands. One of a single element is repeated, and the
     * results may go into an operand's own array.
     */
    public static void run(Lanes.FloatPasses function, float[] results, int from, int to, float[]... operands) {
        FloatRegisters registers = OWN.get();
        for (int at = from; at < to; at += CAPACITY) {
            int count = Math.min(CAPACITY, to - at);
            for (int k = 0; k < operands.length; k++) {
                load(operands[k], at, k == 0 ? registers.values : registers.other, count);
            }
            function.apply(registers, count);
            System.arraycopy(registers.values, 0, results, at, count);
        }
    }

    /** Whether a register starts with so many positive zeros. The JDK's comparison is vectorised, as no loop here would be. */
    public static boolean isZero(float[] register, int count) {
        return Arrays.equals(register, 0, count, ZEROS, 0, count);
    }

    private static void load(float[] operand, int at, float[] register, int count) {
        if (operand.length == 1) {
            Arrays.fill(register, 0, count, operand[0]);
        } else {
            System.arraycopy(operand, at, register, 0, count);
        }
    }
}
