package dev.deckle.e2e;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The built jar as a process, with a free port and a data folder of its own. */
final class Server implements AutoCloseable {
    private static final Path JAR = Path.of("../backend/target/deckle.jar");
    private static final Pattern READY = Pattern.compile("ready at (http://\\S+)/\\R");
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static String sharedUrl = System.getProperty("deckle.url");

    private final Path folder;
    private final List<String> javaOptions;
    private final List<String> options;
    private Process process;
    private String url;

    Server(String... options) {
        this(List.of(), options);
    }

    Server(List<String> javaOptions, String... options) {
        this.javaOptions = javaOptions;
        this.options = List.of(options);
        try {
            folder = Files.createTempDirectory(Files.createDirectories(Path.of("target")), "server");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
        start();
    }

    /** The server that tests share: the one that {@code -Ddeckle.url} names, or else one started on first use. */
    static synchronized String sharedUrl() {
        if (sharedUrl == null) {
            sharedUrl = new Server().url();
        }
        return sharedUrl;
    }

    String url() {
        return url;
    }

    ProcessHandle process() {
        return process.toHandle();
    }

    /** The command that runs the jar, from any folder. */
    static List<String> command(List<String> arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command =
                new ArrayList<>(List.of(java, "-jar", JAR.toAbsolutePath().toString()));
        command.addAll(arguments);
        return command;
    }

    /** Starts the server; after {@link #kill}, on the same port and data. */
    void start() {
        List<String> command = command(List.of(
                "--server.port=" + (url == null ? 0 : URI.create(url).getPort()),
                "--deckle.data-dir=" + folder.toAbsolutePath()));
        command.addAll(options);
        command.addAll(1, javaOptions);
        command.add(1, "@" + Path.of("../scripts/jvm.options").toAbsolutePath());
        Path log = folder.resolve("server.log");
        try {
            process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            url = awaitAddress(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String awaitAddress(Path log) throws IOException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (process.isAlive() && Instant.now().isBefore(deadline)) {
            Matcher ready = READY.matcher(Files.readString(log));
            if (ready.find()) {
                return ready.group(1);
            }
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
        throw new IllegalStateException("the server did not start:\n" + Files.readString(log));
    }

    /** As {@code kill -9}: the server gets no chance to tidy up. */
    void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    @Override
    public void close() {
        kill();
    }
}
