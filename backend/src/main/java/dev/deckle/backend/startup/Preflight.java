package dev.deckle.backend.startup;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.ResourcePropertySource;

/** Refuses unsafe options before any port is opened, and makes the data folder. */
final class Preflight implements EnvironmentPostProcessor {
    static final String SQLITE_SOURCE = "sqlite";

    private static final String DATA_DIR = "deckle.data-dir";
    private static final String SQLITE = "spring.datasource.hikari.data-source-properties.";

    /** A commit that was acknowledged survives a crash, and readers never wait for a writer. */
    private static final Map<String, Object> SQLITE_SETTINGS = Map.of(
            SQLITE + "journal_mode",
            "WAL",
            SQLITE + "synchronous",
            "FULL",
            SQLITE + "foreign_keys",
            "true",
            SQLITE + "busy_timeout",
            "30000",
            // A transaction that read first could not wait for another writer, and would fail.
            SQLITE + "transaction_mode",
            "IMMEDIATE",
            SQLITE + "journal_size_limit",
            "16777216");

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        String mode = environment.getRequiredProperty("deckle.mode").toLowerCase(Locale.ROOT);
        environment.getPropertySources().addLast(defaultsOf(mode));
        if (mode.equals("personal")) {
            requireLoopback(environment, "server.address", "personal mode");
        }
        requireOrigin(environment.getProperty("deckle.public-url", ""));
        if (environment.getProperty("management.server.port", Integer.class, -1) >= 0) {
            requireLoopback(environment, "management.server.address", "the management port");
        }
        Path folder = makeDataFolder(environment.getRequiredProperty(DATA_DIR));
        environment
                .getPropertySources()
                .addFirst(new MapPropertySource("dataDir", Map.of(DATA_DIR, folder.toString())));
        if (environment.getRequiredProperty("spring.datasource.url").startsWith("jdbc:sqlite:")) {
            environment.getPropertySources().addLast(new MapPropertySource(SQLITE_SOURCE, SQLITE_SETTINGS));
        }
    }

    private static ResourcePropertySource defaultsOf(String mode) {
        if (!Set.of("personal", "classroom").contains(mode)) {
            throw new StartRefused("--deckle.mode is personal or classroom, not '" + mode + "'");
        }
        try {
            return new ResourcePropertySource(
                    new ClassPathResource("modes/" + mode + ".properties", Preflight.class.getClassLoader()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void requireOrigin(String url) {
        if (!url.isEmpty() && !url.matches("https?://([A-Za-z0-9.-]+|\\[[0-9a-fA-F:]+])(:\\d{1,5})?/?")) {
            throw new StartRefused(
                    "--deckle.public-url has no path and is written like https://deckle.example.edu, not '" + url
                            + "'");
        }
    }

    private static void requireLoopback(Environment environment, String option, String what) {
        String address = environment.getProperty(option, "");
        if (!isLoopback(address)) {
            throw new StartRefused("%s has no sign-in, so it listens on loopback only, not on '%s'; use --%s=127.0.0.1"
                    .formatted(what, address, option));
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
            if (Files.isWritable(Files.isDirectory(folder) ? folder : createPrivately(folder))) {
                return folder;
            }
        } catch (IOException | InvalidPathException e) {
            throw unusable(name);
        }
        throw unusable(name);
    }

    /** It will hold password hashes and hidden tests, which other users of the machine may not read. */
    private static Path createPrivately(Path folder) throws IOException {
        Files.createDirectories(folder);
        PosixFileAttributeView access = Files.getFileAttributeView(folder, PosixFileAttributeView.class);
        if (access != null) {
            access.setPermissions(PosixFilePermissions.fromString("rwx------"));
        }
        return folder;
    }

    private static StartRefused unusable(String folder) {
        return new StartRefused(
                "'" + folder + "' is not a folder that can be written; choose another with --" + DATA_DIR);
    }
}
