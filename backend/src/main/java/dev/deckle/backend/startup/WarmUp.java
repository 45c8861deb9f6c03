package dev.deckle.backend.startup;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.deckle.backend.compute.Runner;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.time.Duration;
import java.util.Map;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.Environment;
import tools.jackson.databind.json.JsonMapper;

/**
 * Does in the background what the first cells would wait for: it loads the engine while Spring starts, and then has a {@link
 * Rehearsal}. With {@code deckle.exit-after-warm-up} the server stops instead, which is how ./deckle learns what classes to
 * archive.
 */
public final class WarmUp implements ApplicationListener<ApplicationEvent> {
    private static final Duration QUIET = Duration.ofSeconds(1);

    private final Thread engineLoader = daemon(() -> Rehearsal.run(Rehearsal.FIRST_CELL));

    @Override
    public void onApplicationEvent(ApplicationEvent event) {
        if (event instanceof ApplicationEnvironmentPreparedEvent && engineLoader.getState() == Thread.State.NEW) {
            engineLoader.start();
        } else if (event instanceof ApplicationReadyEvent ready) {
            afterStart(ready.getApplicationContext());
        }
    }

    private void afterStart(ConfigurableApplicationContext context) {
        if (context.getEnvironment().getProperty("deckle.exit-after-warm-up", Boolean.class, false)) {
            Uninterruptibles.joinUninterruptibly(engineLoader);
            askItself(context.getEnvironment());
            Rehearsal.runRound();
            System.exit(SpringApplication.exit(context));
        }
        Runner runner = context.getBean(Runner.class);
        daemon(() -> {
                    Uninterruptibles.sleepUninterruptibly(QUIET);
                    Rehearsal.runWhen(() -> runner.hasBeenIdle(QUIET));
                })
                .start();
    }

    /** Loads the classes that only a real request reaches. */
    private static void askItself(Environment environment) {
        URI address = URI.create("http://127.0.0.1:" + environment.getProperty("local.server.port") + "/api/v1/eval");
        try {
            URLConnection connection = address.toURL().openConnection(Proxy.NO_PROXY);
            connection.setDoOutput(true);
            JsonMapper.shared().writeValue(connection.getOutputStream(), Map.of("code", Rehearsal.FIRST_CELL));
            connection.getInputStream().close();
        } catch (IOException e) {
            LoggerFactory.getLogger(WarmUp.class).warn("The warm-up request failed: {}", e.getMessage());
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "deckle-warm-up");
        thread.setDaemon(true);
        return thread;
    }
}
