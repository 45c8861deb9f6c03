package dev.deckle.ops.kernel;

import dev.deckle.tensor.Buffer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/**
 * The loops of a {@link Mapper}, one for each form of function. A copy sees one function and one dtype, so the JIT
 * inlines both and can vectorise. An operand of one element is repeated.
 */
final class MapLoops extends Mapper {
    @Override
    void map(Object function, Buffer[] in, Buffer out, int from, int to) {
        if (function instanceof Lanes.Float2 f) {
            loop(f, in[0].floats(), in[1].floats(), out.floats(), from, to);
        } else if (function instanceof Lanes.Float1 f) {
            loop(f, in[0].floats(), out.floats(), from, to);
        } else if (function instanceof DoubleBinaryOperator f) {
            loop(f, in[0], in[1], out, from, to);
        } else if (function instanceof DoubleUnaryOperator f) {
            loop(f, in[0], out, from, to);
        } else if (function instanceof LongBinaryOperator f) {
            loop(f, in[0], in[1], out, from, to);
        } else if (function instanceof LongUnaryOperator f) {
            loop(f, in[0], out, from, to);
        } else if (function instanceof Lanes.Real3 f) {
            loop(f, in[0], in[1], in[2], out, from, to);
        } else if (function instanceof Lanes.Real4 f) {
            loop(f, in[0], in[1], in[2], in[3], out, from, to);
        } else if (function instanceof Lanes.Bits3 f) {
            loop(f, in[0], in[1], in[2], out, from, to);
        } else if (function instanceof Lanes.RealTest f) {
            loop(f, in[0], in[1], out.bytes(), from, to);
        } else if (function instanceof Lanes.FloatPasses f && in.length == 1) {
            FloatRegisters.run(f, out.floats(), from, to, in[0].floats());
        } else if (function instanceof Lanes.FloatPasses f) {
            FloatRegisters.run(f, out.floats(), from, to, in[0].floats(), in[1].floats());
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

    private static void loop(DoubleBinaryOperator f, Buffer a, Buffer b, Buffer out, int from, int to) {
        double left = a.getDouble(0);
        double right = b.getDouble(0);
        if (b.size() == 1) {
            for (int i = from; i < to; i++) {
                out.setDouble(i, f.applyAsDouble(a.getDouble(i), right));
            }
        } else if (a.size() == 1) {
            for (int i = from; i < to; i++) {
                out.setDouble(i, f.applyAsDouble(left, b.getDouble(i)));
            }
        } else {
            for (int i = from; i < to; i++) {
                out.setDouble(i, f.applyAsDouble(a.getDouble(i), b.getDouble(i)));
            }
        }
    }

    private static void loop(DoubleUnaryOperator f, Buffer a, Buffer out, int from, int to) {
        for (int i = from; i < to; i++) {
            out.setDouble(i, f.applyAsDouble(a.getDouble(i)));
        }
    }

    private static void loop(LongBinaryOperator f, Buffer a, Buffer b, Buffer out, int from, int to) {
        long left = a.getLong(0);
        long right = b.getLong(0);
        if (b.size() == 1) {
            for (int i = from; i < to; i++) {
                out.setLong(i, f.applyAsLong(a.getLong(i), right));
            }
        } else if (a.size() == 1) {
            for (int i = from; i < to; i++) {
                out.setLong(i, f.applyAsLong(left, b.getLong(i)));
            }
        } else {
            for (int i = from; i < to; i++) {
                out.setLong(i, f.applyAsLong(a.getLong(i), b.getLong(i)));
            }
        }
    }

    private static void loop(LongUnaryOperator f, Buffer a, Buffer out, int from, int to) {
        for (int i = from; i < to; i++) {
            out.setLong(i, f.applyAsLong(a.getLong(i)));
        }
    }

    private static void loop(Lanes.Real3 f, Buffer a, Buffer b, Buffer c, Buffer out, int from, int to) {
        for (int i = from; i < to; i++) {
            out.setDouble(i, f.apply(a.getDouble(at(a, i)), b.getDouble(at(b, i)), c.getDouble(at(c, i))));
        }
    }

    private static void loop(Lanes.Real4 f, Buffer a, Buffer b, Buffer c, Buffer d, Buffer out, int from, int to) {
        for (int i = from; i < to; i++) {
            out.setDouble(
                    i,
                    f.apply(
                            a.getDouble(at(a, i)),
                            b.getDouble(at(b, i)),
                            c.getDouble(at(c, i)),
                            d.getDouble(at(d, i))));
        }
    }

    private static void loop(Lanes.Bits3 f, Buffer a, Buffer b, Buffer c, Buffer out, int from, int to) {
        int inA = indexMask(a);
        int inB = indexMask(b);
        int inC = indexMask(c);
        for (int i = from; i < to; i++) {
            out.setBits(i, f.apply(a.getBits(i & inA), b.getBits(i & inB), c.getBits(i & inC)));
        }
    }

    private static void loop(Lanes.RealTest f, Buffer a, Buffer b, byte[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            out[i] = (byte) (f.test(a.getDouble(at(a, i)), b.getDouble(at(b, i))) ? 1 : 0);
        }
    }

    private static void loop(Lanes.Boxed f, Buffer[] in, Buffer out, int from, int to) {
        Object[] operands = new Object[in.length];
        for (int i = from; i < to; i++) {
            for (int k = 0; k < in.length; k++) {
                operands[k] = in[k].get(at(in[k], i));
            }
            out.set(i, f.apply(operands));
        }
    }

    private static int indexMask(Buffer operand) {
        return operand.size() == 1 ? 0 : -1;
    }

    private static int at(Buffer operand, int index) {
        return operand.size() == 1 ? 0 : index;
    }
}
