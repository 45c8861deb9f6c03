package dev.deckle.backend.startup;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.deckle.interpreter.Interpreter;
import dev.deckle.json.ValueWriter;
import dev.deckle.library.Library;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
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
 * Does in the background what the first cells would wait for: it loads the engine while Spring starts, and ND4J a little
 * later. With {@code deckle.exit-after-warm-up} the server stops instead, which is how ./deckle learns what classes to
 * archive.
 */
public final class WarmUp implements ApplicationListener<ApplicationEvent> {
    private static final String CELL = """
            rows = tf.ragged.constant([[3.0, 1.0], [], [4.0]])
            print(f"{rows.shape}", [len(row) for row in rows.to_list()])
            [rows * 2, tf.reduce_sum(rows, axis=1), tfd.Normal(0.0, 1.0).log_prob(rows)]
            """;
    private static final String NATIVE_PRODUCT = """
            square = tf.ones([128, 128])
            for _ in range(300):
                square @ square
            """;

    /** Long enough for the first page to have loaded. */
    private static final Duration PAUSE = Duration.ofSeconds(2);

    private final Thread engineLoader = daemon(() -> run(CELL));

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
            run(NATIVE_PRODUCT);
            System.exit(SpringApplication.exit(context));
        }
        daemon(() -> {
                    Uninterruptibles.sleepUninterruptibly(PAUSE);
                    run(NATIVE_PRODUCT);
                })
                .start();
    }

    /** Loads the classes that only a real request reaches. */
    private static void askItself(Environment environment) {
        URI address = URI.create("http://127.0.0.1:" + environment.getProperty("local.server.port") + "/api/v1/eval");
        try {
            URLConnection connection = address.toURL().openConnection(Proxy.NO_PROXY);
            connection.setDoOutput(true);
            JsonMapper.shared().writeValue(connection.getOutputStream(), Map.of("code", CELL));
            connection.getInputStream().close();
        } catch (IOException e) {
            LoggerFactory.getLogger(WarmUp.class).warn("The warm-up request failed: {}", e.getMessage());
        }
    }

    private static void run(String cell) {
        try {
            Evaluation.run(Limits.personal(), RandomState.unseeded(), () -> {
                Object value = new Interpreter(Library.standard()).run("warm-up", cell);
                return ValueWriter.write(Long.MAX_VALUE, out -> out.value(value));
            });
        } catch (DeckleException e) {
            LoggerFactory.getLogger(WarmUp.class).warn("A warm-up cell failed: {}", e.getMessage());
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "deckle-warm-up");
        thread.setDaemon(true);
        return thread;
    }
}
