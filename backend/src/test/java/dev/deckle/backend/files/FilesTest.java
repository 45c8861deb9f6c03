package dev.deckle.backend.files;

import static dev.deckle.backend.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.backend.TestServer;
import dev.deckle.backend.TestServer.Reply;
import org.junit.jupiter.api.Test;

class FilesTest {
    private final TestServer server = TestServer.shared();

    @Test
    void anUploadSaysWhatItHolds() {
        Reply reply = server.put("files/gaps.jsonl", "{\"n\": null, \"l\": [1]}\n{\"n\": 2, \"l\": []}");
        assertThat(reply.at("/name").asString()).isEqualTo("gaps.jsonl");
        assertThat(reply.at("/spec/kind").asString()).isEqualTo("structured_spec");
        assertThat(reply.at("/spec/fields/l/kind").asString()).isEqualTo("ragged_spec");
        assertThat(reply.at("/spec/fields/n/dtype").asString()).isEqualTo("float64");
        assertThat(reply.at("/notices/0").asString()).contains("field 'n'");
        assertThat(server.get("files").at("/files")).contains(reply.json());
        assertThat(server.eval("dk.load('gaps.jsonl')").at("/value/fields/l/data"))
                .isEqualTo(json("[[1], []]"));
    }

    @Test
    void aFileIsReplacedOnlyByOneThatLoads() {
        server.put("files/one.json", "[1]");
        server.put("files/one.json", "[2]");
        Reply refused = server.put("files/one.json", "[3,\n\"x\"]");
        assertThat(refused.status()).isEqualTo(422);
        assertThat(refused.json().get("line").asInt()).isEqualTo(2);
        assertThat(server.eval("dk.load('one.json')").at("/value/data")).isEqualTo(json("[2]"));

        assertThat(server.delete("files/one.json").status()).isEqualTo(204);
        assertThat(server.delete("files/one.json").status()).isEqualTo(404);
        assertThat(server.eval("dk.load('one.json')").text()).contains("FileNotFoundError");
    }

    @Test
    void aNameIsAnyTextButAPath() {
        String path = "files/%C3%A9%20%22x%22%3B%3Cb%3E.CSV";
        assertThat(server.put(path, "a\n1").at("/name").asString()).isEqualTo("é \"x\";<b>.CSV");
        Reply download = server.get(path);
        assertThat(download.text()).isEqualTo("a\n1");
        assertThat(download.headers().firstValue("Content-Disposition").orElseThrow())
                .startsWith("attachment");
        assertThat(server.put("files/a%0Ab.csv", "a\n1").status()).isEqualTo(400);
        assertThat(server.eval("dk.load('../deckle.db')").text()).contains("FileNotFoundError");
    }

    @Test
    void eachLoadIsItsOwn() {
        server.put("files/rows.jsonl", "[[1], [2]]\n[[3]]");
        assertThat(server.eval(
                                "x = dk.load('rows.jsonl')\nx._set_shape([2, None, 1])\n[x.shape, dk.load('rows.jsonl').shape]")
                        .at("/value"))
                .isEqualTo(json("[{kind: 'shape', dims: [2, null, 1]}, {kind: 'shape', dims: [2, null, null]}]"));
    }

    @Test
    void groupsATable() {
        server.put("files/flat.jsonl", """
                {"k": "b", "n": null, "in": {"l": [1, 2]}}
                {"k": "a", "n": 0, "in": {"l": []}}
                {"k": "b", "n": null, "in": {"l": [3]}}""");
        Reply groups =
                server.eval("t = dk.load('flat.jsonl')\n[dk.group_by(t, by) for by in ('k', ('n',), [5, 5, 2])]");
        assertThat(groups.at("/value/0/shape")).isEqualTo(json("[2, null]"));
        assertThat(groups.at("/value/0/fields/in/fields/l/data")).isEqualTo(json("[[[1, 2], [3]], [[]]]"));
        assertThat(groups.at("/value/1/fields/k/data")).isEqualTo(json("[['b', 'b'], ['a']]"));
        assertThat(groups.at("/value/2/fields/k/data")).isEqualTo(json("[['b', 'a'], ['b']]"));
        assertThat(server.eval("dk.group_by(dk.load('flat.jsonl'), 'x')").text())
                .contains("KeyError", "'k'");
        assertThat(server.eval("dk.group_by(dk.load('flat.jsonl'), ('in', 'l'))")
                        .text())
                .contains("one number or text for each");
    }
}
