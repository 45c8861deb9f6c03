package dev.deckle.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BudgetTest {
    private static final int MEGABYTE = 1 << 20;
    private static final Limits SMALL = new Limits(Duration.ofMillis(200), 16 * MEGABYTE, 100, 100);

    private static int allocate(int megabytes, int kept) {
        return Evaluation.run(new Limits(Duration.ofMinutes(1), 16 * MEGABYTE, 100, 100), RandomState.seeded(0), () -> {
            List<byte[]> live = new ArrayList<>();
            try (Budget.Hold ignored = Budget.current().hold(live)) {
                for (int i = 0; i < megabytes; i++) {
                    Budget.current().charge(MEGABYTE);
                    live.add(new byte[MEGABYTE]);
                    live.subList(0, Math.max(live.size() - kept, 0)).clear();
                }
            }
            return live.size();
        });
    }

    @Test
    void onlyWhatIsStillHeldCounts() {
        assertThat(allocate(200, 10)).isEqualTo(10);
        assertThatThrownBy(() -> allocate(200, 30)).hasMessageContaining("memory limit of 16 MB");
    }

    @Test
    void timeRunsOutInsideAParallelLoop() {
        assertThatThrownBy(() -> Evaluation.run(SMALL, RandomState.seeded(0), () -> {
                    Parallel.forChunks(Integer.MAX_VALUE, 1, (from, to) -> Thread.onSpinWait());
                    return "finished";
                }))
                .hasMessageContaining("time limit");
    }

    @Test
    void theFirstChunkToFailIsReportedWhateverTheThreads() {
        assertThatThrownBy(() -> Parallel.forChunks(1000, 1, (from, to) -> {
                    if (from >= 500) {
                        throw ErrorKind.VALUE_ERROR.of("chunk %d", from);
                    }
                }))
                .hasMessage("chunk 500");
    }

    @Test
    void whatWasNeverChargedIsFound() {
        assertThatThrownBy(() -> Evaluation.run(SMALL.withCpuTime(Duration.ofMinutes(1)), RandomState.seeded(0), () -> {
                    List<byte[]> live = new ArrayList<>();
                    try (Budget.Hold ignored = Budget.current().hold(live)) {
                        while (live.size() < 200_000) {
                            live.add(new byte[1024]);
                            Budget.current().poll();
                        }
                    }
                    return "finished";
                }))
                .hasMessageContaining("memory limit of 16 MB");
    }

    @Test
    void interruptingItsThreadStopsARun() {
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> allocate(1, 1)).hasMessage("the run was stopped");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }
}
