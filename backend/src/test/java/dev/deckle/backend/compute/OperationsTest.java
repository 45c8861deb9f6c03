package dev.deckle.backend.compute;

import static dev.deckle.backend.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.backend.TestServer;
import dev.deckle.backend.TestServer.Reply;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The routes that call one name, and the documents that list them. */
class OperationsTest {
    private final TestServer server = TestServer.shared();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ragged/from_row_lengths | {values: [3, 1, 4], row_lengths: [2, 0, 1]}          | int64   | [[3, 1], [], [4]]
            ragged/reduce_sum       | {input_tensor: [[3, 1], [], [4]], axis: 1}           | int64   | [4, 0, 4]
            ragged/row_splits       | {self: [[1, 2], [3, 4]]}                             | int64   | [0, 2, 4]
            ragged/to_tensor        | {self: [[1.5], []], default_value: 9}                | float64 | [[1.5], [9.0]]
            ragged/constant         | {pylist: [[9007199254740993], []]}                   | int64   | [[9007199254740993], []]
            tensors/add             | {x: 0.1, y: [1, 'Infinity']}                         | float64 | [1.1, 'Infinity']
            tensors/add             | {x: {kind: 'tensor', dtype: 'float32', data: 1}, y: [[2], []]} | float32 | [[3.0], []]
            tensors/concat          | {values: [[[1], [2, 3]], [[4]]], axis: 0}            | int64   | [[1], [2, 3], [4]]
            tensors/cast            | {x: [1.5], dtype: 'int32'}                           | int32   | [1]
            structured/field_value  | {self: [{a: [1]}, {a: [2, 3]}], field_name: 'a'}     | int64   | [[1], [2, 3]]
            distributions/Normal/mean | {parameters: {loc: 0.1, scale: 1}}                 | float64 | 0.1
            distributions/Beta/prob | {parameters: {concentration1: 1, concentration0: 1}, value: [[2], []]} | float64 | [[0.0], []]
            tensors/math.log        | {x: 1.0}                                             | float64 | 0.0
            tensors/sqrt            | {x: [[4, 9000000000000000000], []]}                  | float64 | [[2.0, 3.0e9], []]
            tensors/reduce_std      | {input_tensor: [[1, 3], [2, 2]], axis: 1}            | float64 | [1.0, 0.0]
            tensors/nn.softmax      | {logits: [5, 5]}                                     | float64 | [0.5, 0.5]
            tensors/linalg.inv      | {input: [[2]]}                                       | float64 | [[0.5]]
            """)
    void callsByName(String route, String body, String dtype, String data) {
        Reply reply = server.post(route, json(body));
        assertThat(reply.at("/value/data")).isEqualTo(json(data));
        assertThat(reply.at("/value/dtype").asString()).isEqualTo(dtype);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ragged/reduce_summ       | {}                                    | NotSupported | reduce_sum
            tensors/print.x          | {}                                    | NotSupported | GET /api/v1/ops
            distributions/Nrmal/mean | {}                                    | NotSupported | Normal
            ragged/reduce_sum        | {tensor: [1]}                         | TypeError    | input_tensor
            ragged/row_lengths       | {}                                    | TypeError    | 'self'
            tensors/exp | {x: {kind: 'tensor', dtype: 'int64', data: 1}} | InvalidArgumentError | not int64
            """)
    void refusesByName(String route, String body, String error, String cause) {
        JsonNode problem = server.post(route, json(body)).json();
        assertThat(problem.get("status").asInt()).isEqualTo(422);
        assertThat(problem.get("error").asString()).isEqualTo(error);
        assertThat(problem.get("detail").asString()).contains(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            from_pyval  | {pyval: [{kind: 1}, {kind: 2}]}
            from_fields | {fields: {kind: [1, 2]}, shape: [2]}
            concat      | {values: [[{kind: 1}], [{kind: 2}]], axis: 0}
            gather      | {params: [{kind: 2}, {kind: 1}], indices: [1, 0]}
            """)
    void makesRecords(String op, String body) {
        assertThat(server.post("structured/" + op, json(body)).at("/value/fields/kind"))
                .isEqualTo(json("{kind: 'tensor', dtype: 'int64', shape: [2], data: [1, 2]}"));
    }

    @Test
    void listsEveryName() {
        assertThat(server.get("ops").at("/ops")).anySatisfy(op -> {
            assertThat(op.get("signature").asString())
                    .startsWith("tf.RaggedTensor.from_row_lengths(values, row_lengths");
            assertThat(op.get("help").asString()).isNotEmpty();
            assertThat(op.get("route").asString()).isEqualTo("/api/v1/ragged/from_row_lengths");
        });
    }

    @Test
    void theOpenApiDocumentIsComplete() {
        JsonNode api = server.get("openapi").at("");
        assertThat(api.get("paths").propertyNames())
                .contains(
                        "/api/v1/eval",
                        "/api/v1/files/{name}",
                        "/api/v1/ragged/shape",
                        "/api/v1/distributions/Beta/{method}")
                .noneMatch(path -> path.contains("GradientTape"));
        assertThat(api.findValuesAsString("$ref"))
                .allMatch(ref -> !api.at(ref.substring(1)).isMissingNode());
        List<String> methodNames = api.findValuesAsString("operationId").stream()
                .map(id -> id.replace("_", "").toLowerCase(Locale.ROOT))
                .toList();
        assertThat(methodNames).doesNotHaveDuplicates();
        assertThat(
                        api.at(
                                "/paths/~1api~1v1~1ragged~1from_row_lengths/post/requestBody/content/application~1json/schema/required"))
                .containsExactlyInAnyOrder(json("'values'"), json("'row_lengths'"));
        assertThat(api.at("/components/schemas/CellOutput/required"))
                .contains(json("'id'"), json("'status'"))
                .doesNotContain(json("'error'"));
        assertThat(api.at("/components/schemas/Notebook/required")).contains(json("'saved_at'"));
    }

    @Test
    void everyExampleInTheDocumentWorks() {
        Map<String, String> examples = new TreeMap<>();
        server.get("openapi").at("/paths").forEachEntry((path, item) -> {
            JsonNode example = item.at("/post/requestBody/content/application~1json/example");
            if (example.isObject() && !path.contains("{id}")) {
                examples.put(path.replace("{method}", "sample"), example.toString());
            }
        });
        assertThat(examples).hasSizeGreaterThan(400);
        assertThat(examples)
                .allSatisfy((path, body) ->
                        assertThat(server.post(path, body).text()).startsWith("{\"value\""));
    }

    @Test
    void itsPageNeedsNoOtherSite() {
        String page = server.get("/api/docs").headers().firstValue("Location").orElseThrow();
        assertThat(server.get(page).text()).contains("swagger-ui").doesNotContain("https://");
    }
}
