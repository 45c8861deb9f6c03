package dev.deckle.backend.sharing;

import static dev.deckle.backend.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.backend.TestClassroom;
import dev.deckle.backend.TestServer;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharingTest {
    private final TestClassroom school = TestClassroom.shared();
    private final TestServer owner = school.newTeacher().api();
    private final String notebook = "notebooks/"
            + owner.post(
                            "notebooks",
                            json(
                                    "{title: 'Mine', cells: [{id: 'a', source: 'print(dk.load(\"50% a;b.json\")[0].numpy())'}]}"))
                    .at("/id")
                    .asString();

    private String share() {
        return "/api/v1"
                + URI.create(owner.post(notebook + "/share", "").at("/link").asString())
                        .getPath();
    }

    @Test
    void aStrangerReadsTheLatestOutputsUntilTheLinkIsRevoked() {
        assertThat(owner.put("files/50%25%20a%3Bb.json", "[7]").status()).isEqualTo(200);
        String link = share();
        assertThat(share()).isEqualTo(link);
        assertThat(school.stranger().get(link).at("/outputs/0/stdout").asString())
                .isEqualTo("7\n");

        owner.put(notebook + "/cells/a", Map.of("source", "tf.range(3)"));
        assertThat(school.stranger().get(link).at("/outputs/0/view/kind").asString())
                .isEqualTo("tensor");

        owner.delete(notebook + "/share");
        assertThat(share()).isNotEqualTo(link);
        assertThat(school.stranger().get(link).status()).isEqualTo(404);
    }

    @Test
    void aNotebookInTheTrashIsNotShown() {
        String link = share();
        owner.delete(notebook);
        assertThat(school.stranger().get(link).status()).isEqualTo(404);
        assertThat(owner.delete(notebook + "?forever=true").status()).isEqualTo(204);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HIDDEN TESTS", "hidden_test", "MARK SCHEME"})
    void whatALabWouldHideIsNeverShown(String region) {
        String link = share();
        owner.put(notebook + "/cells/a", Map.of("source", "### BEGIN " + region + "\nassert 42\n### END " + region));
        assertThat(school.stranger().get(link).status()).isEqualTo(409);
        assertThat(owner.post(notebook + "/share", "").status()).isEqualTo(409);
    }
}
