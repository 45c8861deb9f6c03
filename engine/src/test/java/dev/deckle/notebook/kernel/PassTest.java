package dev.deckle.notebook.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.deckle.interpreter.Py;
import dev.deckle.notebook.Cell;
import dev.deckle.runtime.Limits;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PassTest {
    private static final AtomicBoolean BUSY = new AtomicBoolean();

    private final Object busy = Py.function("busy", (args, keywords) -> BUSY.get());
    private final Bench bench = new Bench(
            Evaluator.within(Limits.personal()),
            "busy = None #@param\nxs = []",
            "xs.append(1)\nprint('in')\nwhile busy(): pass",
            "1",
            "xs");

    private Pass pass;

    private CompletableFuture<Pass.End> startLongCell() {
        BUSY.set(true);
        bench.options = plan -> plan.withInputs(Map.of("busy", busy));
        pass = bench.pass();
        var end = CompletableFuture.supplyAsync(() -> bench.kernel.run(pass));
        while (!pass.progress().stdout().equals("in\n")) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
        }
        return end;
    }

    @Test
    void stopFailsTheRunningCellAndLeavesTheRestForTheNextPass() {
        var end = startLongCell();
        assertThat(pass.progress().cell()).isEqualTo("b");
        assertThat(bench.kernel.inspectIfIdle("a", live -> 1)).isEmpty();
        pass.stop();

        assertThat(end.join()).isEqualTo(Pass.End.STOPPED);
        assertThat(bench.shown()).containsExactly("None", "in\nCancelled", "Cancelled", "Cancelled");
        assertThat(bench.run()).containsExactly("None", "in\nCancelled", "1", "Waiting");
    }

    @Test
    void aSupersededCellLeavesNoTrace() {
        var end = startLongCell();
        bench.cells.set(1, Cell.code("b", "xs.append(2)"));
        pass.supersede(bench.plan());

        assertThat(end.join()).isEqualTo(Pass.End.SUPERSEDED);
        assertThat(bench.run()).endsWith("[2]");
    }

    @Test
    void anEditBelowLetsTheRunningCellFinish() {
        var end = startLongCell();
        bench.cells.set(2, Cell.code("c", "2"));
        pass.supersede(bench.plan());
        pass.abandon();
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(30));
        BUSY.set(false);

        assertThat(end.join()).isEqualTo(Pass.End.SUPERSEDED);
        assertThat(bench.run()).endsWith("2", "[1]");
        assertThat(bench.ran).containsExactly("c", "d");
    }
}
