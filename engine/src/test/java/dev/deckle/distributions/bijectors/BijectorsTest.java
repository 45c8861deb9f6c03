package dev.deckle.distributions.bijectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.deckle.distributions.Slopes;
import dev.deckle.json.JsonText;
import dev.deckle.json.ValueReader;
import dev.deckle.json.ValueWriter;
import dev.deckle.tensor.Tensor;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class BijectorsTest {
    private static final Tensor TWO = Slopes.scalar(2);

    private static Stream<Bijector> elementwise() {
        return Stream.of(
                Identity.of(),
                Exp.of(),
                Log.of(),
                Expm1.of(),
                Log1p.of(),
                Tanh.of(),
                Sigmoid.of(),
                Softplus.of(),
                Sigmoid.FAMILY.create(-1.0, 3.0),
                Softplus.FAMILY.create(-0.5, 1.0),
                Shift.of(TWO),
                Scale.FAMILY.create(-3.0),
                Scale.FAMILY.create(null, 0.5),
                Invert.of(Sigmoid.of()),
                Chain.of(),
                Chain.of(Tanh.of(), Scale.FAMILY.create(-0.5), Invert.of(Softplus.of())));
    }

    @TestFactory
    Stream<DynamicTest> inverseAndJacobiansFollowFromForward() {
        return elementwise()
                .map(bijector -> dynamicTest(bijector.name(), () -> {
                    for (double at : new double[] {0.01, 0.4, 0.95}) {
                        Tensor x = Slopes.scalar(at);
                        Tensor y = bijector.forward(x);
                        double slope = Slopes.number(
                                Slopes.derivative(bijector::forward).apply(x));
                        Slopes.assertMatch("forward", bijector::forward, at, 1e-5);
                        assertThat(Slopes.number(bijector.inverse(y))).isCloseTo(at, within(1e-13));
                        assertThat(Slopes.number(bijector.direction().tensor())).isEqualTo(Math.signum(slope));
                        assertThat(Slopes.number(bijector.forwardLogDetJacobian(x, 0)))
                                .isCloseTo(Math.log(Math.abs(slope)), within(1e-12));
                        assertThat(Slopes.number(bijector.inverseLogDetJacobian(y, 0)))
                                .isCloseTo(-Math.log(Math.abs(slope)), within(1e-12));
                    }
                }));
    }

    @TestFactory
    Stream<DynamicTest> survivesJson() {
        return Stream.concat(elementwise(), Stream.of(Reshape.of(new int[] {-1, 2}, new int[] {4})))
                .map(bijector -> dynamicTest(bijector.name(), () -> {
                    byte[] json = ValueWriter.write(1 << 16, out -> out.value(bijector));
                    assertThat(((Bijector) ValueReader.input(JsonText.parse(json))).actsLike(bijector))
                            .isTrue();
                }));
    }

    @Test
    void bijectorsWithOtherParametersDoNotActAlike() {
        assertThat(Chain.of(Shift.of(TWO)).actsLike(Chain.of(Shift.of(Slopes.scalar(3)))))
                .isFalse();
    }
}
