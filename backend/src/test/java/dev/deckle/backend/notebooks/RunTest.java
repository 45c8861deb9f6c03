package dev.deckle.backend.notebooks;

import static dev.deckle.backend.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.backend.TestServer;
import dev.deckle.backend.TestServer.Reply;
import dev.deckle.backend.http.Owner;
import dev.deckle.interpreter.Py;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Timeout(120)
class RunTest {
    private static final String ENDLESS = "print('in')\nwhile True: pass";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final TestServer server = TestServer.shared();

    private Stream<JsonNode> stream(Client notebook, Map<String, ?> body) {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + server.port() + "/api/v1/" + notebook.path("/stream")))
                .POST(HttpRequest.BodyPublishers.ofByteArray(JsonMapper.shared().writeValueAsBytes(body)))
                .build();
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofLines())
                .join()
                .body()
                .map(JsonMapper.shared()::readTree);
    }

    private static JsonNode until(Iterator<JsonNode> events, String field, String text) {
        JsonNode event = events.next();
        while (!event.path(field).asString("").equals(text)) {
            event = events.next();
        }
        return event;
    }

    private static List<JsonNode> column(JsonNode cells, String field) {
        return cells.valueStream().map(cell -> cell.get(field)).toList();
    }

    @Test
    void answersForEveryCellInOrder() {
        Reply made = server.post("notebooks", json("""
                {cells: [{type: 'markdown', source: '# Hi'}, {type: 'code', source: 'xs = [1]\\nprint(2)\\nxs'},
                  {type: 'code', source: 'xs.append(2)\\ny = 1 / 0'}, {type: 'code', source: 'y'}]}"""));
        JsonNode cells =
                new Client(server, made.at("/id").asString()).post("/run").at("/cells");

        assertThat(column(cells, "id")).isEqualTo(column(made.at("/cells"), "id"));
        assertThat(column(cells, "status")).containsExactlyElementsOf(json("['ok', 'ok', 'error', 'error']"));
        assertThat(column(cells, "value")).containsExactlyElementsOf(json("[null, [1], null, null]"));
        assertThat(cells.at("/1/stdout").asString()).isEqualTo("2\n");
        assertThat(cells.at("/2/error/error").asString()).isEqualTo("ZeroDivisionError");
        assertThat(cells.at("/2/error/line").asInt()).isEqualTo(2);
        assertThat(cells.at("/3/error/waits_for")).isEqualTo(cells.at("/2/id"));
    }

    @Test
    void anEditAnswersWithTheCellsThatRanAgain() {
        Client notebook = Client.create(server, "x = 1", "2", "tf.constant([x])");
        notebook.post("/run");

        Reply edit = notebook.edit("a", "x = 5");

        assertThat(edit.at("/version").asInt()).isEqualTo(2);
        assertThat(column(edit.at("/cells"), "id")).containsExactlyElementsOf(json("['a', 'c']"));
        assertThat(edit.at("/cells/1/value/data")).isEqualTo(json("[5]"));
        assertThat(notebook.edit("none", "").status()).isEqualTo(404);
    }

    @Test
    void inputsAreCheckedAndNotSaved() {
        Client notebook = Client.create(server, "n = 2 #@param {type: 'slider', min: 1, max: 9}\nn * n");

        assertThat(notebook.post("/run", json("{inputs: {n: 3}}"))
                        .at("/cells/0/value")
                        .asInt())
                .isEqualTo(9);
        assertThat(notebook.post("/run").at("/cells/0/params/0"))
                .isEqualTo(
                        json(
                                "{name: 'n', control: 'slider', code: '2', value: 2, line: 1, from: 4, to: 5, min: 1.0, max: 9.0, step: 1.0}"));
        assertThat(notebook.post("/run", json("{inputs: {m: 3}}")).status()).isEqualTo(422);
        assertThat(notebook.post("/run", json("{inputs: {n: 'x'}}")).status()).isEqualTo(422);
    }

    @Test
    void cutsALargeValueShort() {
        JsonNode cells = Client.create(server, "tf.range(3000000)", "xs = []\nxs.append(xs)\nxs", "len")
                .post("/run")
                .at("/cells");

        assertThat(cells.at("/0/value/truncated").asBoolean()).isTrue();
        assertThat(cells.at("/1/value/repr").asString()).isEqualTo("[[...]]");
        assertThat(cells.at("/2/value/kind").asString()).isEqualTo("object");
    }

    @Test
    void aDroppedKernelGivesTheSameOutputs() {
        Client notebook = Client.create(server, "x = tfd.Normal(0., 1.).sample(2)", "x * 2");
        List<JsonNode> before = column(notebook.post("/run").at("/cells"), "value");

        server.bean(Kernels.class).drop(new KernelId(Owner.LOCAL, notebook.id()));
        assertThat(column(notebook.post("/run").at("/cells"), "value")).isEqualTo(before);
        server.bean(Kernels.class).drop(new KernelId(Owner.LOCAL, notebook.id()));
        assertThat(server.bean(LiveValues.class).<Object>look(Owner.LOCAL, notebook.id(), "b", subject -> subject))
                .isNotNull();
        server.send("PATCH", notebook.path(""), json("{seed: 1}"));
        assertThat(column(notebook.post("/run").at("/cells"), "value")).isNotEqualTo(before);
    }

    @Test
    void aNewFileRunsTheCellsThatLoadIt() {
        Client notebook = Client.create(server, "int(dk.load('run-test.json')[0])", "1");
        assertThat(notebook.post("/run").at("/cells/0/status").asString()).isEqualTo("error");

        server.put("files/run-test.json", "[4]");
        assertThat(notebook.post("/run").at("/cells/0/value").asInt()).isEqualTo(4);
        server.put("files/run-test.json", "[5]");
        assertThat(notebook.edit("b", "2").at("/cells/0/value").asInt()).isEqualTo(5);
        server.delete("files/run-test.json");
    }

    @Test
    void aStreamRunsADraftAndSendsOnlyWhatIsNew() {
        Client notebook = Client.create(server, "tf.range(3)", "x = 1");
        List<JsonNode> first =
                stream(notebook, Map.of()).filter(event -> !event.has("total")).toList();
        assertThat(first).extracting(event -> event.get("event").asString()).containsExactly("output", "output", "end");
        assertThat(first.get(0).get("view").isObject()).isTrue();

        Map<String, ?> known =
                Map.of("a", first.get(0).get("stamp"), "b", first.get(1).get("stamp"));
        List<JsonNode> second = stream(
                        notebook, Map.of("known", known, "cells", Client.cells("tf.range(3)", "x = [2]")))
                .filter(event -> event.has("stamp"))
                .toList();

        assertThat(second).extracting(event -> event.get("id").asString()).containsExactly("b");
        assertThat(notebook.get("/variables").at("/variables/0/summary").asString())
                .isEqualTo("[2]");
        assertThat(notebook.post("/complete", json("{cell: 'b', source: 'x.'}"))
                        .at("/items")
                        .findValuesAsString("label"))
                .contains("append");
        assertThat(notebook.get("").at("/version").asInt()).isEqualTo(1);
    }

    @Test
    void aScratchNotebookNeedsNoStoreAndOutlastsItsKernel() {
        Client scratch = new Client(server, "scratch-test");
        assertThat(stream(scratch, Map.of("cells", Client.cells("x = 6 * 7"))).toList())
                .last()
                .isEqualTo(json("{event: 'end', status: 'done'}"));

        server.bean(Kernels.class).drop(new KernelId(Owner.LOCAL, scratch.id()));

        assertThat(scratch.get("/variables").at("/variables/0/summary").asString())
                .isEqualTo("42");
        assertThat(scratch.get("").status()).isEqualTo(404);
    }

    @Test
    void aLongCellShowsProgressAndCanBeStopped() {
        Client notebook = Client.create(server, "tf.range(3)", ENDLESS);
        Iterator<JsonNode> events = stream(notebook, Map.of()).iterator();
        assertThat(until(events, "stdout", "in\n").get("event").asString()).isEqualTo("progress");

        assertThat(notebook.post("/help", json("{source: 'tf.range('}"))
                        .at("/call/active")
                        .asInt())
                .isEqualTo(0);
        assertThat(notebook.save(1, ENDLESS, "").status()).isEqualTo(200);
        assertThat(server.bean(LiveValues.class).look(Owner.LOCAL, notebook.id(), "a", Py::length))
                .isEqualTo(3);
        notebook.post("/stop");

        assertThat(until(events, "event", "output").at("/error/error").asString())
                .isEqualTo("Cancelled");
        assertThat(until(events, "event", "end").get("status").asString()).isEqualTo("stopped");
    }

    @Test
    void aStreamSupersedesItsClientsLastAndWaitsForOthers() {
        Client notebook = Client.create(server, ENDLESS);
        Iterator<JsonNode> first = stream(notebook, Map.of("client", "one")).iterator();
        until(first, "stdout", "in\n");
        Iterator<JsonNode> other = stream(notebook, Map.of("client", "two", "cells", Client.cells("2")))
                .iterator();
        assertThat(other.next().get("id").isNull()).isTrue();

        Iterator<JsonNode> second = stream(notebook, Map.of("client", "one", "cells", Client.cells("1")))
                .iterator();

        assertThat(until(first, "event", "end").get("status").asString()).isEqualTo("superseded");
        assertThat(until(second, "event", "end").get("status").asString()).isEqualTo("done");
        assertThat(until(other, "event", "end").get("status").asString()).isEqualTo("done");
    }

    @Test
    void closingAStreamAbandonsItsRun() {
        Client notebook = Client.create(server, ENDLESS);
        try (Stream<JsonNode> events = stream(notebook, Map.of())) {
            until(events.iterator(), "stdout", "in\n");
        }

        // Left to its time limit, the loop would make this wait through some 150 of them.
        assertThat(stream(notebook, Map.of("cells", Client.cells("1"))).filter(event -> event.has("total")))
                .hasSizeLessThan(50);
    }
}
