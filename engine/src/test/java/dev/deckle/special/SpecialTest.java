package dev.deckle.special;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Expected values are mpmath's, at 60 digits. */
class SpecialTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    private static void assertClose(double actual, double expected, double tolerance) {
        assertThat(actual).isCloseTo(expected, within(tolerance * Math.abs(expected)));
    }

    @ParameterizedTest
    @CsvSource({
        "1e-05, 11.512919692895826, -100000.57719921567, 10000000001.644909, -2.399999999999999e+26",
        "0.5, 0.5723649429247001, -1.9635100260214235, 4.934802200544679, -771.4742498266672",
        "1.0001, -5.771334222047127e-05, -0.5770511835143348, 1.6446936879331444, -24.874061635911207",
        "3.7, 1.428072326665388, 1.1671535393615113, 0.3100378576700383, -0.05303861110795396",
        "8.5, 9.549267257300997, 2.08009081757942, 0.12483811891892602, -0.0014461249646771969",
        "1e6, 12815504.569147611, 13.815510057964191, 1.0000005000001667e-06, -6.00001200001e-24",
        "-2.5, -0.056243716497674054, 1.103156640645243, 9.539246644989124, -0.06799599950673137",
        "-0.0001, 9.210398101767744, 9999.42261982967, 100000001.6451745, 2.3999999999999995e+21"
    })
    void logGammaAndItsDerivatives(double x, double lgamma, double digamma, double trigamma, double fourth) {
        assertClose(Special.lgamma(x), lgamma, 1e-14);
        assertClose(Special.digamma(x), digamma, 1e-14);
        assertClose(Special.polygamma(1, x), trigamma, 1e-14);
        assertClose(Special.polygamma(4, x), fourth, 1e-11);
    }

    @Test
    void digammaKeepsItsDigitsAtItsRoot() {
        assertClose(Special.digamma(1.4616321449683622), -9.241265521729427e-17, 1e-14);
    }

    @Test
    void polesAndHugeArgumentsHaveAnswers() {
        assertThat(Special.lgamma(-3)).isEqualTo(INFINITY);
        assertThat(Special.digamma(0)).isNaN();
        assertThat(Special.polygamma(1, -1e300)).isEqualTo(INFINITY);
        assertClose(Special.polygamma(1, -1e15 - 0.5), Math.PI * Math.PI, 1e-14);
        assertThat(Special.polygamma(Integer.MAX_VALUE, 2)).isEqualTo(INFINITY);
        assertThat(Special.softplus(-INFINITY)).isZero();
        assertThat(Special.sigmoid(INFINITY)).isOne();
    }

    @ParameterizedTest
    @ValueSource(doubles = {-1, -0.9999, -0.6, -1e-9, 0, 1e-300, 1e-16, 0.3, 0.69, 0.7, 40, 1e300, INFINITY})
    void quickLog1pAndExpm1AgreeWithTheStrictOnes(double x) {
        assertThat(Special.log1p(x)).isCloseTo(StrictMath.log1p(x), within(Math.min(1, 2 * Math.ulp(Math.log1p(x)))));
        assertThat(Special.expm1(x)).isCloseTo(StrictMath.expm1(x), within(2 * Math.ulp(Math.expm1(Math.min(x, 40)))));
    }

    @ParameterizedTest
    @CsvSource({
        "1e-09, 0.5, -5.597735952262138e-10, -21.303488708467093",
        "2.5, 1e-200, -1152.49352009937, 0",
        "2.5, 4, -0.16988200295851538, -1.856389978098945",
        "30, 5000, 0, -4824.2526207038745",
        "1e6, 1000500, -0.36881913593320664, -1.1761970657867393",
        "1e6, 900000, -5366.039856607687, 0"
    })
    void gammaTails(double shape, double x, double logLower, double logUpper) {
        IncompleteGamma gamma = new IncompleteGamma(shape);
        assertClose(gamma.tail(x, Math.log(x), Tail.LOG_LOWER), logLower, 1e-13);
        assertClose(gamma.tail(x, Math.log(x), Tail.LOG_UPPER), logUpper, 1e-13);
    }

    @ParameterizedTest
    @CsvSource({
        "1e-09, 3, 0.1, -9.975850934405582e-10, -20.725683664594406",
        "2, 5, 0.25, -0.763431342993596, -0.6274801460425758",
        "400, 0.5, 0.999, -0.9912211816944233, -0.4638199163794109",
        "3e5, 1e6, 0.2305, -1.4559360456430046, -0.2655057844219138",
        "3e5, 1e6, 0.3, 0, -15607.55208172996",
        "1099511627776, 1099511627776, 0.4999995231628418, -2.5427526904934936, -0.08191486288184921"
    })
    void betaTails(double a, double b, double x, double logLower, double logUpper) {
        IncompleteBeta beta = new IncompleteBeta(a, b);
        assertClose(beta.tail(Chance.of(x), Tail.LOG_LOWER), logLower, 1e-13);
        assertClose(beta.tail(Chance.of(x), Tail.LOG_UPPER), logUpper, 1e-13);
    }

    @ParameterizedTest
    @CsvSource({
        "3, 10, 0.5, 2, -0.2599076361443331",
        "9000, 20000, 30, 9, -10.787371133619223",
        "12000, 20000, 2e5, 1e5, -185.52239839502744",
        "5000, 10000, 0.01, 0.02, -0.40538397016793926"
    })
    void betaBinomialTails(double k, double n, double a, double b, double logLower) {
        assertClose(Counts.betaBinomialTail(k, n, a, b, Tail.LOG_LOWER), logLower, 1e-13);
    }

    @Test
    void aFlatPriorMakesEveryCountAsLikelyHoweverManyTrials() {
        assertClose(Counts.betaBinomialTail(3e11, 1e12, 1, 1, Tail.LOWER), (3e11 + 1) / (1e12 + 1), 1e-9);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1, 7, 1e9, 1e15})
    void theCountSearchEndsAtTheLeastFromAnyStart(double least) {
        for (double start : new double[] {Double.NaN, -5, 3, 1e300, INFINITY}) {
            assertThat(Inversion.leastCount(k -> k >= least, INFINITY, start)).isEqualTo(least);
        }
    }
}
