package dev.deckle.distributions.continuous;

import dev.deckle.distributions.scalar.Law;
import dev.deckle.ops.FloatLanes;
import dev.deckle.ops.kernel.FloatRegisters;
import dev.deckle.ops.kernel.Lanes;

/**
 * A beta's log density in float32, in short loops that the JIT vectorises. Only the distance to the nearer end needs a
 * full logarithm: that to the other is above a half, where a series does.
 */
record BetaFloats(Law law, float constant, float ofLog, float ofLogRest) implements Lanes.FloatPasses {
    /** Up to this sum of shapes, the terms of the log density cancel too little to matter in float32. */
    static final double MOST_SHAPE = 12;

    @Override
    public void apply(FloatRegisters registers, int count) {
        float[] values = registers.values;
        float[] x = registers.third;
        System.arraycopy(values, 0, x, 0, count);
        for (int i = 0; i < count; i++) {
            values[i] = Math.min(x[i], 1 - x[i]);
        }
        FloatLanes.log(registers, count);
        logsOfFarEnd(x, registers.first, count);
        weigh(x, values, registers.first, count);
        for (int i = 0; i < count; i++) {
            // NaN comes from the ends of the support, and from beyond them.
            if (Float.isNaN(values[i])) {
                values[i] = (float) law.logProb(x[i]);
            }
        }
    }

    /** With s the distance to the nearer end, log(1 - s) is -2 atanh(s / (2 - s)). */
    private static void logsOfFarEnd(float[] x, float[] logs, int count) {
        for (int i = 0; i < count; i++) {
            float s = Math.min(x[i], 1 - x[i]);
            logs[i] = s / (2 - s);
        }
        for (int i = 0; i < count; i++) {
            float z = logs[i] * logs[i];
            logs[i] *= -2 - z * (2f / 3 + z * (2f / 5 + z * (2f / 7 + z * (2f / 9 + z * (2f / 11 + z * (2f / 13))))));
        }
    }

    private void weigh(float[] x, float[] nearLogs, float[] farLogs, int count) {
        float a = ofLog;
        float b = ofLogRest;
        float c = constant;
        for (int i = 0; i < count; i++) {
            float above = FloatLanes.rounded(x[i]);
            float below = 1 - above;
            nearLogs[i] = c + (below * a + above * b) * nearLogs[i] + (below * b + above * a) * farLogs[i];
        }
    }
}
