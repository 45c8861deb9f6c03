package dev.deckle.notebook.view;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.google.common.primitives.Ints;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.BroadcastMismatch;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Operands that do not broadcast.
 *
 * @param axis where they differ, counted from the end: -1 is the last axis
 */
@JsonTypeName("mismatch")
record MismatchView(int axis, List<Side> operands) implements View {
    /**
     * @param row the index of its row that does not fit, or null if it has no such axis
     * @param length of that row
     */
    record Side(String code, Excerpt tensor, @Nullable List<Integer> row, int length) {}

    static @Nullable MismatchView of(BroadcastMismatch mismatch, Trace trace) {
        List<Tensor> operands = mismatch.operands();
        if (operands.isEmpty()) {
            return null;
        }
        // Operands are broadcast from the left, so the axis is one of the first few that fail together.
        Shape fitted = operands.get(0).shape();
        int rank = fitted.rank();
        for (Tensor operand : operands) {
            rank = Math.max(rank, operand.rank());
            try {
                fitted = Broadcast.shape(fitted, operand.shape());
            } catch (BroadcastMismatch found) {
                break;
            }
        }
        List<Side> sides = new ArrayList<>();
        for (Tensor operand : operands) {
            String unnamed = operands.size() > 2 ? "operand_" + sides.size() : sides.isEmpty() ? "left" : "right";
            sides.add(side(codeOf(operand, trace, unnamed), operand, mismatch, rank));
        }
        return new MismatchView(mismatch.axis() - rank, sides);
    }

    private static String codeOf(Tensor operand, Trace trace, String otherwise) {
        return trace.operands().stream()
                .filter(named -> operand.equals(named.value())
                        || (named.value() instanceof PySequence
                                && operand.size() <= Trace.MAX_ELEMENTS
                                && Origin.holds(named.value(), operand)))
                .map(Trace.Operand::code)
                .findFirst()
                .orElse(otherwise);
    }

    private static Side side(String code, Tensor operand, BroadcastMismatch mismatch, int rank) {
        int added = rank - operand.rank();
        int axis = mismatch.axis() - added;
        Side unmarked = new Side(code, Origin.around(operand, new int[0]), null, 1);
        if (axis < 0 || added < 0) {
            return unmarked;
        }
        int[] failing = mismatch.row();
        int[] row = new int[axis];
        int item = 0;
        for (int outer = 0; outer < axis; outer++) {
            RowPartition level = operand.shape().level(outer);
            row[outer] = failing.length == 0 || level.uniformLength() == 1 ? 0 : failing[outer + added];
            if (row[outer] >= level.length(item)) {
                return unmarked;
            }
            item = level.start(item) + row[outer];
        }
        return new Side(
                code,
                Origin.around(operand, row),
                Ints.asList(row),
                operand.shape().level(axis).length(item));
    }
}
