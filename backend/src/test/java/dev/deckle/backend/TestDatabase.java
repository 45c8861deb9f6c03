package dev.deckle.backend;

import com.google.common.base.Suppliers;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Supplier;
import org.testcontainers.postgresql.PostgreSQLContainer;
import org.testcontainers.utility.DockerImageName;

/** Where the shared test servers keep their data: SQLite, or with {@code -Ddeckle.test.postgresql} a container. */
final class TestDatabase {
    private static final Supplier<PostgreSQLContainer> POSTGRESQL = Suppliers.memoize(() -> {
        String image = System.getenv().getOrDefault("DECKLE_POSTGRES_IMAGE", "postgres:17");
        var container = new PostgreSQLContainer(DockerImageName.parse(image).asCompatibleSubstituteFor("postgres"));
        container.start();
        Runtime.getRuntime().addShutdownHook(new Thread(container::stop));
        return container;
    });

    private TestDatabase() {}

    /** The options that give a server an empty database of this name. */
    static String[] options(String name) {
        if (!Boolean.getBoolean("deckle.test.postgresql")) {
            return new String[0];
        }
        PostgreSQLContainer container = POSTGRESQL.get();
        try (Connection connection = container.createConnection("");
                Statement statement = connection.createStatement()) {
            statement.execute("create database " + name);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return new String[] {
            "--spring.datasource.url=jdbc:postgresql://%s:%d/%s"
                    .formatted(container.getHost(), container.getFirstMappedPort(), name),
            "--spring.datasource.username=" + container.getUsername(),
            "--spring.datasource.password=" + container.getPassword()
        };
    }
}
