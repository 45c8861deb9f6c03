package dev.deckle.library.structured;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.library.Library;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A long list of records is read in blocks, which must not show. */
class LongListsTest {
    private static Object run(String record, String then) {
        String code = "rows = [%s for i in range(1500)]\nst = StructuredTensor.from_pyval(rows)\n%s";
        return new Interpreter(Library.standard()).run("cell", code.formatted(record, then));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'a': i, 'b': [{'c': [j] * j} for j in range(i % 3)]} | int32   | (1500,)
            {'a': [i, i]}                                         | int32   | (1500, None)
            {'a': i if i < 1400 else 0.5}                         | float32 | (1500,)
            {'a': i if i < 1400 else 2**40}                       | int64   | (1500,)
            {'a': [] if i < 1400 else [[1], []]}                  | int32   | (1500, None, None)
            {'a': 1, 'b': 2} if i < 512 else {'b': 2, 'a': 1}     | int32   | (1500,)
            """)
    void everyRecordHasItsSayInTheSpec(String record, String dtype, String shape) {
        assertThat(
                        run(
                                record,
                                "f\"{st.to_pyval() == rows} {st[:, 'a'].dtype.name} {st[:, 'a'].shape} {st.field_names()[0]}\""))
                .isEqualTo("True " + dtype + " " + shape + " a");
    }

    @Test
    void aFaultIsPlacedInTheWholeList() {
        assertThatThrownBy(() -> run("{'a': 1} if i < 1024 else {'b': 1}", ""))
                .hasMessageContaining("record 1024 has no field 'a'; record 0 has it");
        assertThatThrownBy(() -> run("{'a': 1 if i != 1300 else 'x'}", "")).hasMessageContaining("at [1300]");
    }
}
