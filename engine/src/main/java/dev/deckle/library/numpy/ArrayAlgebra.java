package dev.deckle.library.numpy;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.linalg.LinalgNames;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.ops.Analytic;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Magnitudes;
import dev.deckle.ops.Ranges;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.linalg.Einsum;
import dev.deckle.ops.linalg.Matrices;
import dev.deckle.ops.linalg.Products;
import dev.deckle.ops.linalg.Solvers;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Products of arrays, the parts of matrices, and {@code np.linalg}. */
final class ArrayAlgebra {
    private static final String MATRIX = "[[4, 2], [2, 5]]";

    private ArrayAlgebra() {}

    static void declare(Names names, Functions np) {
        np.withMethod(
                "dot(a, b)",
                MATRIX,
                "[1, 10]",
                "The product of vectors or matrices.",
                (x, args) -> promoted(x, args.get("b"), ArrayAlgebra::dot));
        np.function(
                "outer(a, b)",
                "[1, 2], [1, 10]",
                "Each value of one vector times each of another.",
                args -> promoted(
                        args.get(0),
                        args.get(1),
                        (a, b) -> Arithmetic.multiply(Reshaping.reshape(a, a.size(), 1), ArrayShapes.flat(b))));
        np.function(
                "tensordot(a, b, axes=2)",
                MATRIX + ", " + MATRIX,
                "Sums products over pairs of axes.",
                args -> promoted(args.get(0), args.get(1), (a, b) -> LinalgNames.tensordot(a, b, args.get("axes"))));
        np.function(
                "einsum(subscripts, *operands)",
                "'ii', " + MATRIX,
                "A sum of products, written with a letter for each axis.",
                args -> Einsum.of(args.asString("subscripts"), Promotion.operands(args.rest())));
        np.ofArray(
                "diag(v, k=0)",
                "[1, 2]",
                "The diagonal of a matrix, or the matrix with a given diagonal.",
                (x, args) -> {
                    if (x.rank() != 1 && x.rank() != 2) {
                        throw VALUE_ERROR.of("np.diag takes a vector or a matrix, not the shape %s", x.shape());
                    }
                    return x.rank() == 1
                            ? Matrices.diag(x, args.asInt("k"), -1, -1, null)
                            : Matrices.diagPart(x, args.asInt("k"));
                });
        np.withMethod(
                "trace(a)",
                MATRIX,
                "",
                "The sum of the diagonal of the first two dimensions.",
                (x, args) -> Matrices.trace(Reshaping.moveAxis(Reshaping.moveAxis(x, 0, -1), 0, -1)));
        np.ofArray(
                "tril(m, k=0)",
                MATRIX,
                "Zeros the values above diagonal k.",
                (x, args) -> triangle(x, args.asInt("k"), Logic::lessEqual));
        np.ofArray(
                "triu(m, k=0)",
                MATRIX,
                "Zeros the values under diagonal k.",
                (x, args) -> triangle(x, args.asInt("k"), Logic::greaterEqual));
        np.function(
                "cov(m, y=None, rowvar=True, bias=False, ddof=None)",
                "[1, 2, 4], [2, 1, 0]",
                "The covariances of variables, of which each is a row.",
                args -> Reshaping.squeeze(covariance(
                        variables(args), args.isNone("ddof") ? (args.asBoolean("bias") ? 0 : 1) : args.asInt("ddof"))));
        np.function(
                "corrcoef(x, y=None, rowvar=True)",
                "[1, 2, 4], [2, 1, 0]",
                "The correlations of variables, of which each is a row.",
                args -> {
                    Tensor all = variables(args);
                    Tensor units = Magnitudes.units(all, Axes.LAST.keepDims().group(all.shape()));
                    Tensor covariance = covariance(Arithmetic.divide(all, units), 0);
                    Tensor spreads = Analytic.sqrt(Matrices.diagPart(covariance));
                    Tensor ratios =
                            Arithmetic.divide(Arithmetic.divide(covariance, Reshaping.expandDims(spreads, 1)), spreads);
                    return Reshaping.squeeze(Arithmetic.clip(ratios, ratios.like(-1), ratios.like(1)));
                });
        names.module("np.linalg").help("Linear algebra on arrays.");
        ofMatrix(np, "inv", "The inverse of a square matrix.", x -> Solvers.inverse(x, false));
        ofMatrix(np, "det", "The determinant of a square matrix.", Solvers::determinant);
        ofMatrix(np, "cholesky", "The lower triangular factor of a positive definite matrix.", Solvers::cholesky);
        ofMatrix(np, "slogdet", "The sign of a determinant, and the log of its magnitude.", x -> {
            Solvers.LogDeterminant result = Solvers.logDeterminant(x);
            return PyTuple.named(
                    "SlogdetResult",
                    List.of("sign", "logabsdet"),
                    new NumpyArray(result.sign()),
                    new NumpyArray(result.logAbs()));
        });
        np.function(
                "linalg.solve(a, b)",
                MATRIX + ", [6, 7]",
                "The x for which a @ x is b.",
                args -> promoted(args.get(0), args.get(1), (a, b) -> {
                    Tensor x = Solvers.solve(
                            Promotion.real(a), Promotion.real(b.rank() == 1 ? Reshaping.expandDims(b, 1) : b), false);
                    return b.rank() == 1 ? Reshaping.squeeze(x, -1) : x;
                }));
        np.ofArray(
                "linalg.norm(x, ord=None, axis=None, keepdims=False)",
                "[3, 4]",
                "The length of a vector, or the size of a matrix.",
                (x, args) -> {
                    int[] axes = !args.isNone("axis")
                            ? args.get("axis", Specifiers::ints)
                            : args.isNone("ord")
                                    ? null
                                    : IntStream.range(0, x.rank()).toArray();
                    return LinalgNames.norm(Promotion.real(x), args.get("ord"), axes, args.asBoolean("keepdims"));
                });
    }

    private static void ofMatrix(Functions np, String name, String help, Function<Tensor, Object> op) {
        np.ofArray("linalg." + name + "(a)", MATRIX, help, (x, args) -> op.apply(Promotion.real(x)));
    }

    private static Tensor promoted(Object left, Object right, BinaryOperator<Tensor> op) {
        List<Tensor> both = Promotion.operands(List.of(left, right));
        return op.apply(both.get(0), both.get(1));
    }

    /** A vector is a row on the left and a column on the right, and the result loses that dimension. */
    static Tensor matmul(Tensor a, Tensor b) {
        if (a.dtype() == DType.BOOL) {
            return ArrayMath.truths(matmul(Reshaping.cast(a, DType.INT64), Reshaping.cast(b, DType.INT64)));
        }
        Tensor product = Products.matmul(
                a.rank() == 1 ? Reshaping.expandDims(a, 0) : a, b.rank() == 1 ? Reshaping.expandDims(b, 1) : b);
        product = a.rank() == 1 ? Reshaping.squeeze(product, -2) : product;
        return b.rank() == 1 ? Reshaping.squeeze(product, -1) : product;
    }

    private static Tensor dot(Tensor a, Tensor b) {
        if (a.rank() == 0 || b.rank() == 0) {
            return Arithmetic.multiply(a, b);
        }
        return b.rank() <= 2 ? matmul(a, b) : Products.tensordot(a, b, new int[] {-1}, new int[] {-2});
    }

    private static Tensor triangle(Tensor x, int k, BinaryOperator<Tensor> keeps) {
        Shape shape = x.shape();
        Tensor rows = Reshaping.expandDims(Ranges.range(shape.dim(shape.axis(-2))), 1);
        Tensor diagonals = Arithmetic.subtract(Ranges.range(shape.dim(shape.axis(-1))), rows);
        return Logic.where(keeps.apply(diagonals, diagonals.like(k)), x, Creation.zeros(Shape.SCALAR, x.dtype()));
    }

    /** A row for each variable. */
    private static Tensor variables(Arguments args) {
        List<Tensor> variables = new ArrayList<>();
        for (Object given : args.isNone("y") ? List.of(args.get(0)) : List.of(args.get(0), args.get("y"))) {
            Tensor x = Promotion.tensor(given, DType.FLOAT64);
            if (x.rank() != 1 && x.rank() != 2) {
                throw VALUE_ERROR.of("%s takes vectors or matrices, not the shape %s", args.function(), x.shape());
            }
            variables.add(
                    x.rank() == 1 ? Reshaping.expandDims(x, 0) : args.asBoolean("rowvar") ? x : Matrices.transpose(x));
        }
        return Joining.concat(variables, 0);
    }

    private static Tensor covariance(Tensor all, int lost) {
        Tensor centred = Arithmetic.subtract(all, Reductions.mean(all, Axes.LAST.keepDims()));
        return Arithmetic.divide(
                Products.matmul(centred, centred, false, true),
                all.like(Math.max(all.shape().dim(1) - (double) lost, 0)));
    }
}
