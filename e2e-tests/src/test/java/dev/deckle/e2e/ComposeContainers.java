package dev.deckle.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Follows docs/deployment.md: a first start with nothing set, a backup, and a restore into new volumes. */
class ComposeContainers {
    @AfterAll
    static void removeEverything() {
        Docker.run("compose down --volumes");
    }

    private static String url() {
        return "http://" + Docker.run("compose port deckle 8080");
    }

    @Test
    void startsWithNoPasswordAndComesBackFromABackup(@TempDir Path folder) {
        Docker.run("compose up --build --detach --wait || { compose logs; exit 1; }");
        assertThat(Docker.run("compose exec -T deckle id -u")).isEqualTo("10001");
        String databasePassword = Docker.run("compose exec -T deckle cat /secrets/spring.datasource.password");

        Matcher link = Pattern.compile("/welcome#(\\w+)").matcher(Docker.run("compose logs deckle"));
        assertThat(link.find()).as("the first teacher's link").isTrue();
        new Caller(url(), null).call("POST", "/welcome", Map.of("secret", link.group(1), "password", Caller.PASSWORD));
        Caller admin = Caller.admin(url());
        admin.call("PUT", "/files/kept.json", List.of(7));

        Path dump = folder.resolve("deckle.dump");
        Docker.run("compose exec -T database pg_dump -U deckle -Fc deckle > '" + dump + "'");
        Docker.run("compose down --volumes; compose up --detach --wait database");
        Docker.run("compose exec -T database pg_restore -U deckle -d deckle --single-transaction < '" + dump + "'");
        Docker.run("compose up --detach --wait");

        JsonNode loaded = admin.at(url()).call("POST", "/eval", Map.of("code", "int(dk.load('kept.json')[0])"));
        assertThat(loaded.get("value").asInt()).isEqualTo(7);
        assertThat(Docker.run("compose exec -T deckle cat /secrets/spring.datasource.password"))
                .hasSize(32)
                .isNotEqualTo(databasePassword);
    }
}
