package dev.deckle.notebook.assist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.deckle.library.Library;
import dev.deckle.notebook.assist.Assistant.Help;
import dev.deckle.notebook.assist.Assistant.Item;
import dev.deckle.notebook.assist.Variables.Row;
import dev.deckle.notebook.kernel.Bench;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A | marks the caret. */
class AssistantTest {
    private static final Assistant ASSISTANT = new Assistant(Library.standard());
    private static final Bench BENCH = Bench.of(
            "import math as m\nrt = tf.ragged.constant([[1., 2.], [3.]])\nd = tfd.Normal([0., 1.], 1.)\nxs = [rt]",
            "def scale(x, by=2):\n    'Multiplies.'\n    return x * by",
            "later = 1");

    private static Cursor cursor(String text) {
        return new Cursor(text.replace("|", ""), text.indexOf('|'));
    }

    private static List<String> complete(String text) {
        return BENCH.kernel.inspect("b", live -> ASSISTANT.complete(cursor(text), live)).items().stream()
                .map(Item::label)
                .toList();
    }

    private static Help help(String text) {
        return BENCH.kernel.inspect("b", live -> ASSISTANT.help(cursor(text), live));
    }

    @Test
    void completesNamesThatAreBoundAbove() {
        assertThat(complete("new = 1\ns|"))
                .contains("rt", "scale", "new", "tf", "len", "while")
                .doesNotContain("later");
    }

    @Test
    void completesWhatFollowsAnyExpression() {
        assertThat(complete("tf.ragged.co|")).contains("constant");
        assertThat(complete("print(1 + xs[0].|)")).contains("row_splits").doesNotContain("_set_shape");
        assertThat(complete("rt._|")).contains("_set_shape");
        assertThat(complete("tfd.Beta(1., 2.).|")).contains("log_prob");
        assertThat(complete("'a.b'.|")).contains("split");
        assertThat(complete("f'{rt.|}'")).contains("row_splits");
        assertThat(complete("import math as q\nif True:\n    q.|")).contains("floor");
    }

    @Test
    void completesKeywordsThatAreNotYetGiven() {
        assertThat(complete("tf.reduce_sum(rt, axis=1, |"))
                .contains("keepdims=")
                .doesNotContain("axis=");
    }

    @Test
    void offersNothingWhereNoNameCanStand() {
        for (String text : List.of("'rt.|", "x = 1 # rt.|", "1.|", "12|", "nothing.|", ").|", "sum(iter(int, 1)).|")) {
            assertThat(complete(text)).as(text).isEmpty();
        }
    }

    @Test
    void changesNothing() {
        assertThat(complete("xs.pop().|")).contains("row_splits");
        assertThat(complete("xs.pop().|")).contains("row_splits");
    }

    @Test
    void explainsTheNameAndTheCall() {
        Help help = help("tf.reduce_sum(rt.row_len|gths(), [0, (1)])");

        assertThat(help.name().name()).endsWith("row_lengths");
        assertThat(help.call().signature()).contains("reduce_sum(input_tensor, axis=None");
        assertThat(help.call().help()).isNotEmpty();
        assertThat(help.active()).isEqualTo(0);
        assertThat(help("tf.reduce_sum(f(a, b), [0, |").active()).isEqualTo(1);
        assertThat(help("tf.reduce_sum(rt, keepdims=|").active()).isEqualTo(2);
        assertThat(help("d.log_prob(|").call().name()).endsWith("log_prob");
        assertThat(help("scale(|").call().signature()).isEqualTo("scale(x, by=2)");
        assertThat(help("sca|le").name().help()).isEqualTo("Multiplies.");
    }

    @Test
    void describesVariables() {
        assertThat(BENCH.kernel.inspect("", Variables::of))
                .extracting(Row::name, Row::cell, Row::dtype, Row::shape)
                .containsExactly(
                        tuple("rt", "a", "float32", "(2, None)"),
                        tuple("d", "a", "float32", "batch (2,), event ()"),
                        tuple("xs", "a", null, "1 item"),
                        tuple("scale", "b", null, null),
                        tuple("later", "c", null, null));
    }

    @Test
    void aVariablesSummaryIsWhatItHolds() {
        Bench bench = Bench.of("""
                rt = tf.ragged.constant([[1., 2.], []])
                v = tf.Variable(0.1)
                d = tfd.Normal([0., 1.], 1.)
                st = StructuredTensor.from_pyval([{'a': 1, 'b': 2}])
                many = tf.zeros([1000, 1000], tf.int32)""");
        assertThat(bench.kernel.inspect("", Variables::of))
                .extracting(Row::summary)
                .startsWith("[[1.0, 2.0], []]", "0.1", "loc=[0, 1], scale=1", "'a', 'b'")
                .last(STRING)
                .startsWith("[[0, 0, 0")
                .endsWith("…")
                .hasSizeLessThan(90);
    }
}
