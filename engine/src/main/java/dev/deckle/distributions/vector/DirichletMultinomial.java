package dev.deckle.distributions.vector;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Classes;
import dev.deckle.distributions.EventDistribution;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Rows;
import dev.deckle.distributions.Term;
import dev.deckle.special.Chance;
import dev.deckle.special.Counts;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;

/** The multinomial distribution whose probabilities are drawn from a Dirichlet. */
public final class DirichletMultinomial extends EventDistribution {
    public static final Parameter TOTAL_COUNT = Shares.TOTAL_COUNT;
    public static final Parameter CONCENTRATION = Shares.CONCENTRATION;
    public static final Family<DirichletMultinomial> FAMILY = Family.named(
                    "DirichletMultinomial", DirichletMultinomial.class, DirichletMultinomial::new)
            .models("Counts of classes whose probabilities are themselves uncertain, such as the words of a document.")
            .formula("\\frac{n!}{\\prod_i k_i!} \\frac{B(\\alpha + k)}{B(\\alpha)}")
            .support(Multinomial.SUPPORT)
            .parameters(TOTAL_COUNT, CONCENTRATION)
            .build();

    /** Up to this many trials, a product over them is quickest. */
    private static final double FEW_TRIALS = 100;

    private DirichletMultinomial(Parameters parameters) {
        super(parameters, Shares.drawShape(parameters, CONCENTRATION), 1);
    }

    public static DirichletMultinomial of(double totalCount, TensorLike concentration) {
        return FAMILY.create(totalCount, concentration);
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
        Term a = now.term(CONCENTRATION);
        return new Rows(
                        shape,
                        x,
                        Shares.trials(now).tensor(),
                        a.tensor(),
                        Shares.later(a).tensor())
                .logProbs(
                        (row, from, to) -> {
                            double trials = Shares.sumOfCounts(row[0], from, to, row[1][from], dtype);
                            return trials >= 0 ? logMass(row[0], trials, row[2], row[3], from, to) : trials;
                        },
                        () -> {
                            Term counts = Term.of(expand(x, shape));
                            Term trials = now.term(TOTAL_COUNT);
                            return Shares.logOrders(trials, counts)
                                    .plus(Classes.sum(a.logRising(counts)))
                                    .minus(Classes.sum(a).logRising(Classes.sum(counts)));
                        })
                .as(dtype);
    }

    private static double logMass(double[] counts, double trials, double[] a, double[] later, int from, int to) {
        double product = trials <= FEW_TRIALS ? asUrn(counts, a, a[from] + later[from], from, to) : 0;
        if (product > 0) {
            return Math.log(product);
        }
        double log = 0;
        // Each class in turn against all that come after it.
        double left = trials;
        for (int i = from; i < to - 1 && left > 0; i++) {
            log += Counts.logBetaBinomial(Math.min(counts[i], left), left, a[i], later[i]);
            left -= counts[i];
        }
        return log;
    }

    /** The mass, built up one trial at a time as in Pólya's urn; or 0 if that would underflow. */
    private static double asUrn(double[] counts, double[] a, double total, int from, int to) {
        double mass = 1;
        int trial = 0;
        for (int i = from; i < to; i++) {
            for (int k = 0; k < counts[i]; k++, trial++) {
                mass *= (a[i] + k) * (trial + 1) / ((total + trial) * (k + 1));
                if (!(mass >= Double.MIN_NORMAL && mass < POSITIVE_INFINITY)) {
                    return 0;
                }
            }
        }
        return mass;
    }

    @Override
    protected Tensor computeSample(Shape sampleShape, long seed) {
        Parameters now = parameters().read();
        Term a = now.term(CONCENTRATION);
        Shape shape = Batches.sampled(sampleShape, drawShape());
        return new Rows(
                        shape,
                        Shares.trials(now).tensor(),
                        a.tensor(),
                        Shares.later(a).tensor())
                .draw(dtype(), seed, (draws, row, from, to, counts) -> {
                    double left = row[0][from];
                    for (int i = from; i < to && left > 0; i++) {
                        counts[i] = i == to - 1
                                ? left
                                : draws.binomial(left, Chance.ofLogit(draws.logitBeta(row[1][i], row[2][i])));
                        left -= counts[i];
                    }
                });
    }

    @Override
    protected Tensor computeMean() {
        Parameters now = parameters().read();
        return perElement(Shares.trials(now).times(proportions(now)));
    }

    @Override
    protected Tensor computeVariance() {
        Parameters now = parameters().read();
        return perElement(spread(now).times(Shares.variance(proportions(now))));
    }

    @Override
    protected Tensor computeCovariance() {
        Parameters now = parameters().read();
        return perPair(Batches.padded(spread(now), 1).times(Shares.covariance(proportions(now))));
    }

    private static Term proportions(Parameters now) {
        Term a = now.term(CONCENTRATION);
        return a.over(Shares.total(a));
    }

    /** How many times the variance of one trial the counts have. */
    private static Term spread(Parameters now) {
        Term trials = Shares.trials(now);
        Term total = Shares.total(now.term(CONCENTRATION));
        return trials.times(trials.plus(total).over(total.plus(1)));
    }
}
