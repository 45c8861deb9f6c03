package dev.deckle.notebook.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.interpreter.Py;
import dev.deckle.library.Library;
import dev.deckle.notebook.Cell;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Edits notebooks at random, and holds each result against a new kernel and against the bare interpreter. */
class NoHiddenStateTest {
    private static final int NOTEBOOKS = Integer.getInteger("notebooks", 25);
    private static final int EDITS = 30;
    private static final Pattern HOLE = Pattern.compile("\\$(\\w)");

    /** {@code $l} is one of the lists l0 and l1, and so on for each letter; {@code $k} is a digit. */
    private static final List<String> MAKERS = List.of(
            "$n = $k",
            "$l = [$k, $k]",
            "$d = {'k$k': $k}",
            "$s = {$k}",
            "$i = iter(range($k, 99))",
            "def $f(): return $k",
            "$v = tf.Variable($k.)",
            "$a = np.arange(3)");

    private static final List<String> STATEMENTS = List.of(
            "$n = $n + $k",
            "$n += len($l)",
            "$l = $l",
            "$l = list($l)",
            "$l.append($n)",
            "$l += [$k]",
            "$l[:1] = []",
            "$l.reverse()",
            "$d['l'] = $l",
            "$d.get('l', []).append($k)",
            "$l = $d.pop('l', $l)",
            "$d['k$k'] = $n",
            "$d = $d",
            "$s.add($n)",
            "$s.discard($k)",
            "$i = iter($l)",
            "$i = (x * $n for x in range(99))",
            "$i = zip($i, $l)",
            "$i = map(lambda x: (x, $f()), range(99))",
            "$i = iter(tf.range(99))",
            "print(next($i, None))",
            "$d['i'] = $i",
            "print(next($d.get('i', $i), None))",
            "def $f(): return $n",
            "def $f(seen=[]):\n    seen.append($k)\n    return len(seen)",
            "def $f():\n    global n0\n    n0 += 1\n    return n0",
            "def counter(n=$k):\n    def count():\n        nonlocal n\n        n += 1\n        return n\n    return count\n$f = counter()",
            "$f = $l.copy",
            "$f = $f",
            "print($f())",
            "$v.assign_add(float($n))",
            "$v = $v",
            "$f = lambda v=$v: float(v.assign(v * 2))",
            "with tf.GradientTape() as t0:\n    y0 = v0 * v1",
            "print(t0.gradient(y0, $v))",
            "if $n % 2: $n = $k",
            "try:\n    print(late)\nexcept NameError:\n    print('not yet')",
            "$a[1] = $k",
            "$a += 1",
            "$a = $a",
            "$a = $a[::-1]",
            "$i = iter(tf.data.Dataset.range(99).map(lambda x: x * 2).batch(2))",
            "late = $k");

    private static final List<String> DRAWS = List.of(
            "$n = int(tf.random.uniform([]) * 9)",
            "print(tf.random.normal([]))",
            "tf.random.set_seed($k)",
            "drawn = dk.coercible_tensor(tfd.Normal($v, 1.))",
            "print(drawn + 0)",
            "shuffled = tf.data.Dataset.range(4).shuffle(4)",
            "print(list(shuffled.as_numpy_iterator()))",
            "$i = iter(shuffled.repeat())");

    private static final List<String> FAULTS = List.of("1 / 0", "$n = (", "del $n", "$l[$k]", "$n = lat");

    private static final List<String> RESULTS =
            List.of("$n", "$l", "$d", "sorted($s)", "float($v)", "$a", "$f()", "pass");

    static IntStream seeds() {
        return IntStream.range(0, NOTEBOOKS);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyOutputEqualsAFreshRun(int seed) {
        Random random = new Random(seed * 7919L);
        boolean draws = seed % 2 == 0;
        Bench bench = new Bench(Evaluator.within(Limits.personal()));
        for (String suffix : List.of("0", "1")) {
            for (String maker : MAKERS) {
                String source = fill(maker.replaceFirst("\\$(\\w)", "$1" + suffix), random);
                bench.cells.add(Cell.code("first" + bench.cells.size(), source));
            }
        }
        int makers = bench.cells.size();
        bench.cells.add(Cell.code("apart", "own = [1]"));
        bench.cells.add(Cell.code("also-apart", "own.append(2)\nown"));
        bench.run();
        for (int edit = 0; edit < EDITS; edit++) {
            change(bench, makers, Cell.code("cell" + edit, source(random, draws)), random);
            String notebook = bench.cells.stream().map(Cell::source).collect(Collectors.joining("\n# %%\n"));
            List<String> shown = bench.run();
            Bench fresh = bench.fresh();

            assertThat(shown).as(notebook).isEqualTo(fresh.shown());
            assertThat(failures(bench)).as(notebook).isEqualTo(failures(fresh));
            assertThat(bench.ran).as(notebook).doesNotContain("apart", "also-apart");
            if (!draws) {
                assertMatchesInterpreter(bench.cells, shown, notebook);
            }
            assertThat(bench.run()).as(notebook).isEqualTo(shown);
            assertThat(bench.ran).as(notebook).isEmpty();
        }
    }

    private static void change(Bench bench, int makers, Cell made, Random random) {
        List<Cell> cells = bench.cells;
        int at = random.nextInt(random.nextInt(4) == 0 ? 0 : Math.min(makers, cells.size() - 1), cells.size());
        int to = random.nextInt(Math.min(makers, cells.size() - 1), cells.size());
        int kind = cells.get(at).id().contains("apart") ? 9 : random.nextInt(10);
        switch (kind) {
            case 0 -> cells.remove(at);
            case 1 -> cells.add(to, cells.remove(at));
            case 2 -> cells.set(at, cells.get(at).withSource(made.source()));
            case 3 -> cells.set(at, cells.get(at).withSource(cells.get(at).source() + " "));
            case 4 -> bench.seed = random.nextInt(3);
            default -> cells.add(to, made);
        }
    }

    private static String source(Random random, boolean draws) {
        StringBuilder source = new StringBuilder();
        for (int lines = 1 + random.nextInt(3); lines > 0; lines--) {
            int kind = random.nextInt(40);
            List<String> choices = kind == 0 ? FAULTS : kind < 5 ? MAKERS : kind < 11 && draws ? DRAWS : STATEMENTS;
            source.append(choices.get(random.nextInt(choices.size()))).append('\n');
        }
        return fill(source + RESULTS.get(random.nextInt(RESULTS.size())), random);
    }

    private static String fill(String template, Random random) {
        return HOLE.matcher(template)
                .replaceAll(hole -> hole.group(1).equals("k")
                        ? String.valueOf(random.nextInt(9))
                        : hole.group(1) + random.nextInt(2));
    }

    private static List<Failure> failures(Bench bench) {
        return bench.outputs.values().stream().map(Output::failure).toList();
    }

    /** As far as the first error, after which the interpreter would go on with half-made values. */
    private static void assertMatchesInterpreter(List<Cell> cells, List<String> shown, String notebook) {
        Interpreter interpreter = new Interpreter(Library.standard());
        for (int i = 0; i < cells.size(); i++) {
            String source = cells.get(i).source();
            try {
                String repr = Evaluation.run(
                        Limits.personal(), RandomState.seeded(0), () -> Py.repr(interpreter.run("", source)));
                assertThat(shown.get(i)).as(notebook).isEqualTo(interpreter.stdout() + repr);
            } catch (DeckleException e) {
                assertThat(shown.get(i))
                        .as(notebook)
                        .isEqualTo(interpreter.stdout() + e.kind().pythonName());
                return;
            }
        }
    }
}
