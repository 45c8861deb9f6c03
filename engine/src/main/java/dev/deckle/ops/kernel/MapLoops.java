package dev.deckle.ops.kernel;

import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.Spans;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** The loops of a {@link Mapper}, one for each form of function. A copy inlines its one function, and vectorises it. */
final class MapLoops extends Mapper {
    @Override
    void map(Object function, Buffer[] in, Buffer out, int from, int to) {
        if (function instanceof Lanes.Float2 f) {
            loop(f, in[0].floats(), in[1].floats(), out.floats(), from, to);
        } else if (function instanceof Lanes.Float1 f) {
            loop(f, in[0].floats(), out.floats(), from, to);
        } else if (function instanceof DoubleBinaryOperator f) {
            loop(f, in[0].doubles(), in[1].doubles(), out.doubles(), from, to);
        } else if (function instanceof DoubleUnaryOperator f) {
            loop(f, in[0].doubles(), out.doubles(), from, to);
        } else if (function instanceof LongBinaryOperator f) {
            loop(f, in[0].longs(), in[1].longs(), out.longs(), from, to);
        } else if (function instanceof LongUnaryOperator f) {
            loop(f, in[0].longs(), out.longs(), from, to);
        } else if (function instanceof Lanes.Real3 f) {
            loop(f, in[0].doubles(), in[1].doubles(), in[2].doubles(), out.doubles(), from, to);
        } else if (function instanceof Lanes.Real4 f) {
            loop(f, in[0].doubles(), in[1].doubles(), in[2].doubles(), in[3].doubles(), out.doubles(), from, to);
        } else if (function instanceof Lanes.Integer3 f) {
            loop(f, in[0].longs(), in[1].longs(), in[2].longs(), out.longs(), from, to);
        } else if (function instanceof Lanes.RealTest f) {
            loop(f, in[0], in[1], out.bytes(), from, to);
        } else if (function instanceof Lanes.FloatBlock f) {
            for (int at = from; at < to; at += Spans.BLOCK) {
                f.apply(in[0].floats(), out.floats(), at, Math.min(at + Spans.BLOCK, to));
            }
        } else {
            loop((Lanes.Boxed) function, in, out, from, to);
        }
    }

    private static void loop(Lanes.Float2 f, float[] a, float[] b, float[] out, int from, int to) {
        float left = a[0];
        float right = b[0];
        if (b.length == 1) {
            for (int i = from; i < to; i++) {
                out[i] = f.apply(a[i], right);
            }
        } else if (a.length == 1) {
            for (int i = from; i < to; i++) {
                out[i] = f.apply(left, b[i]);
            }
        } else {
            for (int i = from; i < to; i++) {
                out[i] = f.apply(a[i], b[i]);
            }
        }
    }

    private static void loop(Lanes.Float1 f, float[] a, float[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = f.apply(a[i]);
        }
    }

    private static void loop(DoubleBinaryOperator f, double[] a, double[] b, double[] out, int from, int to) {
        double left = a[0];
        double right = b[0];
        if (b.length == 1) {
            for (int i = from; i < to; i++) {
                out[i] = f.applyAsDouble(a[i], right);
            }
        } else if (a.length == 1) {
            for (int i = from; i < to; i++) {
                out[i] = f.applyAsDouble(left, b[i]);
            }
        } else {
            for (int i = from; i < to; i++) {
                out[i] = f.applyAsDouble(a[i], b[i]);
            }
        }
    }

    private static void loop(DoubleUnaryOperator f, double[] a, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = f.applyAsDouble(a[i]);
        }
    }

    private static void loop(LongBinaryOperator f, long[] a, long[] b, long[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = f.applyAsLong(a[i], b[i]);
        }
    }

    private static void loop(LongUnaryOperator f, long[] a, long[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = f.applyAsLong(a[i]);
        }
    }

    private static void loop(Lanes.Real3 f, double[] a, double[] b, double[] c, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = f.apply(a[i], b[i], c[i]);
        }
    }

    private static void loop(
            Lanes.Real4 f, double[] a, double[] b, double[] c, double[] d, double[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = f.apply(a[i], b[i], c[i], d[i]);
        }
    }

    private static void loop(Lanes.Integer3 f, long[] a, long[] b, long[] c, long[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = f.apply(a[i], b[i], c[i]);
        }
    }

    private static void loop(Lanes.RealTest f, Buffer a, Buffer b, byte[] out, int from, int to) {
        // A mask of 0 repeats a scalar.
        int left = a.size() == 1 ? 0 : -1;
        int right = b.size() == 1 ? 0 : -1;
        for (int i = from; i < to; i++) {
            out[i] = (byte) (f.test(a.getDouble(i & left), b.getDouble(i & right)) ? 1 : 0);
        }
    }

    private static void loop(Lanes.Boxed f, Buffer[] in, Buffer out, int from, int to) {
        Object[] operands = new Object[in.length];
        for (int i = from; i < to; i++) {
            for (int k = 0; k < in.length; k++) {
                operands[k] = in[k].get(i);
            }
            out.set(i, f.apply(operands));
        }
    }
}
