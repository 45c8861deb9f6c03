package dev.deckle.backend.accounts;

import static dev.deckle.backend.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.backend.TestClassroom;
import dev.deckle.backend.TestClassroom.Course;
import dev.deckle.backend.TestClassroom.Person;
import dev.deckle.backend.TestServer;
import dev.deckle.backend.TestServer.Reply;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Asks every route that the server has for one student's and one teacher's things, as people with no right to them. */
class RouteWalkTest {
    private static final String SECRET = "private-to-its-owner";
    private static final Pattern VARIABLE = Pattern.compile("\\{[^}]*}|\\*+");

    private static final Set<String> OPEN = Set.of(
            "GET /sign-in",
            "GET /join",
            "GET /join/*",
            "GET /welcome",
            "GET /shared/*",
            "GET /api/v1/shared/{secret}",
            "POST /api/v1/tokens",
            "POST /api/v1/sign-in",
            "POST /api/v1/join",
            "POST /api/v1/welcome",
            "POST /api/v1/welcome/check");

    /** Their variables name an op, not something that is owned. */
    private static final Pattern OWNED_BY_NOBODY =
            Pattern.compile("/api/v1/(\\{group|distributions/|views/|shared/).*");

    /** It makes the asker's own file of that name. */
    private static final String UPLOAD = "PUT /api/v1/files/{name}";

    private static final Set<String> OPEN_TO_THE_CLASS = Set.of(
            "GET /api/v1/classes/{id}",
            "GET /api/v1/classes/{id}/labs",
            "GET /api/v1/labs/{id}",
            "GET /api/v1/labs/{id}/submissions",
            "POST /api/v1/labs/{id}/open",
            "POST /api/v1/labs/{id}/submit",
            "POST /api/v1/labs/{id}/exercises/{exercise}/check",
            "POST /api/v1/labs/{id}/exercises/{exercise}/reset");

    /** For the routes that read their body before they look for their object. */
    private static final Map<String, String> BODIES = Map.of(
            "PUT /api/v1/notebooks/{id}", "{version: 1, cells: [{id: 'a', source: '1'}]}",
            "PUT /api/v1/notebooks/{id}/cells/{cell}", "{source: '1'}",
            "POST /api/v1/notebooks/{id}/complete", "{cell: 'a', source: 'x', offset: 1}",
            "POST /api/v1/notebooks/{id}/help", "{cell: 'a', source: 'x', offset: 1}",
            "POST /api/v1/sessions/{id}/eval", "{code: '1'}");

    private record Route(String method, String pattern) {
        boolean namesSomethingOwned() {
            return pattern.startsWith("/api/v1/")
                    && pattern.contains("{")
                    && !OWNED_BY_NOBODY.matcher(pattern).matches()
                    && !toString().equals(UPLOAD);
        }

        boolean isTheTeachers() {
            return pattern.matches("/api/v1/(classes|labs)/.*");
        }

        boolean isTheAdmins() {
            return pattern.startsWith("/api/v1/teachers");
        }

        @Override
        public String toString() {
            return method + " " + pattern;
        }
    }

    private final TestClassroom school = TestClassroom.shared();
    private final Course course = school.newCourse();
    private final Person student = school.newStudent(course);
    private final Map<String, String> things = makeThings();
    private final SoftAssertions softly = new SoftAssertions();

    /** Each by the word that comes before it in a path. */
    private Map<String, String> makeThings() {
        TestServer api = student.api();
        String notebook = api.post(
                        "notebooks",
                        json("{title: '%1$s', cells: [{id: 'a', source: 'tf.constant([\"%1$s\"])'}]}"
                                .formatted(SECRET)))
                .at("/id")
                .asString();
        api.post("notebooks/" + notebook + "/run", "").at("");
        api.put("files/" + SECRET + ".json", "[1]").at("");
        Map<String, String> made = new HashMap<>();
        made.put("notebooks", notebook);
        made.put("cells", "a");
        made.put("files", SECRET + ".json");
        made.put("sessions", api.post("sessions", "").at("/id").asString());
        made.put("tokens", api.get("tokens").at("/tokens/0/id").asString());
        made.put("classes", course.id());
        TestServer teacher = course.teacher().api();
        String source = teacher.post("shipped-labs", Map.of("name", "row-partitions"))
                .at("/id")
                .asString();
        made.put(
                "labs",
                teacher.post("classes/" + course.id() + "/labs", Map.of("notebook_id", source))
                        .at("/id")
                        .asString());
        made.put("exercises", "tests-1");
        made.put("members", student.id());
        made.put("students", student.id());
        made.put("teachers", course.teacher().id());
        return made;
    }

    private List<Route> routes() {
        var mapping = school.stranger().bean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class);
        List<Route> routes = new ArrayList<>();
        mapping.getHandlerMethods().keySet().forEach(mapped -> {
            var methods = mapped.getMethodsCondition().getMethods();
            assertThat(methods).as("the methods of %s", mapped).isNotEmpty();
            methods.forEach(method ->
                    mapped.getPatternValues().forEach(path -> routes.add(new Route(method.name(), path))));
        });
        assertThat(routes).hasSizeGreaterThan(60);
        return routes;
    }

    private Reply ask(TestServer asker, Route route) {
        String path = VARIABLE.matcher(route.pattern).replaceAll(variable -> {
            String before = route.pattern.substring(0, variable.start());
            return before.endsWith(".") ? "json" : things.getOrDefault(before.replaceAll(".*/(.*)/$", "$1"), "1");
        });
        return asker.send(
                route.method,
                path,
                json(BODIES.getOrDefault(route.toString(), "{}")),
                "Content-Type",
                "application/json");
    }

    @Test
    void aStrangerIsAskedToSignIn() {
        List<Route> routes = routes();
        Stream.of("/actuator/metrics", "/api/swagger-ui/index.html", "/no/such/route")
                .forEach(path -> routes.add(new Route("GET", path)));
        for (TestServer stranger :
                List.of(school.stranger(), school.stranger().sending("Authorization", "Bearer wrong"))) {
            for (Route route : routes) {
                softly.assertThat(ask(stranger, route).status() == 401)
                        .as("%s is closed", route)
                        .isEqualTo(!OPEN.contains(route.toString()));
            }
        }
        softly.assertAll();
    }

    @Test
    void aClassmateFindsNothingOfAnothersAndMayNotTeach() {
        walkAs(school.newStudent(course), true);
    }

    @Test
    void anotherClassesTeacherFindsNothing() {
        walkAs(school.newCourse().teacher(), false);
    }

    private void walkAs(Person asker, boolean inTheClass) {
        for (Route route : routes()) {
            if (route.pattern.endsWith("/sign-out")
                    || route.toString().equals(UPLOAD)
                    || (inTheClass && OPEN_TO_THE_CLASS.contains(route.toString()))) {
                continue;
            }
            Reply reply = ask(asker.api(), route);
            if (route.isTheAdmins() || (inTheClass && route.isTheTeachers())) {
                softly.assertThat(reply.status()).as("%s: %s", route, reply).isIn(403, 404);
            } else if (route.namesSomethingOwned()) {
                softly.assertThat(reply.status()).as("%s: %s", route, reply).isEqualTo(404);
            } else {
                softly.assertThat(reply.status()).as("%s: %s", route, reply).isLessThan(500);
                softly.assertThat(reply.text()).as("%s", route).doesNotContain(SECRET, course.joinCode());
            }
        }
        softly.assertAll();
    }

    /** Or a 404 above might only mean that the walk names things wrongly. */
    @Test
    void theOwnersDoFindThem() {
        for (Route route : routes()) {
            if (route.method.equals("GET") && route.namesSomethingOwned()) {
                Reply reply = ask(route.isTheTeachers() ? course.teacher().api() : student.api(), route);
                softly.assertThat(reply.status()).as("%s: %s", route, reply).isNotIn(401, 403, 404);
            }
        }
        softly.assertAll();
    }
}
