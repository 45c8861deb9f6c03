package dev.deckle.runtime;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;
import static dev.deckle.runtime.ErrorKind.RECURSION_ERROR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.deckle.interpreter.Interpreter;
import dev.deckle.interpreter.Py;
import dev.deckle.json.ValueWriter;
import dev.deckle.library.Library;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the cells in {@code resources/limits} and sends their values. Each must be stopped by the budget that its file
 * names, and not by Java's heap or stack, and must leave a session that works.
 *
 * <p>The budgets are small. {@code -Dlimits=5,64} gives seconds and megabytes to use instead, of which either may then
 * end a cell, and prints what each cell took.
 */
class RunawayCellsTest {
    private static final String FULL_SIZE = System.getProperty("limits");
    private static final String PRELUDE = """
            def nested(wrap, x=0, times=3000):
                for _ in range(times): x = wrap(x)
                return x
            def cyclic():
                x = []
                x.append(x)
                return x
            shared = lambda: nested(lambda x: (x, x), (), 200)
            big = lambda: '€' * (LIMIT // 100)
            """;

    @TestFactory
    Stream<DynamicTest> time() throws IOException {
        return cells("time", limits(0.02, 128), LIMIT_EXCEEDED, "time limit");
    }

    @TestFactory
    Stream<DynamicTest> memory() throws IOException {
        return cells("memory", limits(60, 1), LIMIT_EXCEEDED, "memory limit|cannot hold|too large to send");
    }

    @TestFactory
    Stream<DynamicTest> depth() throws IOException {
        return cells("depth", limits(60, 128), RECURSION_ERROR, "more than 1000 deep");
    }

    private static Limits limits(double seconds, long megabytes) {
        String[] amounts = (FULL_SIZE == null ? seconds + "," + megabytes : FULL_SIZE).split(",", 2);
        return Limits.personal()
                .withCpuTime(Duration.ofMillis(Math.round(1000 * Double.parseDouble(amounts[0]))))
                .withMemoryBytes(Long.parseLong(amounts[1]) << 20);
    }

    private static Stream<DynamicTest> cells(String file, Limits limits, ErrorKind kind, String message)
            throws IOException {
        return Splitter.on("\n\n")
                .splitToStream(Resources.toString(Resources.getResource("limits/" + file + ".txt"), UTF_8))
                .map(code -> dynamicTest(
                        code,
                        () -> CompletableFuture.runAsync(
                                        () -> check(code, limits, kind, message),
                                        work -> new Thread(null, work, "cell", 64 << 20).start())
                                .join()));
    }

    private static void check(String code, Limits limits, ErrorKind kind, String message) {
        Interpreter session = new Interpreter(Library.standard());
        session.set("LIMIT", limits.memoryBytes());
        send(session, Limits.personal(), PRELUDE);

        long start = Budget.threadCpuNanos();
        DeckleException error = catchThrowableOfType(DeckleException.class, () -> send(session, limits, code));
        if (FULL_SIZE != null) {
            System.out.printf("%6d ms  %s%n", (Budget.threadCpuNanos() - start) / 1_000_000, Py.brief(code));
        }

        assertThat(error).as(code).isNotNull();
        assertThat(error.getMessage())
                .as(code)
                .containsPattern(FULL_SIZE == null ? message : message + "|limit of|can hold");
        assertThat(error.kind()).as(code).isEqualTo(kind);
        assertThat(send(session, limits.withCpuTime(Duration.ofMinutes(1)), "[str(n) for n in (1, 2)]"))
                .isEqualTo("[\"1\",\"2\"]");
    }

    private static String send(Interpreter session, Limits limits, String code) {
        return Evaluation.run(limits, RandomState.seeded(0), () -> {
            Object value = session.run("cell", code);
            return new String(ValueWriter.write(limits.memoryBytes() / 4, out -> out.value(value)), UTF_8);
        });
    }
}
