package dev.deckle.distributions;

import dev.deckle.distributions.composed.Independent;
import dev.deckle.distributions.composed.MixtureSameFamily;
import dev.deckle.distributions.composed.Sample;
import dev.deckle.distributions.composed.TransformedDistribution;
import dev.deckle.distributions.continuous.Beta;
import dev.deckle.distributions.continuous.Cauchy;
import dev.deckle.distributions.continuous.Chi2;
import dev.deckle.distributions.continuous.Exponential;
import dev.deckle.distributions.continuous.Gamma;
import dev.deckle.distributions.continuous.Gumbel;
import dev.deckle.distributions.continuous.HalfCauchy;
import dev.deckle.distributions.continuous.HalfNormal;
import dev.deckle.distributions.continuous.InverseGamma;
import dev.deckle.distributions.continuous.Kumaraswamy;
import dev.deckle.distributions.continuous.Laplace;
import dev.deckle.distributions.continuous.LogNormal;
import dev.deckle.distributions.continuous.Logistic;
import dev.deckle.distributions.continuous.Normal;
import dev.deckle.distributions.continuous.Pareto;
import dev.deckle.distributions.continuous.StudentT;
import dev.deckle.distributions.continuous.Triangular;
import dev.deckle.distributions.continuous.TruncatedNormal;
import dev.deckle.distributions.continuous.Uniform;
import dev.deckle.distributions.continuous.Weibull;
import dev.deckle.distributions.discrete.Bernoulli;
import dev.deckle.distributions.discrete.BetaBinomial;
import dev.deckle.distributions.discrete.Binomial;
import dev.deckle.distributions.discrete.Categorical;
import dev.deckle.distributions.discrete.Deterministic;
import dev.deckle.distributions.discrete.Geometric;
import dev.deckle.distributions.discrete.NegativeBinomial;
import dev.deckle.distributions.discrete.Poisson;
import dev.deckle.distributions.vector.Dirichlet;
import dev.deckle.distributions.vector.DirichletMultinomial;
import dev.deckle.distributions.vector.Multinomial;
import dev.deckle.distributions.vector.MultivariateNormalDiag;
import dev.deckle.distributions.vector.MultivariateNormalFullCovariance;
import dev.deckle.distributions.vector.MultivariateNormalTriL;
import dev.deckle.distributions.vector.OneHotCategorical;
import java.util.List;

/** Every family of distributions, in the order in which the manual and the explorer list them. */
public final class Families {
    private static final List<Family<? extends Distribution>> ALL = List.of(
            Normal.FAMILY,
            LogNormal.FAMILY,
            HalfNormal.FAMILY,
            TruncatedNormal.FAMILY,
            StudentT.FAMILY,
            Cauchy.FAMILY,
            HalfCauchy.FAMILY,
            Laplace.FAMILY,
            Logistic.FAMILY,
            Gumbel.FAMILY,
            Uniform.FAMILY,
            Triangular.FAMILY,
            Exponential.FAMILY,
            Gamma.FAMILY,
            InverseGamma.FAMILY,
            Chi2.FAMILY,
            Beta.FAMILY,
            Kumaraswamy.FAMILY,
            Weibull.FAMILY,
            Pareto.FAMILY,
            Bernoulli.FAMILY,
            Binomial.FAMILY,
            BetaBinomial.FAMILY,
            Categorical.FAMILY,
            Geometric.FAMILY,
            NegativeBinomial.FAMILY,
            Poisson.FAMILY,
            Deterministic.FAMILY,
            Dirichlet.FAMILY,
            Multinomial.FAMILY,
            DirichletMultinomial.FAMILY,
            OneHotCategorical.FAMILY,
            MultivariateNormalDiag.FAMILY,
            MultivariateNormalTriL.FAMILY,
            MultivariateNormalFullCovariance.FAMILY,
            Independent.FAMILY,
            Sample.FAMILY,
            MixtureSameFamily.FAMILY,
            TransformedDistribution.FAMILY);

    private Families() {}

    public static List<Family<? extends Distribution>> all() {
        return ALL;
    }
}
