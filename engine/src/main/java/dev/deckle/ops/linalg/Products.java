package dev.deckle.ops.linalg;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import com.google.common.primitives.Ints;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.ops.kernel.Rule;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Products of matrices, vectors and tensors. */
public final class Products {
    private Products() {}

    public static Tensor matmul(Tensor a, Tensor b) {
        return matmul(a, b, false, false);
    }

    /** Multiplies matrix by matrix. Batches broadcast, and in a ragged one the matrices may differ in size. */
    public static Tensor matmul(Tensor a, Tensor b, boolean transposeA, boolean transposeB) {
        DTypes.common("matmul's operands", List.of(a, b));
        DTypes.requireNumeric("matmul", a);
        Batch.requireMatrices("matmul", a);
        Batch.requireMatrices("matmul", b);
        if (a.isRagged() || b.isRagged()) {
            return new RaggedProduct(a, b, transposeA, transposeB).result();
        }
        int rows = a.shape().dim(a.rank() - (transposeA ? 1 : 2));
        int inner = a.shape().dim(a.rank() - (transposeA ? 2 : 1));
        int innerOfB = b.shape().dim(b.rank() - (transposeB ? 1 : 2));
        int columns = b.shape().dim(b.rank() - (transposeB ? 2 : 1));
        if (inner != innerOfB) {
            throw mismatch("the shapes are " + a.shape() + " and " + b.shape(), inner, innerOfB);
        }
        Shape items = Batch.commonItems("matmul", a, b);
        Shape shape = items.append(rows, columns);
        if (a.rank() > 2 && b.rank() == 2 && !transposeA) {
            // Every matrix meets the same one, so together they are one tall matrix.
            Tensor tall = Reshaping.mergeDims(a, 0, -2);
            return Moves.reshape(matmul(tall, b, false, transposeB), shape);
        }
        return multiply(
                items.size(),
                a,
                Batch.of(a.shape(), items).transposedIf(transposeA),
                b,
                Batch.of(b.shape(), items).transposedIf(transposeB),
                Batch.of(shape, items));
    }

    static DeckleException mismatch(String place, int columns, int rows) {
        return INVALID_ARGUMENT.of(
                "matmul needs as many columns on the left as rows on the right, but there are %d and %d (%s); transpose"
                        + " one, or use * to multiply element by element",
                columns, rows, place);
    }

    /**
     * The primitive: for each of {@code count} items, adds the product of two windows to a third. A gradient is the same
     * with the windows in other roles, which sums over a broadcast batch by itself.
     */
    static Tensor multiply(int count, Tensor a, Batch left, Tensor b, Batch right, Batch result) {
        Buffer values = a.size() == 0 || b.size() == 0 || result.shape().size() == 0
                ? Buffer.allocate(a.dtype(), result.shape().size())
                : products(count, a.buffer(), left, b.buffer(), right, result);
        Rule rule = (input, upstream) -> input == 0
                ? multiply(count, upstream, result, b, right.transposedIf(true), left)
                : multiply(count, a, left.transposedIf(true), upstream, result, right);
        return Recording.record("matmul", Tensor.of(result.shape(), values), rule, a, b);
    }

    private static Buffer products(int count, Buffer a, Batch left, Buffer b, Batch right, Batch result) {
        boolean allNative = true;
        long mostSteps = 0;
        int longestSum = 0;
        boolean alike = !left.shape().isRagged() && !right.shape().isRagged();
        for (int i = 0; i < (alike ? 1 : count); i++) {
            Matrix first = left.at(a, i);
            int columns = right.at(b, i).columns();
            allNative &= Product.isNative(first.rows(), first.columns(), columns);
            longestSum = Math.max(longestSum, first.columns());
            mostSteps = Math.max(mostSteps, (long) first.rows() * first.columns() * columns);
        }
        DType working = allNative ? a.dtype() : DType.FLOAT64;
        if (a.dtype().isInteger()) {
            // Integers whose sums cannot pass 2^53 are exact as float64, and so can use ND4J too.
            working = allNative && largest(a) * largest(b) * longestSum < 0x1p53 ? DType.FLOAT64 : DType.INT64;
        }
        Buffer lefts = a.as(working);
        Buffer rights = b.as(working);
        Buffer out = Buffer.allocate(working, result.shape().size());
        // In the gradient for a broadcast operand, several items add to one window.
        boolean separate = result.separate();
        IntConsumer item = i -> Product.add(1, left.at(lefts, i), right.at(rights, i), result.at(out, i), separate);
        if (separate) {
            Batch.forEach(count, mostSteps, item);
        } else {
            Batch.inOrder(count, mostSteps, item);
        }
        return (a.dtype().isInteger() ? out.as(DType.INT64) : out).as(a.dtype());
    }

    private static double largest(Buffer integers) {
        double largest = 0;
        for (int i = 0; i < integers.size(); i++) {
            largest = Math.max(largest, Math.abs(integers.getDouble(i)));
        }
        return largest;
    }

    /** Multiplies each matrix by a vector. */
    public static Tensor matvec(Tensor matrix, Tensor vector, boolean transpose) {
        if (vector.rank() == 0) {
            throw INVALID_ARGUMENT.of(
                    "matvec needs a vector or a batch of them, not a scalar; use * to scale a matrix");
        }
        Batch.requireMatrices("matvec", matrix);
        // As rows, a batch of vectors meets a single matrix in one product.
        return Reshaping.squeeze(matmul(Reshaping.expandDims(vector, -2), matrix, false, !transpose), -2);
    }

    /** Sums the products over each pair of axes. The other axes of {@code a} come first in the result. */
    public static Tensor tensordot(Tensor a, Tensor b, int[] axesOfA, int[] axesOfB) {
        int[] summedA = axes(Reshaping.requireDense("tensordot", a), axesOfA);
        int[] summedB = axes(Reshaping.requireDense("tensordot", b), axesOfB);
        if (!Arrays.equals(dims(a, summedA), dims(b, summedB))) {
            throw INVALID_ARGUMENT.of(
                    "the axes to sum over have the sizes %s in the shape %s and %s in %s, but they must be equal",
                    Arrays.toString(dims(a, summedA)), a.shape(), Arrays.toString(dims(b, summedB)), b.shape());
        }
        int[] keptA = otherAxes(a, summedA);
        int[] keptB = otherAxes(b, summedB);
        Tensor product = matmul(asMatrix(a, keptA, summedA), asMatrix(b, summedB, keptB));
        return Moves.reshape(product, Shape.of(dims(a, keptA)).append(dims(b, keptB)));
    }

    private static int[] axes(Tensor x, int[] axes) {
        return Arrays.stream(axes).map(x.shape()::axis).toArray();
    }

    private static int[] otherAxes(Tensor x, int[] axes) {
        return IntStream.range(0, x.rank())
                .filter(axis -> !Ints.contains(axes, axis))
                .toArray();
    }

    private static int[] dims(Tensor x, int[] axes) {
        return Arrays.stream(axes).map(x.shape()::dim).toArray();
    }

    private static Tensor asMatrix(Tensor x, int[] rowAxes, int[] columnAxes) {
        Shape shape = Shape.of(
                Shape.of(dims(x, rowAxes)).size(), Shape.of(dims(x, columnAxes)).size());
        return Moves.reshape(Reshaping.transpose(x, Ints.concat(rowAxes, columnAxes)), shape);
    }
}
