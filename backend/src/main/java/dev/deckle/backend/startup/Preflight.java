package dev.deckle.backend.startup;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;

/** Refuses unsafe options before any port is opened, and makes the data folder. */
final class Preflight implements EnvironmentPostProcessor {
    private static final String DATA_DIR = "deckle.data-dir";
    private static final String SQLITE = "spring.datasource.hikari.data-source-properties.";

    /** A commit that was acknowledged survives a crash, and readers never wait for a writer. */
    private static final Map<String, Object> SQLITE_SETTINGS = Map.of(
            SQLITE + "journal_mode", "WAL",
            SQLITE + "synchronous", "FULL",
            SQLITE + "foreign_keys", "true",
            SQLITE + "busy_timeout", "30000",
            SQLITE + "journal_size_limit", "16777216");

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        requirePersonalMode(environment.getRequiredProperty("deckle.mode"));
        requireLoopback(environment, "server.address");
        if (environment.getProperty("management.server.port", Integer.class, -1) >= 0) {
            requireLoopback(environment, "management.server.address");
        }
        Path folder = makeDataFolder(environment.getRequiredProperty(DATA_DIR));
        environment
                .getPropertySources()
                .addFirst(new MapPropertySource("dataDir", Map.of(DATA_DIR, folder.toString())));
        if (environment.getRequiredProperty("spring.datasource.url").startsWith("jdbc:sqlite:")) {
            environment.getPropertySources().addLast(new MapPropertySource("sqlite", SQLITE_SETTINGS));
        }
    }

    private static void requirePersonalMode(String mode) {
        if (mode.equalsIgnoreCase("classroom")) {
            throw new StartRefused("classroom mode is not built yet; leave out --deckle.mode to run for one person");
        } else if (!mode.equalsIgnoreCase("personal")) {
            throw new StartRefused("--deckle.mode is personal or classroom, not '" + mode + "'");
        }
    }

    private static void requireLoopback(Environment environment, String option) {
        String address = environment.getProperty(option, "");
        if (!isLoopback(address)) {
            throw new StartRefused(
                    "personal mode has no sign-in, so it listens on loopback only, not on '%s'; use --%s=127.0.0.1"
                            .formatted(address, option));
        }
    }

    private static boolean isLoopback(String address) {
        try {
            return !address.isBlank() && InetAddress.getByName(address).isLoopbackAddress();
        } catch (UnknownHostException e) {
            return false;
        }
    }

    private static Path makeDataFolder(String option) {
        // A shell leaves the tilde of --option=~/folder as it is.
        String name = option.startsWith("~/") ? System.getProperty("user.home") + option.substring(1) : option;
        try {
            Path folder = Path.of(name).toAbsolutePath();
            if (Files.isWritable(Files.isDirectory(folder) ? folder : Files.createDirectories(folder))) {
                return folder;
            }
        } catch (IOException | InvalidPathException e) {
            throw unusable(name);
        }
        throw unusable(name);
    }

    private static StartRefused unusable(String folder) {
        return new StartRefused(
                "'" + folder + "' is not a folder that can be written; choose another with --" + DATA_DIR);
    }
}
