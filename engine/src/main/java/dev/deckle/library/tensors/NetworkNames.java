package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.ops.Arithmetic.divide;
import static dev.deckle.ops.Arithmetic.multiply;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.random.RandomNames;
import dev.deckle.ops.Activations;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.linalg.Norms;
import dev.deckle.ops.random.RandomTensors;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.function.UnaryOperator;

/** The activations, losses and clipping that a training loop uses. */
final class NetworkNames {
    private static final String SIGNED = "[-0.6, 0.3]";
    private static final String LOGITS = "[[0.5, -1., 2.], [1., 0.2, 0.]]";

    private NetworkNames() {}

    static void declare(Names names) {
        declareActivations(names);
        declareLosses(names);
        declareClipping(names);
        names.function("tf.nn.moments(x, axes, shift=None, keepdims=False, name=None)")
                .unsupported("shift")
                .help("The mean and the variance along some axes.")
                .exampleCall(LOGITS + ", axes=[0]")
                .body(args -> {
                    Tensor x = Operands.tensor(args, "x");
                    Axes axes = Specifiers.axes(args, "axes");
                    return PyTuple.pair(Reductions.mean(x, axes), Reductions.variance(x, axes));
                });
        names.function("tf.nn.dropout(x, rate, noise_shape=None, seed=None, name=None)")
                .help("Sets values to 0 with probability rate, and scales up the others to keep the mean.")
                .exampleCall("tf.ones([6]), 0.5, seed=1")
                .body(NetworkNames::dropout);
    }

    private static void declareActivations(Names names) {
        activation(names, "elu", Activations::elu, "x where it is positive, and exp(x) - 1 elsewhere.");
        activation(names, "selu", Activations::selu, "An elu that is scaled to keep a mean of 0 and a variance of 1.");
        activation(names, "relu6", Activations::relu6, "x, kept between 0 and 6.");
        names.function("tf.nn.silu(features, beta=1.0)")
                .alias("tf.nn.swish")
                .help("x * sigmoid(beta * x).")
                .exampleCall(SIGNED)
                .body(args -> {
                    Tensor x = Operands.tensor(args, "features");
                    return Activations.silu(x, args.get("beta", beta -> Operands.tensor(beta, x.dtype())));
                });
        names.function("tf.nn.gelu(features, approximate=False, name=None)")
                .help("x times the standard normal cdf of x.")
                .exampleCall(SIGNED)
                .body(args -> Activations.gelu(Operands.tensor(args, "features"), args.asBoolean("approximate")));
    }

    private static void activation(Names names, String name, UnaryOperator<Tensor> op, String help) {
        names.function("tf.nn." + name + "(features, name=None)")
                .help(help)
                .exampleCall(SIGNED)
                .body(args -> op.apply(Operands.tensor(args, "features")));
    }

    private static void declareLosses(Names names) {
        names.function("tf.nn.l2_loss(t, name=None)")
                .help("Half the sum of the squares.")
                .exampleCall(SIGNED)
                .body(args -> {
                    Tensor x = Operands.tensor(args, "t");
                    DTypes.requireFloating("l2_loss", x);
                    Tensor squares = Reductions.sum(Arithmetic.square(x), Axes.ALL);
                    return divide(squares, squares.like(2));
                });
        names.function("tf.nn.sigmoid_cross_entropy_with_logits(labels, logits, name=None)")
                .help("The log loss of each logit, where a label is the probability of the positive class.")
                .exampleCall("[0., 1.], " + SIGNED)
                .body(args -> {
                    List<Tensor> both = Operands.matched(args.get("labels"), args.get("logits"));
                    return Activations.sigmoidCrossEntropy(both.get(0), both.get(1));
                });
        names.function("tf.nn.softmax_cross_entropy_with_logits(labels, logits, axis=-1, name=None)")
                .help("The log loss of each row of logits, where the labels are probabilities.")
                .exampleCall("[[0., 0., 1.], [0.5, 0.5, 0.]], " + LOGITS)
                .body(args -> {
                    Tensor logits = Operands.tensor(args, "logits");
                    Tensor labels = Reshaping.cast(Operands.hinted(args.get("labels"), logits.dtype()), logits.dtype());
                    return Activations.softmaxCrossEntropy(labels, logits, Specifiers.axis(args, -1));
                });
        names.function("tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits, name=None)")
                .help("The log loss of each row of logits, where a label is the index of a class.")
                .exampleCall("[2, 0], " + LOGITS)
                .body(args -> Activations.sparseSoftmaxCrossEntropy(
                        args.get("labels", Operands::indices), Operands.tensor(args, "logits")));
    }

    private static void declareClipping(Names names) {
        names.function("tf.clip_by_norm(t, clip_norm, axes=None, name=None)")
                .help("Scales a tensor down, if need be, so that its Euclidean norm is at most clip_norm.")
                .exampleCall("[3., 4.], 2.")
                .body(args -> {
                    Tensor x = Operands.tensor(args, "t");
                    Axes axes = args.isNone("axes")
                            ? Axes.ALL
                            : Axes.of(args.get("axes", Specifiers::ints)).keepDims();
                    return clipped(x, Norms.ofVectors(x, 2, axes), args);
                });
        names.function("tf.linalg.global_norm(t_list, name=None)")
                .help("The Euclidean norm of all the values in a list of tensors.")
                .exampleCall("[[3.], [4., 12.]]")
                .body(NetworkNames::globalNorm);
        names.function("tf.clip_by_global_norm(t_list, clip_norm, use_norm=None, name=None)")
                .help("The tensors, scaled together to a global norm of at most clip_norm, and the norm that they had.")
                .exampleCall("[[3.], [4., 12.]], 2.")
                .body(args -> {
                    Tensor norm = args.isNone("use_norm") ? globalNorm(args) : Operands.tensor(args, "use_norm");
                    List<Object> scaled = args.asList("t_list").stream()
                            .map(x -> x == NONE ? x : clipped(Operands.tensor(x), norm, args))
                            .toList();
                    return PyTuple.pair(PyList.from(scaled), norm);
                });
    }

    /** None, which is the gradient of an unconnected source, counts for nothing. */
    private static Tensor globalNorm(Arguments args) {
        List<Tensor> norms = args.asList("t_list").stream()
                .filter(x -> x != NONE)
                .map(x -> Norms.ofVectors(Operands.tensor(x), 2, Axes.ALL))
                .toList();
        if (norms.isEmpty()) {
            throw args.mismatch("t_list", "a list with at least one tensor");
        }
        return Norms.ofVectors(Joining.stack(norms, 0), 2, Axes.ALL);
    }

    private static Tensor clipped(Tensor x, Tensor norm, Arguments args) {
        Tensor most = args.get("clip_norm", value -> Operands.tensor(value, x.dtype()));
        Tensor factor = divide(most, Arithmetic.maximum(norm, most));
        return multiply(x, Logic.where(Logic.lessEqual(norm, most), x.like(1), factor));
    }

    private static Tensor dropout(Arguments args) {
        Tensor x = Operands.tensor(args, "x");
        DTypes.requireFloating("dropout", x);
        double rate = args.asDouble("rate");
        if (!(rate >= 0 && rate < 1)) {
            throw VALUE_ERROR.of("rate is %s, but it must be from 0 up to but not including 1", rate);
        }
        Shape shape = args.isNone("noise_shape") ? x.shape() : args.get("noise_shape", Specifiers::shape);
        Tensor draws = RandomTensors.uniform(shape, x.dtype(), RandomNames.seed(args));
        Tensor kept = Reshaping.broadcastTo(Logic.greaterEqual(draws, x.like(rate)), x.shape());
        return Logic.where(kept, divide(x, x.like(1 - rate)), x.like(0));
    }
}
