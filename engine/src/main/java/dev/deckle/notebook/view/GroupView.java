package dev.deckle.notebook.view;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Several pictures: the items of a list, tuple or dict, or a cell's figures and then its value.
 *
 * @param omitted how many more there are
 */
@JsonTypeName("group")
record GroupView(List<Part> parts, int omitted) implements View {
    /**
     * @param key the subscript that gives this item, or "" for a part that is no item
     * @param position the next step in the path of its windows, or null to add none
     */
    record Part(String key, @Nullable Integer position, View view) {}
}
