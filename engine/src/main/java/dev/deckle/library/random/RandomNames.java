package dev.deckle.library.random;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.distributions.continuous.Gamma;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.library.tensors.Dispatch;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.random.RandomTensors;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.RandomState;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.function.Function;

/** {@code tf.random}. */
public final class RandomNames {
    private RandomNames() {}

    public static void declare(Names names) {
        names.module("tf.random").help("Random tensors. The streams are Deckle's own, and a seed fixes every bit.");
        names.function("tf.random.set_seed(seed)")
                .help("Makes the draws from here on follow from this seed.")
                .example("tf.random.set_seed(7)\ntf.random.normal([3])")
                .action(RandomNames::reseed);
        declareDraw(
                names,
                "uniform",
                "shape",
                "minval=0, maxval=None, dtype=tf.float32",
                "[5], 1, 7, tf.int32",
                "Values from minval up to but not including maxval, all equally likely.",
                RandomNames::uniform);
        declareDraw(
                names,
                "normal",
                "shape",
                "mean=0.0, stddev=1.0, dtype=tf.float32",
                "[2, 3], mean=10.0",
                "Draws from a normal distribution.",
                args -> normal(args, RandomTensors.normal(shape(args), dtype(args), seed(args))));
        declareDraw(
                names,
                "truncated_normal",
                "shape",
                "mean=0.0, stddev=1.0, dtype=tf.float32",
                "[2, 3]",
                "Normal draws, each within two standard deviations of the mean.",
                args -> normal(args, RandomTensors.truncatedNormal(shape(args), dtype(args), seed(args))));
        declareDraw(
                names,
                "categorical",
                "logits, num_samples",
                "dtype=None",
                "tf.math.log([[0.2, 0.8]]), 6",
                "For each row of log-probabilities, the indices of some draws.",
                args -> RandomTensors.categorical(
                        Operands.tensor(args, "logits"),
                        args.get("num_samples", Specifiers::size),
                        args.isNone("dtype") ? DType.INT64 : args.get("dtype", Specifiers::indexDType),
                        seed(args)));
        names.function("tf.random.shuffle(value, seed=None, name=None)")
                .help("The rows of a dense, ragged or structured tensor in a random order.")
                .example("tf.random.shuffle(tf.range(6))")
                .body(args -> {
                    Object value = args.get("value");
                    if (value instanceof StructuredTensor records
                            && records.shape().rank() == 0) {
                        throw VALUE_ERROR.of("a single record has no rows to shuffle");
                    }
                    // One seed gives every field of a structured tensor the same order.
                    long seed = seed(args);
                    return Dispatch.map(value, x -> RandomTensors.shuffle(x, seed));
                });
        names.function("tf.random.poisson(shape, lam, dtype=tf.float32, seed=None, name=None)")
                .help("Poisson counts: shape of them for each rate.")
                .example("tf.random.poisson([4], [1.0, 50.0])")
                .body(args -> {
                    Tensor rate = args.get("lam", Operands::dense);
                    return RandomTensors.poisson(
                            shape(args).append(rate.shape().dims()), rate, dtype(args), seed(args));
                });
        names.function("tf.random.gamma(shape, alpha, beta=None, dtype=tf.float32, seed=None, name=None)")
                .help("Gamma draws of concentration alpha and rate beta: shape of them for each pair.")
                .example("tf.random.gamma([4], [0.5, 20.0])")
                .body(args -> {
                    Tensor alpha = parameter(args, "alpha");
                    Tensor beta = args.isNone("beta") ? alpha.like(1) : parameter(args, "beta");
                    return Gamma.of(alpha, beta).sample(shape(args), seed(args));
                });
    }

    /** Declares a function and its {@code stateless_} twin, which must be given a seed. */
    private static void declareDraw(
            Names names,
            String name,
            String required,
            String optional,
            String arguments,
            String help,
            Function<Arguments, Tensor> body) {
        names.function("tf.random." + name + "(" + required + ", " + optional + ", seed=None, name=None)")
                .help(help)
                .example("tf.random." + name + "(" + arguments + ")")
                .body(body);
        String first = required.equals("shape") ? "[3]" : arguments;
        names.function("tf.random.stateless_" + name + "(" + required + ", seed, " + optional + ", name=None)")
                .help("As tf.random." + name + ", always the same for one pair of integers.")
                .example("tf.random.stateless_" + name + "(" + first + ", seed=[1, 2])")
                .body(args -> {
                    if (args.isNone("seed")) {
                        throw args.mismatch("seed", "a pair of integers");
                    }
                    return body.apply(args);
                });
    }

    /** Replaces the evaluation's seed by the argument {@code seed}, or by a fresh one for None. */
    public static void reseed(Arguments args) {
        RandomState random = Evaluation.current().random();
        random.reseed(args.isNone("seed") ? random.nextSeed() : args.asLong("seed"));
    }

    /** The argument {@code seed}, which is an integer or several; for None, the evaluation's next. */
    public static long seed(Arguments args) {
        if (args.isNone("seed")) {
            return Evaluation.current().random().nextSeed();
        }
        return Arrays.stream(args.get("seed", Operands::indices).toLongArray()).reduce(0, RandomState::split);
    }

    private static Tensor uniform(Arguments args) {
        DType dtype = dtype(args);
        Tensor low = parameter(args, "minval");
        if (!dtype.isInteger()) {
            Tensor high = args.isNone("maxval") ? low.like(1) : parameter(args, "maxval");
            Tensor draws = RandomTensors.uniform(shape(args), dtype, seed(args));
            boolean standard = !args.isGiven("minval") && args.isNone("maxval");
            return standard ? draws : RandomTensors.scaled(draws, low, Arithmetic.subtract(high, low));
        } else if (args.isNone("maxval")) {
            throw VALUE_ERROR.of("uniform needs a maxval to draw %s values", dtype);
        }
        return RandomTensors.integers(
                shape(args), Py.index(low), Py.index(parameter(args, "maxval")), dtype, seed(args));
    }

    private static Tensor normal(Arguments args, Tensor draws) {
        return args.isGiven("mean") || args.isGiven("stddev")
                ? RandomTensors.scaled(draws, parameter(args, "mean"), parameter(args, "stddev"))
                : draws;
    }

    private static Tensor parameter(Arguments args, String name) {
        return args.get(name, value -> Operands.tensor(value, dtype(args)));
    }

    private static Shape shape(Arguments args) {
        if (args.get("shape") instanceof Long size) {
            throw INVALID_ARGUMENT.of("%s needs a list of sizes as its shape; write [%d]", args.function(), size);
        }
        return args.get("shape", Specifiers::shape);
    }

    private static DType dtype(Arguments args) {
        return args.get("dtype", Specifiers::dtype);
    }
}
