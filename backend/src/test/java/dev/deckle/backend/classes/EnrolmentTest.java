package dev.deckle.backend.classes;

import static dev.deckle.backend.TestClassroom.PASSWORD;
import static dev.deckle.backend.TestClassroom.newName;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.backend.TestClassroom;
import dev.deckle.backend.TestClassroom.Course;
import dev.deckle.backend.TestClassroom.Person;
import dev.deckle.backend.TestServer;
import dev.deckle.backend.TestServer.Reply;
import java.net.URI;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class EnrolmentTest {
    private final TestClassroom school = TestClassroom.shared();
    private final Course course = school.newCourse();
    private final TestServer teacher = course.teacher().api();

    private Reply enrol(String classId, String... usernames) {
        var students = Stream.of(usernames)
                .map(username -> Map.of("username", username, "name", "Name of " + username))
                .toList();
        return teacher.post("classes/" + classId + "/students", Map.of("students", students));
    }

    private JsonNode students() {
        return teacher.get("classes/" + course.id() + "/members").at("/students");
    }

    @Test
    void aListedStudentFollowsALinkAndASecondImportEndsNothing() {
        String username = newName("listed") + "@example.edu";
        String link = enrol(course.id(), username).at("/students/0/link").asString();
        assertThat(students().at("/0/name").asString()).isEqualTo("Name of " + username);
        assertThat(students().at("/0/invited").asBoolean()).isTrue();
        assertThat(enrol(course.id(), username).at("/students/0/link").asString())
                .contains("/welcome#");

        school.stranger()
                .post("welcome", Map.of("secret", URI.create(link).getFragment(), "password", PASSWORD))
                .at("");
        assertThat(enrol(course.id(), username).at("/students/0/link").isNull()).isTrue();
        assertThat(school.signIn(username).api().get("classes/" + course.id()).status())
                .isEqualTo(200);
        assertThat(students().findValuesAsString("invited")).containsExactly("false");
    }

    @Test
    void aListTakesInOnlyTheTeachersOwnStudents() {
        Person own = school.newStudent(course);
        Person anothers = school.newStudent(school.newCourse());
        String second =
                teacher.post("classes", Map.of("name", "Next term")).at("/id").asString();
        Reply reply = enrol(second, own.username(), anothers.username(), "admin");
        assertThat(reply.at("/students").findValuesAsString("enrolled")).containsExactly("true", "false", "false");
        assertThat(reply.text()).doesNotContain("/welcome");
        assertThat(anothers.api().get("classes/" + second).status()).isEqualTo(404);
    }

    @Test
    void removingAStudentWhoNeverCameFreesTheUsername() {
        String username = newName("listed");
        enrol(course.id(), username).at("");
        teacher.delete(
                "classes/" + course.id() + "/members/" + students().at("/0/id").asString());
        assertThat(enrol(course.id(), username).at("/students/0/enrolled").asBoolean())
                .isTrue();
    }

    @Test
    void aFaultyListNamesTheFaultAndAddsNobody() {
        assertThat(enrol(course.id(), "first", "=second").text()).contains("'=second' cannot be a username");
        assertThat(enrol(course.id(), "twin", "Twin").text()).contains("'Twin' is on the list twice");
        assertThat(students()).isEmpty();
    }
}
