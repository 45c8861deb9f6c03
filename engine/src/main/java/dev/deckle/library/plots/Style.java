package dev.deckle.library.plots;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.value.None;
import dev.deckle.interpreter.value.PySequence;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How a series looks.
 *
 * @param colour a CSS colour, "C0" to "C9" for one of the page's, or "" for the next of those
 * @param dash one of Matplotlib's line styles, or "" for no line
 * @param steps "pre", "post" or "mid", or "" for straight lines
 * @param marker one of Matplotlib's one-letter markers, or "" for none
 * @param markerSize a diameter in points
 * @param edge the colour of the outline of bars and points, or of error bars, or "" for none
 */
public record Style(
        String label,
        String colour,
        String dash,
        String steps,
        double width,
        String marker,
        double markerSize,
        String edge,
        double alpha) {
    /** The parameters that every drawing call takes. */
    static final String PARAMETERS = "label=None, color=None, c=None, alpha=None, linestyle=None, ls=None,"
            + " linewidth=None, lw=None, marker=None, markersize=None, ms=None";

    /** Those of the calls that fill a shape. */
    static final String FILLED = PARAMETERS + ", edgecolor=None";

    private static final String MARKERS = ".,ov^<>spP*hH+xXDd|_";
    private static final Pattern FORMAT_PART = Pattern.compile("(--|-\\.|-|:)|(C\\d|[bgrcmykw])|([" + MARKERS + "])");
    private static final Pattern CSS_COLOUR =
            Pattern.compile("#(\\p{XDigit}{3}|\\p{XDigit}{6}|\\p{XDigit}{8})|[a-zA-Z]{3,20}|C\\d");

    /** The everyday names lead to the page's own colours, which suit both themes and colour-blind readers. */
    private static final List<List<String>> PAGE_COLOURS = List.of(
            List.of("b", "blue"),
            List.of("orange"),
            List.of("g", "green"),
            List.of("r", "red"),
            List.of("m", "magenta", "purple"),
            List.of("c", "cyan"),
            List.of("y", "yellow", "olive"),
            List.of("gray", "grey"),
            List.of("k", "black"));

    private static final Map<String, String> DASHES =
            Map.of("solid", "-", "dashed", "--", "dotted", ":", "dashdot", "-.", "None", "", "none", "", " ", "");

    /** From a call's keywords, and from a format such as "ro--" for what they leave out. */
    static Style of(Arguments args, String format) {
        String[] parts = format.equals("none") ? new String[] {"none", "", ""} : parse(format);
        String marker = text(args, "marker", "marker", parts[2]);
        marker = marker.isBlank() || marker.equalsIgnoreCase("none") ? "" : marker;
        if (marker.length() > 1 || !MARKERS.contains(marker)) {
            throw NOT_SUPPORTED.of("the marker %s is not built in Deckle; use one of %s", Py.brief(marker), MARKERS);
        }
        String outline = args.declares("ecolor") ? "ecolor" : "edgecolor";
        boolean edged = args.declares(outline) && !args.isNone(outline) && !"none".equals(args.get(outline));
        String usual = args.declares("linestyles")
                ? args.asString("linestyles")
                : parts[0].isEmpty() && parts[2].isEmpty() ? "-" : parts[0];
        String dash = text(args, "linestyle", "ls", usual);
        dash = DASHES.getOrDefault(dash, dash);
        if (!DASHES.containsValue(dash)) {
            throw VALUE_ERROR.of("'%s' is not a line style; use '-', '--', '-.', ':' or 'none'", dash);
        }
        Object given = args.declares("colors") && !args.isNone("colors")
                ? args.get("colors")
                : args.isNone("color") && args.get("c") instanceof String name ? name : args.get("color");
        return new Style(
                args.isNone("label") ? "" : Figure.caption(args.get("label")),
                colour(given == None.NONE ? parts[1] : given),
                dash,
                "",
                number(args, "linewidth", "lw", 1.5),
                marker,
                number(args, "markersize", "ms", 6),
                edged ? colour(args.get(outline)) : "",
                number(args, "alpha", "alpha", 1));
    }

    Style stepping(String where) {
        return new Style(label, colour, dash, where, width, marker, markerSize, edge, alpha);
    }

    Style labelled(String text) {
        return new Style(text, colour, dash, steps, width, marker, markerSize, edge, alpha);
    }

    /** The line style, the colour and the marker. */
    private static String[] parse(String format) {
        String[] parts = {"", "", ""};
        Matcher part = FORMAT_PART.matcher(format);
        for (int at = 0; at < format.length(); at = part.end()) {
            boolean found = part.region(at, format.length()).lookingAt();
            int kind = !found ? -1 : part.group(1) != null ? 0 : part.group(2) != null ? 1 : 2;
            if (kind < 0 || !parts[kind].isEmpty()) {
                if (CSS_COLOUR.matcher(format).matches() || format.startsWith("tab:")) {
                    return new String[] {"", format, ""};
                }
                throw VALUE_ERROR.of(
                        "%s is not a format; give a colour, a marker and a line style, as in 'ro--'", Py.brief(format));
            }
            parts[kind] = part.group();
        }
        return parts;
    }

    private static String colour(Object given) {
        if (given instanceof PySequence parts
                && (parts.size() == 3 || parts.size() == 4)
                && parts.get(0) instanceof Number) {
            return parts.stream()
                    .map(part -> "%02x".formatted(Math.round(255 * Math.min(Math.max(Py.toDouble(part), 0), 1))))
                    .collect(Collectors.joining("", "#", ""));
        }
        String name = given instanceof String text ? text.replaceFirst("^tab:", "") : "?";
        for (int i = 0; i < PAGE_COLOURS.size(); i++) {
            if (PAGE_COLOURS.get(i).contains(name)) {
                return "C" + i;
            }
        }
        if (name.isEmpty() || name.equals("w") || CSS_COLOUR.matcher(name).matches()) {
            return name.equals("w") ? "white" : name;
        }
        throw VALUE_ERROR.of("%s is not a colour; use a name, '#rrggbb', 'C0' to 'C9' or (r, g, b)", Py.brief(given));
    }

    private static String text(Arguments args, String name, String alias, String otherwise) {
        return !args.isNone(name) ? args.asString(name) : !args.isNone(alias) ? args.asString(alias) : otherwise;
    }

    static double number(Arguments args, String name, String alias, double otherwise) {
        double value =
                !args.isNone(name) ? args.asDouble(name) : !args.isNone(alias) ? args.asDouble(alias) : otherwise;
        if (!(value >= 0 && value <= (name.equals("alpha") ? 1 : 100))) {
            throw VALUE_ERROR.of("%s is %s, but it must be from 0 to %d", name, value, name.equals("alpha") ? 1 : 100);
        }
        return value;
    }
}
