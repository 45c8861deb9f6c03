package dev.deckle.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.interpreter.registry.Names;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import dev.deckle.runtime.Limits;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetsTest {
    private static final Limits QUICK = Limits.personal().withCpuTime(Duration.ofMillis(30));
    private static final Limits SMALL = Limits.personal().withMemoryBytes(2 << 20);
    private static final String SHARED = "x = y = ()\nfor i in range(200): x = (x, x); y = (y, y)\n";
    private static final String BIG = "big = lambda: 'x' * 100_000\n";

    private final Interpreter session = new Interpreter(Cells.PYTHON);

    private void assertExceeds(Limits limits, String code, String limit) {
        DeckleException error = Cells.failure(session, limits, code);
        assertThat(error).hasMessageContaining(limit);
        assertThat(error.kind()).isEqualTo(ErrorKind.LIMIT_EXCEEDED);
        assertThat(error.position()).isNotNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "while True: pass",
                "sum(range(10 ** 15))",
                "0.5 in range(10 ** 15)",
                "next(x for x in range(10 ** 15) if False)",
                "next(filter(None, iter(int, 1)))",
                "def f(n): return n and f(n - 1) + f(n - 1)\nf(200)",
                SHARED + "x == y",
                SHARED + "hash(x)",
                SHARED + "repr(x)",
                SHARED + "isinstance(1, x)",
                "('a' * 10 ** 7).find('a' * 10 ** 6 + 'b')",
                "('a' * 10 ** 6).strip('b' * 10 ** 6 + 'a')",
                "pow(3, 10 ** 20000, 10 ** 20000 + 1)",
                "{i * (2 ** 61 - 1) for i in range(10 ** 6)}"
            })
    void endlessWorkRunsOutOfTime(String code) {
        assertExceeds(QUICK, code, "time limit");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'a' * 10 ** 12",
                "[0] * 10 ** 8",
                "list(range(10 ** 8))",
                "bytes(10 ** 8)",
                "f'{1:999999999}'",
                "f'{1.0:.999999999f}'",
                "'%*d' % (10 ** 8, 1)",
                "('a' * 10 ** 4).replace('a', 'b' * 10 ** 4)",
                "('a' * 10 ** 6).split('a')",
                SHARED + "repr(x)",
                "x = None\nwhile True: x = slice(x)",
                "x = ()\nwhile True: x = enumerate(x)",
                "x = None\nwhile True: x = (lambda y: lambda: y)(x)",
                BIG + "[big() for _ in range(100)]",
                BIG + "sorted(range(100), key=lambda _: big())",
                BIG + "def f():\n    kept = big()\n    f()\nf()",
                BIG + "f = lambda: big() + f()\nf()",
                BIG + "f = lambda: big() < f()\nf()",
                BIG + "f = lambda: [big(), f()]\nf()",
                BIG + "f = lambda: {big(): f()}\nf()",
                BIG + "f = lambda: print(big(), f())\nf()",
                BIG + "f = lambda: big().count(f())\nf()",
                BIG + "f = lambda: f'{big()}{f()}'\nf()",
                BIG + "f = lambda: max(g() for g in (big, f))\nf()",
                BIG + "def f():\n    try: return big()\n    finally: f()\nf()"
            })
    void whateverIsLiveCountsAsMemory(String code) {
        assertExceeds(SMALL, code, "memory limit");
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
        assertThat(Cells.failure(session, SMALL, "a = 'x' * 1_200_000")).isNull();
        assertExceeds(SMALL, "b = 'y' * 1_200_000", "memory limit");
        assertThat(Cells.failure(session, SMALL, "del a\nb = 'y' * 1_200_000")).isNull();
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
        String wrap = "x = iter([1])\nfor i in range(100_000): x = ";
        for (String code : List.of(
                "1" + " + 1".repeat(n),
                "x" + ".y".repeat(n),
                wrap + "[x]\nrepr(x)",
                wrap + "filter(None, x)\nnext(x)",
                wrap + "(y for y in x)\nnext(x)")) {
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
}
