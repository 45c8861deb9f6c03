package dev.deckle.ops.kernel;

import dev.deckle.runtime.LoopCopies;
import dev.deckle.tensor.Buffer;
import java.lang.invoke.MethodHandles;

/** Applies an elementwise function to a block of operands that all start at index 0. */
abstract class Mapper {
    static final LoopCopies<Mapper> COPIES = new LoopCopies<>(MethodHandles.lookup(), Mapper.class, MapLoops.class);

    abstract void map(Object function, Buffer[] operands, Buffer results, int count);
}
