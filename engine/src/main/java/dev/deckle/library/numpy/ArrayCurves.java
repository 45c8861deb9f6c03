package dev.deckle.library.numpy;

import static dev.deckle.ops.Arithmetic.add;
import static dev.deckle.ops.Arithmetic.divide;
import static dev.deckle.ops.Arithmetic.multiply;
import static dev.deckle.ops.Arithmetic.subtract;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Index;
import dev.deckle.ops.Padding;
import dev.deckle.ops.Polynomials;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.ops.Sorting;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;

/** The functions that treat vectors as samples of a curve. */
final class ArrayCurves {
    private ArrayCurves() {}

    static void declare(Functions np) {
        np.function(
                "interp(x, xp, fp, left=None, right=None)",
                "[0.5, 3], [0, 1, 2], [0, 10, 40]",
                "The height at x of the straight lines through points, whose xp rise.",
                ArrayCurves::interpolate);
        np.ofArray(
                        "trapezoid(y, x=None, dx=1.0, axis=-1)",
                        "[1, 2, 3]",
                        "The area under straight lines through points.",
                        (given, args) -> {
                            Tensor y = Reshaping.moveAxis(Promotion.real(given), args.asInt("axis"), -1);
                            Tensor widths;
                            if (args.isNone("x")) {
                                widths = y.like(args.asDouble("dx"));
                            } else {
                                Tensor x = Promotion.tensor(args.get("x"), y.dtype());
                                x = x.rank() > 1 ? Reshaping.moveAxis(x, args.asInt("axis"), -1) : x;
                                widths = subtract(butFirst(x), butLast(x));
                            }
                            Tensor heights = divide(add(butFirst(y), butLast(y)), y.like(2));
                            return Reductions.sum(multiply(widths, heights), Axes.LAST);
                        })
                .alias("np.trapz");
        np.function(
                "convolve(a, v, mode='full')",
                "[1, 2, 3], [0.5, 0.5], 'valid'",
                "The convolution of two vectors: all of it, its middle ('same'), or where they overlap fully ('valid').",
                ArrayCurves::convolve);
        np.function(
                "polyval(p, x)",
                "[2, 0, 1], [0, 3]",
                "A polynomial at x, from its coefficients with the highest power's first.",
                args -> {
                    List<Tensor> both = Promotion.operands(List.of(Promotion.array(args.get("p")), args.get("x")));
                    return Polynomials.evaluate(Slicing.unstack(both.get(0), 0), both.get(1));
                });
    }

    private static Tensor butFirst(Tensor x) {
        return Slicing.along(x, -1, Index.between(1, x.size()));
    }

    private static Tensor butLast(Tensor x) {
        return Slicing.along(x, -1, Index.between(0, -1));
    }

    private static Tensor interpolate(Arguments args) {
        Tensor x = Promotion.tensor(args.get("x"), DType.FLOAT64);
        Tensor xp = Promotion.tensor(args.get("xp"), DType.FLOAT64);
        Tensor fp = Promotion.tensor(args.get("fp"), DType.FLOAT64);
        if (xp.rank() != 1 || xp.size() == 0 || !xp.shape().equals(fp.shape())) {
            throw VALUE_ERROR.of(
                    "xp and fp must be vectors of one length above 0, not of the shapes %s and %s",
                    xp.shape(), fp.shape());
        }
        double[] at = x.buffer().doubles();
        double[] xs = xp.buffer().doubles();
        double[] ys = fp.buffer().doubles();
        double left = args.isNone("left") ? ys[0] : args.asDouble("left");
        double right = args.isNone("right") ? ys[ys.length - 1] : args.asDouble("right");
        long[] passed = Sorting.search(xp, x, true).buffer().longs();
        Buffer heights = Buffer.allocate(DType.FLOAT64, x.size());
        Arrays.setAll(heights.doubles(), i -> {
            int from = (int) passed[i] - 1;
            if (Double.isNaN(at[i]) || from < 0) {
                return Double.isNaN(at[i]) ? at[i] : left;
            } else if (at[i] == xs[from]) {
                return ys[from];
            }
            return from == xs.length - 1
                    ? right
                    : ys[from] + (ys[from + 1] - ys[from]) / (xs[from + 1] - xs[from]) * (at[i] - xs[from]);
        });
        return Tensor.of(x.shape(), heights);
    }

    private static Tensor convolve(Arguments args) {
        List<Tensor> both = Promotion.operands(List.of(
                ArrayShapes.atLeast(Promotion.array(args.get("a")), 1),
                ArrayShapes.atLeast(Promotion.array(args.get("v")), 1)));
        if (both.stream().anyMatch(x -> x.rank() != 1 || x.size() == 0)) {
            throw VALUE_ERROR.of(
                    "np.convolve takes two vectors that are not empty, not the shapes %s and %s",
                    both.get(0).shape(), both.get(1).shape());
        }
        int shorter = both.get(0).size() < both.get(1).size() ? 0 : 1;
        Tensor weights = both.get(shorter);
        Tensor signal = both.get(1 - shorter);
        int reach = weights.size() - 1;
        String mode = args.oneOf("mode", "full", "same", "valid");
        int before = mode.equals("full") ? reach : mode.equals("same") ? (reach + 1) / 2 : 0;
        int after = mode.equals("same") ? reach - before : before;
        Tensor padded = Padding.pad(signal, new int[] {before}, new int[] {after}, null);
        int length = padded.size() - reach;
        Tensor total = Creation.zeros(Shape.of(length), signal.dtype());
        for (int i = 0; i <= reach; i++) {
            total = add(
                    total,
                    multiply(Slicing.get(padded, Index.between(i, i + length)), Slicing.row(weights, reach - i)));
        }
        return total;
    }
}
