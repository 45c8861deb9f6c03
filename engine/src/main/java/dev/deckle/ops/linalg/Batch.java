package dev.deckle.ops.linalg;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;

/**
 * Where the matrices of a batched op lie in one of its tensors.
 *
 * @param separate whether no two items of the op share a matrix
 */
record Batch(Shape shape, boolean separate, Windows windows) {
    /** Finds the matrix that takes part in item {@code index} of the op. */
    interface Windows {
        Matrix at(Buffer data, int index);
    }

    /** The matrices of a dense shape, repeated to fill the batch shape {@code items}. */
    static Batch of(Shape shape, Shape items) {
        int rows = shape.dim(shape.rank() - 2);
        int columns = shape.dim(shape.rank() - 1);
        IntUnaryOperator source = sources(itemsOf(shape), items);
        return new Batch(
                shape,
                isSeparate(shape, items),
                (data, i) -> Matrix.rowMajor(data, source.applyAsInt(i) * rows * columns, rows, columns));
    }

    /** Equal counts settle it only for dense items: a long ragged row repeats a matrix, and an empty one drops another. */
    static boolean isSeparate(Shape shape, Shape items) {
        return items.isRagged()
                ? itemsOf(shape).sameRows(items)
                : itemsOf(shape).size() == items.size();
    }

    /** For each of {@code items}, which of the matrices in {@code own} is broadcast to it. */
    static IntUnaryOperator sources(Shape own, Shape items) {
        if (own.equals(items)) {
            return i -> i;
        }
        int[] targets = Broadcast.map(own, items).targets();
        return i -> targets[i];
    }

    /** The shape with an element for each matrix. */
    static Shape itemsOf(Shape shape) {
        return shape.rank() == 2 ? Shape.SCALAR : shape.prefix(shape.rank() - 2);
    }

    /** The batch shape to which those of both operands broadcast. */
    static Shape commonItems(String op, Tensor a, Tensor b) {
        try {
            return Broadcast.shape(itemsOf(a.shape()), itemsOf(b.shape()));
        } catch (DeckleException e) {
            throw e.kind().isCatchable()
                    ? e.within(op + " cannot pair the matrices of " + a.shape() + " with those of " + b.shape())
                    : e;
        }
    }

    static void requireMatrices(String op, Tensor x) {
        if (x.rank() < 2) {
            throw INVALID_ARGUMENT.of(
                    "%s needs a matrix or a batch of them, but the shape %s has fewer than 2 dimensions; add one with"
                            + " tf.newaxis",
                    op, x.shape());
        }
    }

    /** Runs {@code body} for each item, several at once when each is too small to be shared among the cores. */
    static void forEach(int count, long stepsEach, IntConsumer body) {
        if (stepsEach < Product.LARGE) {
            Parallel.forChunks(count, (int) (Product.LARGE / (stepsEach + 32)) + 1, (from, to) -> {
                for (int i = from; i < to; i++) {
                    body.accept(i);
                }
            });
        } else {
            inOrder(count, stepsEach, body);
        }
    }

    static void inOrder(int count, long stepsEach, IntConsumer body) {
        Budget budget = Budget.current();
        for (int i = 0; i < count; i++) {
            budget.poll(1 + stepsEach);
            body.accept(i);
        }
    }

    Matrix at(Buffer data, int index) {
        return windows.at(data, index);
    }

    Batch transposedIf(boolean transpose) {
        return transpose ? new Batch(shape, separate, (data, i) -> at(data, i).transposed()) : this;
    }
}
