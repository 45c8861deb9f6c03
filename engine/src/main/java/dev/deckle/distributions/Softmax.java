package dev.deckle.distributions;

import dev.deckle.ops.kernel.Recording;
import dev.deckle.special.Special;
import dev.deckle.tensor.Tensor;
import java.util.function.BinaryOperator;

/** Logits along the last axis as probabilities in float64, which keep their digits even for a nearly certain class. */
final class Softmax {
    private Softmax() {}

    static Term probs(Tensor logits) {
        return primitive("softmax", logits, Softmax::probs, (g, probs) -> {
            Term weighted = g.times(probs);
            return weighted.minus(probs.times(Classes.total(weighted)));
        });
    }

    static Term logProbs(Tensor logits) {
        return primitive(
                "log_softmax",
                logits,
                Softmax::logProbs,
                (g, logs) -> g.minus(logs.exp().times(Classes.total(g))));
    }

    /** @param gradient of the upstream gradient and the result */
    private static Term primitive(String name, Tensor logits, Rows.Mapper kernel, BinaryOperator<Term> gradient) {
        Term result = new Term(new Rows(logits.shape(), logits).map(kernel));
        Recording.record(
                name,
                result.tensor(),
                (input, upstream) -> gradient.apply(new Term(upstream), result).as(logits.dtype()),
                logits);
        return result;
    }

    private static void probs(double[][] operands, int from, int to, double[] results) {
        double total = 1 + weigh(operands[0], from, to, results);
        for (int i = from; i < to; i++) {
            results[i] /= total;
        }
    }

    private static void logProbs(double[][] operands, int from, int to, double[] results) {
        double[] logits = operands[0];
        double logTotal = Special.log1p(weigh(logits, from, to, results));
        for (int i = from; i < to; i++) {
            results[i] = logits[i] - logTotal;
        }
    }

    /** Shifts the logits so that the largest is 0 and weighs 1, and gives the total weight of the others. */
    private static double weigh(double[] logits, int from, int to, double[] weights) {
        double largest = Double.NEGATIVE_INFINITY;
        for (int i = from; i < to; i++) {
            largest = logits[i] > largest ? logits[i] : largest;
        }
        double below = 0;
        int ties = -1;
        for (int i = from; i < to; i++) {
            logits[i] -= largest;
            if (logits[i] == 0) {
                weights[i] = 1;
                ties++;
            } else {
                weights[i] = Math.exp(logits[i]);
                below += weights[i];
            }
        }
        return ties + below;
    }
}
