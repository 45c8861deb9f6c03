package dev.deckle.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A program that calls a classroom's routes under /api/v1, with a token unless that is null. */
record Caller(String url, String token) {
    static final String PASSWORD = "a long password";

    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** One exercise. Its data differs from student to student. */
    private static final List<Map<String, String>> LAB = Stream.of(
                    "rows = tf.ragged.range(tf.random.uniform([4], 1, 6, dtype=tf.int32))",
                    "### BEGIN SOLUTION\nsums = tf.reduce_sum(rows, axis=1)\n### END SOLUTION",
                    "### BEGIN HIDDEN TESTS\nassert int(tf.reduce_sum(sums)) == int(tf.reduce_sum(rows))\n### END HIDDEN TESTS")
            .map(source -> Map.of("type", "code", "source", source))
            .toList();

    static final String RIGHT_ANSWER = "sums = tf.reduce_sum(rows, axis=1)";

    static Server startClassroom(String... options) {
        Stream<String> fixed = Stream.of(
                "--deckle.mode=classroom", "--server.address=127.0.0.1", "--deckle.admin-password=" + PASSWORD);
        return new Server(Stream.concat(fixed, Stream.of(options)).toArray(String[]::new));
    }

    static Caller admin(String url) {
        return new Caller(url, null).admitted("/tokens", Map.of("username", "admin", "password", PASSWORD));
    }

    static Caller student(String url, JsonNode schoolClass, String username) {
        return new Caller(url, null)
                .admitted(
                        "/join",
                        Map.of("join_code", schoolClass.get("join_code"), "username", username, "password", PASSWORD));
    }

    private Caller admitted(String path, Object body) {
        return new Caller(url, call("POST", path, body).get("token").asString());
    }

    /** The same person at another replica. */
    Caller at(String otherUrl) {
        return new Caller(otherUrl, token);
    }

    /** Gives the lab's path. */
    String publishLab(JsonNode schoolClass) {
        JsonNode notebook = call("POST", "/notebooks", Map.of("title", "Sums", "cells", LAB));
        String labs = "/classes/" + schoolClass.get("id").asString() + "/labs";
        return "/labs/"
                + call("POST", labs, Map.of("notebook_id", notebook.get("id")))
                        .get("id")
                        .asString();
    }

    /** Gives the path of the cell that the student is to fill in. */
    String openLab(String lab) {
        JsonNode notebook = call("POST", lab + "/open", Map.of());
        return "/notebooks/" + notebook.get("id").asString() + "/cells/"
                + notebook.at("/cells/1/id").asString();
    }

    /** What the cell that {@link #openLab} names holds now. */
    String answerIn(String lab) {
        return call("POST", lab + "/open", Map.of()).at("/cells/1/source").asString();
    }

    /** For a call that must succeed. */
    JsonNode call(String method, String path, Object body) {
        HttpResponse<String> response = send(method, path, body);
        assertThat(response.statusCode())
                .as("%s %s: %s", method, path, response.body())
                .isBetween(200, 204);
        return JsonMapper.shared().readTree(response.body());
    }

    HttpResponse<String> send(String method, String path, Object body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + "/api/v1" + path))
                .timeout(Duration.ofMinutes(3))
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofByteArray(
                                        JsonMapper.shared().writeValueAsBytes(body)));
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        try {
            return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
