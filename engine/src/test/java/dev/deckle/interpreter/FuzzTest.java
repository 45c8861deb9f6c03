package dev.deckle.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.interpreter.registry.Entry;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import dev.deckle.runtime.Limits;
import dev.deckle.syntax.Operator;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** Whatever a cell holds, it gives a value or an error that is placed and is not a bug. */
class FuzzTest {
    private static final int SCALE = Integer.getInteger("fuzz", 1);
    private static final Limits LIMITS = new Limits(Duration.ofMillis(10), 1 << 20, 100, 10_000);

    private static final List<String> VALUES = List.of(
            "0",
            "1",
            "-1",
            "3",
            "True",
            "2 ** 31",
            "-2 ** 31",
            "2 ** 63 - 1",
            "-2 ** 63",
            "10 ** 30",
            "0.5",
            "-1e308",
            "5e-324",
            "math.nan",
            "math.inf",
            "None",
            "...",
            "''",
            "'a'",
            "'a b🙂'",
            "'\\ud800'",
            "'{:{}}%*s'",
            "'utf-16'",
            "'_'",
            "b''",
            "b'a\\xff'",
            "[]",
            "[2, 1]",
            "()",
            "('a', 'b')",
            "{}",
            "{'a': 1}",
            "{1: 2}.items()",
            "{1}",
            "collections.Counter(a=1, b='')",
            "collections.OrderedDict(a=1)",
            "collections.defaultdict(len)",
            "collections.namedtuple('P', 'a')(1)",
            "frozenset()",
            "range(3)",
            "range(-2 ** 63, 2 ** 63 - 1, 2 ** 62)",
            "slice(1, None, -2 ** 63)",
            "iter('ab')",
            "len",
            "int",
            "str.upper",
            "range.start",
            "math",
            "lambda *a: 1",
            "KeyError()",
            "cyclic",
            "lambda *a: cyclic.clear()");

    private final SplittableRandom random = new SplittableRandom(SCALE);
    private int successes;

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void check(String code) {
        DeckleException error = Cells.failure(new Interpreter(Cells.PYTHON), LIMITS, code);
        if (error == null) {
            successes++;
        } else {
            assertThat(error.kind()).as(code).isNotEqualTo(ErrorKind.INTERNAL_ERROR);
            assertThat(error.position()).as(code).isNotNull();
        }
    }

    @Test
    void builtInsGivenAnything() {
        String prelude = "import collections, functools, itertools, json\ncyclic = [1, 2]\ncyclic.append(cyclic)\n";
        for (int i = 0; i < 15 * SCALE; i++) {
            for (Entry entry : Cells.PYTHON.entries()) {
                StringJoiner arguments = new StringJoiner(", ", "(", ")");
                for (int count = random.nextInt(entry.parameters().size() + 2); count > 0; count--) {
                    arguments.add(pick(VALUES));
                }
                check(prelude + "x = " + callee(entry) + arguments
                        + "\nrepr(x), hasattr(x, '__next__') and [*itertools.islice(x, 3)]");
            }
            for (Operator operator : Operator.values()) {
                String other = "(" + pick(VALUES) + ")";
                check(prelude + "x = " + pick(VALUES) + "\nx " + operator.symbol()
                        + (operator.isComparison() ? " " : "= ") + other);
                check(prelude + "x = " + pick(VALUES) + "\n"
                        + pick(List.of("x[%]", "del x[%]", "x[%] = x", "x[::%]"))
                                .replace("%", other));
            }
        }
        assertThat(successes).isGreaterThan(200);
    }

    /** A member is taken from some value that has it. */
    private String callee(Entry entry) {
        if (!entry.hasReceiver()) {
            return entry.name();
        }
        return "(lambda xs: xs[" + random.nextInt(100) + " % len(xs)])([x for x in [" + String.join(", ", VALUES)
                + "] if hasattr(x, '" + entry.simpleName() + "')])." + entry.simpleName();
    }
}
