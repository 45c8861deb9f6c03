package dev.deckle.backend.compute;

import dev.deckle.backend.http.ClassroomOnly;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.stereotype.Component;

/** Tells the admin how near the server is to its limits. */
@ClassroomOnly
@Component
class RunMetrics implements MeterBinder {
    private final Runner runner;
    private final Sessions sessions;

    RunMetrics(Runner runner, Sessions sessions) {
        this.runner = runner;
        this.sessions = sessions;
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Gauge.builder("deckle.runs", runner::running)
                .description("Evaluations under way")
                .register(registry);
        Gauge.builder("deckle.runs.long", runner::runningLong)
                .description("Those that have lasted over a second")
                .register(registry);
        Gauge.builder("deckle.sessions", sessions::count)
                .description("Open REST sessions")
                .register(registry);
    }
}
