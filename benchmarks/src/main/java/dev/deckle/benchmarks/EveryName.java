package dev.deckle.benchmarks;

import dev.deckle.benchmarks.Inputs.Layout;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.library.Library;
import dev.deckle.runtime.DeckleException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Times every name in the registry on its own example, scaled up, and lists those that it could not. The property {@code
 * names} is a pattern that selects names, and {@code show} prints the code that is timed. {@link Timings} has more.
 */
public final class EveryName {
    /** Enough values that rows, columns and the side of a square all differ in number. */
    private static final int REHEARSAL_SIZE = 2000;

    private final Timings timings = new Timings();
    private final Map<Layout, Inputs> rehearsals = new EnumMap<>(Layout.class);
    private final List<String> timed = new ArrayList<>();
    private final List<String> withoutData = new ArrayList<>();
    private final List<String> refused = new ArrayList<>();

    private EveryName() {}

    public static void main(String[] args) {
        Pattern names = Pattern.compile(System.getProperty("names", ""));
        EveryName run = new EveryName();
        Library.standard().entries().stream()
                .filter(entry -> entry.kind() != Entry.Kind.MODULE
                        && names.matcher(entry.name()).find())
                .forEach(run::time);
        run.timings.printOutliers();
        list("Not timed, as the example has no data to scale", run.withoutData);
        list("Not timed, as the scaled example fails", run.refused);
        System.out.printf("%nTimed: %d names%n", run.timed.size());
    }

    private static void list(String title, List<String> names) {
        System.out.printf("%n%s: %d names%n%s%n", title, names.size(), String.join(" ", names));
    }

    private void time(Entry entry) {
        List<Workload> candidates = new ScaledExample(entry).candidates();
        boolean wasTimed = false;
        for (Layout layout : Layout.values()) {
            Optional<Workload> workload = candidates.stream()
                    .filter(candidate -> (layout == Layout.DENSE || candidate.hasRows()) && runs(candidate, layout))
                    .findFirst();
            if (workload.isPresent()) {
                show(workload.get().setup() + "\n" + workload.get().timed());
                wasTimed |= timings.time(entry.name(), layout, workload.get());
            }
        }
        (wasTimed ? timed : candidates.isEmpty() ? withoutData : refused).add(entry.name());
    }

    private boolean runs(Workload workload, Layout layout) {
        try {
            rehearsals
                    .computeIfAbsent(layout, key -> new Inputs(key, REHEARSAL_SIZE))
                    .rehearse(workload);
            return true;
        } catch (DeckleException e) {
            show("# passed over, on " + layout + " rows: " + e.getMessage());
            return false;
        }
    }

    private static void show(String text) {
        if (Boolean.getBoolean("show")) {
            System.out.print(text.indent(4));
        }
    }
}
