package dev.deckle.notebook.view;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.ops.Creation;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.ops.sparse.SparseTensor;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.structured.data.Dataset;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses the picture for a value. */
public final class Views {
    private static final int MAX_PARTS = 8;
    private static final int MAX_NESTING = 2;
    /** A partition is drawn over the positions of its values, which have to be made. */
    private static final int MAX_POSITIONS = 1_000_000;
    /** A view of many parts shows fewer of them sooner than pass this size. */
    static final int MAX_CHARS = 180_000;

    private Views() {}

    /** The JSON of a window onto {@code value}. */
    public static String json(Object value, Window window) {
        Object item = value;
        for (int position : window.path()) {
            item = itemAt(item, position);
        }
        Object found = item;
        return ViewJson.of(Recording.unrecorded(() -> of(found, window)));
    }

    static View of(Object value, Window window) {
        View picture = picture(value, window, 0);
        return picture == null ? TextView.of(value) : picture;
    }

    private static @Nullable View picture(Object value, Window window, int nesting) {
        View chances = DistributionView.of(value, items(value), window);
        if (chances != null) {
            return chances;
        } else if (value instanceof TensorLike tensor) {
            return TensorView.of(tensor, window);
        } else if (value instanceof RowPartition rows && rows.nvals() <= MAX_POSITIONS) {
            Tensor positions = Creation.positions(Shape.of(rows.nvals()), 0);
            return TensorView.of("RowPartition", positions.partitionedBy(rows), window);
        } else if (value instanceof SparseTensor sparse) {
            return TensorView.of(sparse, window);
        } else if (value instanceof StructuredTensor records) {
            return StructuredView.of(records, window);
        } else if (value instanceof Dataset dataset) {
            return BatchesView.of(dataset, window);
        }
        return nesting < MAX_NESTING ? group(value, nesting) : null;
    }

    /** Null unless some item is worth a picture. Scalars alone read better as text. */
    private static @Nullable View group(Object value, int nesting) {
        List<Map.Entry<String, Object>> items = items(value);
        List<GroupView.Part> parts = new ArrayList<>();
        boolean drawn = false;
        int room = MAX_CHARS >> nesting;
        for (Map.Entry<String, Object> item : items) {
            View view = picture(item.getValue(), Window.FIRST, nesting + 1);
            room -= view == null ? 0 : ViewJson.of(view).length();
            if (room < 0 && drawn) {
                break;
            }
            drawn |= view != null;
            parts.add(new GroupView.Part(
                    item.getKey(), parts.size(), view == null ? new TextView(Py.brief(item.getValue())) : view));
        }
        return drawn ? new GroupView(parts, (int) Py.length(value) - parts.size()) : null;
    }

    /** The first items of a list, tuple or dict, each with its subscript. */
    private static List<Map.Entry<String, Object>> items(Object value) {
        if (value instanceof PyDict dict) {
            return dict.entrySet().stream()
                    .limit(MAX_PARTS)
                    .map(entry -> Map.entry(Py.brief(entry.getKey()), entry.getValue()))
                    .toList();
        } else if (value instanceof List<?> list) {
            return IntStream.range(0, Math.min(list.size(), MAX_PARTS))
                    .mapToObj(i -> Map.<String, Object>entry(Integer.toString(i), list.get(i)))
                    .toList();
        }
        return List.of();
    }

    private static Object itemAt(Object value, int position) {
        List<Map.Entry<String, Object>> items = items(value);
        if (position < 0 || position >= items.size()) {
            throw VALUE_ERROR.of("the path asks for item %d, but %d are drawn there", position, items.size());
        }
        return items.get(position).getValue();
    }
}
