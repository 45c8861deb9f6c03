package dev.deckle.ops;

import dev.deckle.ops.kernel.FloatRegisters;
import dev.deckle.special.Special;
import java.util.function.IntToDoubleFunction;

/**
 * Float32 functions over a block at a time, within a few ulps. Each is a few short loops with no branch, which the JIT
 * turns into vector instructions; a longer loop it would not. They use only plain arithmetic, so their bits are the same
 * interpreted and compiled. The polynomials are minimax fits.
 */
public final class FloatLanes {
    /** Adding this rounds to a whole number, and leaves that number in the low bits. */
    private static final float ROUNDER = 0x1.8p23f;

    /** As {@link #ROUNDER}, with the low bits biased as an exponent's are. */
    private static final float EXPONENT_ROUNDER = ROUNDER + Float.MAX_EXPONENT;

    /** A number near 1 stays normal through this many doublings or halvings. */
    private static final float NORMAL_DOUBLINGS = 125;

    private static final float LOG2_E = (float) (1 / Math.log(2));
    /** The log of 2 in two parts, the first so short that its product with an exponent is exact. */
    private static final float LN2_HIGH = 0x1.62e4p-1f;

    private static final float LN2_LOW = (float) (Math.log(2) - LN2_HIGH);
    private static final int MANTISSA_BITS = 23;
    private static final int ROUNDER_BITS = Float.floatToRawIntBits(ROUNDER);
    private static final int LEAST_NORMAL_BITS = Float.floatToRawIntBits(Float.MIN_NORMAL);
    private static final int ROOT_HALF_BITS = Float.floatToRawIntBits((float) Math.sqrt(0.5));

    private FloatLanes() {}

    /** Most blocks have only normal results, which take fewer passes for the same bits. */
    @SuppressWarnings("IdentityBinaryExpression") // A float less itself is NaN if it is not finite, and else +0.
    static void exp(FloatRegisters in, int count) {
        float[] x = in.values;
        float[] rest = in.first;
        float[] power = in.second;
        float[] beyond = in.third;
        for (int i = 0; i < count; i++) {
            float biased = x[i] * LOG2_E + EXPONENT_ROUNDER;
            float k = biased - EXPONENT_ROUNDER;
            float scaled = k * (Float.MAX_VALUE / NORMAL_DOUBLINGS);
            rest[i] = x[i] - k * LN2_HIGH - k * LN2_LOW;
            power[i] = biased;
            beyond[i] = scaled - scaled;
        }
        if (!FloatRegisters.isZero(beyond, count)) {
            expOfAny(x, rest, power, count);
            return;
        }
        toPowersOfTwo(power, count);
        for (int i = 0; i < count; i++) {
            x[i] = (1 + smallExpm1(rest[i])) * power[i];
        }
    }

    private static void expOfAny(float[] x, float[] half, float[] odd, int count) {
        splitExp(x, half, odd, count);
        for (int i = 0; i < count; i++) {
            x[i] = (1 + x[i]) * odd[i] * half[i] * half[i];
        }
    }

    static void expm1(FloatRegisters in, int count) {
        float[] x = in.values;
        float[] half = in.first;
        float[] odd = in.second;
        splitExp(x, half, odd, count);
        for (int i = 0; i < count; i++) {
            float rest = odd[i] * half[i];
            x[i] = (x[i] * rest - (1 / half[i] - rest)) * half[i];
        }
    }

    /**
     * Replaces x with the small q for which exp(x) is (1 + q) 2^k, and gives 2^k as odd * half * half. In three factors it
     * overflows and underflows only when the whole product does.
     */
    private static void splitExp(float[] x, float[] half, float[] odd, int count) {
        clamp(x, -105, 90, count);
        for (int i = 0; i < count; i++) {
            float k = x[i] * LOG2_E + EXPONENT_ROUNDER - EXPONENT_ROUNDER;
            x[i] = x[i] - k * LN2_HIGH - k * LN2_LOW;
            odd[i] = k;
        }
        for (int i = 0; i < count; i++) {
            float biased = odd[i] / 2 + EXPONENT_ROUNDER;
            float left = odd[i] - 2 * (biased - EXPONENT_ROUNDER);
            half[i] = biased;
            odd[i] = 1 + left * (0.75f + left / 4);
        }
        toPowersOfTwo(half, count);
        for (int i = 0; i < count; i++) {
            x[i] = smallExpm1(x[i]);
        }
    }

    /** Replaces each k + {@link #EXPONENT_ROUNDER} with 2^k. */
    private static void toPowersOfTwo(float[] biased, int count) {
        for (int i = 0; i < count; i++) {
            biased[i] = Float.intBitsToFloat(Float.floatToRawIntBits(biased[i]) << MANTISSA_BITS);
        }
    }

    private static float smallExpm1(float r) {
        float square = r * r;
        float rest = 0.041667204f + r * 0.008366647f + square * 0.0013882497f;
        // Subtracting a zero keeps the sign of another, where adding it would not.
        return r - (0 - square * (0.49999997f + r * 0.16666542f + square * rest));
    }

    /** From exp(x) and not exp(-x), so that the lower tail keeps its digits. */
    static void sigmoid(FloatRegisters in, int count) {
        float[] x = in.values;
        exp(in, count);
        for (int i = 0; i < count; i++) {
            float grown = Math.min(x[i], Float.MAX_VALUE);
            x[i] = grown / (1 + grown);
        }
    }

    static void tanh(FloatRegisters in, int count) {
        float[] x = in.values;
        for (int i = 0; i < count; i++) {
            x[i] = Math.min(2 * x[i], 40);
        }
        expm1(in, count);
        for (int i = 0; i < count; i++) {
            x[i] = x[i] / (x[i] + 2);
        }
    }

    /** With e = exp(-|x|), this is max(x, 0) + 2 atanh(e / (2 + e)). */
    static void softplus(FloatRegisters in, int count) {
        float[] x = in.values;
        float[] positive = in.other;
        for (int i = 0; i < count; i++) {
            positive[i] = Math.max(x[i], 0);
            x[i] = -Math.abs(x[i]);
        }
        exp(in, count);
        for (int i = 0; i < count; i++) {
            float twice = x[i] / (1 + x[i] / 2);
            float z = twice * twice / 4;
            float rest = z * (0.33333206f + z * (0.2001085f + z * (0.1399957f + z * 0.14012234f)));
            x[i] = positive[i] + (twice + twice * rest);
        }
    }

    public static void log(FloatRegisters in, int count) {
        log(in.values, in.first, in.second, count);
        System.arraycopy(in.first, 0, in.values, 0, count);
    }

    /** The log of the rounded 1 + x, and the first-order term for what that rounding lost. */
    public static void log1p(FloatRegisters in, int count) {
        float[] x = in.values;
        float[] sum = in.first;
        float[] out = in.second;
        for (int i = 0; i < count; i++) {
            sum[i] = 1 + x[i];
        }
        log(sum, out, in.third, count);
        for (int i = 0; i < count; i++) {
            out[i] += (x[i] - (sum[i] - 1)) / sum[i];
        }
        keepOrMend(x, out, i -> Special.log1p(x[i]), count);
    }

    /** Half of log1p(2 |x| / (1 - |x|)), with the sign of x. */
    static void atanh(FloatRegisters in, int count) {
        float[] x = in.values;
        float[] signed = in.other;
        for (int i = 0; i < count; i++) {
            signed[i] = x[i];
            x[i] = 2 * Math.abs(x[i]) / (1 - Math.abs(x[i]));
        }
        log1p(in, count);
        for (int i = 0; i < count; i++) {
            x[i] = Math.copySign(x[i] / 2, signed[i]);
        }
    }

    /** With x = 2^k (1 + f) and s = f / (2 + f), this is k log(2) + 2 atanh(s). */
    private static void log(float[] x, float[] out, float[] power, int count) {
        int outliers = 0;
        for (int i = 0; i < count; i++) {
            int bits = Float.floatToRawIntBits(x[i]);
            int k = (bits - ROOT_HALF_BITS) >> MANTISSA_BITS;
            out[i] = Float.intBitsToFloat(bits - (k << MANTISSA_BITS));
            power[i] = Float.intBitsToFloat(ROUNDER_BITS + k);
            outliers |= abnormality(bits);
        }
        for (int i = 0; i < count; i++) {
            float f = out[i] - 1;
            float s = f / (2 + f);
            float z = s * s;
            out[i] = f - s * (f - z * (2f / 3 + z * (2f / 5 + z * (2f / 7 + z * (2f / 9)))));
        }
        for (int i = 0; i < count; i++) {
            float k = power[i] - ROUNDER;
            out[i] = out[i] + k * LN2_LOW + k * LN2_HIGH;
        }
        for (int i = 0; outliers < 0 && i < count; i++) {
            if (abnormality(Float.floatToRawIntBits(x[i])) < 0) {
                out[i] = (float) Math.log(x[i]);
            }
        }
    }

    /** Negative unless these are the bits of a positive, normal float. */
    private static int abnormality(int bits) {
        return (bits - LEAST_NORMAL_BITS) | (bits + LEAST_NORMAL_BITS);
    }

    static void xlogy(FloatRegisters in, int count) {
        float[] x = in.values;
        float[] y = in.other;
        float[] out = in.first;
        log(y, out, in.second, count);
        for (int i = 0; i < count; i++) {
            out[i] *= x[i];
        }
        keepOrMend(x, out, i -> x[i] == 0 ? 0 : x[i] * Math.log(y[i]), count);
    }

    /** As the tanh of a polynomial, whose errors shrink as the result nears 1. */
    static void erf(FloatRegisters in, int count) {
        float[] x = in.values;
        clamp(x, -4.2f, 4.2f, count);
        for (int i = 0; i < count; i++) {
            float z = x[i] * x[i];
            float rest = -0.00061917293f + z * (8.7422864e-5f + z * (-5.635714e-6f + z * 1.400913e-7f));
            x[i] += x[i] * (0.12837917f + z * (0.10276942f + z * (-0.000192593f + z * rest)));
        }
        tanh(in, count);
    }

    /** Replaces x with the results. Where those are NaN, or a zero that has lost its sign, {@code exact} gives them. */
    static void keepOrMend(float[] x, float[] results, IntToDoubleFunction exact, int count) {
        for (int i = 0; i < count; i++) {
            x[i] = Math.abs(results[i]) > 0 ? results[i] : (float) exact.applyAsDouble(i);
        }
    }

    private static void clamp(float[] x, float low, float high, int count) {
        for (int i = 0; i < count; i++) {
            x[i] = Math.min(Math.max(x[i], low), high);
        }
    }

    /** The nearest whole number, for x below four million in size. */
    public static float rounded(float x) {
        return x + ROUNDER - ROUNDER;
    }
}
