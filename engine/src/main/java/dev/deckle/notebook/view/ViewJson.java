package dev.deckle.notebook.view;

import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** Writes the models of pictures, which are mostly doubles. */
final class ViewJson {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private ViewJson() {}

    static String of(Object model) {
        return MAPPER.writeValueAsString(model);
    }

    /** Adds a member to the JSON of an object that has some already. A tree would cost more than the picture did. */
    static String with(String object, String name, String value) {
        return object.substring(0, object.length() - 1) + "," + of(name) + ":" + of(value) + "}";
    }
}
