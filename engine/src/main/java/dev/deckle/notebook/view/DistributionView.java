package dev.deckle.notebook.view;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.joint.JointDistribution;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.library.tensors.Operands;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A distribution, some members of a batch of them, or several to compare.
 *
 * @param axes null when several are compared
 * @param total how many members the batch has, or how many marginals they have in all
 * @param marginals whether each curve is one element of a vector-valued draw
 */
@JsonTypeName("distribution")
record DistributionView(
        String title,
        List<String> facts,
        @Nullable ShapeAxes axes,
        int total,
        int take,
        boolean marginals,
        List<Curve> curves,
        List<Plane> planes)
        implements View {
    static final int CURVES = 8;
    private static final int PLANES = 4;
    private static final int FINE_GRID = 72;
    private static final int COARSE_GRID = 44;
    /** The most values to draw for one member. */
    static final int MAX_DRAWN = 400_000;

    record ShapeAxes(List<@Nullable Integer> batch, List<@Nullable Integer> event) {}

    /** For a distribution, a pair of one and its data, or a list or dict of scalar ones; otherwise null. */
    static @Nullable View of(Object value, List<Map.Entry<String, Object>> items, Window window) {
        if (value instanceof Distribution one) {
            return Attempt.orNull(() -> batch(one.underlying(), null, window));
        } else if (value instanceof JointDistribution joint) {
            return Attempt.orNull(() -> JointMarginals.of(joint, window));
        } else if (items.isEmpty() || items.size() != Py.length(value)) {
            return null;
        } else if (value instanceof PySequence pair
                && pair.size() == 2
                && pair.get(0) instanceof Distribution one
                && !(pair.get(1) instanceof Distribution)) {
            return Attempt.orNull(() -> batch(one.underlying(), Operands.hinted(pair.get(1), DType.FLOAT64), window));
        }
        return Attempt.orNull(() -> compared(items, value instanceof PyDict, window));
    }

    private static @Nullable View compared(List<Map.Entry<String, Object>> items, boolean named, Window window) {
        List<Probe> probes = new ArrayList<>();
        for (Map.Entry<String, Object> item : items) {
            if (!(item.getValue() instanceof Distribution one)
                    || one.batchShape().rank() + one.eventShape().rank() > 0) {
                return null;
            }
            probes.add(new Probe(one.underlying()));
        }
        List<Curve> curves = new ArrayList<>();
        for (Probe probe : probes) {
            String call = probe.distribution().name() + "(" + String.join(", ", probe.arguments()) + ")";
            String key = items.get(curves.size()).getKey().replaceAll("^['\"]|['\"]$", "");
            boolean discrete = probe.distribution().isDiscrete();
            curves.add(Curve.of(named ? key : call, probe, discrete, probe.draws(Probe.DRAWS), null, window.points()));
        }
        return new DistributionView("Distributions", List.of(), null, curves.size(), CURVES, false, curves, List.of());
    }

    private static @Nullable View batch(Distribution distribution, @Nullable Tensor data, Window window) {
        Shape batch = distribution.batchShape();
        Shape event = distribution.eventShape();
        int size = event.size();
        boolean even = distribution.declaredEventShape().isFullyDefined();
        if (batch.size() == 0 || size == 0 || size > MAX_DRAWN / 20 || (data != null && !(even && fits(data, event)))) {
            return null;
        }
        Probe whole = new Probe(distribution);
        int drawCount = Math.min(Probe.DRAWS, MAX_DRAWN / size);
        RowPartition elements = elementsByMember(distribution);
        boolean planar = even && event.rank() > 0 && isPlanar(whole.member(0), size);
        int total = planar ? batch.size() : elements.nvals();
        int take = planar ? PLANES : CURVES;
        int first = Math.min(window.offset(0), Math.max(total - take, 0));
        int last = Math.min(first + take, total);
        IntUnaryOperator memberAt = planar ? at -> at : elements::rowOf;
        List<String> labels = labels(whole, memberAt.applyAsInt(first), memberAt.applyAsInt(last - 1) + 1);
        List<Curve> curves = new ArrayList<>();
        List<Plane> planes = new ArrayList<>();
        Map<Integer, double[]> drawn = new HashMap<>();
        for (int at = first; at < last; at++) {
            int position = memberAt.applyAsInt(at);
            Probe member = whole.member(position);
            String label = labels.get(position - memberAt.applyAsInt(first));
            double[] draws = drawn.computeIfAbsent(position, key -> member.draws(drawCount));
            double[] own = data == null ? null : dataOf(data, batch, event, position);
            if (planar) {
                Double sum = size == 3 ? Plane.totalOf(draws, size) : null;
                planes.add(Plane.of(label, member, sum, draws, own, total == 1 ? FINE_GRID : COARSE_GRID));
            } else if (event.rank() == 0) {
                curves.add(Curve.of(label, member, distribution.isDiscrete(), draws, own, window.points()));
            } else {
                int element = at - elements.start(position);
                Shape ownEvent = member.distribution().drawShape();
                String name = (label + " x" + Arrays.toString(ownEvent.indexOf(element, event.rank()))).strip();
                double[] observed = own == null ? null : every(own, size, element, 1);
                curves.add(Curve.of(
                        name,
                        Marginals.of(member, element),
                        distribution.isDiscrete(),
                        every(draws, ownEvent.size(), element, 1),
                        observed,
                        window.points()));
            }
        }
        ShapeAxes axes = new ShapeAxes(dims(batch), dims(event));
        List<String> facts = new ArrayList<>(batch.rank() == 0 ? whole.arguments() : List.of());
        facts.add(distribution.dtype().toString());
        return new DistributionView(
                distribution.name(), facts, axes, total, take, event.rank() > 0 && !planar, curves, planes);
    }

    /** A row for each member of the batch, with the elements of its draws. Ragged events differ in their number. */
    private static RowPartition elementsByMember(Distribution distribution) {
        Shape batch = distribution.batchShape();
        return distribution.drawShape().levels().stream()
                .skip(batch.rank())
                .reduce(RowPartition.uniform(batch.size(), 1), RowPartition::compose);
    }

    private static List<@Nullable Integer> dims(Shape shape) {
        return Excerpt.dims(shape.toStatic());
    }

    /** Two free dimensions have contours, and three classes with a fixed total have a triangle. */
    private static boolean isPlanar(Probe member, int size) {
        if (size != 2 && size != 3) {
            return false;
        }
        boolean fixedTotal = Plane.totalOf(member.draws(50), size) != null;
        return size == 3 ? fixedTotal : !fixedTotal && !member.distribution().isDiscrete();
    }

    /** Each member's index, with the arguments in which the members differ. */
    private static List<String> labels(Probe whole, int from, int to) {
        Shape batch = whole.distribution().batchShape();
        List<List<String>> arguments = IntStream.range(from, to)
                .mapToObj(at -> whole.member(at).arguments())
                .toList();
        return IntStream.range(from, to)
                .mapToObj(at -> {
                    String differing = arguments.get(at - from).stream()
                            .filter(text -> !arguments.stream().allMatch(others -> others.contains(text)))
                            .collect(Collectors.joining(", "));
                    return batch.rank() == 0
                            ? ""
                            : (Arrays.toString(batch.indexOf(at, batch.rank())) + " " + differing).strip();
                })
                .toList();
    }

    private static boolean fits(Tensor data, Shape event) {
        return !data.dtype().isObject() && data.rank() > event.rank() && endsIn(data.shape(), event);
    }

    private static boolean endsIn(Shape shape, Shape end) {
        return shape.rank() >= end.rank()
                && !end.isRagged()
                && Arrays.equals(shape.dims(), shape.rank() - end.rank(), shape.rank(), end.dims(), 0, end.rank());
    }

    /** A member's own data: its column where the data end in the batch's axes, its row of ragged data, or else all. */
    private static double[] dataOf(Tensor data, Shape batch, Shape event, int member) {
        double[] all = data.buffer().as(DType.FLOAT64).doubles();
        if (batch.rank() > 0 && !batch.isRagged() && endsIn(data.shape(), batch.append(event.dims()))) {
            return every(all, batch.size() * event.size(), member * event.size(), event.size());
        } else if (data.rank() == 2
                && event.rank() == 0
                && batch.rank() > 0
                && batch.size() == data.shape().nrows()) {
            RowPartition rows = data.shape().level(1);
            return Arrays.copyOfRange(all, rows.start(member), rows.start(member + 1));
        }
        return all;
    }

    /** The {@code width} values from {@code offset} on, out of every {@code period}. */
    private static double[] every(double[] values, int period, int offset, int width) {
        double[] picked =
                Buffer.allocate(DType.FLOAT64, values.length / period * width).doubles();
        Arrays.setAll(picked, i -> values[i / width * period + offset + i % width]);
        return picked;
    }
}
