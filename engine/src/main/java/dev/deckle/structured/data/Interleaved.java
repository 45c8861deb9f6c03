package dev.deckle.structured.data;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.runtime.Budget;
import dev.deckle.structured.TypeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The elements of a dataset for each element. A cycle of those is open at once, and gives a block of each in turn. */
final class Interleaved extends Dataset {
    private final Dataset input;
    private final Function<Object, Dataset> function;
    private final long cycleLength;
    private final long blockLength;
    private @Nullable TypeSpec spec;

    Interleaved(String step, Dataset input, Function<Object, Dataset> function, long cycleLength, long blockLength) {
        super(step, List.of(input));
        if (cycleLength < 1 || blockLength < 1) {
            throw INVALID_ARGUMENT.of(
                    "cycle_length is %d and block_length %d, but each must be 1 or more", cycleLength, blockLength);
        }
        this.input = input;
        this.function = function;
        this.cycleLength = cycleLength;
        this.blockLength = blockLength;
    }

    @Override
    public TypeSpec elementSpec() {
        if (spec == null) {
            spec = SpecTrials.run(this, element -> function.apply(element).elementSpec());
        }
        return spec;
    }

    /** The function may give a dataset that is not. */
    @Override
    boolean isRepeatable() {
        return false;
    }

    @Override
    public long cardinality() {
        return UNKNOWN;
    }

    @Override
    public Cursor open() {
        return new Cycle(input.open());
    }

    private final class Cycle extends Cursor {
        private final Cursor elements;
        /** Null where a pass has ended. Its place is filled when its turn comes again. */
        private final List<@Nullable Cursor> passes = new ArrayList<>();

        private boolean inputEnded;
        private int turn;
        private long given;

        Cycle(Cursor elements) {
            this.elements = elements;
        }

        @Override
        public @Nullable Object next() {
            for (Cursor pass; (pass = current()) != null; ) {
                Object element = pass.next();
                if (element == null) {
                    passes.set(turn, null);
                }
                if (element == null || ++given == blockLength) {
                    turn++;
                    given = 0;
                }
                if (element != null) {
                    return elementSpec().conform(element);
                }
            }
            return null;
        }

        /** The pass whose turn it is, or null at the end. */
        private @Nullable Cursor current() {
            while (!inputEnded || !passes.isEmpty()) {
                Budget.current().poll();
                if (turn == passes.size() && turn < cycleLength && !inputEnded) {
                    Budget.current().charge(Long.BYTES);
                    passes.add(null);
                }
                turn %= passes.size();
                Cursor pass = passes.get(turn);
                pass = pass == null ? openNext() : pass;
                if (pass != null) {
                    passes.set(turn, pass);
                    return pass;
                }
                Budget.current().poll(passes.size());
                passes.remove(turn);
            }
            return null;
        }

        private @Nullable Cursor openNext() {
            Object element = inputEnded ? null : elements.next();
            if (element == null) {
                inputEnded = true;
                return null;
            }
            Dataset inner = function.apply(element);
            spec = SpecTrials.widened(Interleaved.this, elementSpec(), inner.elementSpec());
            return inner.open();
        }
    }
}
