package dev.deckle.library.strings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.interpreter.registry.Context;
import dev.deckle.library.Library;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What conformance cases cannot hold: printed output, and the refusal of strings that would not fit. */
class TextLimitsTest {
    private static String printed(String code) {
        return Evaluation.run(Limits.personal().withMemoryBytes(32 << 20), RandomState.seeded(0), () -> {
            new Interpreter(Library.standard()).run("cell", code);
            return Context.current().stdout();
        });
    }

    @Test
    void tfPrintShowsValuesAlone() {
        assertThat(
                        printed(
                                "tf.print('a', tf.range(10), tf.constant('b'), [tf.constant(1.5), 'x'], tf.ragged.constant([[1], []]))"))
                .isEqualTo("a [0 1 2 ... 7 8 9] \"b\" [1.5, 'x'] [[1], []]\n");
        assertThat(printed("tf.print(tf.constant('b'), end='!')")).isEqualTo("b!");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tf.strings.reduce_join(tf.fill([100000], 'x' * 100000))",
                "tf.strings.split(tf.fill([100000], 'x ' * 100000))",
                "tf.strings.unicode_decode(tf.fill([100000], 'x' * 100000), 'UTF-8')",
                "tf.strings.ngrams(['word'] * 100000, 50000)",
                "tf.strings.regex_replace('a' * 100000, '', 'x' * 100000)",
                "tf.strings.regex_full_match('a', '((a{1000}){1000}){1000}')",
                "tf.as_string([1, 2, 3], width=2000000000)",
                "repr(tf.fill([1000], 'x' * 1000000))"
            })
    void aResultPastTheLimitIsRefusedBeforeItIsMade(String code) {
        assertThatThrownBy(() -> printed(code))
                .hasMessageMatching(".*(past the memory limit|a pattern can have at most).*");
    }
}
