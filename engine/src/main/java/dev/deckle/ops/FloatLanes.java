package dev.deckle.ops;

import dev.deckle.tensor.Spans;

/**
 * Float32 functions over a block at a time, within a few ulps. Each pass is a short loop with no branch, which the JIT turns
 * into vector instructions. They use only plain arithmetic, so their bits are the same interpreted and compiled.
 */
public final class FloatLanes {
    /** Adding this rounds to a whole number, and leaves that number in the low bits. */
    private static final float ROUNDER = 0x1.8p23f;

    private static final float LOG2_E = (float) (1 / Math.log(2));
    /** The log of 2 in two parts, the first so short that its product with an exponent is exact. */
    private static final float LN2_HIGH = 0x1.63p-1f;

    private static final float LN2_LOW = (float) (Math.log(2) - LN2_HIGH);
    private static final int EXPONENT_BIAS = 127;
    private static final int MANTISSA_BITS = 23;
    private static final int ROOT_HALF_BITS = Float.floatToRawIntBits((float) Math.sqrt(0.5));
    private static final ThreadLocal<float[]> SPARE = ThreadLocal.withInitial(() -> new float[Spans.BLOCK]);

    private FloatLanes() {}

    /** With x = k log(2) + r, this is 2^k times a polynomial in the small r. {@code x} may be {@code out}. */
    static void exp(float[] x, float[] out, int count) {
        float[] k = SPARE.get();
        for (int i = 0; i < count; i++) {
            out[i] = Math.max(Math.min(x[i], 89f), -104f);
        }
        for (int i = 0; i < count; i++) {
            float whole = out[i] * LOG2_E + ROUNDER - ROUNDER;
            k[i] = whole;
            out[i] = out[i] - whole * LN2_HIGH - whole * LN2_LOW;
        }
        for (int i = 0; i < count; i++) {
            float r = out[i];
            out[i] = 1
                    + (r
                            + r
                                    * r
                                    * (1f / 2
                                            + r
                                                    * (1f / 6
                                                            + r
                                                                    * (1f / 24
                                                                            + r
                                                                                    * (1f / 120
                                                                                            + r
                                                                                                    * (1f / 720
                                                                                                            + r
                                                                                                                    * (1f
                                                                                                                            / 5040)))))));
        }
        // 2^k may be no float even when the result is one, so it is applied as two equal factors, and 2 if k is odd.
        for (int i = 0; i < count; i++) {
            float half = k[i] * 0.5f - 0.25f + ROUNDER;
            out[i] *= 1 + k[i] - 2 * (half - ROUNDER);
            k[i] = half + EXPONENT_BIAS;
        }
        for (int i = 0; i < count; i++) {
            k[i] = Float.intBitsToFloat(Float.floatToRawIntBits(k[i]) << MANTISSA_BITS);
        }
        for (int i = 0; i < count; i++) {
            out[i] = out[i] * k[i] * k[i];
        }
    }

    /** With x = 2^k (1 + f) and s = f / (2 + f), this is k log(2) + 2 atanh(s). */
    public static void log(float[] x, float[] out, int count) {
        float[] k = SPARE.get();
        boolean allNormal = true;
        for (int i = 0; i < count; i++) {
            int bits = Float.floatToRawIntBits(x[i]);
            int exponent = (bits - ROOT_HALF_BITS) >> MANTISSA_BITS;
            out[i] = Float.intBitsToFloat(bits - (exponent << MANTISSA_BITS));
            k[i] = exponent;
            if (!isPositiveNormal(bits)) {
                allNormal = false;
            }
        }
        for (int i = 0; i < count; i++) {
            float f = out[i] - 1;
            float s = f / (2 + f);
            float z = s * s;
            out[i] = f - s * (f - z * (2f / 3 + z * (2f / 5 + z * (2f / 7 + z * (2f / 9)))));
        }
        for (int i = 0; i < count; i++) {
            out[i] = out[i] + k[i] * LN2_LOW + k[i] * LN2_HIGH;
        }
        for (int i = 0; !allNormal && i < count; i++) {
            if (!isPositiveNormal(Float.floatToRawIntBits(x[i]))) {
                out[i] = (float) Math.log(x[i]);
            }
        }
    }

    private static boolean isPositiveNormal(int bits) {
        return bits >= 0x0080_0000 && bits < 0x7F80_0000;
    }

    /** From exp(-|x|), which cannot overflow, so that the lower tail keeps its digits. */
    static void sigmoid(float[] x, float[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = -Math.abs(x[i]);
        }
        exp(out, out, count);
        for (int i = 0; i < count; i++) {
            float step = Math.max(Math.min(x[i] * Float.MAX_VALUE, 1), 0);
            out[i] = Math.max(out[i], step) / (1 + out[i]);
        }
    }
}
