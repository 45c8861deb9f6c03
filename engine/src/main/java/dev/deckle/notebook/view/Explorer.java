package dev.deckle.notebook.view;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Families;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Support;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Reshaping;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the page of distributions asks of the engine. Each answer is JSON. */
public final class Explorer {
    private static final int MAX_COMPARED = 8;
    private static final int FINE = 2000;
    private static final int COARSE = 200;
    /** An estimate that still grows by this share as more of the tails are taken in may have no bound. */
    private static final double UNSETTLED = 0.1;

    private Explorer() {}

    record Listed(String name, String purpose, String formula, Support support, List<Argument> parameters) {}

    record Argument(String name, String symbol, String meaning, Range range, Parameter.@Nullable Example example) {}

    /** @param divergences KL(row || column), or null where it has no meaning */
    record Exploration(
            View view,
            List<Map<String, @Nullable List<Double>>> moments,
            List<List<@Nullable Divergence>> divergences) {}

    /** @param kind "exact", "estimate", or "bound" when the value is only known to be at least this */
    record Divergence(double value, String kind) {}

    /** Every family that has an example to start from. */
    public static String families() {
        List<Listed> listed = Families.distributions().stream()
                .filter(family -> !family.shownParameters().isEmpty())
                .map(family -> new Listed(
                        family.name(),
                        family.purpose(),
                        family.formula(),
                        family.support(),
                        family.shownParameters().stream()
                                .map(Explorer::argument)
                                .toList()))
                .toList();
        return ViewJson.of(listed);
    }

    private static Argument argument(Parameter parameter) {
        return new Argument(
                parameter.name(), parameter.symbol(), parameter.meaning(), parameter.range(), parameter.example());
    }

    /** The picture of a distribution or a list of them, with their moments and the divergence of each from each. */
    public static String compare(Object value, Window window) {
        List<Probe> probes = new ArrayList<>();
        for (Object item : value instanceof PySequence items ? items : List.of(value)) {
            if (!(item instanceof Distribution distribution) || probes.size() == MAX_COMPARED) {
                throw TYPE_ERROR.of(
                        "the code must end in a distribution or a list of up to %d, not %s",
                        MAX_COMPARED, Py.brief(value));
            }
            probes.add(new Probe(distribution));
        }
        List<List<@Nullable Divergence>> divergences = new ArrayList<>();
        for (Probe from : probes) {
            List<@Nullable Divergence> row = new ArrayList<>();
            probes.forEach(to -> row.add(from.equals(to) ? new Divergence(0, "exact") : divergence(from, to)));
            divergences.add(row);
        }
        return ViewJson.of(new Exploration(
                Views.of(value, window), probes.stream().map(Explorer::moments).toList(), divergences));
    }

    private static Map<String, @Nullable List<Double>> moments(Probe probe) {
        Map<String, @Nullable List<Double>> moments = new LinkedHashMap<>();
        BiConsumer<String, Function<Distribution, Tensor>> add = (name, method) -> {
            double[] values = probe.statistic(method);
            moments.put(name, values == null || values.length > MAX_COMPARED ? null : Ticks.rounded(values, 6));
        };
        add.accept("mean", Distribution::mean);
        add.accept("stddev", Distribution::stddev);
        add.accept("variance", Distribution::variance);
        add.accept("median", distribution -> distribution.quantile(Tensor.scalar(distribution.floatDType(), 0.5)));
        add.accept("mode", Distribution::mode);
        add.accept("entropy", Distribution::entropy);
        return moments;
    }

    private static @Nullable Divergence divergence(Probe from, Probe to) {
        Distribution p = from.distribution();
        Distribution q = to.distribution();
        if (p.isDiscrete() != q.isDiscrete()
                || !p.eventShape().equals(q.eventShape())
                || p.batchShape().rank() + q.batchShape().rank() > 0) {
            return null;
        }
        double[] exact = from.statistic(distribution -> distribution.klDivergence(q));
        if (exact != null) {
            return new Divergence(exact[0], "exact");
        }
        Double fine = Attempt.orNull(() -> meanLogRatio(from, q, FINE));
        Double coarse = Attempt.orNull(() -> meanLogRatio(from, q, COARSE));
        if (fine == null || coarse == null || fine.isNaN()) {
            return null;
        }
        return new Divergence(
                Math.max(fine, 0), fine - coarse > UNSETTLED * Math.max(fine, 0.1) ? "bound" : "estimate");
    }

    /** Over evenly spaced quantiles where there are any, which is far steadier than over draws. */
    private static double meanLogRatio(Probe from, Distribution q, int count) {
        Distribution p = from.distribution();
        double[] levels =
                IntStream.range(0, count).mapToDouble(i -> (i + 0.5) / count).toArray();
        double[] quantiles = p.eventShape().rank() == 0 ? from.at(levels, Distribution::quantile) : null;
        Tensor values = Tensor.of(
                Shape.of(count).append(p.eventShape().dims()),
                Buffer.wrap(quantiles == null ? from.draws(count) : quantiles));
        Tensor x = Reshaping.cast(values, p.floatDType());
        return Arrays.stream(Arithmetic.subtract(p.logProb(x), q.logProb(x)).toDoubleArray())
                .average()
                .orElse(Double.NaN);
    }
}
