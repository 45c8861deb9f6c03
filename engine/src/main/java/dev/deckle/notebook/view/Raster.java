package dev.deckle.notebook.view;

import dev.deckle.library.plots.Image;
import dev.deckle.runtime.Budget;
import java.util.Arrays;
import java.util.List;

/**
 * An image with a bounded number of pixels, each the mean of a block of the original's.
 *
 * @param size the original's rows and columns
 * @param shape the rows, columns and channels of {@code values}
 */
record Raster(
        List<Integer> size,
        List<Integer> shape,
        List<Double> values,
        List<Double> extent,
        String colours,
        List<Double> range,
        double alpha) {
    private static final int VALUES_PER_CELL = 40_000;

    /** One of the {@code count} images that a cell shows. */
    static Raster of(Image image, long count) {
        int[] dims = image.pixels().shape().dims();
        int channels = dims[2];
        int most = (int) (VALUES_PER_CELL / count / channels);
        // A narrow image keeps its short side whole, and gives what is left to its long one.
        int rows = Math.min(dims[0], Math.max((int) Math.sqrt(most), most / dims[1]));
        int columns = Math.min(dims[1], most / rows);
        double[] pixels = image.pixels().buffer().doubles();
        double[] totals = new double[rows * columns * channels];
        int[] counts = new int[totals.length];
        Budget.current().poll(pixels.length);
        for (int row = 0, i = 0; row < dims[0]; row++) {
            for (int column = 0; column < dims[1]; column++) {
                int block = (int) ((long) row * rows / dims[0] * columns + (long) column * columns / dims[1]);
                for (int at = block * channels; at < (block + 1) * channels; at++, i++) {
                    if (Double.isFinite(pixels[i])) {
                        totals[at] += pixels[i];
                        counts[at]++;
                    }
                }
            }
        }
        Arrays.setAll(totals, at -> totals[at] / counts[at]);
        return new Raster(
                List.of(dims[0], dims[1]),
                List.of(rows, columns, channels),
                Ticks.rounded(totals),
                image.extent(),
                image.colours(),
                image.range(),
                image.alpha());
    }
}
