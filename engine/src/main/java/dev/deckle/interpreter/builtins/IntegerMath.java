package dev.deckle.interpreter.builtins;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.math.BigIntegerMath;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.number.BigInts;
import dev.deckle.interpreter.number.Ints;
import dev.deckle.interpreter.protocol.Conversions;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import java.math.BigInteger;
import java.math.RoundingMode;

/** The functions of ints in {@code math}. They are made of charged operations, so any of them can be stopped. */
final class IntegerMath {
    private IntegerMath() {}

    static void declare(Names names) {
        names.function("math.factorial(n, /)")
                .help("The product of the ints from 1 to n.")
                .example("math.factorial(20)")
                .body(args -> falling(natural(args, "n"), natural(args, "n")));
        names.function("math.perm(n, k=None, /)")
                .help("The number of ways to choose k of n things, in order.")
                .example("math.perm(5, 2)")
                .body(args -> falling(natural(args, "n"), natural(args, args.isNone("k") ? "n" : "k")));
        names.function("math.comb(n, k, /)")
                .help("The number of ways to choose k of n things, in any order.")
                .example("math.comb(52, 5)")
                .body(args -> combinations(natural(args, "n"), natural(args, "k")));
        names.function("math.isqrt(n, /)")
                .help("The greatest int whose square is not above n.")
                .example("math.isqrt(50)")
                .body(args -> squareRoot(natural(args, "n")));
        names.function("math.gcd(*integers)")
                .help("The greatest common divisor.")
                .example("math.gcd(12, 18)")
                .body(args ->
                        args.rest().stream().map(IntegerMath::magnitude).reduce(BigInteger.ZERO, IntegerMath::gcd));
        names.function("math.lcm(*integers)")
                .help("The least common multiple.")
                .example("math.lcm(4, 6)")
                .body(args -> args.rest().stream()
                        .map(IntegerMath::magnitude)
                        .reduce(
                                BigInteger.ONE,
                                (a, b) -> b.signum() == 0 ? b : times(a, BigInts.divide(b, gcd(a, b))[0])));
    }

    private static BigInteger magnitude(Object value) {
        return Ints.big(Conversions.integer(value)).abs();
    }

    private static BigInteger natural(Arguments args, String name) {
        BigInteger value = Ints.big(args.get(name, Conversions::integer));
        if (value.signum() < 0) {
            throw VALUE_ERROR.of(
                    "%s() is not defined for negative values; %s is %s",
                    args.function(), name, Py.brief(args.get(name)));
        }
        return value;
    }

    private static BigInteger times(BigInteger a, BigInteger b) {
        Ints.reserve((double) a.bitLength() + b.bitLength());
        return BigInts.multiply(a, b);
    }

    /** The product of {@code count} ints, from {@code top} down. Halving keeps the factors of one size. */
    private static BigInteger falling(BigInteger top, BigInteger count) {
        if (count.compareTo(top) > 0) {
            return BigInteger.ZERO;
        } else if (count.bitLength() <= 1) {
            return count.signum() == 0 ? BigInteger.ONE : top;
        }
        // The product is at least (top / e) ** count, so one far past the limit is refused at once.
        Ints.reserve(count.doubleValue() * Math.max(0, top.bitLength() - 3));
        BigInteger half = count.shiftRight(1);
        return times(falling(top, half), falling(top.subtract(half), count.subtract(half)));
    }

    private static BigInteger combinations(BigInteger n, BigInteger k) {
        if (k.compareTo(n) > 0) {
            return BigInteger.ZERO;
        }
        BigInteger fewer = k.min(n.subtract(k));
        return BigInts.divide(falling(n, fewer), falling(fewer, fewer))[0];
    }

    /** The root of the upper half gives half the digits, and one step of Newton's method the rest. */
    private static BigInteger squareRoot(BigInteger n) {
        if (n.bitLength() < Long.SIZE) {
            return BigIntegerMath.sqrt(n, RoundingMode.FLOOR);
        }
        int shift = n.bitLength() / 4 - 1;
        BigInteger guess = squareRoot(n.shiftRight(2 * shift)).shiftLeft(shift);
        Ints.reserve(n.bitLength());
        BigInteger root = guess.add(BigInts.divide(n, guess)[0]).shiftRight(1);
        while (BigInts.multiply(root, root).compareTo(n) > 0) {
            root = root.subtract(BigInteger.ONE);
        }
        return root;
    }

    private static BigInteger gcd(BigInteger first, BigInteger second) {
        BigInteger a = first;
        BigInteger b = second;
        while (b.signum() != 0) {
            Ints.reserve(a.bitLength());
            BigInteger remainder = BigInts.mod(a, b);
            a = b;
            b = remainder;
        }
        return a;
    }
}
