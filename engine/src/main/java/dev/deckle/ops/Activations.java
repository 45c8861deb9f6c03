package dev.deckle.ops;

import static dev.deckle.ops.Arithmetic.add;
import static dev.deckle.ops.Arithmetic.multiply;
import static dev.deckle.ops.Arithmetic.negative;
import static dev.deckle.ops.Arithmetic.subtract;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.kernel.DTypes;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;

/** The activations and losses of neural networks, in forms that neither overflow nor lose their gradient at 0. */
public final class Activations {
    private static final double SELU_SCALE = 1.0507009873554805;
    private static final double SELU_ALPHA = 1.6732632423543772;

    private Activations() {}

    public static Tensor elu(Tensor x) {
        return exponentialBelowZero("elu", x, 1);
    }

    public static Tensor selu(Tensor x) {
        Tensor unscaled = exponentialBelowZero("selu", x, SELU_ALPHA);
        return multiply(unscaled, x.like(SELU_SCALE));
    }

    private static Tensor exponentialBelowZero(String op, Tensor x, double alpha) {
        DTypes.requireFloating(op, x);
        Tensor below = multiply(Analytic.expm1(Arithmetic.minimum(x, x.like(0))), x.like(alpha));
        return Logic.where(Logic.less(x, x.like(0)), below, x);
    }

    public static Tensor relu6(Tensor x) {
        Tensor positive = Arithmetic.relu(x);
        return Arithmetic.minimum(x.like(6), positive);
    }

    public static Tensor silu(Tensor x, Tensor beta) {
        return multiply(x, Analytic.sigmoid(multiply(beta, x)));
    }

    public static Tensor gelu(Tensor x, boolean approximate) {
        DTypes.requireFloating("gelu", x);
        if (approximate) {
            Tensor cubic = add(x, multiply(x.like(0.044715), multiply(x, Arithmetic.square(x))));
            return multiply(x, Analytic.sigmoid(multiply(x.like(2 * Math.sqrt(2 / Math.PI)), cubic)));
        }
        return multiply(multiply(x, x.like(0.5)), SpecialFunctions.erfc(multiply(x, x.like(-Math.sqrt(0.5)))));
    }

    /** The loss of each logit, where a label is the probability of the positive class. */
    public static Tensor sigmoidCrossEntropy(Tensor labels, Tensor logits) {
        requireSameRows(labels.shape(), logits.shape());
        return add(
                multiply(labels, Analytic.softplus(negative(logits))),
                multiply(subtract(labels.like(1), labels), Analytic.softplus(logits)));
    }

    /** The loss of each row of logits along {@code axis}, where the labels are probabilities. */
    public static Tensor softmaxCrossEntropy(Tensor labels, Tensor logits, int axis) {
        Tensor surprises = negative(Reductions.logSoftmax(logits, axis));
        return Reductions.sum(Arithmetic.multiplyNoNan(surprises, labels), Axes.of(axis));
    }

    /** The loss of each innermost row of logits, where a label is the index of a class. */
    public static Tensor sparseSoftmaxCrossEntropy(Tensor labels, Tensor logits) {
        int last = logits.shape().axis(-1);
        requireSameRows(labels.shape(), logits.shape().prefix(last));
        return negative(Gathering.gather(Reductions.logSoftmax(logits, last), labels, last, last));
    }

    private static void requireSameRows(Shape labels, Shape needed) {
        if (!labels.sameRows(needed)) {
            throw VALUE_ERROR.of("the labels have the shape %s, but these logits need labels of %s", labels, needed);
        }
    }
}
