package dev.deckle.distributions;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.ops.linalg.Matrices;
import dev.deckle.ops.linalg.Products;
import dev.deckle.ops.linalg.Solvers;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Lower triangular matrices that act on vectors. The batches of the two broadcast, and may be ragged. */
public final class Triangles {
    private Triangles() {}

    /** For {@link Family.Builder#check}: the parameter, if it is given, holds square matrices. */
    public static void checkSquare(Parameters parameters, Parameter parameter) {
        if (parameters.has(parameter)) {
            Shape shape = parameters.shapeOf(parameter);
            int size = shape.dim(shape.rank() - 1);
            if (size == Shape.RAGGED || size != shape.dim(shape.rank() - 2)) {
                throw VALUE_ERROR.of(
                        "%s's %s must end in two equal, uniform dimensions, but its shape is %s",
                        parameters.family(), parameter, shape);
            }
        }
    }

    /** As {@link #checkSquare}, and they can be inverted. */
    public static void checkInvertible(Parameters parameters, Parameter parameter) {
        checkSquare(parameters, parameter);
        if (parameters.find(parameter) instanceof Tensor matrices) {
            int size = sizeOf(matrices);
            for (int row = 0; row * size < matrices.size(); row++) {
                int element = row * size + row % size;
                if (matrices.buffer().getDouble(element) == 0) {
                    throw INVALID_ARGUMENT.of(
                            "%s's %s must have no 0 on its diagonal, but %s",
                            parameters.family(), parameter, Checks.quote(parameter.name(), matrices, element));
                }
            }
        }
    }

    /** The matrices with zeros above their diagonals. */
    public static Term lower(Term matrices) {
        return each(matrices, dense -> Matrices.bandPart(dense, -1, 0));
    }

    public static Term diagonal(Term matrices) {
        return each(matrices, Matrices::diagPart);
    }

    /** An op on dense matrices, for a batch that may be ragged. */
    public static Term each(Term matrices, UnaryOperator<Tensor> op) {
        return matrices.map(x -> x.isRagged() ? x.withFlatValues(op.apply(x.flatValues())) : op.apply(x));
    }

    public static Term logAbsDeterminant(Term matrices) {
        return Classes.sum(diagonal(matrices).abs().log());
    }

    public static Term times(Term matrices, Term vectors) {
        return apply(lower(matrices).tensor(), vectors.tensor(), Products::matmul);
    }

    public static Term solve(Term matrices, Term vectors) {
        return apply(
                matrices.tensor(), vectors.tensor(), (l, columns) -> Solvers.triangularSolve(l, columns, true, false));
    }

    private static Term apply(Tensor matrices, Tensor vectors, BinaryOperator<Tensor> op) {
        int size = sizeOf(matrices);
        Shape batch = Batches.without(matrices.shape(), 2);
        Tensor all = Batches.widened(vectors, batch.append(size));
        Shape outer = Batches.without(all.shape(), 1);
        Tensor results;
        if (batch.size() == 1) {
            // One matrix takes all the vectors at once, as the columns of another.
            Tensor columns = Matrices.transpose(Moves.reshape(all, Shape.of(outer.size(), size)));
            results = Matrices.transpose(op.apply(Moves.reshape(matrices, Shape.of(size, size)), columns));
        } else if (all.isRagged()) {
            Tensor repeated = Reshaping.broadcastTo(matrices, outer.append(size, size));
            results = op.apply(
                    Moves.reshape(repeated, Shape.of(outer.size(), size, size)),
                    Moves.reshape(all, Shape.of(outer.size(), size, 1)));
        } else {
            results = op.apply(matrices, Moves.reshape(all, all.shape().append(1)));
        }
        return new Term(Moves.reshape(results, all.shape()));
    }

    private static int sizeOf(Tensor matrices) {
        return matrices.shape().dim(matrices.rank() - 1);
    }
}
