package dev.deckle.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The real server on a free port, and a client of it. A path that starts with no slash is under /api/v1/. */
public final class TestServer implements AutoCloseable {
    private static final Supplier<TestServer> SHARED =
            Suppliers.memoize(() -> start(temporaryFolder(), TestDatabase.options("personal")));
    private static final JsonMapper TERSE = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
            .build();
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** An answer, read whole. */
    public static final class Reply {
        private final HttpResponse<byte[]> response;

        private Reply(HttpResponse<byte[]> response) {
            this.response = response;
        }

        public int status() {
            return response.statusCode();
        }

        public HttpHeaders headers() {
            return response.headers();
        }

        public byte[] bytes() {
            return response.body();
        }

        public String text() {
            return new String(bytes(), UTF_8);
        }

        public JsonNode json() {
            return JsonMapper.shared().readTree(bytes());
        }

        /** The JSON at a pointer such as {@code /value/data}, of an answer that must be a success. */
        public JsonNode at(String pointer) {
            if (status() != 200) {
                throw new AssertionError(this);
            }
            return json().at(pointer);
        }

        @Override
        public String toString() {
            return status() + " " + text();
        }
    }

    private final ConfigurableApplicationContext context;

    private final String[] standingHeaders;

    private TestServer(ConfigurableApplicationContext context, String... standingHeaders) {
        this.standingHeaders = standingHeaders;
        this.context = context;
    }

    /** One server with the default options, for all tests that need no others. */
    public static TestServer shared() {
        return SHARED.get();
    }

    public static TestServer start(Path dataFolder, String... options) {
        return start(new SpringApplication(DeckleApplication.class), dataFolder, options);
    }

    public static TestServer start(SpringApplication application, Path dataFolder, String... options) {
        Stream<String> fixed = Stream.of("--server.port=0", "--deckle.browser=", "--deckle.data-dir=" + dataFolder);
        return new TestServer(
                application.run(Stream.concat(fixed, Stream.of(options)).toArray(String[]::new)));
    }

    static Path temporaryFolder() {
        try {
            Path folder = Files.createTempDirectory("deckle-test");
            SpringApplication.getShutdownHandlers().add(() -> delete(folder));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void delete(Path folder) {
        try {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** JSON written with bare keys and single quotes. */
    public static JsonNode json(String terse) {
        return TERSE.readTree(terse);
    }

    /** A client of the same server that adds a header to every request. */
    public TestServer sending(String header, String value) {
        return new TestServer(
                context,
                Stream.concat(Stream.of(standingHeaders), Stream.of(header, value))
                        .toArray(String[]::new));
    }

    public int port() {
        return context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
    }

    public <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    public <T> T bean(String name, Class<T> type) {
        return context.getBean(name, type);
    }

    public Reply eval(String code) {
        return post("eval", Map.of("code", code));
    }

    public Reply get(String path) {
        return send("GET", path, "");
    }

    public Reply post(String path, Object body) {
        return send("POST", path, body, "Content-Type", "application/json");
    }

    public Reply put(String path, Object body) {
        return send("PUT", path, body, "Content-Type", "application/json");
    }

    public Reply delete(String path) {
        return send("DELETE", path, "");
    }

    /** Bytes and strings are sent as they are, and any other body as JSON. Headers are names and values in turn. */
    public Reply send(String method, String path, Object body, String... headers) {
        byte[] bytes = body instanceof byte[] raw
                ? raw
                : body instanceof String text
                        ? text.getBytes(UTF_8)
                        : JsonMapper.shared().writeValueAsBytes(body);
        URI address = URI.create("http://127.0.0.1:" + port() + (path.startsWith("/") ? path : "/api/v1/" + path));
        HttpRequest.Builder request =
                HttpRequest.newBuilder(address).method(method, HttpRequest.BodyPublishers.ofByteArray(bytes));
        if (standingHeaders.length > 0) {
            request.headers(standingHeaders);
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        return new Reply(CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                .join());
    }

    @Override
    public void close() {
        context.close();
    }
}
