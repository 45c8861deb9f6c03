package dev.deckle.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.benchmarks.Inputs.Layout;
import dev.deckle.distributions.Families;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Range;
import dev.deckle.library.distributions.FamilyNames;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Times every method of every family and bijector, the special functions and {@code tf.random}, with ordinary, tiny and
 * huge parameters, both single and with one for each value. The property {@code names} is a pattern that selects lines.
 * {@link Timings} has more.
 */
public final class EveryDistribution {
    private static final String HELPERS = """
        def single(value, dtype):
            return tf.constant(value, dtype)
        def batched(value, dtype):
            return tf.broadcast_to(tf.constant(value, dtype), [n // width] + list(np.shape(value)))
        def draws(d):
            return max(1, n // int(tf.size(d.sample(seed=1))))
        def slopes(f, sources):
            with tf.GradientTape() as tape:
                tape.watch(sources)
                y = f()
            return tape.gradient(y, sources)
        def tensors(d):
            return [v for v in d.parameters.values() if tf.is_tensor(v) and v.dtype.is_floating]
        """;

    private static final List<String> OF_VALUES = List.of(
            "log_prob(x)",
            "prob(x)",
            "cdf(x)",
            "log_cdf(x)",
            "survival_function(x)",
            "log_survival_function(x)",
            "quantile(p)",
            "sample(count)");
    private static final List<String> OF_PARAMETERS =
            List.of("mean()", "variance()", "stddev()", "mode()", "entropy()", "covariance()", "kl_divergence(d)");
    private static final List<String> OF_BIJECTORS = List.of(
            "forward(x)",
            "inverse(y)",
            "forward_log_det_jacobian(x, 1)",
            "inverse_log_det_jacobian(y, y.shape.rank - 1)");
    private static final List<String> FUNCTIONS = List.of(
            "math.lgamma(x)",
            "math.digamma(x)",
            "math.polygamma(1., x)",
            "math.polygamma(3., x)",
            "math.erf(x)",
            "math.erfc(x)",
            "math.erfinv(x)",
            "random.uniform([n])",
            "random.uniform([n], 0, 1000, tf.int32)",
            "random.normal([n])",
            "random.truncated_normal([n])",
            "random.shuffle(x)",
            "random.gamma([n], x[0])",
            "random.gamma([], x)",
            "random.poisson([n], x[0])",
            "random.poisson([], x)",
            "random.categorical(tf.reshape(x, [1, -1]), n)",
            "random.categorical(tf.reshape(x, [-1, 10]), 1)",
            "random.categorical([x[:10]], n)");

    /** What a family's example is multiplied by, in the parameters that can be of any size. */
    private enum Scale {
        ORDINARY(1, "tf.float32"),
        TINY(1e-4, "tf.float64"),
        HUGE(1e9, "tf.float64");

        final double factor;
        final String dtype;

        Scale(double factor, String dtype) {
            this.factor = factor;
            this.dtype = dtype;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Pattern names = Pattern.compile(System.getProperty("names", ""));
    private final Timings timings = new Timings();
    private final Inputs rehearsal = new Inputs(Layout.DENSE, 60);

    private EveryDistribution() {}

    public static void main(String[] args) {
        EveryDistribution run = new EveryDistribution();
        Families.distributions().forEach(run::timeFamily);
        Families.bijectors().forEach(run::timeBijector);
        for (String call : FUNCTIONS) {
            for (Scale scale : call.contains("x") ? List.of(Scale.values()) : List.of(Scale.ORDINARY)) {
                String setup = "x = tf.random.uniform([n], 0.01, 4.) * " + scale.factor;
                run.time("tf." + call + " " + scale, setup, "tf." + call);
            }
        }
        run.timings.printOutliers();
    }

    private void timeFamily(Family<?> family) {
        Set<String> seen = new HashSet<>();
        for (Scale scale : Scale.values()) {
            for (String form : List.of("single", "batched")) {
                String arguments = arguments(family, scale, form);
                if (seen.add(arguments) && (scale == Scale.ORDINARY || isScalable(family))) {
                    timeMember(family, scale + " " + form, arguments, arguments.contains("batched("));
                }
            }
        }
    }

    private void timeMember(Family<?> family, String kind, String arguments, boolean isBatch) {
        String setup = """
            width = int(tf.size(%s.sample(seed=1)))
            d = tfd.%s(%s)
            count = draws(d)
            x = d.sample(count, seed=2)
            p = tf.random.uniform(x.shape, dtype=d.log_prob(x[:1]).dtype)
            """.formatted(FamilyNames.example("tfd", family), family, arguments);
        for (String call : OF_VALUES) {
            time(family + "." + call + " " + kind, setup, "d." + call);
        }
        for (String call : isBatch ? OF_PARAMETERS : List.<String>of()) {
            time(family + "." + call + " " + kind, setup, "d." + call);
        }
        for (String call : List.of("log_prob(x)", "cdf(x)", "sample(count)")) {
            time(family + "." + call + " gradient " + kind, setup, "slopes(lambda: d.%s, tensors(d))".formatted(call));
        }
    }

    private void timeBijector(Family<?> family) {
        String setup = """
            b = tfb.%s(%s)
            x = tf.random.uniform([n // %d, %d], 0.1, 0.9)
            y = b.forward(x)
            """;
        // Some take only vectors of their own length.
        for (String call : OF_BIJECTORS) {
            for (int width : new int[] {6, 2}) {
                String sized = setup.formatted(family, arguments(family, Scale.ORDINARY, "single"), width, width);
                if (time("tfb." + family + "." + call, sized, "b." + call)) {
                    break;
                }
            }
        }
    }

    private static boolean isScalable(Family<?> family) {
        return family.shownParameters().stream().anyMatch(EveryDistribution::isScalable);
    }

    private static boolean isScalable(Parameter parameter) {
        return parameter.range().low() == 0 && parameter.range().high() > 1;
    }

    private static String arguments(Family<?> family, Scale scale, String form) {
        return family.shownParameters().stream()
                .map(parameter -> parameter + "=" + argument(parameter, scale, form))
                .collect(Collectors.joining(", "));
    }

    private static String argument(Parameter parameter, Scale scale, String form) {
        String code = requireNonNull(parameter.example()).code();
        Range range = parameter.range();
        double factor = !isScalable(parameter) ? 1 : range.whole() ? Math.max(1, scale.factor) : scale.factor;
        return parameter.isTensor() ? "%s(np.array(%s) * %s, %s)".formatted(form, code, factor, scale.dtype) : code;
    }

    /** Whether it is defined: one that fails at a small size is passed over. */
    @CanIgnoreReturnValue
    private boolean time(String name, String setup, String timed) {
        if (!names.matcher(name).find()) {
            return false;
        }
        Workload workload = new Workload(HELPERS + setup, timed);
        try {
            rehearsal.rehearse(workload);
        } catch (DeckleException e) {
            if (e.kind() != ErrorKind.NOT_IMPLEMENTED_ERROR) {
                System.out.printf("%-68s not timed: %s%n", name, e.getMessage());
            }
            return false;
        }
        return timings.time(name, Layout.DENSE, workload);
    }
}
