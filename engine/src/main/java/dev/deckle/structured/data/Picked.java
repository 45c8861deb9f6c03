package dev.deckle.structured.data;

import dev.deckle.runtime.Budget;
import dev.deckle.structured.TypeSpec;
import dev.deckle.tensor.Tensor;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A pass over some rows of one value. Steps choose among their positions, so that a batch is one gather. */
final class Picked extends Cursor {
    private final Sources.Rows rows;
    private final Cursor positions;

    private Picked(Sources.Rows rows, Cursor positions) {
        this.rows = rows;
        this.positions = positions;
    }

    /** The same elements as a pass that has just begun, if they are rows of one value. */
    static @Nullable Picked of(Cursor elements) {
        if (!(elements instanceof Sources.Rows rows)) {
            return elements instanceof Picked picked ? picked : null;
        }
        return new Picked(rows, new Sources.Indexed(rows.remaining()) {
            @Override
            Object at(long index) {
                Budget.current().charge(2L * Long.BYTES);
                return index;
            }
        });
    }

    /** The rows whose positions {@code step} passes on. */
    Picked through(UnaryOperator<Cursor> step) {
        return new Picked(rows, step.apply(positions));
    }

    Object rowAt(Object position) {
        return rows.at((Long) position);
    }

    @Override
    public @Nullable Object next() {
        Object position = positions.next();
        return position == null ? null : rowAt(position);
    }

    @Override
    boolean canSlice() {
        return true;
    }

    @Override
    @Nullable
    Object nextSlice(long size, TypeSpec batchSpec) {
        long[] drawn = positions.next(size).stream().mapToLong(Long.class::cast).toArray();
        return drawn.length == 0 ? null : rows.at(Tensor.vector(drawn), batchSpec);
    }
}
