package dev.deckle.ops;

/**
 * Float32 functions over a block at a time, within a few ulps. The arithmetic is in short loops with no branch, which the JIT turns
 * into vector instructions. They use only plain arithmetic, so their bits are the same interpreted and compiled.
 */
public final class FloatLanes {
    /** Adding this rounds to a whole number, and leaves that number in the low bits. */
    private static final float ROUNDER = 0x1.8p23f;

    private static final float LOG2_E = (float) (1 / Math.log(2));
    /** The log of 2 in two parts, the first so short that its product with an exponent is exact. */
    private static final float LN2_HIGH = 0x1.63p-1f;

    private static final float LN2_LOW = (float) (Math.log(2) - LN2_HIGH);
    private static final int ROUNDER_BITS = Float.floatToRawIntBits(ROUNDER);
    private static final int MANTISSA_BITS = 23;
    private static final int LEAST_NORMAL_BITS = Float.floatToRawIntBits(Float.MIN_NORMAL);
    private static final int ROOT_HALF_BITS = Float.floatToRawIntBits((float) Math.sqrt(0.5));

    private FloatLanes() {}

    /** With x = k log(2) + r, this is 2^k times a polynomial in the small r. */
    static void exp(float[] x, float[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = x[i] * LOG2_E + ROUNDER;
        }
        int outliers = 0;
        for (int i = from; i < to; i++) {
            int biased = Float.floatToRawIntBits(out[i]) - ROUNDER_BITS + Float.MAX_EXPONENT;
            out[i] = Float.intBitsToFloat(biased << MANTISSA_BITS);
            outliers |= (biased - 1) | (biased + 1);
        }
        for (int i = from; i < to; i++) {
            float k = x[i] * LOG2_E + ROUNDER - ROUNDER;
            float r = x[i] - k * LN2_HIGH - k * LN2_LOW;
            float rest = 1f / 6 + r * (1f / 24 + r * (1f / 120 + r * (1f / 720 + r * (1f / 5040))));
            out[i] *= 1 + (r + r * r * (1f / 2 + r * rest));
        }
        // Where 2^k is no normal float, the biased exponent has left the range 1 to 254.
        for (int i = from; (outliers & ~0xFF) != 0 && i < to; i++) {
            float k = x[i] * LOG2_E + ROUNDER - ROUNDER;
            if (!(k >= Float.MIN_EXPONENT && k <= Float.MAX_EXPONENT)) {
                out[i] = (float) Math.exp(x[i]);
            }
        }
    }

    /** With x = 2^k (1 + f) and s = f / (2 + f), this is k log(2) + 2 atanh(s). */
    public static void log(float[] x, float[] out, int from, int to) {
        int outliers = 0;
        for (int i = from; i < to; i++) {
            int bits = Float.floatToRawIntBits(x[i]);
            out[i] = Float.intBitsToFloat(bits - (exponent(bits) << MANTISSA_BITS));
            outliers |= abnormality(bits);
        }
        for (int i = from; i < to; i++) {
            float f = out[i] - 1;
            float s = f / (2 + f);
            float z = s * s;
            out[i] = f - s * (f - z * (2f / 3 + z * (2f / 5 + z * (2f / 7 + z * (2f / 9)))));
        }
        for (int i = from; i < to; i++) {
            float k = exponent(Float.floatToRawIntBits(x[i]));
            out[i] = out[i] + k * LN2_LOW + k * LN2_HIGH;
        }
        for (int i = from; outliers < 0 && i < to; i++) {
            if (abnormality(Float.floatToRawIntBits(x[i])) < 0) {
                out[i] = (float) Math.log(x[i]);
            }
        }
    }

    /** Negative unless these are the bits of a positive, normal float. */
    private static int abnormality(int bits) {
        return (bits - LEAST_NORMAL_BITS) | (bits + LEAST_NORMAL_BITS);
    }

    /** The power of 2 that is nearest to a positive float, by ratio. */
    private static int exponent(int bits) {
        return (bits - ROOT_HALF_BITS) >> MANTISSA_BITS;
    }

    /** From exp(x) and not exp(-x), so that the lower tail keeps its digits. */
    static void sigmoid(float[] x, float[] out, int from, int to) {
        exp(x, out, from, to);
        for (int i = from; i < to; i++) {
            float grown = Math.min(out[i], Float.MAX_VALUE);
            out[i] = grown / (1 + grown);
        }
    }
}
