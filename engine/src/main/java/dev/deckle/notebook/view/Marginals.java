package dev.deckle.notebook.view;

import dev.deckle.distributions.Distribution;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The distribution of one element of a vector-valued draw, for the families in which it has a name. */
final class Marginals {
    private Marginals() {}

    /** Null where it has none, so that only draws can show it. */
    static @Nullable Probe of(Probe joint, int element) {
        return Attempt.orNull(() -> exact(joint, element));
    }

    private static @Nullable Probe exact(Probe joint, int element) {
        Distribution whole = joint.distribution();
        return switch (whole.family().name()) {
            case "MultivariateNormalDiag", "MultivariateNormalTriL", "MultivariateNormalFullCovariance" ->
                named("Normal", Map.of("loc", entry(whole.mean(), element), "scale", entry(whole.stddev(), element)));
            case "Dirichlet" -> named("Beta", share(joint, element, Map.of()));
            case "DirichletMultinomial" ->
                named("BetaBinomial", share(joint, element, Map.of("total_count", count(joint))));
            case "Multinomial" ->
                named(
                        "Binomial",
                        Map.of(
                                "total_count",
                                count(joint),
                                "probs",
                                Math.min(entry(whole.mean(), element) / count(joint), 1)));
            case "OneHotCategorical" -> named("Bernoulli", Map.of("probs", entry(whole.mean(), element)));
            case "Independent", "Sample" ->
                joint.argument("distribution") instanceof Distribution inner
                                && inner.eventShape().rank() == 0
                        ? new Probe(inner).member(element % inner.batchShape().size())
                        : null;
            default -> null;
        };
    }

    /** One class against all the others. */
    private static Map<String, Double> share(Probe joint, int element, Map<String, Double> others) {
        Tensor concentration = tensor(joint, "concentration");
        double[] all = concentration.toDoubleArray();
        Map<String, Double> arguments = new HashMap<>(others);
        arguments.put("concentration1", all[element]);
        arguments.put(
                "concentration0",
                IntStream.range(0, all.length)
                        .filter(k -> k != element)
                        .mapToDouble(k -> all[k])
                        .sum());
        return arguments;
    }

    private static double count(Probe joint) {
        return entry(tensor(joint, "total_count"), 0);
    }

    private static Tensor tensor(Probe joint, String name) {
        return ((TensorLike) Objects.requireNonNull(joint.argument(name))).toTensor();
    }

    private static double entry(Tensor values, int position) {
        return values.buffer().getDouble(position);
    }

    private static Probe named(String family, Map<String, Double> arguments) {
        return new Probe(Objects.requireNonNull(Probe.family(family)).createNamed(arguments));
    }
}
