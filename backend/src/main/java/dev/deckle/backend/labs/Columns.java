package dev.deckle.backend.labs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.format.Ipynb;
import dev.deckle.notebook.grading.Exercise;
import dev.deckle.notebook.grading.Feedback;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.SqlParameterValue;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** The JSON and the optional times in this feature's tables. */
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
        return read(row.getString(column), type);
    }

    static <T> T read(String json, TypeReference<T> type) {
        return MAPPER.readValue(json, type);
    }

    static SqlParameterValue time(@Nullable Instant time) {
        return new SqlParameterValue(Types.BIGINT, time == null ? null : time.toEpochMilli());
    }

    static @Nullable Instant time(ResultSet row, String column) throws SQLException {
        long millis = row.getLong(column);
        return row.wasNull() ? null : Instant.ofEpochMilli(millis);
    }

    static Notebook notebook(ResultSet row, int index) throws SQLException {
        return Ipynb.read(row.getString("content").getBytes(UTF_8));
    }
}
