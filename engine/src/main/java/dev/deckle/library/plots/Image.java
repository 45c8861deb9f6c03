package dev.deckle.library.plots;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.library.tensors.Operands;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Padding;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;

/**
 * What {@code plt.imshow} draws.
 *
 * @param pixels float64 rows by columns by channels: one value to shade, or red, green and blue from 0 to 1
 * @param extent the places of the outer edges of the first and last columns, then of the first and last rows
 * @param colours the name of a colour map of Matplotlib's
 * @param range the values at the two ends of the colour map
 */
public record Image(Tensor pixels, List<Double> extent, String colours, List<Double> range, double alpha) {
    private static final List<String> COLOUR_MAPS = List.of(
            "viridis",
            "plasma",
            "inferno",
            "magma",
            "cividis",
            "turbo",
            "gray",
            "binary",
            "Greys",
            "Blues",
            "Greens",
            "Oranges",
            "Purples",
            "Reds",
            "RdBu",
            "coolwarm",
            "bwr",
            "seismic",
            "Spectral");

    static void show(Arguments args) {
        Figure figure = Figures.open();
        if (figure.image != null) {
            throw NOT_SUPPORTED.of("a figure holds one image; call plt.figure() or plt.show() before the next");
        }
        Tensor pixels = Recording.unrecorded(() -> args.get("X", Image::pixels));
        boolean downward =
                args.isNone("origin") || args.oneOf("origin", "upper", "lower").equals("upper");
        double lastRow = pixels.shape().dim(0) - 0.5;
        double[] box = args.isNone("extent")
                ? new double[] {-0.5, pixels.shape().dim(1) - 0.5, downward ? lastRow : -0.5, downward ? -0.5 : lastRow}
                : Columns.each(args, "extent", 4);
        if (!Arrays.stream(box).allMatch(Double::isFinite) || box[0] == box[1] || box[2] == box[3]) {
            throw args.mismatch("extent", "(left, right, bottom, top), with a width and a height");
        }
        if (!args.isNone("interpolation")) {
            args.oneOf("interpolation", "nearest", "none");
        }
        boolean equal =
                args.isNone("aspect") || args.oneOf("aspect", "equal", "auto").equals("equal");
        figure.image = new Image(
                pixels,
                List.of(box[0], box[1], box[downward ? 3 : 2], box[downward ? 2 : 3]),
                colours(args),
                range(pixels, args),
                Style.number(args, "alpha", "alpha", 1));
        figure.equalScales = equal;
        figure.x.from = box[0];
        figure.x.to = box[1];
        figure.y.from = box[2];
        figure.y.to = box[3];
    }

    private static Tensor pixels(Object value) {
        Tensor given = Columns.tensor(value);
        // Padding with NaN leaves a gap past the end of each ragged row.
        Tensor numbers = Tensor.of(given.shape(), Buffer.wrap(Columns.numbers(given)));
        Tensor x =
                given.isRagged() ? Padding.toTensor(numbers, numbers.like(Double.NaN), StaticShape.UNKNOWN) : numbers;
        int channels = x.rank() == 2 ? 1 : x.rank() == 3 ? x.shape().dim(2) : 0;
        if (x.size() == 0 || (channels != 1 && channels != 3)) {
            throw TYPE_ERROR.of(
                    "an image is rows by columns, or that by red, green and blue, but this has the shape %s",
                    given.shape());
        }
        Tensor pixels = Reshaping.reshape(x, x.shape().dim(0), x.shape().dim(1), channels);
        return channels == 3 && Operands.tensor(value).dtype().isInteger()
                ? Arithmetic.divide(pixels, pixels.like(255))
                : pixels;
    }

    private static String colours(Arguments args) {
        String name = args.isNone("cmap") ? COLOUR_MAPS.get(0) : args.asString("cmap");
        if (!COLOUR_MAPS.contains(name.replaceFirst("_r$", ""))) {
            throw NOT_SUPPORTED.of(
                    "the colour map %s is not built in Deckle; use one of %s, with _r after it to reverse it",
                    Py.brief(name), String.join(", ", COLOUR_MAPS));
        }
        return name;
    }

    private static List<Double> range(Tensor pixels, Arguments args) {
        var finite = Arrays.stream(pixels.buffer().doubles())
                .filter(Double::isFinite)
                .summaryStatistics();
        double least = finite.getCount() == 0 ? 0 : finite.getMin();
        double low = args.isNone("vmin") ? least : args.asDouble("vmin");
        double high = args.isNone("vmax") ? Math.max(finite.getMax(), low) : args.asDouble("vmax");
        low = args.isNone("vmin") ? Math.min(low, high) : low;
        if (!(low <= high) || !Double.isFinite(low) || !Double.isFinite(high)) {
            throw VALUE_ERROR.of("vmin = %s and vmax = %s must be finite, and in that order", low, high);
        }
        return List.of(low, high);
    }
}
