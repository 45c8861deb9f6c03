package dev.deckle.special;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.apache.commons.numbers.gamma.LogGamma;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PiecewiseTest {
    private static Piecewise onUnitInterval(DoubleUnaryOperator function) {
        return new Piecewise(function, 0, 1, 0.5, 12, new Piecewise.Tolerance(1e-13, 0));
    }

    /** The largest relative error over points from {@code from} to {@code to}. */
    private static double worst(DoubleUnaryOperator fitted, DoubleUnaryOperator exact, double from, double to) {
        return new SplittableRandom(1)
                .doubles(50_000, from, to)
                .map(x -> {
                    double wanted = exact.applyAsDouble(x);
                    double got = fitted.applyAsDouble(x);
                    return Double.compare(got, wanted) == 0 ? 0 : Math.abs(got / wanted - 1);
                })
                .max()
                .orElseThrow();
    }

    static Stream<DoubleUnaryOperator> awkwardFunctions() {
        return Stream.of(
                x -> Math.log(x) - Math.log(1 - x),
                x -> Math.abs(x - 0.3) + 1,
                x -> x < 0.3046875 ? 1 : 2,
                x -> x < 0.31249 ? x : 1,
                x -> x - 0.3,
                x -> Math.exp(-1 / (x * x)),
                x -> Math.sin(1e4 * x));
    }

    @ParameterizedTest
    @MethodSource("awkwardFunctions")
    void polesKinksJumpsAndZerosStayWithinTheTolerance(DoubleUnaryOperator function) {
        assertThat(worst(onUnitInterval(function), function, -0.1, 1.1)).isLessThan(3e-13);
    }

    @Test
    void aSmoothFunctionIsSeldomCalled() {
        AtomicInteger calls = new AtomicInteger();
        Piecewise root = onUnitInterval(x -> calls.incrementAndGet() * 0 + Math.sqrt(x));
        assertThat(worst(root, Math::sqrt, 0, 1)).isLessThan(1e-13);
        assertThat(calls.get()).isLessThan(8000);
    }

    @Test
    void fittedSpecialFunctionsKeepNearlyEveryBit() {
        assertThat(worst(Special::lgamma, LogGamma::value, 0, 8)).isLessThan(4e-15);
        assertThat(worst(StandardNormal::quantile, p -> -Math.sqrt(2) * InverseErfc.value(2 * p), 0, 1))
                .isLessThan(4e-15);
        assertThat(Special.lgamma(1)).isEqualTo(0.0);
        assertThat(Special.lgamma(2)).isEqualTo(0.0);
    }
}
