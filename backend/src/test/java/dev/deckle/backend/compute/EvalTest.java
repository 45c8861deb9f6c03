package dev.deckle.backend.compute;

import static dev.deckle.backend.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.backend.TestServer;
import dev.deckle.backend.TestServer.Reply;
import dev.deckle.io.ArrowFile;
import dev.deckle.io.ArrowWriter;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class EvalTest {
    private static final String ARROW = "application/vnd.apache.arrow.stream";

    private final TestServer server = TestServer.shared();

    @Test
    void givesTheLastValueAndWhatWasPrinted() {
        Reply reply =
                server.post("eval", json("{code: 'print(n)\\ntf.reduce_sum(x, 1)', inputs: {n: 2, x: [[3, 1], []]}}"));
        assertThat(reply.json())
                .isEqualTo(json("{value: {kind: 'tensor', dtype: 'int64', shape: [2], data: [4, 0]}, stdout: '2\\n'}"));
        assertThat(server.eval("n").json().get("error").asString()).isEqualTo("NameError");
    }

    @Test
    void aFaultInCodeHasItsNameAndPlace() {
        Reply reply = server.eval("x = 1\ny = 2 + x / 0");
        assertThat(reply.status()).isEqualTo(422);
        assertThat(reply.json().get("error").asString()).isEqualTo("ZeroDivisionError");
        assertThat(reply.json().get("line").asInt()).isEqualTo(2);
        assertThat(reply.json().get("column").asInt()).isPositive();
    }

    @Test
    void aFaultInAnInputNamesIt() {
        Reply reply = server.post("eval", json("{code: 'x', inputs: {x: [[1], 2]}}"));
        assertThat(reply.status()).isEqualTo(422);
        assertThat(reply.json().get("detail").asString()).startsWith("inputs: x: at [1]");
    }

    @Test
    void aSeedFixesTheDraws() {
        JsonNode seeded = json("{code: 'tf.random.normal([4])', seed: 7}");
        assertThat(server.post("eval", seeded).at("/value"))
                .isEqualTo(server.post("eval", seeded).at("/value"));
        assertThat(server.eval("tf.random.normal([4])").at("/value"))
                .isNotEqualTo(server.eval("tf.random.normal([4])").at("/value"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tf.RaggedTensor.from_uniform_row_length(tf.ragged.constant([[1], []], row_splits_dtype=tf.int32), 2)",
                "tf.ragged.constant([[[1., 2.]], []], ragged_rank=1)[:0]",
                "tf.ragged.constant([[1], [2, 3]])._to_variant(True)",
                "tf.ragged.constant([['a'], []]).to_sparse()",
                "StructuredTensor.from_pyval([[{'a': {}}], []])",
                "tf.type_spec_from_value(StructuredTensor.from_pyval([{'a': [1]}]))",
                "tfd.Beta([2., 3.], 5.)"
            })
    void whatComesOutGoesBackIn(String code) {
        JsonNode value = server.eval(code).at("/value");
        assertThat(value.get("kind").asString()).isNotEqualTo("object");
        assertThat(server.post("eval", Map.of("code", "x", "inputs", Map.of("x", value)))
                        .at("/value"))
                .isEqualTo(value);
    }

    @Test
    void aLargeValueIsStreamedWhole() {
        Reply reply = server.eval("[tf.range(300000), 'end']");
        assertThat(reply.headers().firstValue("Transfer-Encoding")).contains("chunked");
        assertThat(reply.at("/value/0/data/299999").asInt()).isEqualTo(299_999);
        assertThat(reply.at("/value/1").asString()).isEqualTo("end");
    }

    @Test
    void takesAndGivesArrow() {
        Tensor rows = Tensor.vector(3f, 1f, 4f).partitionedBy(RowPartition.fromRowLengths(2, 1));
        byte[] body = new ArrowWriter(
                        StructuredTensor.fromFields(Map.of("x", rows), Shape.of(2)),
                        Map.of("deckle.request", "{\"code\": \"print(k)\\nx * k\", \"inputs\": {\"k\": 2}}"))
                .stream(Long.MAX_VALUE);
        assertThat(server.send("POST", "eval", body, "Content-Type", ARROW).at("/value/data"))
                .isEqualTo(json("[[6.0, 2.0], [8.0]]"));

        ArrowFile.Table answer = ArrowFile.readAll(
                        server.send("POST", "eval", body, "Content-Type", ARROW, "Accept", ARROW)
                                .bytes())
                .get(0);
        assertThat(((Tensor) answer.loaded().value()).shape()).isEqualTo(rows.shape());
        assertThat(((Tensor) answer.loaded().value()).buffer().floats()).containsExactly(6f, 2f, 8f);
        assertThat(answer.metadata()).containsEntry("deckle.stdout", "2\n");
        assertThat(server.send("POST", "eval", "{}", "Content-Type", ARROW).status())
                .isEqualTo(400);
    }

    @Test
    void aSessionKeepsItsNamesUntilItIsDeleted() {
        String session = "sessions/" + server.post("sessions", "").at("/id").asString();
        server.post(session + "/eval", json("{code: 'y = x + 1\\n1 / 0', inputs: {x: 1}}"));
        assertThat(server.post(session + "/eval", json("{code: 'x', inputs: {x: 9, bad: [null]}}"))
                        .status())
                .isEqualTo(422);
        assertThat(server.post(session + "/eval", json("{code: '[x, y]'}")).at("/value"))
                .isEqualTo(json("[1, 2]"));

        assertThat(server.delete(session).status()).isEqualTo(204);
        assertThat(server.post(session + "/eval", json("{code: 'x'}")).status()).isEqualTo(410);
        assertThat(server.post("sessions/never/eval", json("{code: 'x'}")).status())
                .isEqualTo(404);
    }
}
