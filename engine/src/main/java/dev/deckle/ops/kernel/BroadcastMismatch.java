package dev.deckle.ops.kernel;

import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.Locale;

/** Two shapes that do not broadcast, with the place where they first differ so that it can be drawn. */
public final class BroadcastMismatch extends DeckleException {
    private static final long serialVersionUID = 1L;

    private final int axis;
    private final int[] row;
    private transient List<Tensor> operands = List.of();

    /** {@code sofar} is the broadcast shape down to the axis that differs, where it has the left side's rows. */
    BroadcastMismatch(Shape left, Shape right, Shape sofar, RowPartition rightRows) {
        super(ErrorKind.INVALID_ARGUMENT, describe(left, right, sofar, rightRows));
        this.axis = sofar.rank() - 1;
        RowPartition leftRows = sofar.level(axis);
        this.row = leftRows.isUniform() && rightRows.isUniform()
                ? new int[0]
                : sofar.indexOf(leftRows.firstDifference(rightRows), axis);
    }

    private static String describe(Shape left, Shape right, Shape sofar, RowPartition rightRows) {
        int axis = sofar.rank() - 1;
        RowPartition leftRows = sofar.level(axis);
        if (leftRows.isUniform() && rightRows.isUniform()) {
            return String.format(
                    Locale.ROOT,
                    "the shapes %s and %s do not broadcast: axis %d has size %d on the left and %d on the right;"
                            + " lined up from the last axis, sizes must be equal or 1",
                    left,
                    right,
                    axis - Math.max(left.rank(), right.rank()),
                    leftRows.uniformLength(),
                    rightRows.uniformLength());
        }
        int row = leftRows.firstDifference(rightRows);
        return String.format(
                Locale.ROOT,
                "the shapes %s and %s do not broadcast: %s has %d value%s on the left and %d on the right; %s",
                left,
                right,
                sofar.describeRow(row, axis),
                leftRows.length(row),
                leftRows.length(row) == 1 ? "" : "s",
                rightRows.length(row),
                left.rank() == right.rank()
                        ? "rows must be equally long, unless one side has a uniform dimension of size 1"
                        : "shapes line up from the last axis, so give one value for each row as x[:, tf.newaxis]");
    }

    /** The axis of the would-be result at which they differ. */
    public int axis() {
        return axis;
    }

    /** The indices in the would-be result of the first row that differs; none when the sizes of the axis do. */
    public int[] row() {
        return row.clone();
    }

    /** The tensors that have these shapes, when an elementwise op met them. */
    public List<Tensor> operands() {
        return operands;
    }

    BroadcastMismatch between(Tensor... tensors) {
        operands = List.of(tensors);
        return this;
    }
}
