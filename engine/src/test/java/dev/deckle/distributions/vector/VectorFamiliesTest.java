package dev.deckle.distributions.vector;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.EventFamilySuite;
import dev.deckle.distributions.Grid;
import dev.deckle.distributions.Slopes;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.Triangles;
import dev.deckle.ops.linalg.Products;
import dev.deckle.tensor.Tensor;
import java.util.Set;
import org.junit.jupiter.api.Nested;

class VectorFamiliesTest {
    private static final Set<String> ALL = Set.of("mean", "covariance", "entropy", "kl");

    private abstract static class Counting extends EventFamilySuite {
        @Override
        protected Grid grid(Distribution d) {
            return Grid.lattice(3, (int) Math.round(Slopes.number(Batches.sumLast(d.mean(), 1))) + 1);
        }
    }

    private abstract static class Bell extends EventFamilySuite {
        @Override
        protected Grid grid(Distribution d) {
            return Grid.around(d, 60);
        }

        @Override
        protected Set<String> statistics() {
            return ALL;
        }

        Term factor() {
            return Batches.withDiagonal(Term.of(around(0, 1, 2, 2)), Term.of(between(0.5, 20, 2)));
        }
    }

    @Nested
    class Dirichlets extends EventFamilySuite {
        @Override
        protected Distribution member() {
            return Dirichlet.of(between(0.8, 8, 3));
        }

        @Override
        protected Grid grid(Distribution d) {
            return Grid.simplex();
        }

        @Override
        protected Set<String> statistics() {
            return ALL;
        }
    }

    @Nested
    class Multinomials extends Counting {
        @Override
        protected Distribution member() {
            return Multinomial.ofLogits(upTo(40), around(0, 3, 3));
        }

        @Override
        protected Set<String> statistics() {
            return Set.of("mean", "covariance", "kl");
        }
    }

    @Nested
    class DirichletMultinomials extends Counting {
        @Override
        protected Distribution member() {
            return DirichletMultinomial.of(upTo(30), between(0.01, 100, 3));
        }

        @Override
        protected Set<String> statistics() {
            return Set.of("mean", "covariance");
        }
    }

    @Nested
    class OneHotCategoricals extends Counting {
        @Override
        protected Distribution member() {
            return OneHotCategorical.ofLogits(around(0, 4, 3));
        }

        @Override
        protected Set<String> statistics() {
            return ALL;
        }
    }

    @Nested
    class DiagonalNormals extends Bell {
        @Override
        protected Distribution member() {
            return MultivariateNormalDiag.of(around(0, 50, 2), between(0.01, 100, 2));
        }
    }

    @Nested
    class TriangularNormals extends Bell {
        @Override
        protected Distribution member() {
            return MultivariateNormalTriL.of(around(0, 50, 2), factor().tensor());
        }
    }

    @Nested
    class FullNormals extends Bell {
        @Override
        protected Distribution member() {
            Tensor factor = Triangles.lower(factor()).tensor();
            return MultivariateNormalFullCovariance.of(around(0, 50, 2), Products.matmul(factor, factor, false, true));
        }
    }
}
