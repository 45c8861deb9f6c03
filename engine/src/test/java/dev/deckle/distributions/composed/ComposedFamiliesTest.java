package dev.deckle.distributions.composed;

import static dev.deckle.tensor.DType.FLOAT64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.EventFamilySuite;
import dev.deckle.distributions.Grid;
import dev.deckle.distributions.Slopes;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.bijectors.Bijector;
import dev.deckle.distributions.bijectors.Chain;
import dev.deckle.distributions.bijectors.Exp;
import dev.deckle.distributions.bijectors.Invert;
import dev.deckle.distributions.bijectors.Log;
import dev.deckle.distributions.bijectors.Scale;
import dev.deckle.distributions.bijectors.ScaleMatvecDiag;
import dev.deckle.distributions.bijectors.ScaleMatvecTriL;
import dev.deckle.distributions.bijectors.Shift;
import dev.deckle.distributions.bijectors.Softplus;
import dev.deckle.distributions.continuous.Gamma;
import dev.deckle.distributions.continuous.Normal;
import dev.deckle.distributions.discrete.Bernoulli;
import dev.deckle.distributions.discrete.Categorical;
import dev.deckle.distributions.vector.MultivariateNormalDiag;
import dev.deckle.ops.Creation;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ComposedFamiliesTest {
    private static final Set<String> ALL = Set.of("mean", "covariance", "entropy", "kl");

    private abstract static class Bell extends EventFamilySuite {
        @Override
        protected Grid grid(Distribution d) {
            return Grid.around(d, d.eventShape().rank() == 0 ? 4000 : 100);
        }

        @Override
        protected Set<String> statistics() {
            return ALL;
        }
    }

    @Nested
    class Independents extends Bell {
        @Override
        protected Distribution member() {
            return Independent.of(Normal.of(around(0, 50, 2), between(0.01, 100, 2)), 1);
        }
    }

    @Nested
    class Samples extends Bell {
        @Override
        protected Distribution member() {
            return Sample.of(Bernoulli.FAMILY.create(around(0, 3)), 3);
        }

        @Override
        protected Grid grid(Distribution d) {
            return Grid.lattice(3, 2);
        }
    }

    @Nested
    class ScalarMixtures extends Bell {
        @Override
        protected Distribution member() {
            return MixtureSameFamily.of(
                    Categorical.ofLogits(around(0, 1, 3)), Normal.of(around(0, 9, 3), between(0.3, 3, 3)));
        }

        @Override
        protected Set<String> statistics() {
            return Set.of("mean");
        }
    }

    @Nested
    class VectorMixtures extends Bell {
        @Override
        protected Distribution member() {
            return MixtureSameFamily.of(
                    Categorical.ofLogits(around(0, 1, 3)),
                    MultivariateNormalDiag.of(around(0, 3, 3, 2), between(0.8, 1.5, 3, 2)));
        }

        @Override
        protected Set<String> statistics() {
            return Set.of("mean", "covariance");
        }
    }

    @Nested
    class AffineImages extends Bell {
        @Override
        protected Distribution member() {
            Term factor = Batches.withDiagonal(
                    Term.of(around(0, 1, 2, 2)), Term.of(between(0.5, 2, 2)).negate());
            return TransformedDistribution.of(
                    MultivariateNormalDiag.of(around(0, 5, 2), between(0.7, 1.5, 2)),
                    Chain.of(
                            Shift.of(around(0, 5, 2)),
                            ScaleMatvecTriL.of(factor.tensor()),
                            Invert.of(ScaleMatvecDiag.of(between(0.7, 1.5, 2)))));
        }

        @Override
        protected Set<String> statistics() {
            return Set.of("mean", "covariance", "entropy");
        }
    }

    @Nested
    class CurvedImages extends EventFamilySuite {
        @Override
        protected Distribution member() {
            return TransformedDistribution.of(
                    Normal.of(around(0, 2), between(0.2, 2)), Chain.of(Softplus.of(), Scale.of(Slopes.scalar(-1.5))));
        }

        @Override
        protected Grid grid(Distribution d) {
            return Grid.box(new double[] {-15}, new double[] {20}, 4000)
                    .withEventShape(Shape.SCALAR)
                    .exponentiated();
        }

        @Override
        protected Set<String> statistics() {
            return Set.of("kl");
        }
    }

    @TestFactory
    Stream<DynamicTest> quantileInvertsBothTails() {
        Distribution mixture = MixtureSameFamily.of(
                Categorical.ofProbs(Tensor.vector(0.2, 0.8)), Gamma.of(Tensor.vector(0.5, 30), Slopes.scalar(2)));
        Bijector flip = Scale.of(Slopes.scalar(-3));
        return Stream.of(
                        mixture,
                        TransformedDistribution.of(mixture, Chain.of(flip, Log.of())),
                        TransformedDistribution.of(Normal.of(1, 2), Chain.of(Exp.of(), flip)),
                        TransformedDistribution.of(Gamma.of(3, 2), Invert.of(Softplus.of())))
                .map(d -> dynamicTest(d.name(), () -> {
                    for (double p : new double[] {1e-40, 1e-9, 0.01, 0.2, 0.5, 0.9, 1 - 1e-9}) {
                        Tensor x = d.quantile(Slopes.scalar(p));
                        assertThat(Slopes.number(d.cdf(x))).isCloseTo(p, within(1e-10 * p));
                        assertThat(Slopes.number(d.logSurvivalFunction(x)))
                                .isCloseTo(Math.log1p(-p), within(-1e-9 * Math.log1p(-p)));
                    }
                    Slopes.assertMatch("quantile", d::quantile, 0.1, 1e-4);
                }));
    }

    @Test
    void membersThatShareADistributionDrawApart() {
        Distribution shifted = TransformedDistribution.of(
                Normal.of(Tensor.vector(0.0, 0.0), Slopes.scalar(1)),
                Shift.of(Creation.zeros(Shape.of(3, 1), FLOAT64)));
        assertThat(Sample.of(shifted, 4).sample(Shape.of(5), 1).toDoubleArray())
                .hasSize(120)
                .doesNotHaveDuplicates();
    }
}
