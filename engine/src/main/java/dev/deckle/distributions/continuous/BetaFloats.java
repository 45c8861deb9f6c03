package dev.deckle.distributions.continuous;

import dev.deckle.distributions.scalar.Law;
import dev.deckle.ops.FloatLanes;
import dev.deckle.ops.kernel.FloatRegisters;
import dev.deckle.ops.kernel.Lanes;

/**
 * A beta's log density in float32, in short loops that the JIT vectorises. Only the distance to the nearer end needs a
 * full logarithm: that to the other is above a half, where a series does.
 */
record BetaFloats(Law law, float constant, float ofLog, float ofLogRest) implements Lanes.FloatBlock {
    /** Up to this sum of shapes, the terms of the log density cancel too little to matter in float32. */
    static final double MOST_SHAPE = 12;

    private static final int BLOCK = 1024;

    /** Adding this rounds to a whole number. */
    private static final float ROUNDER = 0x1.8p23f;

    @Override
    public void apply(float[] x, float[] results, int from, int to) {
        float[] block = new float[BLOCK];
        float[] near = new float[BLOCK];
        float[] logs = new float[BLOCK];
        for (int at = from; at < to; at += BLOCK) {
            int count = Math.min(BLOCK, to - at);
            System.arraycopy(x, at, block, 0, count);
            for (int i = 0; i < count; i++) {
                near[i] = Math.min(block[i], 1 - block[i]);
            }
            FloatRegisters.run(FloatLanes::log, near, logs, 0, count);
            logsOfRest(near, count);
            weigh(block, logs, near, count);
            for (int i = 0; i < count; i++) {
                // NaN comes from the ends of the support, and from beyond them.
                results[at + i] = Float.isNaN(logs[i]) ? (float) law.logProb(block[i]) : logs[i];
            }
        }
    }

    /** Replaces each s up to a half by log(1 - s), which is -2 atanh(s / (2 - s)). */
    private static void logsOfRest(float[] s, int count) {
        for (int i = 0; i < count; i++) {
            float r = s[i] / (2 - s[i]);
            float z = r * r;
            s[i] = r * (-2 - z * (2f / 3 + z * (2f / 5 + z * (2f / 7 + z * (2f / 9 + z * (2f / 11 + z * (2f / 13)))))));
        }
    }

    private void weigh(float[] x, float[] nearLogs, float[] farLogs, int count) {
        float a = ofLog;
        float b = ofLogRest;
        float c = constant;
        for (int i = 0; i < count; i++) {
            float above = x[i] + ROUNDER - ROUNDER;
            float below = 1 - above;
            nearLogs[i] = c + (below * a + above * b) * nearLogs[i] + (below * b + above * a) * farLogs[i];
        }
    }
}
