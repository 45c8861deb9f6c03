package dev.deckle.distributions.vector;

import static dev.deckle.distributions.Term.where;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Classes;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.EventDistribution;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Rows;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.special.Counts;
import dev.deckle.special.Special;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import org.jspecify.annotations.Nullable;

/** The multinomial distribution. */
public final class Multinomial extends EventDistribution {
    public static final Parameter TOTAL_COUNT = Shares.TOTAL_COUNT;
    static final Support SUPPORT = Support.discrete(
            "vectors of counts that sum to total_count", "k_i \\in \\{0, 1, \\dots\\},\\ \\sum_i k_i = n");
    public static final Family<Multinomial> FAMILY = Family.named("Multinomial", Multinomial.class, Multinomial::new)
            .models("How often each class comes up in a fixed number of trials, such as the faces of a die.")
            .formula("n! \\prod_i \\frac{p_i^{k_i}}{k_i!}")
            .support(SUPPORT)
            .parameters(TOTAL_COUNT, Classes.LOGITS, Classes.PROBS)
            .either(Classes.PROBS, Classes.LOGITS)
            .check(Classes::check)
            .build();

    private Multinomial(Parameters parameters) {
        super(parameters, Shares.drawShape(parameters, Classes.given(parameters)), 1);
    }

    public static Multinomial ofProbs(double totalCount, TensorLike probs) {
        return FAMILY.create(totalCount, null, probs);
    }

    public static Multinomial ofLogits(double totalCount, TensorLike logits) {
        return FAMILY.create(totalCount, logits);
    }

    @Override
    protected Tensor accept(TensorLike value) {
        return acceptKeepingIntegers(value);
    }

    @Override
    protected Tensor computeLogProb(Tensor x) {
        Parameters now = parameters().read();
        Shape shape = shapeWith(x);
        DType dtype = floatDType();
        Term logProbs = Classes.logProbs(now);
        return new Rows(
                        shape,
                        x,
                        Shares.trials(now).tensor(),
                        Classes.probs(now).tensor(),
                        logProbs.tensor())
                .logProbs(
                        (row, from, to) -> {
                            double trials = Shares.sumOfCounts(row[0], from, to, row[1][from], dtype);
                            return trials >= 0 ? logMass(row[0], trials, row[2], row[3], from, to) : trials;
                        },
                        () -> {
                            Term counts = Term.of(expand(x, shape));
                            Term logs = now.has(Classes.PROBS) ? Classes.logits(now) : logProbs;
                            return Shares.logOrders(now.term(TOTAL_COUNT), counts)
                                    .plus(Classes.sum(counts.times(logs)));
                        })
                .as(dtype);
    }

    /** Independent Poisson counts given their sum: no term is large, however many trials there are. */
    private static double logMass(double[] counts, double trials, double[] probs, double[] logProbs, int from, int to) {
        double logTrials = Math.log(trials);
        double log = -Counts.logPoisson(trials, trials, logTrials);
        for (int i = from; i < to; i++) {
            if (counts[i] == trials) {
                return Special.times(trials, logProbs[i]);
            }
            log += Counts.logPoisson(counts[i], trials * probs[i], logTrials + logProbs[i]);
        }
        return log;
    }

    @Override
    protected Tensor computeSample(Shape sampleShape, long seed) {
        Parameters now = parameters().read();
        Term probs = Classes.probs(now);
        Shape shape = Batches.sampled(sampleShape, drawShape());
        return new Rows(
                        shape,
                        Shares.trials(now).tensor(),
                        probs.tensor(),
                        Shares.later(probs).tensor())
                .draw(
                        dtype(),
                        seed,
                        (draws, row, from, to, counts) ->
                                Shares.drawCounts(draws, row[0][from], row[1], row[2], from, to, counts));
    }

    @Override
    protected Tensor computeMean() {
        Parameters now = parameters().read();
        Term probs = now.has(Classes.PROBS) ? now.term(Classes.PROBS) : Classes.probs(now);
        return perElement(Shares.trials(now).times(probs));
    }

    @Override
    protected Tensor computeVariance() {
        Parameters now = parameters().read();
        return perElement(Shares.trials(now).times(Shares.variance(Classes.probs(now))));
    }

    @Override
    protected Tensor computeCovariance() {
        Parameters now = parameters().read();
        return perPair(Batches.padded(Shares.trials(now), 1).times(Shares.covariance(Classes.probs(now))));
    }

    @Override
    protected @Nullable Tensor computeKl(Distribution other) {
        if (!(other instanceof Multinomial)) {
            return null;
        }
        Parameters from = parameters().read();
        Parameters to = other.parameters().read();
        Term trials = from.term(TOTAL_COUNT);
        Tensor alike = trials.minus(to.term(TOTAL_COUNT)).isEqualTo(0);
        return where(alike, trials.times(Classes.divergence(from, to)), POSITIVE_INFINITY)
                .as(floatDType());
    }
}
