package dev.deckle.interpreter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.Position;
import dev.deckle.syntax.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InterpreterTest {
    private record Door(String name) {}

    private final List<String> log = new ArrayList<>();
    private final Interpreter session = new Interpreter(library().build());

    private Names library() {
        Names names = new Names();
        names.module("home").importedAs("household").predefined();
        names.function("home.knock(times=1, *, loudly=False)")
                .unsupported("loudly")
                .body(args -> args.asLong("times"));
        var door = names.type("home.Door", Door.class);
        door.constructor("(name)").body(args -> new Door(args.asString("name")));
        door.reflected(Operator.ADD, (self, other) -> "reflected");
        door.contextManager(
                self -> {
                    log.add("open " + self.name());
                    return self.name();
                },
                self -> log.add("close " + self.name()));
        return names;
    }

    private String repr(String code) {
        return Cells.repr(session, Limits.personal(), code);
    }

    private DeckleException failure(String code) {
        return Cells.failure(session, Limits.personal(), code);
    }

    @Test
    void namesOutliveARunAndAFailure() {
        assertThat(failure("x = 2\nprint('so far')\n1 / 0").kind()).isEqualTo(ErrorKind.ZERO_DIVISION_ERROR);
        assertThat(session.stdout()).isEqualTo("so far\n");
        assertThat(repr("x + 1")).isEqualTo("3");
        assertThat(session.stdout()).isEmpty();
    }

    @Test
    void anErrorIsPlacedInTheCellThatDefinedTheFunction() {
        session.run("first", "def f():\r\n    return '🙂', 1 / 0\r\n");
        assertThat(failure("f()").position()).isEqualTo(new Position("first", 2, 17, 2, 22));
    }

    @Test
    void withClosesInReverseHoweverItEnds() {
        assertThat(failure("with home.Door('a') as x, home.Door('b'):\n    'x' * 10 ** 15")
                        .kind())
                .isEqualTo(ErrorKind.LIMIT_EXCEEDED);
        assertThat(
                        repr(
                                "def f():\n    with (home.Door('c') as y,\n          home.Door('d') as z,):\n        return x + y + z\nf()"))
                .isEqualTo("'acd'");
        assertThat(log)
                .containsExactly("open a", "open b", "close b", "close a", "open c", "open d", "close d", "close c");
    }

    @Test
    void aLibraryTypeIsAskedForOperatorsThatPythonsOwnDecline() {
        assertThat(repr("xs = [1]\nxs += home.Door('a')\nxs, 1 + home.Door('a')"))
                .isEqualTo("('reflected', 'reflected')");
    }

    @Test
    void aNamedTupleIsATupleWithAttributes() {
        session.set("p", PyTuple.named("Point", List.of("x", "y"), 1, "a"));
        assertThat(repr("p, p.y, p._fields, p == (1, 'a'), tuple(p), p[:1]"))
                .isEqualTo("(Point(x=1, y='a'), 'a', ('x', 'y'), True, (1, 'a'), (1,))");
    }

    @Test
    void whatALibraryLacksIsNotSupported() {
        assertThat(repr("import household.attic\nfrom household import knock, knok\nknock(2), household is home"))
                .isEqualTo("(2, True)");
        for (String code : List.of("home.knok", "knok()")) {
            assertThat(failure(code)).hasMessageContaining("knok is not built in Deckle; the nearest names are knock");
        }
        assertThat(failure("home.knock(loudly=True)").kind()).isEqualTo(ErrorKind.NOT_SUPPORTED);
    }

    @Test
    void shellAndMagicLinesAreSkippedWithANotice() {
        assertThat(repr("%%time\nif True:\n    !pip install \"a (b\" \\\n c\nx = (7\n% 4\n!= 0)\nx"))
                .isEqualTo("True");
        assertThat(session.notices()).hasSize(2).last().asString().startsWith("Line 3 was skipped (!pip install");
        assertThat(repr("%%bash\nls -l $HOME")).isEqualTo("None");
    }

    @Test
    void aKernelSeesEachReadAndWriteOfAGlobal() {
        session.run("first", "def f():\n    global made\n    made = rate + len('')");
        Map<String, Object> above = Map.of("f", session.get("f"), "rate", 2L, "old", 0L, "own", 0L);
        List<String> asked = new ArrayList<>();
        session.run("second", "own = 1\nf(); f(); own\ndel old", name -> {
            asked.add(name);
            return above.get(name);
        });
        assertThat(asked).containsExactly("f", "rate", "len", "old");
        assertThat(session.assigned()).containsExactly(entry("own", 1L), entry("made", 2L), entry("old", null));
    }

    @Test
    void boundNamesAreThoseThatCouldBecomeGlobal() {
        String code = "import a.b\nc, *d = [e := x for x in y]\ndef f(p):\n    global g\n    g = local = 1\ndel h";
        assertThat(Interpreter.boundNames(code)).containsExactlyInAnyOrder("a", "c", "d", "e", "f", "g", "h");
    }
}
