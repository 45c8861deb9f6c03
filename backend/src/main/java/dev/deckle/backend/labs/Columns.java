package dev.deckle.backend.labs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.format.Ipynb;
import dev.deckle.notebook.grading.Exercise;
import dev.deckle.notebook.grading.Feedback;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** The JSON in this feature's tables. */
final class Columns {
    static final TypeReference<Map<String, String>> HASHES = new TypeReference<>() {};
    static final TypeReference<Map<String, Double>> POINTS = new TypeReference<>() {};
    static final TypeReference<Map<String, Feedback>> MARKS = new TypeReference<>() {};
    static final TypeReference<List<Exercise>> EXERCISES = new TypeReference<>() {};

    private static final JsonMapper MAPPER =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private Columns() {}

    static String write(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    static <T> T read(ResultSet row, String column, TypeReference<T> type) throws SQLException {
        return MAPPER.readValue(row.getString(column), type);
    }

    static Notebook notebook(ResultSet row, int index) throws SQLException {
        return Ipynb.read(row.getString("content").getBytes(UTF_8));
    }
}
