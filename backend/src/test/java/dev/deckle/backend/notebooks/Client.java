package dev.deckle.backend.notebooks;

import dev.deckle.backend.TestServer;
import dev.deckle.backend.TestServer.Reply;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One notebook on a server. Its cells are called a, b, c and so on. */
record Client(TestServer server, String id) {
    static Client create(TestServer server, String... sources) {
        return new Client(
                server,
                server.post("notebooks", Map.of("title", "T", "cells", cells(sources)))
                        .at("/id")
                        .asString());
    }

    static List<Map<String, String>> cells(String... sources) {
        return IntStream.range(0, sources.length)
                .mapToObj(i -> Map.of("id", String.valueOf((char) ('a' + i)), "type", "code", "source", sources[i]))
                .toList();
    }

    String path(String rest) {
        return "notebooks/" + id + rest;
    }

    Reply get(String rest) {
        return server.get(path(rest));
    }

    Reply post(String rest) {
        return post(rest, "");
    }

    Reply post(String rest, Object body) {
        return server.post(path(rest), body);
    }

    Reply save(long version, String... sources) {
        return server.put(path(""), Map.of("version", version, "cells", cells(sources)));
    }

    Reply edit(String cell, String source) {
        return server.put(path("/cells/" + cell), Map.of("source", source));
    }
}
