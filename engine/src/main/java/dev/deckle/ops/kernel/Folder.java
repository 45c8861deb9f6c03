package dev.deckle.ops.kernel;

import dev.deckle.runtime.LoopCopies;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Spans;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Combines a block of values into running totals, with a copy of the loops for each reducer and dtype. */
abstract class Folder {
    private static final LoopCopies<Folder> COPIES =
            new LoopCopies<>(MethodHandles.lookup(), Folder.class, FoldLoops.class);
    private static final Map<Use, Folder> BY_USE = new ConcurrentHashMap<>();

    private record Use(Reducer reducer, DType dtype) {}

    static Folder of(Reducer reducer, DType dtype) {
        return BY_USE.computeIfAbsent(new Use(reducer, dtype), use -> COPIES.newCopy());
    }

    abstract void foldReals(Reducer reducer, Buffer values, Spans spans, double[] totals);

    /** Combines each of the rows {@code first <= row < last} into the total of the same index. */
    abstract void foldShortRows(
            Reducer reducer, Buffer values, RowPartition rows, int first, int last, double[] totals);

    abstract void foldIntegers(Reducer reducer, Buffer values, Spans spans, long[] totals);
}
