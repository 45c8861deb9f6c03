package dev.deckle.distributions.joint;

import static java.lang.Double.NEGATIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.deckle.distributions.Grid;
import dev.deckle.distributions.Slopes;
import dev.deckle.distributions.continuous.Gamma;
import dev.deckle.distributions.discrete.Poisson;
import dev.deckle.json.JsonText;
import dev.deckle.json.ValueReader;
import dev.deckle.json.ValueWriter;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Reductions;
import dev.deckle.structured.Conversions;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JointDistributionTest {
    private final JointDistribution model = JointDistribution.sequential(
            Maker.of(Gamma.of(2, 0.5)), Maker.given(List.of("rate"), values -> Poisson.FAMILY.create(values.get(0))));

    @Test
    void sumsToThePriorOverTheLaterPart() {
        Tensor counts = Grid.lattice(1, 60).withEventShape(Shape.SCALAR).points();
        Tensor rate = Slopes.scalar(3);
        assertThat(Slopes.number(Reductions.logSumExp(model.logProb(List.of(rate, counts)), Axes.ALL)))
                .isCloseTo(Slopes.number(Gamma.of(2, 0.5).logProb(rate)), within(1e-13));
    }

    @Test
    void anImpossibleValueRulesOutOnlyItsOwnDraw() {
        Tensor count = Slopes.scalar(1);
        assertThat(model.logProb(List.of(Tensor.vector(-1.0, 3.0), count)).toDoubleArray())
                .containsExactly(NEGATIVE_INFINITY, Slopes.number(model.logProb(List.of(Slopes.scalar(3), count))));
    }

    @Test
    void coercesToATupleThatLeadsBack() {
        CoercibleJoint coerced = CoercibleJoint.of(model, joint -> joint.sample(Shape.of(4), 1));
        TensorTuple tuple = (TensorTuple) Conversions.toTensorOrComposite(coerced);
        assertThat(tuple.source()).isSameAs(coerced);
        assertThat(model.logProb(tuple).toList())
                .isEqualTo(model.logProb(model.sample(Shape.of(4), 1)).toList());
    }

    private record Interval(double low, double high) {}

    @Test
    void coercesThroughACallersOwnType() {
        try (Conversions.Registration ignored =
                Conversions.register(Interval.class, own -> Tensor.vector(own.low, own.high))) {
            Coercible coerced = Coercible.of(Gamma.of(2, 0.5), d -> new Interval(0, Slopes.number(d.mean())));
            assertThat(coerced.toTensor().toDoubleArray()).containsExactly(0, 4);
            assertThat(coerced.toTensor().source()).isSameAs(coerced);
        }
    }

    @Test
    void independentPartsSurviveJson() {
        JointDistribution apart = JointDistribution.named(Map.of("a", Maker.of(Gamma.of(2, 0.5))));
        byte[] json = ValueWriter.write(1 << 16, out -> out.value(apart));
        assertThat(ValueWriter.write(1 << 16, out -> out.value(ValueReader.input(JsonText.parse(json)))))
                .isEqualTo(json);
    }
}
