package dev.deckle.distributions.continuous;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.ScalarFamilySuite;
import dev.deckle.tensor.Tensor;
import org.junit.jupiter.api.Test;

class LogLogisticTest extends ScalarFamilySuite {
    @Override
    protected Distribution member() {
        return LogLogistic.of(around(0, 10), between(0.005, 3));
    }

    @Test
    void theDensityAtZeroIsItsLimit() {
        Distribution d = LogLogistic.of(Tensor.vector(2.0), Tensor.vector(0.5, 1, 2));
        assertThat(d.logProb(Tensor.vector(0.0)).toDoubleArray())
                .containsExactly(NEGATIVE_INFINITY, -2, POSITIVE_INFINITY);
    }

    /** The expected value is from mpmath. */
    @Test
    void aNarrowMemberFarFromOneKeepsTheDigitsOfItsTails() {
        assertThat(LogLogistic.of(-18.42, 0.0011)
                        .cdf(Tensor.vector(9.988097022865348e-09))
                        .toDoubleArray()[0])
                .isCloseTo(0.15425752236420592, withinPercentage(3e-11));
    }

    @Test
    void aNarrowMemberKeepsTheDigitsOfItsSpread() {
        assertThat(LogLogistic.of(0, 1e-9).stddev().toDoubleArray()[0])
                .isCloseTo(1e-9 * Math.PI / Math.sqrt(3), withinPercentage(1e-10));
    }
}
