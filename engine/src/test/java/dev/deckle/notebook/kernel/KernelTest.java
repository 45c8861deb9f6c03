package dev.deckle.notebook.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.notebook.Cell;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Limits;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KernelTest {
    private static final String DRAW = "float(tfd.Normal(0., 1.).sample())";

    @Test
    void runsAgainOnlyWhatReadsAChangedName() {
        Bench bench = Bench.of("x = 1\ny = 2", "x + 10", "y + 10", "x = 5", "x");

        assertThat(bench.edit("a", "x = 3\ny = 2")).containsExactly("None", "13", "12", "None", "5");
        assertThat(bench.ran).containsExactly("a", "b");
        assertThat(bench.delete("d")).endsWith("3");
        assertThat(bench.ran).containsExactly("e");
    }

    @Test
    void aFunctionReadsTheBindingOfTheCellThatCallsIt() {
        Bench bench = Bench.of("def f(): return k", "k = 1", "f()", "k = 2", "f()");

        assertThat(bench.edit("d", "k = 9")).containsExactly("None", "None", "1", "None", "9");
        assertThat(bench.ran).containsExactly("d", "e");
    }

    @Test
    void undoesAChangeInPlaceWithoutMakingTheObjectAgain() {
        Bench bench = Bench.of("xs = [1]", "ys = xs", "xs", "ys.append(2)", "xs", "{'k': xs}");

        assertThat(bench.edit("d", "ys.append(3)"))
                .containsExactly("None", "None", "[1]", "None", "[1, 3]", "{'k': [1, 3]}");
        assertThat(bench.ran).containsExactly("d", "e", "f");
        assertThat(bench.delete("d")).endsWith("[1]", "{'k': [1]}");
        assertThat(bench.ran).containsExactly("e", "f");
    }

    @Test
    void aDistributionFollowsItsVariable() {
        Bench bench =
                Bench.of("v = tf.Variable(1.)", "d = tfd.Normal(v, 1.)", "_ = v.assign_add(1.)", "float(d.mean())");

        assertThat(bench.edit("c", "_ = v.assign_add(4.)")).endsWith("5.0");
        assertThat(bench.ran).containsExactly("c", "d");
    }

    @Test
    void makesAgainAnIteratorThatCannotBeWoundBack() {
        Bench bench = new Bench(
                Evaluator.within(Limits.personal()),
                "make = None #@param",
                "it = make()",
                "also = it",
                "next(it)",
                "next(also)",
                "0");
        Object make = Py.function(
                "make", (args, keywords) -> PyIterator.over("", List.of(1, 2, 3).iterator()));
        bench.options = plan -> plan.withInputs(Map.of("make", make));

        assertThat(bench.run()).endsWith("1", "2", "0");
        assertThat(bench.edit("f", "5")).endsWith("1", "2", "5");
        assertThat(bench.ran).containsExactly("f");
        assertThat(bench.edit("e", "next(also) * 10")).endsWith("1", "20", "5");
        assertThat(bench.ran).doesNotContain("a", "f");
        assertThat(bench.delete("d")).endsWith("10", "5");
    }

    @Test
    void eachCellDrawsFromItsOwnStream() {
        Bench bench = Bench.of(DRAW, DRAW, "1");
        List<String> first = bench.shown();

        assertThat(first.get(0)).isNotEqualTo(first.get(1));
        assertThat(bench.edit("a", DRAW + "\n" + DRAW).get(1)).isEqualTo(first.get(1));
        Collections.swap(bench.cells, 0, 1);
        assertThat(bench.run().get(0)).isEqualTo(first.get(1));
        assertThat(bench.ran).isEmpty();
        bench.seed++;
        assertThat(bench.run().get(0)).isNotEqualTo(first.get(1));
        assertThat(bench.ran).containsExactly("b", "a");
    }

    @Test
    void setSeedReplacesTheNotebooksSeedFromThereDown() {
        Bench bench = Bench.of(DRAW, "tf.random.set_seed(1)\n" + DRAW, DRAW);
        List<String> first = bench.shown();

        bench.seed++;
        assertThat(bench.run()).endsWith(first.get(1), first.get(2));
        assertThat(bench.ran).containsExactly("a");
        assertThat(bench.edit("b", "tf.random.set_seed(2)").get(2)).isNotEqualTo(first.get(2));
    }

    @Test
    void aCellWaitsForTheOneThatFailed() {
        Bench bench = Bench.of("x = 0", "x = 1 / 0", "try:\n    y = x\nexcept:\n    y = 0", "y", "x = 2\nx");

        assertThat(bench.shown()).containsExactly("None", "ZeroDivisionError", "Waiting", "Waiting", "2");
        assertThat(bench.outputs.get("c").failure().waitsFor()).isEqualTo("b");
        assertThat(bench.outputs.get("d").failure().waitsFor()).isEqualTo("b");
        assertThat(bench.outputs.get("d").failure().detail()).contains("'y'", "cell c", "cell b");
        assertThat(bench.edit("b", "x = (1 +")).containsExactly("None", "SyntaxError", "Waiting", "Waiting", "2");
        assertThat(bench.edit("b", "x = 1")).containsExactly("None", "None", "None", "1", "2");
    }

    @Test
    void aHalfMadeChangeIsNeverSeen() {
        Bench bench = Bench.of("xs = []\nys = [xs]", "xs.append(1)\nxs.append(1 / 0)", "ys");

        assertThat(bench.shown()).endsWith("Waiting");
        assertThat(bench.delete("b")).endsWith("[[]]");
    }

    @Test
    void aFailedCellKeepsItsImports() {
        Bench bench = Bench.of(
                "import math as m\nimport seaborn\nseaborn.set()\nimport tensorflow as tf", "m.floor(1.5), tf.int32");

        assertThat(bench.shown()).containsExactly("NotSupported", "(1, tf.int32)");
    }

    @Test
    void anOlderNotebookGetsPastItsFirstCell() {
        Bench bench = Bench.of(
                "!pip install x\nimport tensorflow.compat.v2 as tf\ntf.enable_v2_behavior()",
                "tf.compat.v1.enable_eager_execution()\ntf.executing_eagerly()");

        assertThat(bench.shown()).containsExactly("None", "True");
    }

    @Test
    void aFaultInAFunctionIsPlacedInTheCellThatDefinesIt() {
        Failure failure =
                Bench.of("\ndef f(): return 1 / 0", "f()").outputs.get("b").failure();

        assertThat(failure.position().source()).isEqualTo("a");
        assertThat(failure.position().line()).isEqualTo(2);
    }

    @Test
    void aBugInTheLibraryFailsOnlyItsCell() {
        Bench bench = new Bench(Evaluator.within(Limits.personal()), "f = None #@param", "f()", "1");
        Object broken = Py.function("f", (args, keywords) -> List.of().get(0));
        bench.options = plan -> plan.withInputs(Map.of("f", broken));

        assertThat(bench.run()).containsExactly("None", "InternalError", "1");
    }

    @Test
    void inputsReplaceParametersForOneRun() {
        Bench bench = Bench.of("r = 0.5 #@param {type: 'slider', max: 9}\nn = 2 #@param {type: 'integer'}", "r", "n");

        bench.options = plan -> plan.withInputs(Map.of("r", 3L));
        assertThat(bench.run()).containsExactly("None", "3.0", "2");
        assertThat(bench.ran).containsExactly("a", "b");
        bench.options = plan -> plan;
        assertThat(bench.run()).containsExactly("None", "0.5", "2");
        assertThatThrownBy(() -> bench.plan().withInputs(Map.of("n", 1.5))).hasMessageContaining("must be an integer");
        assertThatThrownBy(() -> bench.plan().withInputs(Map.of("q", 1L))).hasMessageContaining("it has n, r");
    }

    @Test
    void anInspectionSeesTheValuesOfItsCellAndLeavesNoTrace() {
        Bench bench = Bench.of("xs = [1]\nxs", "xs.append(2)", "xs");

        assertThat(inspect(bench, "a", "xs.append(7)\nxs")).isEqualTo("[1, 7]");
        assertThat(inspect(bench, "b", "xs")).isEqualTo("[1, 2]");
        assertThat(bench.edit("c", "xs + []")).containsExactly("[1]", "None", "[1, 2]");
    }

    private static String inspect(Bench bench, String cell, String code) {
        return bench.kernel.inspect(cell, live -> Py.repr(live.evaluate(code)));
    }

    @Test
    void aPictureChangesNothingAndDependsOnWhatItRead() {
        Bench bench = new Bench(Evaluator.within(Limits.personal()), "xs = [1]", "lambda: xs.pop()", "xs");
        bench.options = plan -> plan.drawnBy(() -> new Display.Drawing() {
            @Override
            public Display.Picture of(Object value) {
                return new Display.Picture(Py.isCallable(value) ? Py.repr(Py.call(value)) : null, null);
            }

            @Override
            public Display.Picture of(DeckleException failure) {
                return Display.Picture.NONE;
            }
        });

        assertThat(bench.run()).endsWith("[1]");
        assertThat(bench.edit("a", "xs = [2]")).endsWith("[2]");
        assertThat(bench.outputs.get("b").view()).isEqualTo("2");
        assertThat(bench.edit("a", "xs = []")).endsWith("[]");
        assertThat(bench.outputs.get("b").notices()).singleElement().asString().contains("could not be drawn");
    }

    @Test
    void aCellPastItsLimitRunsAgainOnlyWhenAsked() {
        Bench bench = new Bench(
                Evaluator.within(Limits.personal().withCpuTime(Duration.ofMillis(300))), "while True: pass", "1");
        Bench.of("while False: pass");

        assertThat(bench.run()).containsExactly("LimitExceeded", "1");
        bench.edit("b", "2");
        assertThat(bench.ran).containsExactly("b");
        bench.options = plan -> plan.retrying(Set.of("a", "b"));
        bench.run();
        assertThat(bench.ran).containsExactly("a");
    }

    @Test
    void theMemoryLimitCountsTheCellsAboveAndNoOthers() {
        String fill = " = tf.zeros([1500000]) + 1";
        Bench bench = new Bench(
                Evaluator.within(Limits.personal().withMemoryBytes(20 << 20)),
                "a" + fill,
                "b" + fill,
                "c" + fill,
                "d" + fill,
                "e" + fill);

        List<String> shown = bench.run();
        assertThat(shown).startsWith("None", "None").endsWith("LimitExceeded");
        assertThat(bench.edit("a", "z" + fill)).isEqualTo(shown);
        assertThat(bench.kernel.retainedBytes()).isGreaterThan(12_000_000);
    }

    @Test
    void aCellThatFillsTheMemoryLeavesItToTheOthers() {
        Bench bench = new Bench(
                Evaluator.within(Limits.personal().withMemoryBytes(2 << 20)),
                "xs = []",
                "while True: xs.append([0.5])",
                "len(list(range(50_000)))",
                "xs");

        assertThat(bench.run()).containsExactly("None", "LimitExceeded", "50000", "Waiting");
        assertThat(bench.kernel.retainedBytes()).isLessThan(100_000);
        assertThat(bench.edit("b", "xs.append(1)")).endsWith("[1]");
    }

    @Test
    void aCellPaysForTheCopiesThatUndoItsChanges() {
        Bench bench = new Bench(
                Evaluator.within(Limits.personal().withMemoryBytes(2 << 20)),
                "xs = [{'a': i} for i in range(3000)]",
                "for x in xs: x['b'] = 1",
                "len(list(range(10_000)))");

        assertThat(bench.run()).containsExactly("None", "LimitExceeded", "10000");
    }

    @Test
    void aReusedCellStillCountsWhatItKept() {
        String churn = "for _ in range(100): len('x' * 100_000)";
        Bench bench = new Bench(
                Evaluator.within(Limits.personal().withMemoryBytes(2 << 20)), churn, "s = 'x' * 600_000", "0");
        bench.run();
        bench.edit("a", "pass");

        assertThat(bench.edit("c", "t = 'y' * 600_000")).endsWith("LimitExceeded");
    }

    @Test
    void theModulesIteratorsAndDictsAreWoundBack() {
        Bench bench = Bench.of(
                "from itertools import *\nfrom collections import *\nc, d = Counter('a'), defaultdict(list)\n"
                        + "its = [count(), cycle('ab'), permutations('ab'), accumulate([1, 2]), islice(chain('a', 'b'), 2)]",
                "c['a'] += 1\nd[0].append(1)\n[next(it) for it in its]",
                "c, d, [next(it) for it in its]");

        assertThat(bench.edit("b", "pass"))
                .isEqualTo(bench.fresh().shown())
                .endsWith("(Counter({'a': 1}), defaultdict(<class 'list'>, {}), [0, 'a', ('a', 'b'), 1, 'a'])");
        assertThat(bench.ran).containsExactly("b", "c");
    }

    @Test
    void packedPicturesComeBackWhole() {
        PackedText.Packer packer = new PackedText.Packer();
        String start = "{\"kind\":\"tensor\",";
        for (String text : List.of("", start + "é😀", start + "0.25,".repeat(50_000), start + "é😀")) {
            assertThat(packer.pack(text)).hasToString(text);
        }
    }

    @Test
    void anIdleKernelWithSmallValuesIsSmall() {
        Bench bench = Bench.of("x0 = tf.ragged.constant([[1., 2.], [3.]])");
        IntStream.range(0, 50)
                .forEach(i -> bench.cells.add(Cell.code("n" + i, "x%d = x%d * 2\nx%1$d".formatted(i + 1, i))));

        assertThat(bench.fresh().kernel.retainedBytes()).isBetween(10_000L, 200_000L);
    }
}
