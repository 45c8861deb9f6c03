package dev.deckle.ops.linalg;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.ops.Analytic;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.ops.kernel.Reduction;
import dev.deckle.ops.kernel.Rule;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;

/** Factors, inverses, determinants and solutions of square float matrices. All are worked out in float64. */
public final class Solvers {
    private static final int VECTORS_AT_ONCE = 1024;

    private Solvers() {}

    /** A determinant as {@code sign * exp(logAbs)}, which cannot overflow. */
    public record LogDeterminant(Tensor sign, Tensor logAbs) {}

    /** The lower triangular l with l lᵀ = x. Only the lower triangle of {@code x} is read. */
    public static Tensor cholesky(Tensor x) {
        int n = side("cholesky", x);
        Shape items = Batch.itemsOf(x.shape());
        Batch batch = Batch.of(x.shape(), items);
        Buffer values = workingCopy(x);
        forEachSystem(items, n, n, i -> {
            Matrix matrix = batch.at(values, i);
            Elimination.moveAcrossDiagonal(matrix);
            int factored = Elimination.cholesky(matrix);
            if (factored < n) {
                throw INVALID_ARGUMENT.of(
                        "%s has no Cholesky factor: its top left %d by %d corner is not positive definite; if"
                                + " rounding did that, add a little to the diagonal",
                        describe(items, i), factored + 1, factored + 1);
            }
            Elimination.moveAcrossDiagonal(matrix.transposed());
        });
        Tensor factor = Tensor.of(x.shape(), values.as(x.dtype()));
        return Recording.record("cholesky", factor, (input, upstream) -> choleskyGradient(factor, upstream), x);
    }

    /** The gradient among symmetric matrices, as in Murray, "Differentiation of the Cholesky decomposition" (2016). */
    private static Tensor choleskyGradient(Tensor factor, Tensor upstream) {
        Tensor half = factor.like(0.5);
        Tensor lower = Matrices.bandPart(Products.matmul(factor, upstream, true, false), -1, 0);
        Tensor middle = Matrices.setDiag(lower, Arithmetic.multiply(Matrices.diagPart(lower), half), 0);
        Tensor oneSide = triangularSolve(factor, middle, true, true);
        Tensor bothSides = triangularSolve(factor, Matrices.transpose(oneSide), true, true);
        return Arithmetic.multiply(Arithmetic.add(bothSides, Matrices.transpose(bothSides)), half);
    }

    /** The x with {@code matrix} x = {@code rhs}, where only one triangle is read. Batches broadcast. */
    public static Tensor triangularSolve(Tensor matrix, Tensor rhs, boolean lower, boolean adjoint) {
        Shape shape = solutionShape("triangular_solve", matrix, rhs);
        Shape items = Batch.itemsOf(shape);
        Batch triangles = Batch.of(matrix.shape(), items).transposedIf(adjoint);
        Batch sides = Batch.of(shape, items);
        Buffer factors = matrix.buffer().as(DType.FLOAT64);
        Buffer values = workingCopy(rhs, shape);
        if (matrix.rank() == 2 && shape.dim(shape.rank() - 1) == 1 && values.size() > 0) {
            // Vectors that all meet one matrix are the columns of a single right-hand side.
            Matrix triangle = triangles.at(factors, 0);
            int n = triangle.rows();
            Matrix vectors = Matrix.rowMajor(values, 0, items.size(), n);
            Batch.forEach((items.size() - 1) / VECTORS_AT_ONCE + 1, (long) n * n * VECTORS_AT_ONCE, part -> {
                int from = part * VECTORS_AT_ONCE;
                Matrix some = vectors.rowRange(from, Math.min(VECTORS_AT_ONCE, items.size() - from));
                Elimination.substitute(triangle, lower != adjoint, false, some.transposed());
            });
        } else {
            forEachSystem(
                    shape,
                    i -> Elimination.substitute(
                            triangles.at(factors, i), lower != adjoint, false, sides.at(values, i)));
        }
        Tensor x = Tensor.of(shape, values.as(rhs.dtype()));
        Rule rule = (input, upstream) -> {
            Tensor forRhs = triangularSolve(matrix, upstream, lower, !adjoint);
            return input == 1
                    ? summedTo(rhs, forRhs)
                    : Matrices.bandPart(matrixGradient(matrix, x, forRhs, adjoint), lower ? -1 : 0, lower ? 0 : -1);
        };
        return Recording.record("triangular_solve", x, rule, matrix, rhs);
    }

    /** The x with l lᵀ x = {@code rhs}, given the Cholesky factor l. */
    public static Tensor choleskySolve(Tensor factor, Tensor rhs) {
        return triangularSolve(factor, triangularSolve(factor, rhs, true, false), true, true);
    }

    /** The x with {@code matrix} x = {@code rhs}. Batches broadcast. */
    public static Tensor solve(Tensor matrix, Tensor rhs, boolean adjoint) {
        return solve("solve", matrix, rhs, adjoint);
    }

    private static Tensor solve(String op, Tensor matrix, Tensor rhs, boolean adjoint) {
        Shape shape = solutionShape(op, matrix, rhs);
        Shape items = Batch.itemsOf(shape);
        Lu lu = new Lu(adjoint ? Matrices.transpose(Reshaping.stopGradient(matrix)) : matrix);
        IntUnaryOperator source = Batch.sources(lu.items(), items);
        Batch sides = Batch.of(shape, items);
        Buffer values = workingCopy(rhs, shape);
        forEachSystem(shape, i -> lu.solve(source.applyAsInt(i), sides.at(values, i)));
        Tensor x = Tensor.of(shape, values.as(rhs.dtype()));
        Rule rule = (input, upstream) -> {
            Tensor forRhs = solve(op, matrix, upstream, !adjoint);
            return input == 1 ? summedTo(rhs, forRhs) : matrixGradient(matrix, x, forRhs, adjoint);
        };
        return Recording.record(op, x, rule, matrix, rhs);
    }

    public static Tensor inverse(Tensor x, boolean adjoint) {
        int n = side("inv", x);
        return solve("inv", x, Creation.eye(n, n, x.dtype()), adjoint);
    }

    public static Tensor determinant(Tensor x) {
        side("det", x);
        Lu lu = new Lu(x);
        Tensor result = lu.perMatrix(x.dtype(), lu::determinant);
        Rule rule = (input, upstream) -> scaledInverse(x, Arithmetic.multiply(upstream, result));
        return Recording.record("det", result, rule, x);
    }

    public static LogDeterminant logDeterminant(Tensor x) {
        side("slogdet", x);
        Lu lu = new Lu(x);
        Tensor logAbs = lu.perMatrix(x.dtype(), lu::logAbsDeterminant);
        Recording.record("slogdet", logAbs, (input, upstream) -> scaledInverse(x, upstream), x);
        return new LogDeterminant(lu.perMatrix(x.dtype(), lu::sign), logAbs);
    }

    /** The log of the determinant of a positive definite matrix. */
    public static Tensor logDeterminantOfDefinite(Tensor x) {
        Tensor logs = Analytic.log(Matrices.diagPart(cholesky(x)));
        return Arithmetic.multiply(Reductions.sum(logs, Axes.LAST), x.like(2));
    }

    private static Tensor scaledInverse(Tensor x, Tensor scales) {
        return Arithmetic.multiply(Moves.reshape(scales, scales.shape().append(1, 1)), inverse(x, true));
    }

    private static Tensor matrixGradient(Tensor matrix, Tensor x, Tensor forRhs, boolean adjoint) {
        Tensor outer = adjoint ? Products.matmul(x, forRhs, false, true) : Products.matmul(forRhs, x, false, true);
        return Arithmetic.negative(summedTo(matrix, outer));
    }

    private static Tensor summedTo(Tensor input, Tensor gradient) {
        return Reduction.sum(gradient, Broadcast.map(input.shape(), gradient.shape()), input.shape());
    }

    /** The number of rows of each matrix, which must be square. */
    private static int side(String op, Tensor x) {
        Batch.requireMatrices(op, Reshaping.requireDense(op, x));
        DTypes.requireFloating(op, x);
        int rows = x.shape().dim(x.rank() - 2);
        if (rows != x.shape().dim(x.rank() - 1)) {
            throw INVALID_ARGUMENT.of("%s needs square matrices, but the shape is %s", op, x.shape());
        }
        return rows;
    }

    private static Shape solutionShape(String op, Tensor matrix, Tensor rhs) {
        int n = side(op, matrix);
        DTypes.common(op + "'s matrix and rhs", List.of(matrix, rhs));
        Batch.requireMatrices(op + "'s rhs", Reshaping.requireDense(op, rhs));
        if (rhs.shape().dim(rhs.rank() - 2) != n) {
            throw INVALID_ARGUMENT.of(
                    "%s needs as many rows in rhs as in the matrix, but the shapes are %s and %s",
                    op, rhs.shape(), matrix.shape());
        }
        return Batch.commonItems(op, matrix, rhs).append(n, rhs.shape().dim(rhs.rank() - 1));
    }

    private static void forEachSystem(Shape solution, IntConsumer body) {
        int rank = solution.rank();
        forEachSystem(Batch.itemsOf(solution), solution.dim(rank - 2), solution.dim(rank - 1), body);
    }

    static void forEachSystem(Shape items, int n, int columns, IntConsumer body) {
        if (n > 0 && columns > 0) {
            Batch.forEach(items.size(), (long) n * n * columns, body);
        }
    }

    static Buffer workingCopy(Tensor x) {
        Buffer copy = Buffer.allocate(DType.FLOAT64, x.size());
        x.buffer().copyTo(0, copy, 0, x.size());
        return copy;
    }

    private static Buffer workingCopy(Tensor x, Shape shape) {
        return workingCopy(x.shape().equals(shape) ? x : Moves.broadcast(Reshaping.stopGradient(x), shape));
    }

    static String describe(Shape items, int item) {
        return items.rank() == 0 ? "the matrix" : "matrix " + Arrays.toString(items.indexOf(item, items.rank()));
    }
}
