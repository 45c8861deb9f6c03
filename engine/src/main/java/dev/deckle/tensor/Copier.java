package dev.deckle.tensor;

import dev.deckle.runtime.LoopCopies;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Moves elements from a buffer of one dtype to a buffer of another, with a copy of the loops for each such pair. */
abstract class Copier {
    private static final LoopCopies<Copier> COPIES =
            new LoopCopies<>(MethodHandles.lookup(), Copier.class, CopyLoops.class);
    private static final int DTYPES = DType.values().length;
    // Racy on purpose: the loops have no state, and a lost copy is only made again.
    private static final @Nullable Copier[] BY_PAIR = new Copier[DTYPES * DTYPES];

    @SuppressWarnings("EnumOrdinal") // The table lives only as long as the process.
    static Copier between(DType source, DType target) {
        int pair = source.ordinal() * DTYPES + target.ordinal();
        Copier copier = BY_PAIR[pair];
        if (copier == null) {
            copier = COPIES.newCopy();
            BY_PAIR[pair] = copier;
        }
        return copier;
    }

    abstract void convert(Buffer source, int from, Buffer target, int at, int count);

    abstract void gather(Buffer source, Spans spans, Buffer target, int at);

    abstract void place(Buffer source, Spans spans, Buffer target);
}
