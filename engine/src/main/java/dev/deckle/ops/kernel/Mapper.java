package dev.deckle.ops.kernel;

import dev.deckle.runtime.LoopCopies;
import dev.deckle.tensor.Buffer;
import java.lang.invoke.MethodHandles;
import java.util.function.DoubleBinaryOperator;

/** Applies an elementwise function to operands and results that share their indices. */
abstract class Mapper {
    static final LoopCopies<Mapper> COPIES = new LoopCopies<>(MethodHandles.lookup(), Mapper.class, MapLoops.class);

    /** Whether the loop for this function takes an operand of one element, and repeats it. */
    static boolean repeatsScalars(Object function) {
        return function instanceof Lanes.Float2
                || function instanceof DoubleBinaryOperator
                || function instanceof Lanes.RealTest;
    }

    abstract void map(Object function, Buffer[] operands, Buffer results, int from, int to);
}
