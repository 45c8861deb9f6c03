package dev.deckle.notebook.view;

import static dev.deckle.notebook.view.Drawn.nested;
import static dev.deckle.notebook.view.Drawn.numbers;
import static dev.deckle.notebook.view.Drawn.text;
import static dev.deckle.notebook.view.Drawn.view;
import static dev.deckle.notebook.view.Drawn.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.library.Library;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class TensorViewsTest {
    private static final String RT = "rt = tf.ragged.constant([[3, 1, 4], [], [5, 9]])\n";

    @Test
    void aHugeTextIsCutBeforeItIsMade() {
        assertThat(Drawn.view("['x' * 10**6] * 10**4").get("text").asString())
                .startsWith("['xxx")
                .endsWith("x…");
    }

    @Test
    void theSpreadOfHugeAndTinyNumbersIsRight() {
        for (double size : new double[] {1e200, 1e-200}) {
            JsonNode view = Drawn.view("np.array([1, 3]) * " + size);

            assertThat(view.at("/summary/std").asDouble() / size).isBetween(0.999, 1.001);
        }
    }

    @Test
    void elementsKeepEveryDigitAndEveryByte() {
        assertThat(nested(view("tf.constant([2**62 + 1], tf.int64)").get("tensor")))
                .isEqualTo("[4611686018427387905]");
        assertThat(nested(view("tf.constant([0.1, float('nan'), -1e999])").get("tensor")))
                .isEqualTo("[0.1, nan, -inf]");
        assertThat(nested(view("tf.constant([b'\\xff', 'é\\n'])").get("tensor")))
                .isEqualTo("[\\xff, é\\n]");
        assertThat(nested(view("tf.constant(['a' + 'é' * 500])").get("tensor"))).matches("\\[aé{79}…]");
    }

    @Test
    void aSummaryCountsWhatIsNotFiniteAndDescribesTheRest() {
        JsonNode summary = view("tf.constant([1., 2., 6., float('nan'), 1e999], tf.float64)")
                .get("summary");
        assertThat(List.of("finite", "nan", "infinite", "min", "max", "mean"))
                .map(name -> summary.get(name).asDouble())
                .containsExactly(3.0, 1.0, 1.0, 1.0, 6.0, 3.0);
        assertThat(summary.get("std").asDouble()).isCloseTo(Math.sqrt(14 / 3.0), within(1e-12));
        assertThat(Arrays.stream(numbers(summary.at("/histogram/counts"))).sum())
                .isEqualTo(3);
    }

    @Test
    void aWindowKeepsItsPlaceInTheWhole() {
        JsonNode tensor =
                window("tf.ragged.range(tf.range(1000) % 4)", Window.at(501)).get("tensor");
        assertThat(nested(tensor)).startsWith("[[0], [0, 1], [0, 1, 2], []");
        assertThat(tensor.at("/root/from").asInt()).isEqualTo(501);
        assertThat(tensor.at("/root/rows/0/start").asInt()).isEqualTo(125 * 6);
        assertThat(window("tf.range(1000)", Window.at(Integer.MAX_VALUE))
                        .at("/tensor/root/from")
                        .asInt())
                .isEqualTo(900);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tf.ragged.range(tf.range(1000000) % 5)",
                "tf.random.normal([1000, 1000], dtype=tf.float64)",
                "tf.zeros([3] * 11)",
                "tf.RaggedTensor.from_tensor(tf.zeros([3] * 11), ragged_rank=10)",
                "tf.RaggedTensor.from_tensor(tf.fill([100, 100], 'x' * 5000))",
                "tf.constant([-1.7e308, 1.7e308], tf.float64)",
                "StructuredTensor.from_fields({f'f{i}': tf.fill([50, 50], 'x' * 500) for i in range(200)}, [50])",
                "tf.data.Dataset.range(10**6).batch(10**4).repeat()",
                "tf.data.Dataset.from_tensor_slices({f'f{i}': tf.fill([50, 9, 9], 'x' * 500) for i in range(99)}).batch(2)",
                "[tf.random.normal([300, 300], dtype=tf.float64)] * 50",
                "[[tf.random.normal([300, 300], dtype=tf.float64)] * 50] * 50",
                "list(range(100000))",
                "tfd.Normal(tf.range(100000.), 1.)",
                "import matplotlib.pyplot as plt\nx = tf.random.normal([300000])\nplt.scatter(x, x * x)\nplt.plot(x)"
            })
    void aViewIsSmallWhateverTheValue(String code) {
        assertThat(text(code).length()).isLessThan(200_000);
    }

    @Test
    void aPathLeadsToOneItemOfAContainer() {
        String code = "{'n': 3, 'pair': (tf.range(2), tf.range(500))}";
        assertThat(view(code).findValuesAsString("key")).containsExactly("'n'", "'pair'", "0", "1");
        JsonNode inner = window(code, new Window(List.of(1, 1), List.of(7), List.of()));
        assertThat(nested(inner.get("tensor"))).startsWith("[7, 8");
        assertThatThrownBy(() -> window(code, new Window(List.of(2), List.of(), List.of())))
                .hasMessageContaining("item 2");
        assertThat(view("[1, 'a']").get("text").asString()).isEqualTo("[1, 'a']");
        assertThat(text("x = 1")).isNull();
    }

    /** For each element of the result, the flat positions that made it in the first operand. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "rt[:, 1:]                              | [1] [2] [4]",
                "tf.reduce_sum(rt, axis=1)              | [0, 1, 2] [] [3, 4]",
                "tf.reduce_max(rt, axis=0)              | [0, 3] [1, 4] [2]",
                "tf.reduce_mean(rt)                     | [0, 1, 2, 3, 4]",
                "tf.reverse(rt, [1])                    | [2] [1] [0] [4] [3]",
                "tf.sort(rt)                            | [1] [0] [2] [3] [4]",
                "tf.gather(rt, [2, 2])                  | [3] [4] [3] [4]",
                "rt.to_tensor()                         | [0] [1] [2] [] [] [] [3] [4] []",
                "tf.concat([rt[2], rt[0]], 0)           | [0] [1] [] [] []",
                "tf.cumsum(rt, axis=1)                  | [0] [0, 1] [0, 1, 2] [3] [3, 4]",
                "[[1], [2], [3]] * rt                   | [0] [0] [0] [2] [2]",
                "tf.transpose(tf.eye(2))                | [0] [2] [1] [3]",
                "tf.ones([2, 2]) @ tf.zeros([2, 1])     | [0, 1] [2, 3]",
                "tf.Variable([1., 2.])[::-1]            | [1] [0]",
                "tf.tile(tf.constant([\"a\", \"b\"]), [2]) | [0] [1] [0] [1]"
            })
    void eachOutputLeadsToTheInputsThatMadeIt(String expression, String expected) {
        JsonNode view = view(RT + expression);
        assertThat(view.at("/origin/code").asString()).isEqualTo(expression);
        JsonNode counts = view.at("/tensor/counts");
        List<String> found = new ArrayList<>();
        for (int output = 0;
                output < (counts.isEmpty() ? 1 : counts.get(counts.size() - 1).asInt());
                output++) {
            double[] runs = numbers(view.at("/origin/operands/0/links/" + output + "/runs"));
            found.add(IntStream.range(0, runs.length / 2)
                    .flatMap(i -> IntStream.range((int) runs[2 * i], (int) runs[2 * i + 1]))
                    .boxed()
                    .toList()
                    .toString());
        }
        assertThat(String.join(" ", found)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tf.constant([1, 2])",
                "x = tf.range(3) + 1\nx",
                "tf.range(100000)[:3]",
                "def f(x):\n  for i in range(500): x = x + 1\n  return x\nf(tf.range(3))",
                "f = tf.custom_gradient(lambda x: (x + 1, lambda g: g))\nf(tf.ones([3]))"
            })
    void thereIsNoOriginWithoutASmallOpAtTheEnd(String code) {
        assertThat(view(code).get("origin").isNull()).isTrue();
    }

    @Test
    void tracingEndsWithTheCellAndLeavesGradientsAlone() {
        String code =
                "x = tf.constant([1., 2.])\nwith tf.GradientTape() as t:\n  t.watch(x)\n  y = x * x\nt.gradient(y, x)";
        assertThat(nested(view(code).get("tensor"))).isEqualTo("[2.0, 4.0]");
        List<Recording.Recorder> left = Evaluation.run(Limits.personal(), RandomState.seeded(1), () -> {
            CellView view = CellView.begin();
            view.json(new Interpreter(Library.standard()).run("cell", "tf.range(3) + 1"));
            return Recording.recorders();
        });
        assertThat(left).isEmpty();
    }

    @Test
    void aFailedBroadcastNamesTheRowOnEachSide() {
        JsonNode sides = view("a = tf.ragged.range(tf.fill([60], 2))\nb = tf.ragged.range([2] * 40 + [3] * 20)\na + b")
                .get("operands");
        assertThat(sides.findValuesAsString("code")).containsExactly("a", "b");
        assertThat(sides.valueStream().map(side -> side.get("row") + " " + side.get("length")))
                .containsExactly("[40] 2", "[40] 3");
        assertThat(sides.at("/1/tensor/root/from").asInt()).isBetween(29, 40);

        JsonNode dense = view("tf.zeros([2, 3]) + tf.zeros([2])");
        assertThat(dense.get("axis").asInt()).isEqualTo(-1);
        assertThat(dense.get("operands")
                        .valueStream()
                        .map(side -> side.get("length").asInt()))
                .containsExactly(3, 2);
    }

    @Test
    void theFieldsOfARecordAreCutAlike() {
        JsonNode root = window(
                        "StructuredTensor.from_pyval([{'a': i, 'b': [{'c': i}] * (i % 2)} for i in range(99)])",
                        Window.at(50))
                .get("root");
        assertThat(nested(root.at("/fields/0/rows"))).startsWith("[50, 51, 52");
        assertThat(nested(root.at("/fields/1/fields/0/rows"))).startsWith("[[], [51], []");
    }

    @Test
    void fewerRecordsAreShownWhereEachHoldsMany() {
        JsonNode root = view("StructuredTensor.from_pyval([{'a': i, 'b': [{'c': i}] * 9} for i in range(99)])")
                .get("root");
        assertThat(nested(root.at("/fields/0/rows"))).isEqualTo("[0, 1, 2, 3]");
    }

    @Test
    void paddedBatchesComeWithTheirOwnElementsEvenAfterAShuffle() {
        JsonNode view = view(
                "tf.data.Dataset.range(1, 10).map(lambda n: tf.fill([n], n)).shuffle(9).padded_batch(2, drop_remainder=True)");
        assertThat(view.at("/batching/dropped").asInt()).isEqualTo(1);
        assertThat(view.get("items")).hasSize(4);
        for (JsonNode batch : view.get("items")) {
            int[] lengths = batch.get("elements")
                    .valueStream()
                    .mapToInt(element -> element.get("").at("/root/length").asInt())
                    .toArray();
            JsonNode rows = batch.get("tensors").get("").at("/root/rows");
            assertThat(rows.valueStream()
                            .mapToInt(row -> row.at("/values/0").asInt())
                            .toArray())
                    .isEqualTo(lengths);
            double cells = 2.0 * Math.max(lengths[0], lengths[1]);
            assertThat(batch.get("padding").get("").asDouble())
                    .isCloseTo(1 - (lengths[0] + lengths[1]) / cells, within(1e-12));
        }
    }

    @Test
    void aDatasetThatCannotBeReadSaysWhy() {
        JsonNode view = view("tf.data.Dataset.range(1, 4).map(lambda n: tf.range(n)).batch(2)");
        assertThat(view.get("trouble").asString()).startsWith("InvalidArgumentError");
    }

    @Test
    void aSparseTensorShowsItsValuesInTheirPlaces() {
        JsonNode small = Drawn.view("tf.SparseTensor([[1, 2], [0, 0]], [7, 0], [2, 3])");
        JsonNode far = Drawn.window("tf.SparseTensor([[29999, 29999]], [7], [30000, 30000])", Window.at(29999, 29999));

        assertThat(small.findValues("values"))
                .map(JsonNode::toString)
                .containsExactly("[\"0\",null,null]", "[null,null,\"7\"]");
        assertThat(far.at("/tensor/root/rows/47/values/47").asString()).isEqualTo("7");
        assertThat(List.of("[[0], [0]], [1, 2], [3]", "[[0]], [1], [2**40]"))
                .map(parts ->
                        Drawn.view("tf.SparseTensor(" + parts + ")").get("kind").asString())
                .containsOnly("text");
    }
}
