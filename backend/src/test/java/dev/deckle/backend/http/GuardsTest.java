package dev.deckle.backend.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.backend.TestServer;
import dev.deckle.backend.TestServer.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is turned away before any code runs, and that it is always a problem document. */
class GuardsTest {
    private final TestServer server = TestServer.shared();

    /** Java's client will not send a Host of our choosing, nor broken HTTP. */
    private String raw(String head) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            socket.getOutputStream().write((head + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
            socket.shutdownOutput();
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:9, 200",
        "127.0.0.1, 200",
        "[::1]:8080, 200",
        "site.example, 400",
        "localhost.site.example, 400",
        "127.0.0.1.site.example:80, 400"
    })
    void answersOnlyToItsOwnNames(String host, int status) throws IOException {
        assertThat(raw("GET /actuator/health HTTP/1.1\r\nHost: " + host)).startsWith("HTTP/1.1 " + status);
    }

    @Test
    void takesRequestsOnlyFromItsOwnPages() {
        String own = "http://127.0.0.1:" + server.port();
        assertThat(server.send("POST", "sessions", "", "Origin", own).status()).isEqualTo(200);
        for (String foreign : new String[] {"https://site.example", "null", "http://127.0.0.1:1"}) {
            assertProblem(server.send("POST", "sessions", "", "Origin", foreign), 403, foreign);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET /%zz HTTP/1.1                                          | 400
            GET /a b c HTTP/1.1                                        | 400
            GET /api/v1/files/a%2Fb.csv HTTP/1.1                       | 400
            GET /api/v1/files/%FF%FE.csv HTTP/1.1                      | 400
            GET /api/v1/nothing HTTP/1.1                               | 404
            GET /api/v1/eval HTTP/1.1                                  | 405
            POST /api/v1/eval HTTP/1.1~Content-Length: 50              | 400
            POST /api/v1/eval HTTP/1.1~Content-Type: ;;/               | 400
            POST /api/v1/eval HTTP/1.1~Accept: ;;/                     | 400
            POST /api/v1/eval HTTP/1.1~Content-Length: 100000000       | 413
            PUT /api/v1/files/a.csv HTTP/1.1~Content-Length: 268435457 | 413
            """)
    void brokenRequestsGetProblems(String head, int status) throws IOException {
        assertThat(raw(head.replace("~", "\r\n") + "\r\nHost: localhost"))
                .startsWith("HTTP/1.1 " + status)
                .contains("application/problem+json", "\"detail\"")
                .doesNotContain("Exception");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"code": "1"                            | ends in the middle
            {"code": "1"} 2                         | more after
            {"code": "1", "code": "2"}              | code
            [1]                                     | must be a JSON object
            {}                                      | needs "code"
            {"code": 1}                             | "code" must be text
            {"code": "1", "seed": 1.5}              | "seed" must be
            {"code": "1", "inputs": [1]}            | "inputs" must be
            {"code": "1", "input": {}}              | has "input"
            {"code": "1", "inputs": {"a b": 1}}     | "a b"
            """)
    void malformedBodiesAre400(String body, String cause) {
        assertProblem(server.post("eval", body), 400, cause);
    }

    private static void assertProblem(Reply reply, int status, String cause) {
        assertThat(reply.status()).as(reply.text()).isEqualTo(status);
        assertThat(reply.headers().firstValue("Content-Type")).contains("application/problem+json");
        assertThat(reply.json().get("detail").asString()).contains(cause);
    }
}
