package dev.deckle.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.interpreter.registry.Names;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetsTest {
    private static final Limits QUICK = Limits.personal().withCpuTime(Duration.ofMillis(30));
    private static final Limits SMALL = Limits.personal().withMemoryBytes(2 << 20);
    private static final String BIG = "big = lambda: 'x' * 100_000\n";

    private final Interpreter session = new Interpreter(Cells.PYTHON);

    private void assertExceeds(Limits limits, String code, String limit) {
        DeckleException error = Cells.failure(session, limits, code);
        assertThat(error).hasMessageContaining(limit);
        assertThat(error.kind()).isEqualTo(ErrorKind.LIMIT_EXCEEDED);
        assertThat(error.position()).isNotNull();
    }

    @Test
    void whatIsDroppedDoesNotCount() {
        String code = BIG + """
                for i in range(200):
                    kept = big()
                    try: [big(), 1 / 0]
                    except ZeroDivisionError: pass
                len(kept)""";
        assertThat(Cells.repr(session, SMALL, code)).isEqualTo("100000");
    }

    @Test
    void whatEarlierRunsLeftCounts() {
        assertThat(Cells.failure(session, SMALL, "a = 'x' * 600_000")).isNull();
        assertExceeds(SMALL, "b = 'y' * 600_000", "memory limit");
        assertThat(Cells.failure(session, SMALL, "del a\nb = 'y' * 600_000")).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"10 ** 10 ** 10", "1 << 10 ** 10", "math.factorial(10 ** 9)", "int('9' * 10 ** 6)"})
    void hugeIntsAreRefused(String code) {
        assertExceeds(Limits.personal(), code, "digits, past the limit");
    }

    @Test
    void outputIsLimited() {
        assertExceeds(Limits.personal(), "while True: print('x' * 999)", "printed more");
        assertThat(session.stdout()).hasSize(1_000_000);
    }

    @Test
    void noHandlerOrCleanupRunsPastALimitOrAStop() {
        String guarded = "try:\n    %s\n    while True: pass\nexcept: print('handled')\nfinally: print('cleaned')";
        assertExceeds(QUICK, guarded.replace("%s", "pass"), "time limit");
        assertThat(session.stdout()).isEmpty();

        Names names = new Names();
        names.function("stop()").action(args -> Budget.current().cancel());
        Interpreter stoppable = new Interpreter(names.build());
        assertThat(Cells.failure(stoppable, Limits.personal(), guarded.replace("%s", "stop()"))
                        .kind())
                .isEqualTo(ErrorKind.CANCELLED);
        assertThat(stoppable.stdout()).isEmpty();
    }

    @Test
    void deepCodeAndValuesAreRefused() {
        int n = 100_000;
        for (String code : List.of(
                "(".repeat(n),
                "-".repeat(n) + "1",
                "not ".repeat(n) + "1",
                "lambda: ".repeat(n) + "1",
                "2 ** ".repeat(n) + "1",
                "f'{".repeat(n))) {
            assertThat(Cells.failure(session, Limits.personal(), code)).hasMessageContaining("nested");
        }
        for (String code :
                List.of("1" + " + 1".repeat(n), "x" + ".y".repeat(n), "with " + "a, ".repeat(n) + "a: pass")) {
            assertThat(Cells.failure(session, Limits.personal(), code).kind()).isEqualTo(ErrorKind.RECURSION_ERROR);
        }
        assertThat(Cells.repr("len(" + "[".repeat(190) + "]".repeat(190) + ")")).isEqualTo("1");
    }

    @Test
    void aLongLiteralIsChargedAndFitsModestMemory() {
        String code = "sum([" + "-1.5, 2, ".repeat(100_000) + "])";
        assertExceeds(SMALL, code, "memory limit");
        assertThat(Cells.repr(session, Limits.personal().withMemoryBytes(40 << 20), code))
                .isEqualTo("50000.0");
    }

    @Test
    void deeplyNestedCodeTakesMoreOfTheLimitOnDepth() {
        String code = "def f(n): return n and f(n - 1)%s\nf(10)";
        Limits shallow = new Limits(Duration.ofMinutes(1), 1 << 24, 20, 0);
        assertThat(Cells.repr(session, shallow, code.formatted(" + 1"))).isEqualTo("10");
        assertThat(Cells.failure(session, shallow, code.formatted(" + 1".repeat(200))))
                .hasMessageContaining("more than 20 deep");
    }

    @Test
    void aSessionThatIsFullCanStillBeEmptied() {
        assertExceeds(SMALL, "xs = []\nwhile True: xs.append([0.5])", "memory limit");
        assertExceeds(SMALL, "ys = list(range(10_000))", "memory limit");
        assertThat(Cells.repr(session, SMALL, "del xs\nlen(list(range(10_000)))"))
                .isEqualTo("10000");
    }

    @Test
    void anErrorDoesNotCarryAHugeMessageOut() {
        assertThat(Cells.failure(session, Limits.personal(), "raise ValueError('x' * 10 ** 6)")
                        .getMessage())
                .hasSize(10_000);
    }

    @Test
    void theStartOfAReprCostsOnlyWhatIsShown() {
        String start = Evaluation.run(
                SMALL, RandomState.unseeded(), () -> Py.repr(session.run("cell", "['x' * 10_000] * 10_000"), 50));
        assertThat(start).startsWith("['" + "x".repeat(49)).hasSizeLessThan(100);
    }
}
