package dev.deckle.e2e;

import static org.assertj.core.api.SoftAssertions.assertSoftly;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Mixed traffic, for a long time, on a server that this starts on loopback. Nothing that the server holds may grow
 * once it has warmed up. docs/limits.md has the command.
 */
class Soak {
    private static final Duration LENGTH = Duration.ofMinutes(Long.getLong("deckle.soak.minutes", 20));
    private static final int SAMPLES = 40;

    /** The server may use one part in this many of a core. */
    private static final int PACE = 4;

    @Test
    void nothingGrows() throws IOException, InterruptedException {
        List<Map<Gauge, Double>> samples = new ArrayList<>();
        try (Server server = new Server(
                Gauge.JAVA_OPTIONS,
                // What is only cached must reach its limit during the warm-up.
                "--deckle.limits.session-idle=20s",
                "--deckle.limits.kernels=8MB",
                "--deckle.limits.time=2s",
                "--deckle.limits.memory=128MB")) {
            Traffic traffic = new Traffic(server.url());
            Instant start = Instant.now();
            Duration cpuAtStart = cpu(server);
            System.out.println("rounds " + row(Stream.of(Gauge.values()).map(Gauge::toString)));
            for (int round = 0; Instant.now().isBefore(start.plus(LENGTH)); round++) {
                traffic.play(round);
                Instant due = start.plus(cpu(server).minus(cpuAtStart).multipliedBy(PACE));
                Thread.sleep(Math.max(0, Duration.between(Instant.now(), due).toMillis()));
                if (Instant.now()
                        .isAfter(start.plus(LENGTH.multipliedBy(samples.size()).dividedBy(SAMPLES)))) {
                    Map<Gauge, Double> sample = Gauge.readAll(server.process());
                    samples.add(sample);
                    System.out.printf(
                            "%6d %s%n", round + 1, row(sample.values().stream().map("%.1f"::formatted)));
                }
            }
        }
        int count = samples.size();
        compare(samples.subList(count / 4, count / 2), samples.subList(count * 3 / 4, count));
    }

    private static void compare(List<Map<Gauge, Double>> early, List<Map<Gauge, Double>> late) {
        assertSoftly(softly -> {
            for (Gauge gauge : Gauge.values()) {
                double before = median(early, gauge);
                double after = median(late, gauge);
                System.out.printf("%s: %.1f in the second quarter, %.1f in the last%n", gauge, before, after);
                softly.assertThat(after - before).as("growth of %s", gauge).isLessThanOrEqualTo(gauge.noise);
            }
        });
    }

    private static double median(List<Map<Gauge, Double>> samples, Gauge gauge) {
        return samples.stream()
                .mapToDouble(sample -> sample.get(gauge))
                .sorted()
                .toArray()[samples.size() / 2];
    }

    private static Duration cpu(Server server) {
        return server.process().info().totalCpuDuration().orElseThrow();
    }

    private static String row(Stream<String> cells) {
        return cells.map("%13s"::formatted).collect(Collectors.joining());
    }
}
