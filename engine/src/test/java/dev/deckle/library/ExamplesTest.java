package dev.deckle.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The reference shows each name's help and example, so each must have both, and the example must run. */
class ExamplesTest {
    @TestFactory
    Stream<DynamicTest> everyExampleRuns() {
        return Library.standard().entries().stream()
                .filter(entry -> !entry.isPython() && entry.kind() != Entry.Kind.MODULE)
                .map(entry -> dynamicTest(entry.name(), () -> {
                    assertThat(entry.help()).as("help of %s", entry.name()).isNotBlank();
                    assertThat(entry.example())
                            .as("example of %s", entry.name())
                            .isNotBlank();
                    Evaluation.run(
                            Limits.personal(),
                            RandomState.seeded(0),
                            () -> new Interpreter(Library.standard()).run(entry.name(), entry.example()));
                }));
    }
}
