package dev.deckle.distributions.vector;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static dev.deckle.special.Special.LOG_SQRT_2_PI;
import static dev.deckle.tensor.DType.FLOAT64;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Classes;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.EventDistribution;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Support;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.Triangles;
import dev.deckle.distributions.continuous.Divergences;
import dev.deckle.distributions.continuous.Normal;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.ops.linalg.Matrices;
import dev.deckle.ops.linalg.Products;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import org.jspecify.annotations.Nullable;

/** The distribution of {@code loc + L z}, for a lower triangular L and a vector z of standard normal draws. */
public abstract class MultivariateNormal extends EventDistribution {
    public static final Parameter LOC = Parameter.tensor("loc", Range.REAL)
            .optional()
            .withEventRank(1)
            .orScalar()
            .means("\\mu", "the mean vector, or None for zeros")
            .example("[0.0, 1.0]");
    static final Support SUPPORT = Support.continuous("every real vector", "x \\in \\mathbb{R}^k");

    MultivariateNormal(Parameters parameters, Parameter scale) {
        super(parameters, drawShape(parameters, scale), 1);
    }

    private static Shape drawShape(Parameters parameters, Parameter scale) {
        Shape batch = Batches.padded(parameters.batchShape(), 1);
        boolean hasVectors = parameters.has(LOC) && parameters.shapeOf(LOC).rank() > 0;
        if (!parameters.has(scale)) {
            if (!hasVectors) {
                throw VALUE_ERROR.of(
                        "%s needs a vector loc or a %s, to tell the length of its vectors", parameters.family(), scale);
            }
            return Broadcast.shape(batch, parameters.shapeOf(LOC));
        }
        Shape vectors = Batches.without(parameters.shapeOf(scale), scale.eventRank() - 1);
        Shape loc = hasVectors ? parameters.shapeOf(LOC) : vectors;
        int length = vectors.dim(vectors.rank() - 1);
        int locLength = loc.dim(loc.rank() - 1);
        if (locLength != length && locLength != 1 && Math.min(length, locLength) != Shape.RAGGED) {
            throw VALUE_ERROR.of(
                    "%s's loc is for the event shape [%d], but its %s is for [%d]",
                    parameters.family(), locLength, scale, length);
        }
        return Broadcast.shape(Broadcast.shape(batch, vectors), loc);
    }

    /** L. What is above its diagonal is not read. */
    abstract Term factor(Parameters now);

    final Term loc(Parameters now) {
        return now.has(LOC) ? now.term(LOC) : Term.of(0);
    }

    final Term identity() {
        if (!declaredEventShape().isFullyDefined()) {
            throw VALUE_ERROR.of(
                    "the vectors of this %s differ in length, so it has no one matrix; only MultivariateNormalDiag takes"
                            + " those",
                    family());
        }
        return Term.of(Creation.eye(eventShape().size(), eventShape().size(), FLOAT64));
    }

    @Override
    protected Tensor computeLogProb(Tensor x) {
        Parameters now = parameters().read();
        Term factor = factor(now);
        Term offset = Term.of(x).minus(loc(now));
        Shape shape = shapeWith(x);
        Term distance = Classes.sum(Triangles.solve(factor, offset).square());
        if (Checks.firstTrue(Logic.isNan(distance.tensor())) >= 0) {
            // Solving meets inf - inf at a point that is infinitely far away.
            Term reach = Classes.sum(offset.map(v -> expand(v, shape)).abs());
            distance = where(Logic.isNan(distance.tensor()), reach.plus(POSITIVE_INFINITY), distance);
        }
        return expand(distance.times(-0.5).minus(logVolume(factor)).as(floatDType()), Batches.without(shape, 1));
    }

    private Term logVolume(Term factor) {
        return Triangles.logAbsDeterminant(factor).plus(eventShape().size() * LOG_SQRT_2_PI);
    }

    @Override
    protected Tensor computeSample(Shape sampleShape, long seed) {
        Parameters now = parameters().read();
        Shape shape = Batches.sampled(sampleShape, drawShape());
        Term noise = new Term(Moves.reshape(Normal.of(0, 1).sample(Shape.of(shape.size()), seed), shape));
        return Triangles.times(factor(now), noise).plus(loc(now)).as(dtype());
    }

    @Override
    protected final Tensor computeMean() {
        return perElement(loc(parameters().read()));
    }

    @Override
    protected final Tensor computeMode() {
        return computeMean();
    }

    @Override
    protected Tensor computeVariance() {
        return perElement(variances());
    }

    @Override
    protected Tensor computeStddev() {
        return perElement(variances().sqrt());
    }

    private Term variances() {
        return Classes.sum(Triangles.lower(factor(parameters().read())).square());
    }

    @Override
    protected Tensor computeCovariance() {
        Term factor = Triangles.lower(factor(parameters().read()));
        return perPair(Triangles.each(factor, l -> Products.matmul(l, l, false, true)));
    }

    @Override
    protected Tensor computeEntropy() {
        return perMember(
                logVolume(factor(parameters().read())).plus(eventShape().size() / 2.0));
    }

    @Override
    protected @Nullable Tensor computeKl(Distribution other) {
        if (!(other instanceof MultivariateNormal to)) {
            return null;
        }
        requireSameEvents(to);
        Parameters now = parameters().read();
        Parameters theirs = to.parameters().read();
        Term own = Triangles.lower(factor(now));
        Term target = to.factor(theirs);
        // Row i of this is column i of target⁻¹ own, which is the identity when the two are alike.
        Term ratio =
                Triangles.solve(target.map(l -> Reshaping.expandDims(l, -3)), Triangles.each(own, Matrices::transpose));
        Term logScales = Triangles.diagonal(own)
                .abs()
                .logRatio(Triangles.diagonal(target).abs());
        Term spread = Batches.withDiagonal(ratio.square(), Divergences.expm1mx(logScales.times(2)));
        Term shift = Triangles.solve(target, loc(now).minus(to.loc(theirs)));
        return Classes.sum(Classes.sum(spread).plus(shift.square())).times(0.5).as(floatDType());
    }
}
