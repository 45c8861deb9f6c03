package dev.deckle.ops;

import static dev.deckle.ops.FloatLanes.keepOrMend;
import static dev.deckle.ops.FloatLanes.rounded;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.ops.kernel.FloatRegisters;
import java.util.Arrays;

/** The circular functions and their inverses, in the manner of {@link FloatLanes}. */
final class FloatAngles {
    /** Up to here, a count of quarter turns has 12 bits, so its products with the parts of one are exact. */
    private static final float MAX_ANGLE = 6400;

    private static final float QUARTER_HIGH = (float) (Math.PI / 2);
    private static final float QUARTER_LOW = (float) (Math.PI / 2 - QUARTER_HIGH);

    private FloatAngles() {}

    static void sin(FloatRegisters in, int count) {
        keepOrMend(in.values, turnedSine(in, 0, count), i -> Math.sin(in.values[i]), count);
    }

    static void cos(FloatRegisters in, int count) {
        keepOrMend(in.values, turnedSine(in, 1, count), i -> Math.cos(in.values[i]), count);
    }

    /** The sine of each value plus some quarter turns, or NaN past {@link #MAX_ANGLE}. */
    private static float[] turnedSine(FloatRegisters in, float quarters, int count) {
        float[] x = in.values;
        float[] turns = in.first;
        float[] cosine = in.second;
        float[] sine = in.third;
        for (int i = 0; i < count; i++) {
            float k = rounded(x[i] * (float) (2 / Math.PI));
            sine[i] = x[i] - k * 0x1.92p0f - k * 0x1.fb4p-12f - k * 0x1.444p-24f - k * 0x1.68c234p-39f;
            turns[i] = k + quarters + x[i] * (Float.MAX_VALUE / MAX_ANGLE) * 0;
        }
        for (int i = 0; i < count; i++) {
            float z = sine[i] * sine[i];
            cosine[i] = 1 - z * (0.5f - z * (0.041666646f - z * (0.0013887251f - z * 2.4424922e-5f)));
            sine[i] -= sine[i] * z * (0.16666654f - z * (0.00833209f - z * 1.9505239e-4f));
        }
        for (int i = 0; i < count; i++) {
            float k = turns[i] - 4 * rounded(turns[i] / 4);
            sine[i] = sine[i] * (1 - Math.abs(k)) + cosine[i] * k * (2 - Math.abs(k));
        }
        return sine;
    }

    static void atan(FloatRegisters in, int count) {
        Arrays.fill(in.other, 0, count, 1);
        atan2(in, count);
    }

    static void atan2(FloatRegisters in, int count) {
        float[] y = in.values;
        float[] x = in.other;
        keepOrMend(y, angles(y, x, in, count), i -> Math.atan2(y[i], x[i]), count);
    }

    static void asin(FloatRegisters in, int count) {
        otherSides(in, count);
        atan2(in, count);
    }

    static void acos(FloatRegisters in, int count) {
        float[] x = in.values;
        float[] y = otherSides(in, count);
        keepOrMend(x, angles(y, x, in, count), i -> Math.atan2(y[i], x[i]), count);
    }

    /** The other side of each right triangle whose hypotenuse is 1. */
    @CanIgnoreReturnValue
    private static float[] otherSides(FloatRegisters in, int count) {
        float[] side = in.values;
        float[] other = in.other;
        for (int i = 0; i < count; i++) {
            other[i] = (float) Math.sqrt((1 - side[i]) * (1 + side[i]));
        }
        return other;
    }

    /** The angle of each point, as quarter turns and an arctangent of at most 1; NaN on an axis or at infinity. */
    private static float[] angles(float[] y, float[] x, FloatRegisters in, int count) {
        float[] slope = in.first;
        float[] turns = in.second;
        for (int i = 0; i < count; i++) {
            float steep = rounded(1 / (1 + Math.abs(x[i] / y[i])));
            float flat = 1 - steep;
            slope[i] = (flat * y[i] - steep * x[i]) / (flat * x[i] + steep * y[i]);
            turns[i] = flat;
        }
        for (int i = 0; i < count; i++) {
            turns[i] = y[i] / Math.abs(y[i]) * (1 - turns[i] * (x[i] / Math.abs(x[i])));
        }
        float[] rest = in.third;
        for (int i = 0; i < count; i++) {
            float z = slope[i] * slope[i];
            float tail = -0.07552209f + z * (0.043211784f + z * (-0.016367877f + z * 0.0029206784f));
            rest[i] = z * (-0.33333153f + z * (0.19993773f + z * (-0.14211054f + z * (0.10666002f + z * tail))));
        }
        for (int i = 0; i < count; i++) {
            slope[i] = turns[i] * QUARTER_HIGH + (slope[i] + (slope[i] * rest[i] + turns[i] * QUARTER_LOW));
        }
        return slope;
    }
}
