package dev.deckle.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.apache.commons.numbers.gamma.Erf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FloatLanesTest {
    /** Floats of every sign and exponent, and the special ones. */
    private static float[] samples() {
        Random random = new Random(3);
        float[] values = new float[300_000];
        for (int i = 0; i < values.length; i++) {
            values[i] = i % 3 == 0
                    ? Float.intBitsToFloat(random.nextInt())
                    : random.nextFloat(-1, 1) * (i % 3 == 1 ? 2 : i % 2 == 0 ? 106 : 7000);
        }
        float[] special = {
            0f,
            -0f,
            1,
            Float.NaN,
            1 / 0f,
            -1 / 0f,
            Float.MIN_VALUE,
            Float.MAX_VALUE,
            88.72f,
            88.73f,
            -103.9f,
            -1,
            (float) Math.PI,
            (float) Math.PI / 2,
            -Float.MIN_VALUE
        };
        System.arraycopy(special, 0, values, 0, special.length);
        return values;
    }

    private static double worstUlps(UnaryOperator<Tensor> op, DoubleUnaryOperator exact) {
        float[] x = samples();
        float[] got = op.apply(Tensor.vector(x)).buffer().floats();
        double worst = 0;
        for (int i = 0; i < x.length; i++) {
            double wanted = exact.applyAsDouble(x[i]);
            if (wanted == 0) {
                assertThat(got[i]).usingComparator(Float::compare).isEqualTo((float) wanted);
            } else if (Float.compare(got[i], (float) wanted) != 0) {
                worst = Math.max(worst, Math.abs(got[i] - wanted) / Math.ulp((float) wanted));
            }
        }
        return worst;
    }

    @Test
    void staysCloseToTheExactValueEverywhere() {
        assertThat(worstUlps(Analytic::exp, StrictMath::exp)).isLessThan(1.1);
        assertThat(worstUlps(Analytic::log, StrictMath::log)).isLessThan(1.5);
        assertThat(worstUlps(Analytic::sigmoid, x -> 1 / (1 + StrictMath.exp(-x))))
                .isLessThan(3);
        assertThat(worstUlps(Analytic::expm1, StrictMath::expm1)).isLessThan(2);
        assertThat(worstUlps(Analytic::log1p, StrictMath::log1p)).isLessThan(2);
        assertThat(worstUlps(Analytic::softplus, x -> Math.max(x, 0) + StrictMath.log1p(StrictMath.exp(-Math.abs(x)))))
                .isLessThan(3);
        assertThat(worstUlps(Trigonometry::tanh, StrictMath::tanh)).isLessThan(3);
        assertThat(worstUlps(Trigonometry::atanh, x -> (StrictMath.log1p(x) - StrictMath.log1p(-x)) / 2))
                .isLessThan(3);
        assertThat(worstUlps(Trigonometry::sin, StrictMath::sin)).isLessThan(2.5);
        assertThat(worstUlps(Trigonometry::cos, StrictMath::cos)).isLessThan(2.5);
        assertThat(worstUlps(Trigonometry::atan, StrictMath::atan)).isLessThan(2);
        assertThat(worstUlps(Trigonometry::asin, StrictMath::asin)).isLessThan(3);
        assertThat(worstUlps(Trigonometry::acos, StrictMath::acos)).isLessThan(3);
        assertThat(worstUlps(SpecialFunctions::erf, Erf::value)).isLessThan(5);
        assertThat(worstUlps(Analytic::rsqrt, x -> 1 / StrictMath.sqrt(x))).isLessThan(1.6);
    }

    @ParameterizedTest
    @ValueSource(floats = {0f, -0f, 1, -0.7f, 3e38f, -Float.MIN_VALUE, 1 / 0f, -1 / 0f, Float.NaN})
    void takesASecondOperandOnEitherSide(float c) {
        Tensor fixed = Tensor.scalar(DType.FLOAT32, c);

        assertThat(worstUlps(x -> Trigonometry.atan2(x, fixed), x -> StrictMath.atan2(x, c)))
                .isLessThan(2.5);
        assertThat(worstUlps(x -> Trigonometry.atan2(fixed, x), x -> StrictMath.atan2(c, x)))
                .isLessThan(2.5);
        assertThat(worstUlps(x -> Analytic.xlogy(x, fixed), x -> x == 0 ? 0 : x * StrictMath.log(c)))
                .isLessThan(2.5);
        assertThat(worstUlps(x -> Analytic.xlogy(fixed, x), x -> c == 0 ? 0 : c * StrictMath.log(x)))
                .isLessThan(2.5);
    }

    @Test
    void anExponentialDoesNotDependOnItsNeighbours() {
        Random random = new Random(5);
        for (int block = 0; block < 400; block++) {
            float[] x = new float[500];
            for (int i = 0; i < x.length; i++) {
                x[i] = (block - 200) * 0.45f + random.nextFloat(-0.5f, 0.5f);
            }
            float[] masked = Arrays.copyOf(x, x.length + 1);
            masked[x.length] = Float.NEGATIVE_INFINITY;

            assertThat(Analytic.exp(Tensor.vector(masked)).buffer().floats())
                    .startsWith(Analytic.exp(Tensor.vector(x)).buffer().floats())
                    .endsWith(0f);
        }
    }

    @Test
    void meetsTheValuesThatPeopleKnow() {
        assertThat(Trigonometry.atan(Tensor.vector(1f)).buffer().floats()).containsExactly((float) (Math.PI / 4));
        assertThat(SpecialFunctions.erf(Tensor.vector(4f, -1 / 0f)).buffer().floats())
                .containsExactly(1, -1);
    }
}
