package dev.deckle.backend.classes;

import static dev.deckle.backend.TestClassroom.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.backend.TestClassroom;
import dev.deckle.backend.TestClassroom.Course;
import dev.deckle.backend.TestClassroom.Person;
import dev.deckle.backend.TestServer;
import dev.deckle.backend.TestServer.Reply;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClassesTest {
    private final TestClassroom school = TestClassroom.shared();
    private final Course course = school.newCourse();
    private final TestServer teacher = course.teacher().api();
    private final String path = "classes/" + course.id();

    private Reply join(String code, String username, String password) {
        return school.stranger().post("join", Map.of("join_code", code, "username", username, "password", password));
    }

    private Reply join(String code) {
        return join(code, TestClassroom.newName("Zoë "), PASSWORD);
    }

    @Test
    void aCodeIsTypedInAnyCaseAndOnlyTeachersAreToldIt() {
        assertThat(join(" " + course.joinCode().toLowerCase(Locale.ROOT).replace('-', ' '))
                        .at("/class_id")
                        .asString())
                .isEqualTo(course.id());
        Person student = school.newStudent(course);
        assertThat(student.api().get(path).text()).contains("Tensors").doesNotContain(course.joinCode());
        assertThat(teacher.get(path).at("/join_link").asString()).endsWith("/join/" + course.joinCode());
        assertThat(teacher.get(path + "/members").at("/students")).hasSize(2);
        assertThat(student.api().post("classes", Map.of("name", "Mine")).status())
                .isEqualTo(403);
    }

    @Test
    void joiningCanBeClosedAndTheCodeReplaced() {
        teacher.send("PATCH", path, Map.of("joining_open", false));
        assertThat(join(course.joinCode()).status()).isEqualTo(403);
        teacher.send("PATCH", path, Map.of("joining_open", true));
        String code = teacher.post(path + "/code", "").at("/join_code").asString();
        assertThat(join(course.joinCode()).status()).isIn(404, 429);
        assertThat(join(code).status()).isEqualTo(200);
    }

    @Test
    void aTakenNameJoinsOnlyWithItsOwnPassword() {
        Person student = school.newStudent(school.newCourse());
        String shouted = student.username().toUpperCase(Locale.ROOT);
        assertThat(join(course.joinCode(), shouted, "another password").status())
                .isEqualTo(409);
        assertThat(join(course.joinCode(), shouted, PASSWORD).status()).isEqualTo(200);
        assertThat(student.api().get("classes").at("/classes")).hasSize(2);
    }

    @Test
    void badNamesAndPasswordsAreRefused() {
        for (String name : List.of("", "=1+1", "<b>", "a\0b", "x".repeat(65))) {
            assertThat(join(course.joinCode(), name, PASSWORD).status())
                    .as(name)
                    .isEqualTo(400);
        }
        for (String password : List.of("short", "é".repeat(40))) {
            assertThat(join(course.joinCode(), "newcomer", password).text()).contains("at least 8");
        }
        assertThat(join(course.joinCode(), "newcomer", "x".repeat(20_000)).status())
                .isEqualTo(413);
    }

    @Test
    void wrongCodesAreThrottledAndTheClassStillGetsIn() {
        List<Integer> answers = IntStream.range(0, 70)
                .mapToObj(guess -> join("11111-" + guess).status())
                .toList();
        assertThat(answers.subList(40, 70)).contains(429).doesNotContain(200);
        assertThat(join(course.joinCode()).status()).isEqualTo(200);
    }

    @Test
    void guessesAtOneClassStopEvenARightOne() {
        for (int guess = 0; guess < 70; guess++) {
            join(course.joinCode().substring(0, 6) + guess);
        }
        // One try comes back every few seconds, and may have come just now.
        join(course.joinCode() + "1");
        Reply refused = join(course.joinCode());
        assertThat(refused.status()).isEqualTo(429);
        assertThat(refused.headers().firstValue("Retry-After")).isPresent();
    }

    @Test
    void aResetEndsTheOldPasswordAndItsLinkWorksOnce() {
        Person student = school.newStudent(course);
        String link = teacher.post(path + "/members/" + student.id() + "/reset", "")
                .at("/link")
                .asString();
        assertThat(student.api().get("me").status()).isEqualTo(401);
        assertThat(join(course.joinCode(), student.username(), PASSWORD).status())
                .isEqualTo(409);

        Map<String, String> choice = Map.of("secret", URI.create(link).getFragment(), "password", "a new password");
        assertThat(school.stranger().post("welcome", choice).status()).isEqualTo(200);
        assertThat(school.stranger().post("welcome", choice).status()).isEqualTo(410);
        assertThat(join(course.joinCode(), student.username(), "a new password").status())
                .isEqualTo(200);
    }

    @Test
    void aTeacherCannotTakeOverAnotherAccount() {
        Person outsider = school.newStudent(school.newCourse());
        assertThat(teacher.post(path + "/members/" + outsider.id() + "/reset", "")
                        .status())
                .isEqualTo(404);
        assertThat(teacher.post(path + "/teachers", Map.of("username", outsider.username()))
                        .status())
                .isEqualTo(409);
        assertThat(teacher.post(path + "/teachers", Map.of("username", "admin"))
                        .at("")
                        .has("link"))
                .isFalse();
        assertThat(teacher.post(path + "/members/" + school.admin().id() + "/reset", "")
                        .status())
                .isEqualTo(403);
    }

    @Test
    void membersCanBeRemovedButNotTheLastTeacher() {
        Person student = school.newStudent(course);
        assertThat(teacher.delete(path + "/members/" + student.id()).status()).isEqualTo(204);
        assertThat(student.api().get(path).status()).isEqualTo(404);

        String self = path + "/members/" + course.teacher().id();
        assertThat(teacher.delete(self).status()).isEqualTo(409);
        Reply added = teacher.post(path + "/teachers", Map.of("username", TestClassroom.newName("colleague")));
        assertThat(added.at("/link").asString()).contains("/welcome#");
        assertThat(teacher.delete(self).status()).isEqualTo(204);
    }
}
