package dev.deckle.ops.random;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Gathering;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Parallel;
import dev.deckle.runtime.RandomState;
import dev.deckle.special.Chance;
import dev.deckle.special.Draws;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorFormat;
import java.util.function.DoublePredicate;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.LongSampler;
import org.apache.commons.rng.sampling.distribution.UniformLongSampler;

/**
 * Random tensors, each a function of its seed alone: every fixed chunk of a result has a stream of its own, whichever
 * thread fills it. {@link RandomState#nextSeed} gives a fresh seed.
 */
public final class RandomTensors {
    private static final double TRUNCATION = 2;

    private RandomTensors() {}

    /** Draws one element. */
    private interface Law {
        double draw(Draws draws, int element);
    }

    interface Filler {
        void fill(UniformRandomProvider stream, int from, int to);
    }

    static void inChunks(int size, long seed, Filler filler) {
        Parallel.forChunks(
                size,
                Parallel.GRAIN,
                (from, to) -> filler.fill(RandomState.stream(RandomState.split(seed, from)), from, to));
    }

    /** Floats from 0 up to but not including 1. */
    public static Tensor uniform(Shape shape, DType dtype, long seed) {
        Buffer values = floats("uniform", dtype, shape);
        inChunks(values.size(), seed, (stream, from, to) -> {
            for (int i = from; i < to; i++) {
                values.setDouble(i, dtype == DType.FLOAT32 ? stream.nextFloat() : stream.nextDouble());
            }
        });
        return Tensor.of(shape, values);
    }

    /** Integers from {@code low} up to but not including {@code high}, each as likely as any other. */
    public static Tensor integers(Shape shape, long low, long high, DType dtype, long seed) {
        if (low >= high && shape.size() > 0) {
            throw INVALID_ARGUMENT.of(
                    "there is no integer from %d up to %d to draw; the upper bound is left out", low, high);
        }
        Buffer values = Buffer.allocate(dtype, shape.size());
        inChunks(values.size(), seed, (stream, from, to) -> {
            LongSampler sampler = UniformLongSampler.of(stream, low, high - 1);
            for (int i = from; i < to; i++) {
                values.setLong(i, sampler.sample());
            }
        });
        return Tensor.of(shape, values);
    }

    /** Draws from the standard normal distribution. */
    public static Tensor normal(Shape shape, DType dtype, long seed) {
        Buffer values = floats("normal", dtype, shape);
        inChunks(values.size(), seed, (stream, from, to) -> {
            Draws draws = new Draws(stream);
            for (int i = from; i < to; i++) {
                values.setDouble(i, draws.normal());
            }
        });
        return Tensor.of(shape, values);
    }

    /** Standard normal draws, each drawn again until it is within 2 of zero. */
    public static Tensor truncatedNormal(Shape shape, DType dtype, long seed) {
        return filled(shape, floats("truncated_normal", dtype, shape), seed, (draws, i) -> {
            double value = draws.normal();
            while (Math.abs(value) >= TRUNCATION) {
                value = draws.normal();
            }
            return value;
        });
    }

    /** Gamma draws of rate 1, never quite 0, with no gradient. The concentrations broadcast to {@code shape}. */
    public static Tensor gamma(Shape shape, Tensor concentration, long seed) {
        DType dtype = concentration.dtype();
        Buffer alpha = parameter(
                "a concentration", "above 0", concentration, shape, value -> value > 0 && Double.isFinite(value));
        double least = dtype == DType.FLOAT32 ? Float.MIN_NORMAL : Double.MIN_NORMAL;
        return filled(
                shape,
                floats("gamma", dtype, shape),
                seed,
                (draws, i) -> Math.max(draws.gamma(alpha.getDouble(i)), least));
    }

    public static Tensor poisson(Shape shape, Tensor rate, DType dtype, long seed) {
        double most = dtype.isFloating() ? Double.MAX_VALUE : dtype.maxInteger() / 2.0;
        Buffer rates = parameter(
                "a rate", "0 or more, with draws that fit " + dtype, rate, shape, value -> value >= 0 && value <= most);
        return filled(
                shape, Buffer.allocate(dtype, shape.size()), seed, (draws, i) -> draws.poisson(rates.getDouble(i)));
    }

    /** The successes in each of {@code counts} trials, as int64. */
    public static Tensor binomial(Shape shape, Tensor counts, Tensor probability, long seed) {
        Buffer n =
                parameter("a count", "a whole number, 0 or more", counts, shape, value -> value >= 0 && value % 1 == 0);
        Buffer p = parameter("a probability", "from 0 to 1", probability, shape, value -> value >= 0 && value <= 1);
        return filled(
                shape,
                Buffer.allocate(DType.INT64, shape.size()),
                seed,
                (draws, i) -> draws.binomial(n.getDouble(i), Chance.of(p.getDouble(i))));
    }

    private static Buffer parameter(String what, String wanted, Tensor x, Shape shape, DoublePredicate valid) {
        for (int i = 0; i < x.size(); i++) {
            if (!valid.test(x.buffer().getDouble(i))) {
                throw INVALID_ARGUMENT.of("%s must be %s, not %s", what, wanted, TensorFormat.element(x.buffer(), i));
            }
        }
        return Moves.broadcast(Reshaping.stopGradient(x), shape).buffer();
    }

    private static Tensor filled(Shape shape, Buffer values, long seed, Law law) {
        inChunks(values.size(), seed, (stream, from, to) -> {
            Draws draws = new Draws(stream);
            for (int i = from; i < to; i++) {
                values.setDouble(i, law.draw(draws, i));
            }
        });
        return Tensor.of(shape, values);
    }

    private static Buffer floats(String op, DType dtype, Shape shape) {
        if (!dtype.isFloating()) {
            throw TYPE_ERROR.of("%s draws float32 or float64, not %s", op, dtype);
        }
        return Buffer.allocate(dtype, shape.size());
    }

    /** {@code offset + scale * draws}, through which gradients reach both. */
    public static Tensor scaled(Tensor draws, Tensor offset, Tensor scale) {
        return Arithmetic.add(Arithmetic.multiply(draws, scale), offset);
    }

    /** The integers below {@code count} in a random order. */
    public static Tensor permutation(int count, long seed) {
        int[] order = Sizes.newInts(count);
        UniformRandomProvider stream = RandomState.stream(seed);
        Budget budget = Budget.current();
        for (int i = 0; i < count; i++) {
            int place = stream.nextInt(i + 1);
            order[i] = order[place];
            order[place] = i;
            budget.poll();
        }
        return Tensor.of(Shape.of(count), Buffer.wrap(order));
    }

    /** The rows of {@code x} in a random order. */
    public static Tensor shuffle(Tensor x, long seed) {
        return x.rank() == 0 ? x : Gathering.gather(x, permutation(x.shape().nrows(), seed));
    }

    /** For each row of a matrix of log-probabilities, which need not be normalised, {@code count} column indices. */
    public static Tensor categorical(Tensor logits, int count, DType dtype, long seed) {
        DTypes.requireFloating("categorical", logits);
        if (Reshaping.requireDense("categorical", logits).rank() != 2
                || logits.shape().dim(1) == 0) {
            throw INVALID_ARGUMENT.of(
                    "logits must be a matrix with a row for each distribution, but its shape is %s", logits.shape());
        }
        Tensor probs = Reductions.softmax(Reshaping.cast(Reshaping.stopGradient(logits), DType.FLOAT64), 1);
        double[] sums = Reductions.sum(probs, Axes.LAST).buffer().doubles();
        for (int row = 0; row < sums.length; row++) {
            if (!(sums[row] > 0)) {
                throw INVALID_ARGUMENT.of(
                        "row %d of logits gives no probabilities: it holds NaN or inf, or is all -inf", row);
            }
        }
        return ClassDraws.of(probs, Shape.of(sums.length, 1), Shape.of(sums.length, count), dtype, seed);
    }
}
