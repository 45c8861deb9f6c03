package dev.deckle.notebook.grading;

import static dev.deckle.notebook.grading.Trials.grader;
import static dev.deckle.notebook.grading.Trials.kinds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.kernel.Evaluator;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ShippedLabsTest {
    static List<String> names() {
        return ShippedLabs.NAMES;
    }

    @ParameterizedTest
    @MethodSource("names")
    void theModelPassesUnderSeveralSeedsAndBlanksDoNot(String name) {
        Lab lab = new Lab(ShippedLabs.read(name));
        assertThat(grader(lab).faults()).isEmpty();
        assertThat(kinds(grader(lab).grade(lab.handout().cells(), 1)))
                .hasSize(6)
                .containsOnly("unanswered");
        for (long seed : new long[] {2, Notebook.MAX_SEED}) {
            assertThat(kinds(grader(lab).grade(lab.model(), seed))).containsOnly("passed");
            Work work = new Work(
                    Evaluator.within(Trials.LIMITS), seed, lab.notebook().cells(), "");
            assertThat(lab.model())
                    .allSatisfy(cell -> assertThat(work.failure(cell.id())).isNull());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            row-partitions         | 1 | boardings = tf.RaggedTensor.from_row_lengths(counts, stops[::-1])          | only_partition
            row-partitions         | 2 | to_splits = tf.cumsum                                                      | shape
            row-partitions         | 3 | from_log = lambda i, v, n: tf.RaggedTensor.from_value_rowids(v, i)         | only_partition
            row-partitions         | 4 | row_means = lambda rt: tf.reduce_mean(tf.cast(rt, tf.float32), 1)          | not_finite
            records-and-batches    | 3 | billed = orders                                                            | missing_field
            records-and-batches    | 4 | prices_spec = tf.type_spec_from_value(prices)                              | spec
            batch-and-event-shapes | 1 | thermometers = tfd.MultivariateNormalDiag(usual[:, 0])                     | swapped_shapes
            batch-and-event-shapes | 2 | greenhouses = tfd.Normal(usual, spread)                                    | event_as_batch
            batch-and-event-shapes | 5 | origin = tfd.Categorical(probs=tf.nn.softmax(score_all(greenhouses, reports))) | passed
            maximum-likelihood     | 3 | exponential = tfd.Exponential(tf.reduce_mean(wet, 1, keepdims=True))       | parameters
            """)
    void likelyAnswersGetFittingFeedback(String name, int exercise, String answer, String kind) {
        Lab lab = new Lab(ShippedLabs.read(name));
        List<Cell> work = lab.model().stream()
                .map(cell -> cell.id().equals("answer-" + exercise) ? cell.withSource(answer) : cell)
                .toList();
        assertThat(kinds(grader(lab).grade(work, 5, List.of(lab.exercise("tests-" + exercise)))))
                .containsExactly(kind);
    }
}
