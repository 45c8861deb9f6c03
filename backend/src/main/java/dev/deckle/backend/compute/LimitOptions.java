package dev.deckle.backend.compute;

import static org.springframework.http.HttpStatus.CONTENT_TOO_LARGE;

import dev.deckle.backend.http.Bodies;
import dev.deckle.backend.http.Refusal;
import dev.deckle.runtime.Limits;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.util.unit.DataSize;

/**
 * The {@code --deckle.limits.*} options, which docs/limits.md explains. The first four default to
 * {@link Limits#personal}.
 */
@ConfigurationProperties("deckle.limits")
public record LimitOptions(
        @DurationUnit(ChronoUnit.SECONDS) @Nullable Duration time,
        @Nullable DataSize memory,
        @Nullable Integer depth,
        @Nullable Long output,
        DataSize body,
        @DefaultValue("256MB") DataSize result,
        @DefaultValue("256MB") DataSize file,
        @Nullable DataSize storage,
        @DefaultValue("128") int runs,
        @Nullable Integer runsEach,
        @DefaultValue("0") int spareCores,
        @DefaultValue("32") int longRuns,
        @DefaultValue("1000") int sessions,

        @DurationUnit(ChronoUnit.SECONDS) @DefaultValue("1h")
        Duration sessionIdle) {

    /** The budget of one run. */
    public Limits perRun() {
        Limits personal = Limits.personal();
        return new Limits(
                Objects.requireNonNullElse(time, personal.cpuTime()),
                memory == null ? personal.memoryBytes() : memory.toBytes(),
                Objects.requireNonNullElse(depth, personal.depth()),
                Objects.requireNonNullElse(output, personal.outputChars()));
    }

    /** Refuses with 413 if one person's {@code things}, at this size, are over the quota. */
    public void checkStorage(long bytes, String things, String remedy) {
        if (storage != null && bytes > storage.toBytes()) {
            throw new Refusal(
                    CONTENT_TOO_LARGE,
                    "there is no room for this in the %s that your %s may take; %s",
                    Bodies.size(storage),
                    things,
                    remedy);
        }
    }
}
