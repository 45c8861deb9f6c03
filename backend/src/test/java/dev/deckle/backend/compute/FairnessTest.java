package dev.deckle.backend.compute;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.backend.TestClassroom;
import dev.deckle.backend.TestClassroom.Course;
import dev.deckle.backend.TestClassroom.Person;
import dev.deckle.backend.TestServer.Reply;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What one person in a classroom can take, and that it is never another's. */
class FairnessTest {
    private static TestClassroom school;
    private static Course course;

    private final Person ann = school.newStudent(course);
    private final Person bo = school.newStudent(course);

    @BeforeAll
    static void start(@TempDir Path folder) {
        school = TestClassroom.start(folder, "--deckle.limits.storage=20KB", "--deckle.limits.sessions=2");
        course = school.newCourse();
    }

    @AfterAll
    static void stop() {
        school.close();
    }

    private static String newSession(Person person) {
        return "sessions/" + person.api().post("sessions", "").at("/id").asString();
    }

    private static CompletableFuture<Reply> inBackground(Supplier<Reply> request) {
        return CompletableFuture.supplyAsync(request, work -> new Thread(work).start());
    }

    @Test
    void aPersonsSecondRunWaitsAndANeighboursDoesNot() throws InterruptedException {
        String session = newSession(ann);
        var endless = inBackground(() -> ann.api().post(session + "/eval", Map.of("code", "while True: pass")));
        while (school.stranger().bean(Runner.class).running() == 0 && !endless.isDone()) {
            Thread.sleep(5);
        }
        var second = inBackground(() -> ann.api().eval("2"));

        assertThat(bo.api().eval("1").status()).isEqualTo(200);
        Thread.sleep(200);
        assertThat(second).isNotDone();

        ann.api().delete(session);
        assertThat(second.join().at("/value").asInt()).isEqualTo(2);
        assertThat(endless.join().status()).isEqualTo(422);
    }

    @Test
    void memoryAndSessionsAreCountedForEachPerson() {
        assertThat(ann.api().eval("tf.range(20_000_000)[0]").text()).contains("LimitExceeded", "64");
        Map<String, String> hold = Map.of("code", "x = tf.range(10_000_000)");
        assertThat(ann.api().post(newSession(ann) + "/eval", hold).status()).isEqualTo(200);
        assertThat(ann.api().post(newSession(ann) + "/eval", hold).text()).contains("other sessions hold");
        assertThat(ann.api().post("sessions", "").status()).isEqualTo(429);
        assertThat(bo.api().post(newSession(bo) + "/eval", hold).status()).isEqualTo(200);
    }

    @Test
    void filesHaveAQuota() {
        String large = "[1]" + " ".repeat(15_000);
        assertThat(ann.api().put("files/a.json", large).status()).isEqualTo(200);
        assertThat(ann.api().put("files/a.json", large).status())
                .as("replacing")
                .isEqualTo(200);
        assertThat(ann.api().put("files/b.json", large).status()).isEqualTo(413);
        assertThat(bo.api().put("files/b.json", large).status()).isEqualTo(200);
        ann.api().delete("files/a.json");
        assertThat(ann.api().put("files/b.json", large).status()).isEqualTo(200);
    }

    @Test
    void notebooksHaveAQuota() {
        var large = Map.of("cells", List.of(Map.of("source", "#".repeat(25_000))));
        String notebook =
                "notebooks/" + ann.api().post("notebooks", large).at("/id").asString();
        assertThat(ann.api().post("notebooks", large).status()).isEqualTo(413);
        assertThat(ann.api().post(notebook + "/duplicate", "").status()).isEqualTo(413);
        assertThat(ann.api().post(notebook + "/run", "").status()).isEqualTo(200);
        ann.api().delete(notebook);
        ann.api().delete(notebook + "?forever=true");
        assertThat(ann.api().post("notebooks", large).status()).isEqualTo(200);
    }
}
