package dev.deckle.library.structured;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.library.Library;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults name their place, and nothing outgrows the budget. */
class RefusalsTest {
    private static final Limits SMALL = new Limits(Duration.ofMillis(200), 8 << 20, 200, 10_000);
    private static final String PRELUDE = "of, Dataset = StructuredTensor.from_pyval, tf.data.Dataset\n";

    private static void run(Limits limits, String code) {
        Registry registry = Library.standard();
        Evaluation.run(limits, RandomState.seeded(0), () -> new Interpreter(registry).run("cell", PRELUDE + code));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            of([{'a': 1, 'b': 2}] * 3 + [{'a': 1}]) | record 3 has no field 'b'; record 0 has it
            of([{'a': 1}, {'a': 1, 'b': 2}]) | record 0 has no field 'b'; record 1 has it
            of([{'legs': [{'km': 1}]}, {'legs': [{'km': 2}, {}]}]) | field 'legs': record [1, 1] has no field 'km'; record [0, 0] has it
            of([{'p': {'zip': 1}}, {'p': {'zip': 2}}, {'p': {'zip': 'T'}}]) | field 'p': field 'zip': at [2]:
            of([{'laps': 61}, {'laps': [59]}]) | field 'laps': the item at [1] is a list, but the one at [0] is a single value
            of({'a': {'b': 1}}).field_value(('a', 'c')) | there is no field 'a.c'; the fields are ['b']
            of([{'a': 1}])['a'] | write [:, 'a'] or field_value('a')
            of([{'a': 1}])[4] | index 4 is out of range for axis 0 of the shape (1,)
            of([[{'a': 1}], []]).with_updates({'b': tf.ragged.constant([[], [1]])}) | field 'b' has 0 values in row 0
            tf.concat([of([{'p': {'a': 1}}]), of([{'p': {'b': 1}}])], 0) | field 'p': values[1] has the fields ['b']
            Dataset.from_tensor_slices({'a': [1], 'b': [1, 2]}) | item 'b' has 2 rows, but item 'a' has 1
            list(Dataset.range(2).map(lambda n: {'r': tf.range(n)}).batch(2)) | item 'r': element 0 has the shape (0,) and element 1 has (1,)
            list(Dataset.range(2).flat_map(tf.range)) | map_func must return a dataset
            Dataset.range(2).interleave(Dataset.range, 0) | cycle_length is 0
            Dataset.range(2).shard(2, 2) | index is 2
            Dataset.range(2).bucket_by_sequence_length(abs, [1], [1]) | there are 1 bucket_batch_sizes
            tf.map_fn(lambda n: (n, n > 1), tf.range(2), fn_output_signature=(tf.int32, tf.int32)) | row 0: item 1: its dtype is bool
            tf.function(str, [of({'p': {'a': 1}})._type_spec])(of({'p': {'a': 1.}})) | field 'p': field 'a': its dtype is float32
            tf.nest.map_structure(max, {'k': [1, 2]}, {'k': [1]}) | item 'k': it has 1 items, but must have 2
            """)
    void faultsNameTheirPlace(String code, String message) {
        assertThatThrownBy(() -> run(Limits.personal(), code))
                .isInstanceOf(DeckleException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "list(Dataset.range(1).repeat().flat_map(Dataset.range))",
                "list(Dataset.range(1).repeat().shard(10**15, 0))",
                "list(Dataset.range(1).repeat().bucket_by_sequence_length(abs, [], [10**9]))",
                "list(Dataset.range(3).repeat())",
                "next(iter(Dataset.range(3).repeat().shuffle(10**12)))",
                "next(iter(Dataset.range(3).repeat().batch(10**9)))",
                "next(iter(Dataset.range(10**15).batch(10**9)))",
                "next(iter(Dataset.range(3).repeat().skip(10**15)))",
                "next(iter(Dataset.range(3).repeat().filter(lambda n: False)))",
                "next(iter(Dataset.from_tensors(tf.zeros([0])).repeat().unbatch()))",
                "for x in Dataset.range(3).repeat().cache(): pass",
                "StructuredTensor.from_fields({}, [10**9]).to_pyval()",
                "tf.map_fn(tf.identity, tf.zeros([10**9, 0]))",
                "tf.while_loop(lambda i: True, lambda i: (i,), (0,))",
                "x = [1]\nfor i in range(60): x = [x, x]\ntf.nest.flatten(x)",
                "x = {'v': 1}\nfor i in range(60): x = {'a': x, 'b': x}\nof(x)",
                "x = of({})\nfor i in range(60): x = StructuredTensor.from_fields({'a': x, 'b': x})\nx._type_spec",
                "x = of({})\nfor i in range(60): x = StructuredTensor.from_fields({'a': x, 'b': x})\nrepr(x)",
                "x = Dataset.range(1)\nfor i in range(60): x = Dataset.zip(x, x)\nx.element_spec"
            })
    void endlessWorkMeetsTheBudget(String code) {
        assertThatThrownBy(() -> run(SMALL, code))
                .isInstanceOfSatisfying(
                        DeckleException.class, e -> assertThat(e.kind()).isEqualTo(ErrorKind.LIMIT_EXCEEDED));
    }
}
