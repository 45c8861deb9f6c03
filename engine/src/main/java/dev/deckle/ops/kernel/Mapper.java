package dev.deckle.ops.kernel;

import dev.deckle.runtime.LoopCopies;
import dev.deckle.tensor.Buffer;
import java.lang.invoke.MethodHandles;

/** Applies an elementwise function to operands and results that share their indices. */
abstract class Mapper {
    static final LoopCopies<Mapper> COPIES = new LoopCopies<>(MethodHandles.lookup(), Mapper.class, MapLoops.class);

    abstract void map(Object function, Buffer[] operands, Buffer results, int from, int to);
}
