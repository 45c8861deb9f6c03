package dev.deckle.ops.kernel;

/**
 * Working arrays for a float32 function that takes several passes. They stay in the first-level cache, and all start at
 * index 0, which the JIT needs to know before it vectorises a loop over more than one of them.
 */
public final class FloatRegisters {
    private static final int CAPACITY = 1024;
    private static final ThreadLocal<FloatRegisters> OWN = ThreadLocal.withInitial(FloatRegisters::new);

    /** The operands, which the function replaces with its results. */
    public final float[] values = new float[CAPACITY];

    public final float[] first = new float[CAPACITY];
    public final float[] second = new float[CAPACITY];
    public final float[] third = new float[CAPACITY];

    private FloatRegisters() {}

    /** Computes the results {@code from <= i < to}. They may go into the operand's own array. */
    public static void run(Lanes.FloatPasses function, float[] operand, float[] results, int from, int to) {
        FloatRegisters registers = OWN.get();
        for (int at = from; at < to; at += CAPACITY) {
            int count = Math.min(CAPACITY, to - at);
            System.arraycopy(operand, at, registers.values, 0, count);
            function.apply(registers, count);
            System.arraycopy(registers.values, 0, results, at, count);
        }
    }
}
