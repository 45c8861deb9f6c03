package dev.deckle.tensor;

import java.util.List;

/**
 * The rows of a ragged tensor as TensorFlow writes them. Dimensions whose rows all happen to be equally long are laid
 * out together as one block, and each row of any other dimension is a word in the block above it.
 */
final class RaggedText {
    private final Buffer values;
    private final List<RowPartition> levels;
    private final boolean[] even;

    RaggedText(Tensor x) {
        values = x.buffer();
        levels = x.shape().levels();
        even = new boolean[levels.size()];
        for (int axis = 0; axis < even.length; axis++) {
            RowPartition level = levels.get(axis);
            even[axis] = level.nrows() == 0
                    || level.sameRows(RowPartition.uniform(level.nrows(), level.nvals() / level.nrows()));
        }
    }

    String text() {
        return block(0, 0);
    }

    private String block(int axis, int row) {
        if (axis == levels.size()) {
            return TensorFormat.element(values, row);
        }
        int end = axis + 1;
        int size = levels.get(axis).length(row);
        for (; end < levels.size() && even[end]; end++) {
            size *= size == 0 ? 0 : levels.get(end).length(0);
        }
        int below = end;
        List<RowPartition> own = levels.subList(axis, end);
        if (size == 0) {
            // Empty rows stay on one line. TensorFlow lists every one, however many there are.
            return ArrayLayout.ofSize(own, levels.get(axis).length(row))
                    .text(row, item -> "", ", ", 0, Integer.MAX_VALUE)
                    .replaceAll("\\s+", " ");
        }
        return ArrayLayout.ofSize(own, size).text(row, item -> block(below, item), ", ", 0, ArrayLayout.LINE_WIDTH);
    }
}
