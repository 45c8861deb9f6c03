package dev.deckle.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Every kind of request, a round at a time. Code and sizes differ between rounds, so a cache with no bound shows. */
final class Traffic {
    private static final String ARROW = "application/vnd.apache.arrow.stream";
    private static final String JSON = "application/json";
    private static final Path FILES = Path.of("../engine/src/test/resources/dev/deckle/io");

    /** In code, $ stands for the round's number. */
    private static final List<String> SMALL = List.of(
            "x$ = tf.ragged.constant([[3, 1], [], [$]])\ntf.reduce_sum(x$, axis=1)",
            "def f$(n): return [i * i for i in range(n)]\nprint(f'{sum(f$(50)):>$}')",
            "tfd.Beta(2.0, $ + 1.0).quantile([0.1, 0.5])",
            "tf.strings.regex_replace(['a$b'], 'a($)', 'c')",
            "tf.experimental.StructuredTensor.from_pyval([{'k$': [1]}, {'k$': [2, 3]}])",
            "v = tf.Variable($.0)\nwith tf.GradientTape() as t: y = tf.exp(-v) * v\nt.gradient(y, v)");

    private static final List<String> LARGE = List.of(
            "tf.reduce_sum(tf.exp(tf.random.normal([1_000_000 + $])))",
            "tf.reduce_mean(tf.ragged.range(tf.range(800 + $ % 200)), axis=1)",
            "a = tf.random.normal([300 + $ % 200, 400])\ntf.reduce_sum(tf.matmul(a, a, transpose_b=True))",
            """
            n = 150 + $ % 100
            a = tf.random.normal([n, n], dtype=tf.float64)
            s = a @ tf.transpose(a) + tf.eye(n, dtype=tf.float64)
            tf.reduce_sum(tf.linalg.cholesky(s) + tf.linalg.inv(s) + tf.linalg.solve(s, a))
            """);

    private static final Map<String, String> FAULTY = Map.of(
            "x$ = (1 +", "SyntaxError",
            "missing$", "NameError",
            "tf.ones([2]) + tf.ones([3 + $])", "InvalidArgumentError",
            "def f(): f()\nf()", "RecursionError",
            "tf.zeros([2 ** 28 + $])", "LimitExceeded");

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Caller caller;
    private int round;

    Traffic(String url) {
        this.caller = new Caller(url, null);
    }

    void play(int number) throws IOException, InterruptedException {
        round = number;
        Stream.concat(SMALL.stream(), LARGE.stream()).forEach(code -> caller.call("POST", "/eval", code(code)));
        FAULTY.forEach(this::fails);
        if (round % 50 == 0) {
            fails("while True: pass", "time limit");
            fails("xs = []\nwhile True: xs.append(tf.random.normal([500_000]))", "memory limit");
        }
        sendArrow();
        upload();
        useSession();
        useNotebook();
        dropConnections();
    }

    private String numbered(String code) {
        return code.replace("$", Integer.toString(round));
    }

    private Map<String, String> code(String code) {
        return Map.of("code", numbered(code));
    }

    private void fails(String code, String error) {
        assertThat(caller.send("POST", "/eval", code(code)).body()).contains(error);
    }

    private void sendArrow() throws IOException, InterruptedException {
        String table = "tf.experimental.StructuredTensor.from_fields("
                + "{'input_tensor': tf.ragged.range(tf.range(500 + $ % 100))}, shape=[None])";
        byte[] arrow = send("POST", "/eval", JSON, ARROW, json(code(table)));
        send("POST", "/ragged/reduce_max", ARROW, JSON, arrow);
        send("PUT", "/files/rows.arrows", ARROW, JSON, arrow);
    }

    private void upload() throws IOException, InterruptedException {
        String name = numbered("table$.csv");
        send(
                "PUT",
                "/files/" + name,
                "text/csv",
                JSON,
                numbered("a$,b\n" + "$.5,x\n".repeat(5000)).getBytes(UTF_8));
        caller.call("POST", "/eval", code("dk.group_by(dk.load('table$.csv'), 'b')"));
        caller.call("DELETE", "/files/" + name, null);
        for (String file : List.of("nested-zstd.feather", "long-lz4.feather", "cube.npy")) {
            send("PUT", "/files/" + file, ARROW, JSON, Files.readAllBytes(FILES.resolve(file)));
        }
        assertThat(caller.send("PUT", "/files/mixed.json", List.of(1, "a")).statusCode())
                .isEqualTo(422);
    }

    /** Every other one is left to expire. */
    private void useSession() {
        String session =
                "/sessions/" + caller.call("POST", "/sessions", null).get("id").asString();
        caller.call("POST", session + "/eval", code("kept = tf.random.normal([10_000 + $])"));
        caller.call("POST", session + "/eval", code("kept[$]"));
        if (round % 2 == 0) {
            caller.call("DELETE", session, null);
        }
    }

    private void useNotebook() throws IOException {
        JsonNode created = caller.call("POST", "/notebooks", Map.of("cells", cells(SMALL)));
        String notebook = "/notebooks/" + created.get("id").asString();
        String cell = created.at("/cells/0/id").asString();
        assertThat(caller.send("POST", notebook + "/stream", Map.of("client", "tab"))
                        .body())
                .contains("\"done\"");
        caller.call("PUT", notebook + "/cells/" + cell, Map.of("source", "tf.random.normal([100_000])"));
        caller.call("POST", notebook + "/complete", Map.of("cell", cell, "source", "tf.re", "offset", 5));
        caller.call("GET", notebook + "/export.ipynb", null);
        if (round % 10 == 0) {
            byte[] endless = json(Map.of("cells", cells(List.of("while True: pass"))));
            drop(notebook + "/stream", endless, endless.length);
        }
        caller.call("DELETE", notebook, null);
        caller.call("DELETE", notebook + "?forever=true", null);
    }

    private List<Map<String, String>> cells(List<String> sources) {
        return sources.stream()
                .map(source -> Map.of("type", "code", "source", numbered(source)))
                .toList();
    }

    private void dropConnections() throws IOException {
        byte[] large = json(code("tf.range(1_000_000)"));
        drop("/eval", large, large.length);
        drop("/eval", large, 1_000_000);
    }

    /** Hangs up when the answer begins or, if the body is shorter than it was said to be, at once. */
    private void drop(String path, byte[] body, int statedLength) throws IOException {
        URI server = URI.create(caller.url());
        try (Socket socket = new Socket(server.getHost(), server.getPort())) {
            String head = "POST /api/v1" + path + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + statedLength;
            socket.getOutputStream().write((head + "\r\n\r\n").getBytes(UTF_8));
            socket.getOutputStream().write(body);
            if (statedLength == body.length) {
                assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                        .isEqualTo("HTTP/1.1 200");
            }
        }
    }

    private static byte[] json(Object body) {
        return JsonMapper.shared().writeValueAsBytes(body);
    }

    private byte[] send(String method, String path, String type, String accept, byte[] body)
            throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(caller.url() + "/api/v1" + path))
                .headers("Content-Type", type, "Accept", accept)
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        HttpResponse<byte[]> response = client.send(request, HttpResponse.BodyHandlers.ofByteArray());
        assertThat(response.statusCode())
                .as(() -> path + ": " + new String(response.body(), UTF_8))
                .isEqualTo(200);
        return response.body();
    }
}
