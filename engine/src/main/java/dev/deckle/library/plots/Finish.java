package dev.deckle.library.plots;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;

import com.google.common.collect.ImmutableSet;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The arguments that only change how a figure is typeset. The page typesets every figure alike, and a notice says so. */
enum Finish {
    TEXT(
            "fontdict fontsize size fontweight weight fontstyle style fontfamily family fontname color c alpha loc pad labelpad"
                    + " x y rotation ha va horizontalalignment verticalalignment"),
    LEGEND("fontsize prop title title_fontsize ncol ncols frameon framealpha fancybox shadow facecolor edgecolor"
            + " bbox_to_anchor borderaxespad markerscale"),
    GRID("alpha color c linestyle ls linewidth lw zorder"),
    SHEET("dpi facecolor tight_layout constrained_layout layout pad h_pad w_pad rect");

    private final ImmutableSet<String> names;

    Finish(String names) {
        this.names = ImmutableSet.copyOf(names.split(" "));
    }

    /** Gives notice of a call's other keywords, and of those of {@code declared} that it was given. */
    void passOver(Arguments args, String... declared) {
        List<String> given = new ArrayList<>();
        Arrays.stream(declared).filter(name -> !args.isNone(name)).forEach(given::add);
        args.keywords().forEach((key, value) -> {
            String name = Py.str(key);
            if (!names.contains(name)) {
                throw NOT_SUPPORTED.of(
                        "%s() argument '%s' is not built in Deckle; leave it out", args.function(), name);
            } else if (value != NONE) {
                given.add(name);
            }
        });
        if (!given.isEmpty()) {
            Py.notice("%s() left out %s, since the page typesets figures itself."
                    .formatted(args.function(), String.join(", ", given)));
        }
    }
}
