package dev.deckle.distributions.vector;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static dev.deckle.tensor.DType.FLOAT32;
import static dev.deckle.tensor.DType.FLOAT64;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;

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
import dev.deckle.distributions.continuous.Divergences;
import dev.deckle.distributions.continuous.Gamma;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.special.IncompleteGamma;
import dev.deckle.special.Special;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import org.jspecify.annotations.Nullable;

/** The Dirichlet distribution. */
public final class Dirichlet extends EventDistribution {
    public static final Parameter CONCENTRATION = Shares.CONCENTRATION;
    public static final Family<Dirichlet> FAMILY = Family.named("Dirichlet", Dirichlet.class, Dirichlet::new)
            .models("Unknown proportions that sum to 1, such as a die's bias after some rolls.")
            .formula("\\frac{1}{B(\\alpha)} \\prod_i x_i^{\\alpha_i-1}")
            .support(
                    Support.continuous("vectors of numbers from 0 to 1 that sum to 1", "x_i \\ge 0,\\ \\sum_i x_i = 1"))
            .parameters(CONCENTRATION, Parameter.VALIDATE_ARGS, Parameter.ALLOW_NAN_STATS, Parameter.FORCE_ZERO)
            .build();

    /** Above this total concentration, the plain formula's terms cancel by more than three digits. */
    private static final double SADDLE_POINT_FROM = 300;

    /** Below this log of a gamma draw, its cdf is the first term of its series. */
    private static final double FIRST_TERM_BELOW = -40;

    private Dirichlet(Parameters parameters) {
        super(parameters, Shares.drawShape(parameters, CONCENTRATION), 1);
        if (drawShape().dim(drawShape().rank() - 1) == 1) {
            throw VALUE_ERROR.of(
                    "Dirichlet needs at least two classes along the last axis, but concentration's shape is %s",
                    parameters.shapeOf(CONCENTRATION));
        }
    }

    public static Dirichlet of(TensorLike concentration) {
        return FAMILY.create(concentration);
    }

    private Term concentration() {
        return parameters().read().term(CONCENTRATION);
    }

    @Override
    protected Tensor computeLogProb(Tensor x) {
        Term a = concentration();
        Term logBeta = Classes.sum(a.lgamma()).minus(Classes.sum(a).lgamma());
        return new Rows(shapeWith(x), x, a.tensor(), Batches.padded(logBeta, 1).tensor())
                .logProbs(
                        (row, from, to) -> logDensity(row[0], row[1], row[2][from], from, to),
                        () -> Classes.sum(a.minus(1).times(Term.of(x).log())).minus(logBeta))
                .as(floatDType());
    }

    private static double logDensity(double[] x, double[] a, double logBeta, int from, int to) {
        double sum = 0;
        double total = 0;
        boolean negative = false;
        for (int i = from; i < to; i++) {
            if (Double.isNaN(x[i])) {
                return NaN;
            }
            sum += x[i];
            total += a[i];
            negative |= x[i] < 0;
        }
        if (negative || Math.abs(sum - 1) > Classes.SUM_TOLERANCE) {
            return NEGATIVE_INFINITY;
        }
        double log = total > SADDLE_POINT_FROM ? asGammas(x, a, total, from, to) : powers(x, a, from, to) - logBeta;
        // Where an edge of zero density meets one of infinite density there is no limit, and no mass.
        return Double.isNaN(log) ? NEGATIVE_INFINITY : log;
    }

    private static double powers(double[] x, double[] a, int from, int to) {
        double log = 0;
        for (int i = from; i < to; i++) {
            log += Special.times(a[i] - 1, Math.log(x[i]));
        }
        return log;
    }

    /** The density of independent gamma variables, given that their sum is at its mean. */
    private static double asGammas(double[] x, double[] a, double total, int from, int to) {
        double logTotal = Math.log(total);
        double log = -new IncompleteGamma(total).logKernel(total, logTotal);
        for (int i = from; i < to; i++) {
            log += new IncompleteGamma(a[i]).logDensity(total * x[i], logTotal + Math.log(x[i])) + logTotal;
        }
        return log;
    }

    @Override
    protected Tensor computeSample(Shape sampleShape, long seed) {
        Term a = concentration();
        Rows rows = new Rows(Batches.sampled(sampleShape, drawShape()), a.tensor());
        // A draw stays off the edges, where the density may be infinite.
        double least = dtype() == FLOAT32 ? Float.MIN_NORMAL : Double.MIN_NORMAL;
        Tensor drawn = rows.draw(dtype(), seed, (draws, row, from, to, results) -> {
            Shares.drawProportions(draws, row[0], from, to, results);
            for (int i = from; i < to; i++) {
                results[i] = Math.max(results[i], least);
            }
        });
        if (Recording.recorders().isEmpty()) {
            return drawn;
        }
        Tensor logs = rows.draw(FLOAT64, seed, (draws, row, from, to, results) -> {
            for (int i = from; i < to; i++) {
                results[i] = draws.logGamma(row[0][i]);
            }
        });
        return movingWith(a, new Term(logs))
                .map(x -> Reductions.softmax(x, -1))
                .withValue(Term.of(drawn).tensor())
                .as(dtype());
    }

    /** The logs of gamma draws, moving with their shapes so that the probability below each is held. */
    private static Term movingWith(Term a, Term logs) {
        Tensor tiny = logs.isBelow(FIRST_TERM_BELOW);
        Term logFactorial = a.plus(1).lgamma();
        Term ofTiny = a.times(logs)
                .minus(logFactorial)
                .map(Reshaping::stopGradient)
                .plus(logFactorial)
                .over(a);
        Term safe = where(tiny, 0, logs);
        Gamma gamma = Gamma.of(a.tensor(), Term.of(1).tensor());
        Term density =
                Term.of(gamma.logProb(safe.exp().tensor())).plus(safe).exp().map(Reshaping::stopGradient);
        Term ofOthers = Term.of(gamma.cdf(safe.exp().tensor())).negate().over(density);
        return where(tiny, ofTiny, ofOthers).withValue(logs.tensor());
    }

    @Override
    protected Tensor computeMean() {
        Term a = concentration();
        return perElement(a.over(Shares.total(a)));
    }

    @Override
    protected Tensor computeVariance() {
        Term a = concentration();
        Term total = Shares.total(a);
        return perElement(Shares.variance(a.over(total)).over(total.plus(1)));
    }

    @Override
    protected Tensor computeCovariance() {
        Term a = concentration();
        Term total = Shares.total(a);
        return perPair(Shares.covariance(a.over(total)).over(Batches.padded(total.plus(1), 1)));
    }

    @Override
    protected Tensor computeMode() {
        Term pull = concentration().minus(1);
        Tensor inside = Reductions.all(pull.isAbove(0), Axes.LAST.keepDims());
        return perElement(where(inside, pull.over(Shares.total(pull)), NaN));
    }

    /** The proportions are independent of the sum of the gamma variables that they are made of. */
    @Override
    protected Tensor computeEntropy() {
        Term a = concentration();
        return perMember(Classes.sum(Divergences.entropyOfLogGamma(a).minus(a.digammaRise(Shares.others(a))))
                .minus(Divergences.entropyOfLogGamma(Classes.sum(a))));
    }

    @Override
    protected @Nullable Tensor computeKl(Distribution other) {
        if (!(other instanceof Dirichlet to)) {
            return null;
        }
        requireSameEvents(to);
        Term a = concentration();
        Term b = to.concentration();
        Term logMeanRatio = a.over(Shares.total(a)).logRatio(b.over(Shares.total(b)));
        return Classes.sum(Divergences.ofShapes(a, b).plus(b.times(Divergences.expm1mx(logMeanRatio))))
                .minus(Divergences.ofShapes(Classes.sum(a), Classes.sum(b)))
                .as(floatDType());
    }
}
