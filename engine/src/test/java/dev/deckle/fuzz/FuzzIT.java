package dev.deckle.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.deckle.json.MalformedJson;
import dev.deckle.library.Library;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.RandomState;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever bytes come in, the outcome is a sound value or an error for the user. Jazzer fuzzes one method in a JVM, so
 * an input's first byte chooses its {@link Target}. docs/building.md has the command for a long run.
 */
class FuzzIT {
    private static final List<Target> TARGETS = Stream.of(Target.values())
            .filter(target -> target.name().matches("(?i)" + System.getProperty("fuzz.targets", ".*")))
            .toList();

    static Stream<byte[]> seeds() {
        Library.standard();
        return TARGETS.stream().flatMap(Seeds::of);
    }

    @MethodSource("seeds")
    @FuzzTest
    void anyInput(byte[] input) {
        for (Target target : TARGETS) {
            if (input != null && input.length > 0 && input[0] == target.mark) {
                check(target, Arrays.copyOfRange(input, 1, input.length));
            }
        }
    }

    private static void check(Target target, byte[] bytes) {
        try {
            Evaluation.run(target.limits(), RandomState.seeded(0), () -> {
                Library.standard().activate();
                target.reader.accept(bytes);
                return true;
            });
        } catch (MalformedJson refusal) {
            assertThat(target).isIn(Target.INPUT, Target.ARGUMENT);
        } catch (DeckleException refusal) {
            checkRefusal(target, refusal);
        }
    }

    private static void checkRefusal(Target target, DeckleException refusal) {
        assertThat(refusal.kind()).as(refusal.getMessage()).isNotEqualTo(ErrorKind.INTERNAL_ERROR);
        if (refusal.kind() == ErrorKind.LIMIT_EXCEEDED) {
            assertThat(refusal.getMessage()).doesNotContain("the server is out of memory");
        }
        if (target == Target.CELL) {
            assertThat(refusal.position()).as(refusal.getMessage()).isNotNull();
        } else if (refusal.kind() == ErrorKind.LIMIT_EXCEEDED) {
            assertThat(refusal.getMessage()).doesNotContain("time limit");
        }
    }
}
