package dev.deckle.library.linalg;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.linalg.Einsum;
import dev.deckle.ops.linalg.Matrices;
import dev.deckle.ops.linalg.Norms;
import dev.deckle.ops.linalg.Products;
import dev.deckle.ops.linalg.Solvers;
import dev.deckle.syntax.Operator;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code tf.linalg}, and the {@code @} operator. */
public final class LinalgNames {
    private static final String MATRIX = "[[4.0, 2.0], [2.0, 5.0]]";

    private LinalgNames() {}

    public static void declare(Names names) {
        names.module("tf.linalg").help("Linear algebra on matrices and batches of them.");
        products(names);
        solvers(names);
        parts(names);
        norms(names);
    }

    private static void products(Names names) {
        names.type("TensorLike", TensorLike.class).operator(Operator.MATMUL, (a, b) -> {
            if (!Operands.isConvertible(a) || !Operands.isConvertible(b)) {
                return null;
            }
            List<Tensor> both = Operands.matched(a, b);
            return Products.matmul(both.get(0), both.get(1));
        });
        names.function("tf.linalg.matmul(a, b, transpose_a=False, transpose_b=False, adjoint_a=False, adjoint_b=False,"
                        + " a_is_sparse=False, b_is_sparse=False, output_type=None, name=None)")
                .alias("tf.matmul")
                .help("The matrix product, also written a @ b. Batches broadcast, and ragged ones may mix sizes.")
                .example("tf.matmul([[1, 2], [3, 4]], [[1], [10]])")
                .body(args -> {
                    List<Tensor> both = pair(args, "a", "b");
                    DType dtype =
                            Specifiers.dtype(args, "output_type", both.get(0).dtype());
                    if (dtype != both.get(0).dtype()) {
                        both = both.stream().map(x -> Reshaping.cast(x, dtype)).toList();
                    }
                    return Products.matmul(both.get(0), both.get(1), isTransposed(args, "a"), isTransposed(args, "b"));
                });
        names.function(
                        "tf.linalg.matvec(a, b, transpose_a=False, adjoint_a=False, a_is_sparse=False, b_is_sparse=False, name=None)")
                .help("The product of a matrix and a vector.")
                .example("tf.linalg.matvec([[1, 2], [3, 4]], [1, 10])")
                .body(args -> with(args, "a", "b", (a, b) -> Products.matvec(a, b, isTransposed(args, "a"))));
        names.function("tf.linalg.tensordot(a, b, axes, name=None)")
                .alias("tf.tensordot")
                .help("Sums products over pairs of axes: the last n of a and the first n of b, or two lists of them.")
                .example("tf.tensordot([1, 2], [3, 4], axes=0)")
                .body(args -> with(args, "a", "b", (a, b) -> tensordot(a, b, args.get("axes"))));
        names.function("tf.linalg.einsum(equation, *inputs, optimize='greedy', name=None)")
                .alias("tf.einsum")
                .help("A sum of products, written with a letter for each axis.")
                .example("tf.einsum('ij,ij->i', [[1, 2], [3, 4]], [[1, 0], [1, 1]])")
                .body(args -> Einsum.of(args.asString("equation"), Operands.matched(args.rest())));
    }

    private static boolean isTransposed(Arguments args, String operand) {
        boolean transpose = args.asBoolean("transpose_" + operand);
        boolean adjoint = args.asBoolean("adjoint_" + operand);
        if (transpose && adjoint) {
            throw VALUE_ERROR.of(
                    "transpose_%s and adjoint_%s mean the same for real numbers; give one", operand, operand);
        }
        return transpose || adjoint;
    }

    /** {@code axes} is a count, or a pair of axes or of lists of them. */
    public static Tensor tensordot(Tensor a, Tensor b, Object axes) {
        if (axes instanceof TensorLike like ? like.toTensor().rank() == 0 : !Py.isIterable(axes)) {
            int count = Specifiers.size(axes);
            if (count < 0 || count > Math.min(a.rank(), b.rank())) {
                throw VALUE_ERROR.of(
                        "axes = %d must be from 0 to the lesser rank of %s and %s", count, a.shape(), b.shape());
            }
            return Products.tensordot(
                    a,
                    b,
                    IntStream.range(-count, 0).toArray(),
                    IntStream.range(0, count).toArray());
        }
        List<Object> pair = Py.items(axes);
        if (pair.size() != 2) {
            throw VALUE_ERROR.of(
                    "axes must be a count, or a pair with the axes of a and those of b, not %s", Py.brief(axes));
        }
        return Products.tensordot(a, b, Specifiers.ints(pair.get(0)), Specifiers.ints(pair.get(1)));
    }

    private static void solvers(Names names) {
        names.function("tf.linalg.cholesky(input, name=None)")
                .help("The lower triangular L with L @ Lᵀ equal to a positive definite matrix.")
                .example("tf.linalg.cholesky(" + MATRIX + ")")
                .body(args -> Solvers.cholesky(Operands.tensor(args, "input")));
        names.function("tf.linalg.cholesky_solve(chol, rhs, name=None)")
                .help("Solves a system of equations, given its matrix's Cholesky factor.")
                .example("tf.linalg.cholesky_solve(tf.linalg.cholesky(" + MATRIX + "), [[6.0], [7.0]])")
                .body(args -> with(args, "chol", "rhs", Solvers::choleskySolve));
        names.function("tf.linalg.inv(input, adjoint=False, name=None)")
                .help("The inverse of a square matrix.")
                .example("tf.linalg.inv(" + MATRIX + ")")
                .body(args -> Solvers.inverse(Operands.tensor(args, "input"), args.asBoolean("adjoint")));
        names.function("tf.linalg.det(input, name=None)")
                .help("The determinant of a square matrix.")
                .example("tf.linalg.det(" + MATRIX + ")")
                .body(args -> Solvers.determinant(Operands.tensor(args, "input")));
        names.function("tf.linalg.slogdet(input, name=None)")
                .help("The sign of a determinant, and the log of its magnitude.")
                .example("sign, log_abs = tf.linalg.slogdet([[0.0, 2.0], [3.0, 0.0]])\nsign * tf.exp(log_abs)")
                .body(args -> {
                    Solvers.LogDeterminant result = Solvers.logDeterminant(Operands.tensor(args, "input"));
                    return PyTuple.named(
                            "LogMatrixDeterminant",
                            List.of("sign", "log_abs_determinant"),
                            result.sign(),
                            result.logAbs());
                });
        names.function("tf.linalg.logdet(matrix, name=None)")
                .help("The log of the determinant of a positive definite matrix.")
                .example("tf.linalg.logdet(" + MATRIX + ")")
                .body(args -> Solvers.logDeterminantOfDefinite(Operands.tensor(args, "matrix")));
        names.function("tf.linalg.solve(matrix, rhs, adjoint=False, name=None)")
                .help("The x for which matrix @ x is rhs.")
                .example("tf.linalg.solve(" + MATRIX + ", [[6.0], [7.0]])")
                .body(args ->
                        with(args, "matrix", "rhs", (matrix, rhs) -> solve(matrix, rhs, args.asBoolean("adjoint"))));
        names.function("tf.linalg.triangular_solve(matrix, rhs, lower=True, adjoint=False, name=None)")
                .help("Solves a system of equations, reading only one triangle of its matrix.")
                .example("tf.linalg.triangular_solve([[2.0, 0.0], [1.0, 2.0]], [[2.0], [5.0]])")
                .body(args -> with(
                        args,
                        "matrix",
                        "rhs",
                        (matrix, rhs) -> Solvers.triangularSolve(
                                matrix, rhs, args.asBoolean("lower"), args.asBoolean("adjoint"))));
    }

    private static Tensor solve(Tensor matrix, Tensor rhs, boolean adjoint) {
        Tensor x = Solvers.solve(matrix, rhs, adjoint);
        if (!x.shape().equals(rhs.shape())
                || !x.shape().prefix(x.rank() - 1).equals(matrix.shape().prefix(matrix.rank() - 1))) {
            throw INVALID_ARGUMENT.of(
                    "solve needs one batch shape for the matrix and rhs, but their shapes are %s and %s; use tf.broadcast_to",
                    matrix.shape(), rhs.shape());
        }
        return x;
    }

    private static void parts(Names names) {
        names.function(
                        "tf.linalg.diag(diagonal, name='diag', k=0, num_rows=-1, num_cols=-1, padding_value=0, align='RIGHT_LEFT')")
                .help("A matrix with the given values on its diagonal, or on the one k places above it.")
                .example("tf.linalg.diag([1, 2, 3])")
                .body(args -> {
                    Tensor diagonal = Operands.tensor(args, "diagonal");
                    Tensor padding = args.isGiven("padding_value")
                            ? args.get("padding_value", value -> Operands.tensor(value, diagonal.dtype()))
                            : null;
                    return Matrices.diag(
                            diagonal,
                            offset(args),
                            args.get("num_rows", Specifiers::size),
                            args.get("num_cols", Specifiers::size),
                            padding);
                });
        names.function("tf.linalg.diag_part(input, name='diag_part', k=0, padding_value=0, align='RIGHT_LEFT')")
                .help("The diagonal of a matrix, or the one k places above it.")
                .example("tf.linalg.diag_part([[1, 2], [3, 4]])")
                .body(args -> Matrices.diagPart(Operands.tensor(args, "input"), offset(args)));
        names.function("tf.linalg.set_diag(input, diagonal, name='set_diag', k=0, align='RIGHT_LEFT')")
                .help("A matrix with one diagonal replaced.")
                .example("tf.linalg.set_diag([[1, 2], [3, 4]], [0, 0])")
                .body(args ->
                        with(args, "input", "diagonal", (x, diagonal) -> Matrices.setDiag(x, diagonal, offset(args))));
        names.function("tf.linalg.band_part(input, num_lower, num_upper, name=None)")
                .help("Zeros all but some diagonals under and over the main one; -1 keeps that whole side.")
                .example("tf.linalg.band_part(tf.ones([3, 3]), -1, 0)")
                .body(args -> Matrices.bandPart(
                        Operands.tensor(args, "input"), args.asLong("num_lower"), args.asLong("num_upper")));
        names.function("tf.linalg.trace(x, name=None)")
                .help("The sum of a matrix's diagonal.")
                .example("tf.linalg.trace([[1, 2], [3, 4]])")
                .body(args -> Matrices.trace(Operands.tensor(args, "x")));
        names.function("tf.linalg.matrix_transpose(a, name='matrix_transpose', conjugate=False)")
                .help("Exchanges the last two dimensions.")
                .example("tf.linalg.matrix_transpose([[1, 2, 3]])")
                .body(args -> Matrices.transpose(Operands.tensor(args, "a")));
        names.function("tf.linalg.adjoint(matrix, name=None)")
                .help("The conjugate transpose, which for real numbers is the transpose.")
                .example("tf.linalg.adjoint([[1, 2, 3]])")
                .body(args -> Matrices.transpose(Operands.tensor(args, "matrix")));
    }

    private static int offset(Arguments args) {
        int[] range = args.get("k", Specifiers::ints);
        if (range.length == 0 || range.length > 2 || range[0] != range[range.length - 1]) {
            throw NOT_SUPPORTED.of(
                    "%s() takes one diagonal at a time here, not k = %s", args.function(), Py.brief(args.get("k")));
        }
        return range[0];
    }

    private static void norms(Names names) {
        names.function("tf.linalg.norm(tensor, ord='euclidean', axis=None, keepdims=None, name=None)")
                .alias("tf.norm")
                .help("The length of a vector, or with a pair of axes the size of a matrix.")
                .example("tf.norm([[3.0, 4.0], [5.0, 12.0]], axis=1)")
                .body(args -> norm(
                        Operands.tensor(args, "tensor"),
                        args.get("ord"),
                        args.orNull("axis", Specifiers::ints),
                        args.asBoolean("keepdims")));
        names.function("tf.linalg.l2_normalize(x, axis=None, epsilon=1e-12, name=None)")
                .alias("tf.math.l2_normalize", "tf.nn.l2_normalize")
                .help("Scales the values along an axis to length 1.")
                .example("tf.linalg.l2_normalize([3.0, 4.0])")
                .body(args -> Norms.normalize(
                        Operands.tensor(args, "x"),
                        args.isNone("axis") ? Axes.ALL : Axes.of(args.get("axis", Specifiers::ints)),
                        args.asDouble("epsilon")));
    }

    /** {@code order} is a number, "euclidean", "fro" or None; {@code axes} names those of a vector or of a matrix. */
    public static Tensor norm(Tensor x, Object order, int @Nullable [] axes, boolean keepDims) {
        boolean matrices = axes != null && axes.length == 2;
        boolean euclidean = order == NONE || order.equals("euclidean") || (matrices && order.equals("fro"));
        if ((order instanceof String && !euclidean) || (axes != null && axes.length > 2)) {
            throw VALUE_ERROR.of(
                    "a norm takes one axis or two, and as ord a number, 'euclidean' or, with two axes, 'fro'");
        } else if (axes != null && matrices && !euclidean) {
            return Norms.ofMatrices(x, Py.toDouble(order), axes[0], axes[1], keepDims);
        }
        Axes along = axes == null ? Axes.ALL : Axes.of(axes);
        return Norms.ofVectors(x, euclidean ? 2 : Py.toDouble(order), keepDims ? along.keepDims() : along);
    }

    private static List<Tensor> pair(Arguments args, String first, String second) {
        return Operands.matched(args.get(first), args.get(second));
    }

    private static Tensor with(Arguments args, String first, String second, BinaryOperator<Tensor> op) {
        List<Tensor> both = pair(args, first, second);
        return op.apply(both.get(0), both.get(1));
    }
}
