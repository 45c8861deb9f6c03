package dev.deckle.distributions.vector;

import static dev.deckle.tensor.DType.FLOAT64;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Classes;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.EventDistribution;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Rows;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Extremes;
import dev.deckle.ops.Reshaping;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import org.jspecify.annotations.Nullable;

/** A choice among classes, as a vector with a 1 for the chosen class. */
public final class OneHotCategorical extends EventDistribution {
    public static final Family<OneHotCategorical> FAMILY = Family.named(
                    "OneHotCategorical", OneHotCategorical.class, OneHotCategorical::new)
            .models("One choice among several classes, given as a vector with a 1 for that class and 0 for the others.")
            .formula("\\prod_i p_i^{k_i}")
            .support(Support.discrete("vectors of one 1 among 0s", "k_i \\in \\{0, 1\\},\\ \\sum_i k_i = 1"))
            .parameters(Classes.LOGITS, Classes.PROBS, Parameter.DTYPE)
            .either(Classes.PROBS, Classes.LOGITS)
            .check(Classes::check)
            .check(parameters -> Checks.dtypeHolds(parameters, 1))
            .narrowsArrays()
            .build();

    private OneHotCategorical(Parameters parameters) {
        super(parameters, Shares.drawShape(parameters, Classes.given(parameters)), 1);
    }

    public static OneHotCategorical ofProbs(TensorLike probs) {
        return FAMILY.create(null, probs);
    }

    public static OneHotCategorical ofLogits(TensorLike logits) {
        return FAMILY.create(logits);
    }

    private Term probs() {
        return Classes.probs(parameters().read());
    }

    @Override
    protected Tensor computeLogProb(Tensor x) {
        Term logProbs = Classes.logProbs(parameters().read());
        return new Rows(shapeWith(x), x, logProbs.tensor())
                .logProbs(
                        (row, from, to) -> {
                            double log = Shares.sumOfCounts(row[0], from, to, 1, FLOAT64) - 1;
                            for (int i = from; i < to; i++) {
                                log += row[0][i] == 1 ? row[1][i] : 0;
                            }
                            return log;
                        },
                        () -> Classes.sum(Term.of(x).times(logProbs)))
                .as(floatDType());
    }

    @Override
    protected Tensor computeSample(Shape sampleShape, long seed) {
        Term probs = probs();
        return new Rows(
                        Batches.sampled(sampleShape, drawShape()),
                        probs.tensor(),
                        Shares.later(probs).tensor())
                .draw(
                        dtype(),
                        seed,
                        (draws, row, from, to, hot) -> Shares.drawCounts(draws, 1, row[0], row[1], from, to, hot));
    }

    @Override
    protected Tensor computeMean() {
        return perElement(probs());
    }

    @Override
    protected Tensor computeVariance() {
        return perElement(Shares.variance(probs()));
    }

    @Override
    protected Tensor computeCovariance() {
        return perPair(Shares.covariance(probs()));
    }

    @Override
    protected Tensor computeMode() {
        Parameters now = parameters().read();
        Term likeliest = Batches.padded(Term.of(Extremes.argmax(now.tensor(Classes.given(now)), -1)), 1);
        Term classes = Term.of(Creation.positions(drawShape(), drawShape().rank() - 1));
        return Reshaping.cast(classes.minus(likeliest).isEqualTo(0), dtype());
    }

    @Override
    protected Tensor computeEntropy() {
        return perMember(Classes.entropy(parameters().read()));
    }

    @Override
    protected @Nullable Tensor computeKl(Distribution other) {
        return other instanceof OneHotCategorical
                ? Classes.divergence(parameters().read(), other.parameters().read())
                        .as(floatDType())
                : null;
    }
}
