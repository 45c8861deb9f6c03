package dev.deckle.structured.data;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.RandomState;
import dev.deckle.runtime.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Its input's elements, each drawn at random from a buffer of the next ones. */
final class Shuffled extends Selected {
    private final long bufferSize;
    private final long seed;
    private final boolean reshuffles;
    private long passes;

    Shuffled(Dataset input, long bufferSize, long seed, boolean reshuffles) {
        super("shuffle", input);
        if (bufferSize <= 0 && bufferSize != UNKNOWN) {
            throw INVALID_ARGUMENT.of("buffer_size is %d, but must be 1 or more", bufferSize);
        }
        this.bufferSize = bufferSize == UNKNOWN ? Long.MAX_VALUE : bufferSize;
        this.seed = seed;
        this.reshuffles = reshuffles;
    }

    @Override
    public Cursor open() {
        Cursor elements = input.open();
        long pass = passes++;
        Trial.undoBy(() -> passes = pass);
        long passSeed = RandomState.split(seed, reshuffles ? pass : 0);
        Picked rows = Picked.of(elements);
        return rows == null ? new Draws(elements, passSeed) : rows.through(positions -> new Draws(positions, passSeed));
    }

    private final class Draws extends Cursor {
        private final Cursor elements;
        private final long passSeed;
        private final List<Object> buffer = new ArrayList<>();
        private long count;

        Draws(Cursor elements, long passSeed) {
            this.elements = elements;
            this.passSeed = passSeed;
        }

        @Override
        public @Nullable Object next() {
            try (Budget.Hold ignored = Budget.current().hold(buffer)) {
                buffer.addAll(elements.next(bufferSize - buffer.size()));
            }
            if (buffer.isEmpty()) {
                return null;
            }
            int last = buffer.size() - 1;
            Collections.swap(buffer, Math.floorMod(RandomState.split(passSeed, count++), last + 1), last);
            return buffer.remove(last);
        }
    }
}
