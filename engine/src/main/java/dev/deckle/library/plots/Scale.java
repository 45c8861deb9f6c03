package dev.deckle.library.plots;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How values are placed along an axis. Several figures may share one. */
public final class Scale {
    double from = Double.NaN;
    double to = Double.NaN;
    boolean logarithmic;
    private final Map<String, Integer> categories = new LinkedHashMap<>();

    /** Null leaves the ticks to the page. */
    @Nullable
    List<Tick> ticks;

    boolean slanted;

    /** A place on the axis and its label, which is null for its number. */
    public record Tick(double at, @Nullable String text) {}

    public @Nullable List<Tick> ticks() {
        return ticks;
    }

    /** Whether its labels are to be turned, so that long ones do not collide. */
    public boolean isSlanted() {
        return slanted;
    }

    /** Its two ends; NaN leaves one to the data. */
    public List<Double> limits() {
        return List.of(from, to);
    }

    public boolean isLogarithmic() {
        return logarithmic;
    }

    /** The names of the places 0, 1, 2 and so on, when strings were plotted. */
    public List<String> categories() {
        return List.copyOf(categories.keySet());
    }

    /** Numbers as they are, and each distinct string at the next free place. */
    double[] places(Tensor values) {
        if (values.dtype() != DType.STRING) {
            return Columns.numbers(values);
        }
        double[] places = Buffer.allocate(DType.FLOAT64, values.size()).doubles();
        for (int i = 0; i < places.length; i++) {
            Bytes name = (Bytes) values.buffer().get(i);
            String text = new String(name.array(), 0, Math.min(name.length(), Figure.MAX_CAPTION), UTF_8);
            places[i] = categories.computeIfAbsent(text, key -> categories.size());
            if (categories.size() > Figure.MAX_SERIES) {
                throw LIMIT_EXCEEDED.of("an axis can name %d categories; group the rarer ones", Figure.MAX_SERIES);
            }
        }
        return places;
    }
}
