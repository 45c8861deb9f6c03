package dev.deckle.io;

import dev.deckle.runtime.Budget;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The values at one path of a file, such as every {@code features.properties.mag}. The first of them sets the kind. */
final class Column {
    private @Nullable Cells cells;
    private int gaps;

    Column() {
        Budget.current().charge(256);
    }

    /** Null while it has only gaps. */
    @Nullable
    Cells cells() {
        return cells;
    }

    Cells cellsOr(Supplier<? extends Cells> create) {
        Cells found = cells;
        if (found == null) {
            found = create.get();
            cells = found;
            found.addGaps(gaps);
        }
        return found;
    }

    /** Its cells, for a caller who knows their kind. */
    <C extends Cells> C as(Class<C> kind, Supplier<C> create) {
        return kind.cast(cellsOr(create));
    }

    void replace(Cells converted) {
        cells = converted;
    }

    int size() {
        return cells == null ? gaps : cells.size();
    }

    void addGaps(int count) {
        gaps = Sizes.checked((long) gaps + count);
        if (cells != null) {
            cells.addGaps(count);
        }
    }

    /** The column as a value with these outer dimensions. With no value to tell its kind, it is float64. */
    Object build(List<RowPartition> levels, boolean denseIfRegular) {
        return cellsOr(Numbers::new).build(levels, denseIfRegular);
    }

    List<String> notices() {
        List<String> notices = new ArrayList<>();
        addNotices("", "the list", notices);
        return List.copyOf(notices);
    }

    private void addNotices(String path, String called, List<String> notices) {
        Budget.current().charge(128 + 2L * path.length());
        if (gaps > 0 && cells != null) {
            notices.add(String.format(
                    Locale.ROOT,
                    "%s has %,d null or missing of %,d values; each became %s",
                    called,
                    gaps,
                    size(),
                    cells.filler()));
        }
        if (cells instanceof Cells.Nested lists) {
            lists.items().addNotices(path, path.isEmpty() ? called : "the list in field '" + path + "'", notices);
        } else if (cells instanceof Cells.Records records) {
            records.fields().forEach((name, field) -> {
                String inner = path.isEmpty() ? name : path + "." + name;
                field.addNotices(inner, "field '" + inner + "'", notices);
            });
        }
    }
}
