package dev.deckle.benchmarks;

import dev.deckle.benchmarks.Inputs.Layout;
import dev.deckle.runtime.DeckleException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * Times workloads at a small size, a large one and ten times that, prints a line for each, and ranks them. The
 * properties {@code small} and {@code large} set the sizes, and {@code millis} how long each is repeated.
 */
final class Timings {
    private static final int SMALL = Integer.getInteger("small", 100);
    private static final int LARGE = Integer.getInteger("large", 100_000);
    private static final List<Integer> SIZES = List.of(SMALL, LARGE, 10 * LARGE);
    private static final Duration SPAN = Duration.ofMillis(Integer.getInteger("millis", 10));
    private static final int OUTLIERS = 25;

    /** Nanoseconds for one call at each size. */
    private record Row(String name, Layout layout, long small, long large, long largest) {
        double perValue() {
            return largest / (10.0 * LARGE);
        }

        double growth() {
            return largest / (double) large;
        }

        @Override
        public String toString() {
            return "%-60s %-7s %9.1f %9.2f %9.2f %7.1f"
                    .formatted(name, layout, small / 1e3, large / (double) LARGE, perValue(), growth());
        }
    }

    private final Map<Layout, List<Inputs>> inputs = new EnumMap<>(Layout.class);
    private final List<Row> rows = new ArrayList<>();

    Timings() {
        System.out.printf("%-68s %9s %9s %9s%n", "values", SMALL, LARGE, 10 * LARGE);
        System.out.printf("%-60s %-7s %9s %9s %9s %7s%n", "name", "rows", "us/call", "ns/value", "ns/value", "growth");
    }

    /** Whether it could be timed at every size; if not, the line says why. */
    boolean time(String name, Layout layout, Workload workload) {
        List<Inputs> sized = inputs.computeIfAbsent(
                layout, key -> SIZES.stream().map(size -> new Inputs(key, size)).toList());
        try {
            // The largest goes first, so that the loops are compiled by the time of the others.
            long largest = sized.get(2).nanos(workload, SPAN);
            long large = sized.get(1).nanos(workload, SPAN.dividedBy(2));
            Row row = new Row(name, layout, sized.get(0).nanos(workload, SPAN.dividedBy(10)), large, largest);
            rows.add(row);
            System.out.println(row);
            return true;
        } catch (DeckleException e) {
            System.out.printf("%-60s %-7s %s%n", name, layout, e.getMessage());
            return false;
        }
    }

    void printOutliers() {
        printWorst("Slowest for each value", Row::perValue);
        // Below a nanosecond a value, growth shows only which cache the data fits in.
        printWorst("Fastest growth, where 10 is linear", row -> row.perValue() < 1 ? 0 : row.growth());
        printWorst("Slowest at the small size", Row::small);
    }

    private void printWorst(String title, ToDoubleFunction<Row> badness) {
        System.out.printf("%n%s%n", title);
        rows.stream()
                .sorted(Comparator.comparingDouble(badness).reversed())
                .limit(OUTLIERS)
                .forEach(System.out::println);
    }
}
