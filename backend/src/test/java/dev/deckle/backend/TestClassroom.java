package dev.deckle.backend;

import com.google.common.base.Suppliers;
import dev.deckle.backend.TestServer.Reply;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A server in classroom mode, and people to use it. Each test makes its own class, so they can share the server. */
public final class TestClassroom implements AutoCloseable {
    public static final String PASSWORD = "a long password";

    private static final Supplier<TestClassroom> SHARED =
            Suppliers.memoize(() -> start(TestServer.temporaryFolder(), TestDatabase.options("classroom")));
    private static final AtomicInteger NAMES = new AtomicInteger();

    /** Someone with a token. {@code api} sends it with every request. */
    public record Person(String id, String username, String token, TestServer api) {}

    /** A class and its teacher. */
    public record Course(String id, String joinCode, Person teacher) {}

    private final TestServer server;
    private final Person admin;

    private TestClassroom(TestServer server) {
        this.server = server;
        this.admin = signIn("admin");
    }

    public static TestClassroom shared() {
        return SHARED.get();
    }

    public static TestClassroom start(Path dataFolder, String... options) {
        Stream<String> fixed = Stream.of(
                "--deckle.mode=classroom", "--server.address=127.0.0.1", "--deckle.admin-password=" + PASSWORD);
        return new TestClassroom(TestServer.start(
                dataFolder, Stream.concat(fixed, Stream.of(options)).toArray(String[]::new)));
    }

    /** Sends no token. */
    public TestServer stranger() {
        return server;
    }

    public Person admin() {
        return admin;
    }

    public Person signIn(String username) {
        return holderOf(server.post("tokens", Map.of("username", username, "password", PASSWORD)));
    }

    public Person newTeacher() {
        String username = newName("teacher");
        String link = admin.api
                .post("teachers", Map.of("username", username))
                .at("/link")
                .asString();
        server.post("welcome", Map.of("secret", URI.create(link).getFragment(), "password", PASSWORD))
                .at("");
        return signIn(username);
    }

    /** With a new teacher. */
    public Course newCourse() {
        Person teacher = newTeacher();
        Reply made = teacher.api.post("classes", Map.of("name", "Tensors"));
        return new Course(made.at("/id").asString(), made.at("/join_code").asString(), teacher);
    }

    public Person newStudent(Course course) {
        return holderOf(server.post(
                "join", Map.of("join_code", course.joinCode, "username", newName("student"), "password", PASSWORD)));
    }

    public static String newName(String kind) {
        return kind + NAMES.incrementAndGet();
    }

    private Person holderOf(Reply admission) {
        String token = admission.at("/token").asString();
        TestServer api = server.sending("Authorization", "Bearer " + token);
        Reply me = api.get("me");
        return new Person(me.at("/id").asString(), me.at("/username").asString(), token, api);
    }

    @Override
    public void close() {
        server.close();
    }
}
