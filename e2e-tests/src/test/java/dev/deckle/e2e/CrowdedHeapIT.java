package dev.deckle.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs that each keep their budget, and together want several times the heap. */
class CrowdedHeapIT {
    private static final String GREEDY = """
            held = []
            for i in range(400):
                held.append(tf.range(90_000 + i))
                for _ in range(2000): pass
            len(held)
            """;

    @Test
    void theGreedyAreRefusedAndTheSmallGoOn() throws InterruptedException {
        // Any OutOfMemoryError ends this server, even one that it would have caught.
        try (Server server =
                new Server(List.of("-Xmx400m", "-XX:+ExitOnOutOfMemoryError", "-XX:TieredStopAtLevel=1"))) {
            Caller caller = new Caller(server.url(), null);
            List<CompletableFuture<String>> greedy = Stream.generate(() -> CompletableFuture.supplyAsync(
                            () -> evaluate(caller, GREEDY), work -> new Thread(work).start()))
                    .limit(8)
                    .toList();
            while (!greedy.stream().allMatch(CompletableFuture::isDone)) {
                assertThat(evaluate(caller, "int(tf.range(100_000)[7])")).contains("\"value\":7");
                Thread.sleep(50);
            }

            assertThat(greedy.stream().map(CompletableFuture::join))
                    .anyMatch(answer -> answer.contains("other work holds"))
                    .allMatch(answer -> answer.contains("other work holds") || answer.contains("\"value\":400"));
            assertThat(evaluate(caller, GREEDY)).as("alone").contains("\"value\":400");
        }
    }

    private static String evaluate(Caller caller, String code) {
        return caller.send("POST", "/eval", Map.of("code", code)).body();
    }
}
