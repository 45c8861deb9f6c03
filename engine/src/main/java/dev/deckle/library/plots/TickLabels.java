package dev.deckle.library.plots;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.registry.Arguments;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The ticks that code chooses for an axis. */
final class TickLabels {
    private TickLabels() {}

    /** Labels with no places go to the ticks that the axis has already, or to its categories. */
    static void set(Scale axis, boolean maySlant, Arguments args) {
        if (maySlant && !args.isNone("rotation")) {
            axis.slanted = args.get("rotation") instanceof String
                    ? args.oneOf("rotation", "vertical", "horizontal").equals("vertical")
                    : args.asDouble("rotation") != 0;
        }
        boolean aligned = (axis.slanted ? "right" : "center").equals(args.get("ha"));
        Finish.TEXT.passOver(
                args, !maySlant ? new String[] {"rotation", "ha"} : aligned ? new String[0] : new String[] {"ha"});
        if (args.isNone("ticks") && args.isNone("labels")) {
            if (args.isNone("rotation") && args.isNone("ha") && args.keywords().isEmpty()) {
                throw NOT_SUPPORTED.of("the page chooses an axis's ticks, so code cannot read them; give their places");
            }
            return;
        }
        double[] places = args.isNone("ticks") ? placesOf(axis) : axis.places(args.get("ticks", Columns::tensor));
        List<Object> labels = args.isNone("labels") ? null : args.asList("labels");
        if (places.length > Figure.MAX_SERIES) {
            throw LIMIT_EXCEEDED.of("an axis can have %d ticks, not %d", Figure.MAX_SERIES, places.length);
        } else if (!Arrays.stream(places).allMatch(Double::isFinite)) {
            throw args.mismatch("ticks", "finite numbers");
        } else if (labels != null && labels.isEmpty()) {
            axis.ticks =
                    Arrays.stream(places).mapToObj(at -> new Scale.Tick(at, "")).toList();
        } else if (labels != null && labels.size() != places.length) {
            throw VALUE_ERROR.of(
                    "there are %d labels for %d ticks; give the place of each", labels.size(), places.length);
        } else {
            axis.ticks = IntStream.range(0, places.length)
                    .mapToObj(i -> new Scale.Tick(places[i], labels == null ? null : Figure.caption(labels.get(i))))
                    .toList();
        }
    }

    private static double[] placesOf(Scale axis) {
        return axis.ticks == null
                ? Columns.tabulate(axis.categories().size(), i -> i)
                : axis.ticks.stream().mapToDouble(Scale.Tick::at).toArray();
    }
}
