package dev.deckle.library.numpy;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.distributions.continuous.Beta;
import dev.deckle.distributions.vector.Dirichlet;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.random.RandomNames;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.ops.Analytic;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Gathering;
import dev.deckle.ops.Index;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Masking;
import dev.deckle.ops.Ranges;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.ops.Sorting;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.random.RandomTensors;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.RandomState;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;

/** {@code np.random}, which draws from the same seed as {@code tf.random}, and its generators, which have their own. */
final class ArrayRandom {
    private final Names names;
    private final TypeDeclaration<Generator> generators;

    /** Where each call gets its seed. */
    private static final class Generator {
        private final long seed;
        private long calls;

        Generator(long seed) {
            this.seed = seed;
        }

        long nextSeed() {
            return RandomState.split(seed, calls++);
        }
    }

    private interface Draw {
        Object from(Arguments args, long seed);
    }

    private ArrayRandom(Names names) {
        this.names = names;
        generators = names.type("np.random.Generator", Generator.class)
                .help("A source of random arrays with a seed of its own.")
                .example("np.random.default_rng(7).normal(size=3)");
    }

    static void declare(Names names) {
        names.module("np.random").help("Random arrays. The streams are Deckle's own, not NumPy's.");
        names.function("np.random.seed(seed=None)")
                .help("The same as tf.random.set_seed.")
                .example("np.random.seed(7)\nnp.random.rand(3)")
                .action(RandomNames::reseed);
        names.function("np.random.default_rng(seed=None)")
                .alias("np.random.RandomState")
                .help("A generator with a seed of its own.")
                .example("np.random.default_rng(7).integers(1, 7, size=5)")
                .body(args -> new Generator(RandomNames.seed(args)));
        ArrayRandom random = new ArrayRandom(names);
        random.declareFloats();
        random.declareIntegers();
        random.declareSelections();
    }

    private void declareFloats() {
        String unit = "Floats from 0 up to but not including 1.";
        String standard = "Draws from the standard normal distribution.";
        draw(
                "rand(*dims)",
                "2, 3",
                unit,
                (args, seed) -> RandomTensors.uniform(Specifiers.shape(args.rest()), DType.FLOAT64, seed));
        draw(
                "randn(*dims)",
                "2, 3",
                standard,
                (args, seed) -> RandomTensors.normal(Specifiers.shape(args.rest()), DType.FLOAT64, seed));
        draw(
                "random(size=None, dtype=None)",
                "3",
                unit,
                (args, seed) -> RandomTensors.uniform(shape(args), Promotion.dtype(args, DType.FLOAT64), seed));
        draw(
                "standard_normal(size=None, dtype=None)",
                "3",
                standard,
                (args, seed) -> RandomTensors.normal(shape(args), Promotion.dtype(args, DType.FLOAT64), seed));
        draw(
                "uniform(low=0.0, high=1.0, size=None)",
                "-1, 1, 3",
                "Floats from low up to but not including high.",
                (args, seed) -> {
                    Tensor low = real(args, "low");
                    Tensor width = Arithmetic.subtract(real(args, "high"), low);
                    return RandomTensors.scaled(
                            RandomTensors.uniform(shape(args, width), DType.FLOAT64, seed), low, width);
                });
        draw(
                "normal(loc=0.0, scale=1.0, size=None)",
                "10, 2, 3",
                "Draws from a normal distribution.",
                (args, seed) -> normal(args, "loc", "scale", seed));
        draw(
                "lognormal(mean=0.0, sigma=1.0, size=None)",
                "0, 0.5, 3",
                "Draws whose log is normal.",
                (args, seed) -> Analytic.exp(normal(args, "mean", "sigma", seed)));
        draw("beta(a, b, size=None)", "2, 5, 3", "Beta draws.", (args, seed) -> {
            Tensor a = real(args, "a");
            Tensor b = real(args, "b");
            return Beta.of(Reshaping.broadcastTo(a, shape(args, a, b)), b).sample(Shape.SCALAR, seed);
        });
        draw(
                "dirichlet(alpha, size=None)",
                "[1, 2, 3], 2",
                "Dirichlet draws, each a row that sums to 1.",
                (args, seed) -> Dirichlet.of(real(args, "alpha")).sample(shape(args), seed));
        draw(
                "exponential(scale=1.0, size=None)",
                "2, 3",
                "Exponential draws whose mean is scale.",
                (args, seed) -> gamma(args, Tensor.scalar(DType.FLOAT64, 1.0), seed));
        draw(
                "gamma(shape, scale=1.0, size=None)",
                "2, 1, 3",
                "Gamma draws.",
                (args, seed) -> gamma(args, real(args, "shape"), seed));
    }

    private void declareIntegers() {
        String help = "Integers from low up to but not including high, or from 0 up to low.";
        draw(
                "randint(low, high=None, size=None, dtype=None)",
                "1, 7, 5",
                help,
                (args, seed) -> integers(args, false, seed));
        draw(
                "integers(low, high=None, size=None, dtype=None, endpoint=False)",
                "1, 7, 5",
                help,
                (args, seed) -> integers(args, args.asBoolean("endpoint"), seed));
        draw("poisson(lam=1.0, size=None)", "4, 5", "Poisson counts.", (args, seed) -> {
            Tensor rate = real(args, "lam");
            return RandomTensors.poisson(shape(args, rate), rate, DType.INT64, seed);
        });
        draw("binomial(n, p, size=None)", "10, 0.5, 5", "The successes in n trials.", (args, seed) -> {
            Tensor counts = real(args, "n");
            Tensor probability = real(args, "p");
            return RandomTensors.binomial(shape(args, counts, probability), counts, probability, seed);
        });
    }

    private void declareSelections() {
        draw(
                "permutation(x)",
                "5",
                "The rows of an array, or the integers below x, in a random order.",
                (args, seed) -> RandomTensors.shuffle(population(args.get(0)), seed));
        draw(
                "shuffle(x)",
                "np.arange(5)",
                "Puts the items of an array or a list in a random order, in place.",
                (args, seed) -> {
                    if (args.get(0) instanceof PyList list) {
                        long[] order =
                                RandomTensors.permutation(list.size(), seed).toLongArray();
                        list.replace(
                                0,
                                list.size(),
                                Arrays.stream(order)
                                        .mapToObj(i -> list.get((int) i))
                                        .toArray());
                    } else {
                        NumpyArray array = args.as("x", NumpyArray.class);
                        Indexing.set(array, PyTuple.EMPTY, RandomTensors.shuffle(array.toTensor(), seed));
                    }
                    return NONE;
                });
        draw(
                "choice(a, size=None, replace=True, p=None)",
                "[10, 20, 30], 5, p=[0.5, 0.5, 0]",
                "Draws from the rows of an array, or the integers below a.",
                ArrayRandom::choice);
    }

    private void draw(String signature, String arguments, String help, Draw draw) {

        names.function("np.random." + signature)
                .help(help)
                .exampleCall(arguments)
                .body(args -> result(draw, args, Evaluation.current().random().nextSeed()));
        generators
                .method(signature)
                .help(help)
                .exampleCallOn("np.random.default_rng(7)", arguments)
                .body((self, args) -> result(draw, args, self.nextSeed()));
    }

    /** A single draw is a Python number. */
    private static Object result(Draw draw, Arguments args, long seed) {
        Object result = Functions.asNumpy(args.get(0), () -> draw.from(args, seed));
        return result instanceof NumpyArray array && array.isScalar() ? array.first() : result;
    }

    private static Tensor real(Arguments args, String name) {
        return args.get(name, value -> Promotion.tensor(value, DType.FLOAT64));
    }

    private static Tensor normal(Arguments args, String middle, String spread, long seed) {
        Tensor loc = real(args, middle);
        Tensor scale = scale(args, spread);
        return RandomTensors.scaled(RandomTensors.normal(shape(args, loc, scale), DType.FLOAT64, seed), loc, scale);
    }

    private static Tensor scale(Arguments args, String name) {
        Tensor scale = real(args, name);
        if (Py.toDouble(Reductions.min(scale, Axes.ALL)) < 0) {
            throw VALUE_ERROR.of("%s must be 0 or more, not %s", name, Py.brief(args.get(name)));
        }
        return scale;
    }

    /** The argument {@code size}, which the parameters must broadcast to, or else their own shape. */
    private static Shape shape(Arguments args, Tensor... parameters) {
        Shape size = args.isNone("size") ? Shape.SCALAR : args.get("size", Specifiers::shape);
        Shape shape = Arrays.stream(parameters).map(Tensor::shape).reduce(size, Broadcast::shape);
        if (!args.isNone("size") && !shape.equals(size)) {
            throw VALUE_ERROR.of("the parameters need draws of the shape %s, but size is %s", shape, size);
        }
        return shape;
    }

    private static Tensor gamma(Arguments args, Tensor concentration, long seed) {
        Tensor scale = scale(args, "scale");
        return Arithmetic.multiply(RandomTensors.gamma(shape(args, concentration, scale), concentration, seed), scale);
    }

    private static Tensor integers(Arguments args, boolean closed, long seed) {
        DType dtype = Promotion.dtype(args, DType.INT64);
        long low = args.isNone("high") ? 0 : args.asLong("low");
        long high = args.asLong(args.isNone("high") ? "low" : "high") + (closed ? 1 : 0);
        if (dtype.isFloating() || dtype.isObject() || low < dtype.minInteger() || high - 1 > dtype.maxInteger()) {
            throw VALUE_ERROR.of("the integers from %d up to %d are not values of %s", low, high, dtype);
        }
        return RandomTensors.integers(shape(args), low, high, dtype, seed);
    }

    private static Tensor population(Object value) {
        Tensor given = Promotion.tensor(value);
        return given.rank() > 0 ? given : Reshaping.cast(Ranges.range(Specifiers.size(value)), DType.INT64);
    }

    private static Tensor choice(Arguments args, long seed) {
        Tensor rows = population(args.get("a"));
        int count = rows.shape().nrows();
        Shape shape = shape(args);
        Tensor logits = args.isNone("p") ? null : logits(real(args, "p"), count);
        Tensor chosen;
        if (args.asBoolean("replace")) {
            chosen = logits == null
                    ? RandomTensors.integers(shape, 0, count, DType.INT64, seed)
                    : RandomTensors.categorical(Reshaping.expandDims(logits, 0), shape.size(), DType.INT64, seed);
        } else {
            int possible = logits == null
                    ? count
                    : Masking.coordinates(Logic.isFinite(logits)).size();
            if (shape.size() > possible) {
                throw VALUE_ERROR.of("%d values cannot be drawn from %d without replacement", shape.size(), possible);
            }
            chosen = Slicing.get(
                    logits == null ? RandomTensors.permutation(count, seed) : raceOrder(logits, seed),
                    Index.between(0, shape.size()));
        }
        return Gathering.gather(rows, Reshaping.reshape(chosen, shape));
    }

    /** Exponential clocks ring in the order of draws without replacement, where each rate is a weight. */
    private static Tensor raceOrder(Tensor logits, long seed) {
        Tensor times = Analytic.log(RandomTensors.gamma(logits.shape(), logits.like(1), seed));
        return Sorting.argsort(Arithmetic.subtract(times, logits), 0, false);
    }

    private static Tensor logits(Tensor p, int count) {
        double total = Py.toDouble(Reductions.sum(p, Axes.ALL));
        if (!p.shape().equals(Shape.of(count))
                || !(Math.abs(total - 1) < 1e-4)
                || Py.toDouble(Reductions.min(p, Axes.ALL)) < 0) {
            throw VALUE_ERROR.of(
                    "p must be %d probabilities that sum to 1, but it has the shape %s and the sum %s",
                    count, p.shape(), total);
        }
        return Analytic.log(p);
    }
}
