package dev.deckle.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.interpreter.number.BigInts;
import dev.deckle.interpreter.number.Ints;
import dev.deckle.syntax.Operator;
import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Ints that are large enough to be worked on in pieces, against the JDK's, which takes them whole. */
class BigIntsTest {
    private final Random random = new Random(1);

    /** Long runs of ones and zeros make the carries and corrections that random bits seldom do. */
    private BigInteger any(int mostBits) {
        int bits = 1 + random.nextInt(mostBits);
        BigInteger value = random.nextBoolean()
                ? new BigInteger(bits, random).setBit(bits)
                : BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.valueOf(random.nextInt(2)));
        return random.nextBoolean() ? value : value.negate();
    }

    @Test
    void productsAndQuotientsAreExact() {
        for (int i = 0; i < 24; i++) {
            BigInteger a = any(300_000);
            BigInteger b = any(200_000).abs();
            BigInteger rest = i % 2 == 0 ? BigInteger.ZERO : b.subtract(BigInteger.ONE);
            BigInteger product = a.multiply(b);
            assertThat(BigInts.multiply(a, b).equals(product)).isTrue();
            BigInteger[] parts = BigInts.divide(product.add(rest), b);
            assertThat(parts[0].equals(a) && parts[1].equals(rest)).isTrue();
        }
    }

    @Test
    void powersAreExact() {
        for (long base : new long[] {3, -6, 1024, -1}) {
            assertThat(Py.binary(Operator.POWER, base, 100_001L)
                            .equals(Ints.of(BigInteger.valueOf(base).pow(100_001))))
                    .isTrue();
        }
    }

    @Test
    void numeralsAreWrittenAndReadInAnyRadix() {
        for (int radix : new int[] {2, 8, 10, 16, 36}) {
            BigInteger round = BigInteger.valueOf(radix).pow(4096);
            for (BigInteger value : new BigInteger[] {any(60_000), round, round.subtract(BigInteger.ONE)}) {
                assertThat(Ints.digits(value, radix)).isEqualTo(value.toString(radix));
                assertThat(BigInts.parse(value.abs().toString(radix), radix).equals(value.abs()))
                        .isTrue();
            }
        }
    }
}
