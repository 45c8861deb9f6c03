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
import java.util.Map;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.core.env.Environment;
import tools.jackson.databind.json.JsonMapper;

/**
 * Loads the engine on another core while Spring starts, so that the first cell does not wait for it. With {@code
 * deckle.exit-after-warm-up} the server then stops, which is how ./deckle learns what classes to archive.
 */
final class WarmUp implements ApplicationListener<ApplicationEvent> {
    private static final String CELL = """
            rows = tf.ragged.constant([[3.0, 1.0], [], [4.0]])
            print(f"{rows.shape}", [len(row) for row in rows.to_list()])
            [rows * 2, tf.reduce_sum(rows, axis=1), tfd.Normal(0.0, 1.0).log_prob(rows)]
            """;

    private final Thread thread = new Thread(WarmUp::runCell, "deckle-warm-up");

    @Override
    public void onApplicationEvent(ApplicationEvent event) {
        if (event instanceof ApplicationEnvironmentPreparedEvent && thread.getState() == Thread.State.NEW) {
            thread.setDaemon(true);
            thread.start();
        } else if (event instanceof ApplicationReadyEvent ready
                && ready.getApplicationContext()
                        .getEnvironment()
                        .getProperty("deckle.exit-after-warm-up", Boolean.class, false)) {
            Uninterruptibles.joinUninterruptibly(thread);
            askItself(ready.getApplicationContext().getEnvironment());
            System.exit(SpringApplication.exit(ready.getApplicationContext()));
        }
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

    private static void runCell() {
        try {
            Evaluation.run(Limits.personal(), RandomState.unseeded(), () -> {
                Object value = new Interpreter(Library.standard()).run("warm-up", CELL);
                return ValueWriter.write(Long.MAX_VALUE, out -> out.value(value));
            });
        } catch (DeckleException e) {
            LoggerFactory.getLogger(WarmUp.class).warn("The warm-up cell failed: {}", e.getMessage());
        }
    }
}
