package dev.deckle.backend.notebooks;

import static dev.deckle.backend.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.backend.TestServer;
import dev.deckle.backend.TestServer.Reply;
import dev.deckle.backend.http.Owner;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;

class StorageTest {
    private final TestServer server = TestServer.shared();

    private static List<Integer> atOnce(int count, IntFunction<Reply> request) {
        return IntStream.range(0, count)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> request.apply(i).status(), work -> new Thread(work).start()))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    @Test
    void keepsTextAndMetadataAsTheyWereSent() {
        String body = "{\"title\": \" a\\nb \", \"cells\": [{\"id\": \"a\", \"type\": \"markdown\","
                + " \"source\": \"\\u0000 \\ud83d \\ud83d\\ude00\\r\\n\", \"metadata\": {\"nbgrader\": {\"points\": 2}}}]}";
        Client notebook = new Client(
                server, server.send("POST", "notebooks", body).at("/id").asString());

        assertThat(notebook.get("").at("/title").asString()).isEqualTo("a b");
        assertThat(notebook.get("").at("/cells")).isEqualTo(json(body).get("cells"));
        assertThat(notebook.save(1, "new").at("/version").asInt()).isEqualTo(2);
        assertThat(notebook.get("").at("/cells/0/metadata/nbgrader/points").asInt())
                .isEqualTo(2);
    }

    @Test
    void ofTwoSavesToOneVersionOnlyOneGetsIn() {
        Client notebook = Client.create(server, "");

        List<Integer> statuses = atOnce(8, i -> notebook.save(1, "tab " + i));

        assertThat(statuses).containsOnly(200, 409).containsOnlyOnce(200);
        String winner = "tab " + statuses.indexOf(200);
        assertThat(notebook.get("").at("/cells/0/source").asString()).isEqualTo(winner);
        assertThat(notebook.save(1, winner).at("/version").asInt()).isEqualTo(2);
        assertThat(server.put(notebook.path("/cells/a"), json("{source: '1', version: 1}"))
                        .status())
                .isEqualTo(409);
    }

    @Test
    void editsOfDifferentCellsAllGetIn() {
        Client notebook = Client.create(server, "", "", "", "", "", "");

        assertThat(atOnce(6, i -> notebook.edit(String.valueOf((char) ('a' + i)), "" + i)))
                .containsOnly(200);

        assertThat(notebook.get("").at("/cells").findValuesAsString("source"))
                .containsExactly("0", "1", "2", "3", "4", "5");
    }

    @Test
    void restoresAnEarlierVersionAsANewOne() {
        Client notebook = Client.create(server, "first");
        notebook.save(1, "second");

        assertThat(notebook.post("/versions/1/restore").at("/version").asInt()).isEqualTo(3);
        assertThat(notebook.get("").at("/cells/0/source").asString()).isEqualTo("first");
        assertThat(notebook.get("/versions/2").at("/cells/0/source").asString()).isEqualTo("second");
        assertThat(notebook.get("/versions/9").status()).isEqualTo(404);
    }

    @Test
    void thinsOldVersionsButKeepsThoseThatLostACellOrWereWrittenOver() {
        Client notebook = Client.create(server, "", "");
        for (int version = 1; version <= 80; version++) {
            if (version == 20) {
                server.bean(JdbcClient.class)
                        .sql("update notebook_version set saved_at = 0 where notebook_id = ?")
                        .param(notebook.id())
                        .update();
            }
            if (version == 25) {
                notebook.post("/versions/22/restore").at("");
                continue;
            }
            notebook.save(version, version < 10 ? new String[] {"" + version, ""} : new String[] {"" + version});
        }

        List<Integer> kept = notebook.get("/versions")
                .at("/versions")
                .valueStream()
                .map(v -> v.get("version").asInt())
                .toList();
        assertThat(kept)
                .contains(1, 10, 20, 25)
                .containsAll(IntStream.rangeClosed(31, 81).boxed().toList())
                .hasSizeLessThan(57);
    }

    @Test
    void renamesDuplicatesTrashesAndRestores() {
        Client notebook = Client.create(server, "1");
        server.send("PATCH", notebook.path(""), json("{title: 'Rain', seed: 5}"));
        Reply copy = notebook.post("/duplicate");
        assertThat(copy.at("/title").asString()).isEqualTo("Rain (copy)");
        assertThat(copy.at("/seed").asInt()).isEqualTo(5);

        assertThat(server.delete(notebook.path("?forever=true")).status()).isEqualTo(409);
        server.delete(notebook.path(""));
        assertThat(server.get("notebooks").text())
                .doesNotContain(notebook.id())
                .contains(copy.at("/id").asString());
        assertThat(server.get("notebooks?trashed=true").text()).contains(notebook.id());
        notebook.post("/restore");
        assertThat(server.get("notebooks").text()).contains(notebook.id());

        server.delete(notebook.path(""));
        assertThat(server.delete(notebook.path("?forever=true")).status()).isEqualTo(204);
        assertThat(notebook.get("/versions").status()).isEqualTo(404);
    }

    @Test
    void anotherOwnerFindsNothing() {
        String id = Client.create(server, "1").id();
        NotebookStore store = server.bean(NotebookStore.class);
        Owner other = new Owner("other");

        assertThat(store.list(other, false)).isEmpty();
        assertThat(List.<ThrowingCallable>of(
                        () -> store.get(other, id),
                        () -> store.summary(other, id),
                        () -> store.versions(other, id),
                        () -> store.version(other, id, 1),
                        () -> store.update(other, id, null, notebook -> notebook.withTitle("mine")),
                        () -> store.setTrashed(other, id, true),
                        () -> store.purge(other, id),
                        () -> server.bean(LiveValues.class).look(other, id, "a", value -> value)))
                .allSatisfy(call -> assertThatThrownBy(call).hasMessageStartingWith("you have no"));
    }

    @Test
    void refusesABadRequestAndSaysWhere() {
        Map.of(
                        "{cells: [{source: 1}]}", "cells[0].source",
                        "{cells: [{type: 'code'}]}", "cells[0].source",
                        "{cells: [{type: 'sql', source: ''}]}", "cells[0].type",
                        "{cells: [{id: 'a b', source: ''}]}", "cells[0].id",
                        "{cells: [{id: 'a', source: ''}, {id: 'a', source: ''}]}", "cells[1]",
                        "{cells: [null]}", "cells[0]",
                        "{cells: [{source: '', metadata: 3}]}", "cells[0].metadata",
                        "{seed: -1}", "seed",
                        "{cell: []}", "cell",
                        "null", "object")
                .forEach((body, place) -> {
                    Reply reply = server.post("notebooks", json(body));
                    assertThat(reply.status()).as(body).isEqualTo(400);
                    assertThat(reply.json().get("detail").asString()).contains(place);
                });
        assertThat(server.post("notebooks", Map.of("cells", Collections.nCopies(2001, Map.of("source", ""))))
                        .status())
                .isEqualTo(413);
        assertThat(server.get("notebooks/none").status()).isEqualTo(404);
    }

    @Test
    void aFullDiskIsAClearErrorThatLosesNothing(@TempDir Path folder) {
        // SQLite reports this limit just as it does a full disk.
        try (TestServer small =
                TestServer.start(folder, "--spring.datasource.hikari.connection-init-sql=pragma max_page_count=100")) {
            Client notebook = Client.create(small, "kept");

            Reply refused = notebook.save(1, "x".repeat(1_000_000));

            assertThat(refused.status()).isEqualTo(507);
            assertThat(refused.text()).contains("disk");
            assertThat(notebook.get("").at("/cells/0/source").asString()).isEqualTo("kept");
            assertThat(notebook.save(1, "small").at("/version").asInt()).isEqualTo(2);
        }
    }
}
