package dev.deckle.interpreter.protocol;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Hook;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import java.math.BigInteger;
import java.util.function.ToLongFunction;

/** Hash codes. Those of numbers and tuples are CPython's, which fixes the order in which a set gives them. */
public final class Hashes {
    private static final int BITS = 61;
    private static final long MODULUS = (1L << BITS) - 1;
    // The primes of xxHash64, from which a tuple's hash is made.
    private static final long PRIME_1 = 0x9E3779B185EBCA87L;
    private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
    private static final long PRIME_5 = 0x27D4EB2F165667C5L;

    private Hashes() {}

    public static long of(Object value) {
        if (value instanceof String text) {
            return text.hashCode();
        } else if (value instanceof Long number) {
            return notMinusOne(number % MODULUS);
        } else if (value instanceof Double number) {
            return ofFloat(number);
        } else if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        } else if (value instanceof BigInteger big) {
            Budget.current().poll(big.bitLength() >> 6);
            return notMinusOne(big.remainder(BigInteger.valueOf(MODULUS)).longValue());
        } else if (value instanceof PyTuple tuple) {
            return ofTuple(tuple);
        } else if (value instanceof Enum<?> constant && Py.typeOf(value).hook(Hook.HASH) == null) {
            // Java's hash of a constant changes from run to run, and a set's order would with it.
            return constant.name().hashCode();
        }
        ToLongFunction<Object> hash = Py.typeOf(value).hook(Hook.HASH);
        if (hash != null) {
            return Budget.deeper(() -> hash.applyAsLong(value));
        } else if (Comparisons.definesEquality(value)) {
            throw Errors.hinted(
                    TYPE_ERROR,
                    "unhashable type: '" + Py.typeName(value) + "'",
                    "a dict key or set item must be a number, a string, a tuple of those or the like, not "
                            + Py.brief(value));
        }
        return value.hashCode();
    }

    /** The number modulo 2^61 - 1, where multiplying by a power of two is a rotation. */
    private static long ofFloat(double value) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? 0 : value > 0 ? 314_159 : -314_159;
        }
        int exponent = Math.max(Math.getExponent(value), Double.MIN_EXPONENT) - 52;
        long mantissa = (long) Math.scalb(Math.abs(value), -exponent);
        int turn = Math.floorMod(exponent, BITS);
        long hash = ((mantissa << turn) & MODULUS) | (mantissa >>> (BITS - turn));
        return notMinusOne(value < 0 ? -hash : hash);
    }

    private static long ofTuple(PyTuple tuple) {
        Budget budget = Budget.current();
        budget.enter();
        try {
            budget.poll(tuple.size());
            long hash = PRIME_5;
            for (int i = 0; i < tuple.size(); i++) {
                hash = Long.rotateLeft(hash + of(tuple.get(i)) * PRIME_2, 31) * PRIME_1;
            }
            return notMinusOne(hash + (tuple.size() ^ PRIME_5 ^ 3_527_539L));
        } finally {
            budget.leave();
        }
    }

    private static long notMinusOne(long hash) {
        return hash == -1 ? -2 : hash;
    }
}
