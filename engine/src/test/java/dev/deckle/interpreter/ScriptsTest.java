package dev.deckle.interpreter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.deckle.interpreter.registry.Entry;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Limits;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ScriptsTest {
    /** As on the server, where the limit on depth comes before the end of the stack. */
    private static final Executor DEEP_STACK = work -> new Thread(null, work, "case", 16 << 20).start();

    @TestFactory
    Stream<DynamicTest> agreesWithCPython() {
        return Cells.RECORDED.stream().flatMap(script -> check(script, error -> ""));
    }

    @TestFactory
    Stream<DynamicTest> errorsGiveThePlaceAndTheMend() {
        return check(
                "errors",
                error -> " at " + error.position().line() + ":"
                        + error.position().column() + ": " + error.getMessage());
    }

    private static Stream<DynamicTest> check(String script, Function<DeckleException, String> detail) {
        return Cells.cases(script).stream()
                .map(each -> dynamicTest(script + ": " + each.code(), () -> {
                    String outcome = CompletableFuture.supplyAsync(() -> outcome(each.code(), detail), DEEP_STACK)
                            .join();
                    assertThat(outcome).as(each.code()).isEqualTo(each.outcome());
                }));
    }

    private static String outcome(String code, Function<DeckleException, String> detail) {
        Interpreter session = new Interpreter(Cells.PYTHON);
        String shown;
        try {
            shown = Cells.repr(session, Limits.personal(), code);
        } catch (DeckleException e) {
            shown = "! " + e.kind().pythonName() + detail.apply(e);
        }
        return session.stdout() + shown;
    }

    @Test
    void everyNameHasHelpAndAnExampleThatRuns() {
        for (Entry entry : Cells.PYTHON.entries()) {
            assertThat(entry.help()).as(entry.name()).endsWith(".");
            if (entry.kind() != Entry.Kind.MODULE) {
                assertThat(entry.example()).as(entry.name()).isNotEmpty();
                assertThat(Cells.failure(new Interpreter(Cells.PYTHON), Limits.personal(), entry.example()))
                        .as(entry.example())
                        .isNull();
            }
        }
    }
}
