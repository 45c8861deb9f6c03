package dev.deckle.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelTest {
    private static final int LOOPS = 300;

    @Test
    void loopsOnSeveralThreadsEachVisitEveryIndexOnce() {
        List<CompletableFuture<int[]>> callers = IntStream.of(40_000, 100_001, 333_333)
                .mapToObj(size ->
                        CompletableFuture.supplyAsync(() -> countVisits(size), task -> new Thread(task).start()))
                .toList();
        for (CompletableFuture<int[]> caller : callers) {
            assertThat(Arrays.stream(caller.join()).distinct()).containsExactly(LOOPS);
        }
    }

    private static int[] countVisits(int size) {
        int[] visits = new int[size];
        for (int loop = 0; loop < LOOPS; loop++) {
            Parallel.forChunks(size, (from, to) -> {
                for (int i = from; i < to; i++) {
                    visits[i]++;
                }
            });
        }
        return visits;
    }

    @Test
    void theFirstChunkThatFailsGivesTheError() {
        for (int loop = 0; loop < LOOPS; loop++) {
            assertThatThrownBy(() -> Parallel.forChunks(100, 1, (from, to) -> {
                        if (from >= 37) {
                            throw new IllegalStateException("chunk " + from);
                        }
                    }))
                    .hasMessage("chunk 37");
        }
    }
}
