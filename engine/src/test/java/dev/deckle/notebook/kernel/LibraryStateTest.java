package dev.deckle.notebook.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.interpreter.registry.Entry;
import dev.deckle.library.Library;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** An opaque object is handled rightly but slowly, so the library's values should hold none. */
class LibraryStateTest {
    @Test
    void whatTheExamplesMakeCanBeWoundBack() {
        Map<String, String> opaque = new TreeMap<>();
        int reached = 0;
        for (Entry entry : Library.standard().entries()) {
            Journal journal = new Journal();
            Bench bench = Bench.of(entry.example());
            bench.kernel.inspect("a", live -> {
                journal.watch(List.of(live.value(), live.variables()), object -> {});
                return true;
            });
            journal.changes()
                    .forEach(change -> opaque.put(change.owner().getClass().getName(), entry.name()));
            reached += (int)
                    journal.reached().stream().filter(Tensor.class::isInstance).count();
        }

        assertThat(reached).isGreaterThan(100);
        assertThat(opaque).isEmpty();
    }
}
