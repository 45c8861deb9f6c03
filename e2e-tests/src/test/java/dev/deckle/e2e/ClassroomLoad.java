package dev.deckle.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.testcontainers.postgresql.PostgreSQLContainer;
import tools.jackson.databind.JsonNode;

/**
 * A class at work on a server that this starts on loopback: each student saves and runs a cell every 5 s and submits in
 * the last minute, while ten run endless loops. docs/deployment.md has the command.
 */
class ClassroomLoad {
    private static final int STUDENTS = Math.min(2000, Integer.getInteger("deckle.load.students", 500));
    private static final int LOOPERS = 10;
    private static final long PAUSE = Duration.ofSeconds(5).toNanos();
    private static final long WARM_UP = Duration.ofSeconds(30).toNanos();
    private static final long MEASURED = Duration.ofSeconds(60).toNanos();

    private record Student(Caller caller, String cell) {}

    private final Collection<Long> edits = new ConcurrentLinkedQueue<>();
    private final Collection<Long> submissions = new ConcurrentLinkedQueue<>();

    @Test
    void aClassAtWork() {
        if (!Boolean.getBoolean("deckle.test.postgresql")) {
            measure();
            return;
        }
        // Testcontainers would switch fsync off.
        try (PostgreSQLContainer database = Docker.postgresql().withCommand("postgres")) {
            database.start();
            measure(
                    "--spring.datasource.url=" + database.getJdbcUrl(),
                    "--spring.datasource.username=" + database.getUsername(),
                    "--spring.datasource.password=" + database.getPassword());
        }
    }

    private void measure(String... storage) {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (Server server = Caller.startClassroom(storage)) {
            Caller teacher = Caller.admin(server.url());
            JsonNode schoolClass = teacher.call("POST", "/classes", Map.of("name", "Load"));
            String lab = teacher.publishLab(schoolClass);
            List<Student> students = IntStream.range(0, STUDENTS)
                    .parallel()
                    .mapToObj(number -> Caller.student(server.url(), schoolClass, "student" + number))
                    .map(caller -> new Student(caller, caller.openLab(lab)))
                    .toList();

            long start = System.nanoTime();
            var loops = students.stream()
                    .limit(LOOPERS)
                    .map(student -> CompletableFuture.runAsync(() -> loop(student, start), threads))
                    .toList();
            var work = students.stream()
                    .skip(LOOPERS)
                    .map(student -> CompletableFuture.runAsync(() -> study(student, lab, start), threads))
                    .toList();
            work.forEach(CompletableFuture::join);
            report("Saving and running a cell", edits);
            report("Submitting", submissions);
            // Loops get only the time that others leave, so the last round may be far from its limit.
            loops.stream().filter(CompletableFuture::isDone).forEach(CompletableFuture::join);
        } finally {
            threads.shutdownNow();
        }
    }

    private static void loop(Student student, long start) {
        for (int round = 0; System.nanoTime() - start < WARM_UP + MEASURED; round++) {
            JsonNode answer = student.caller.call("PUT", student.cell, Map.of("source", "while True: pass # " + round));
            assertThat(answer.toString()).contains("LimitExceeded");
        }
    }

    /** Times count from when a request was due, so a slow answer cannot hide the requests that it held back. */
    private void study(Student student, String lab, long start) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        long submitsAfter = WARM_UP + random.nextLong(MEASURED - PAUSE);
        String source = "";
        for (long due = random.nextLong(PAUSE); due < WARM_UP + MEASURED; due += PAUSE) {
            waitUntil(start + due);
            source = Caller.RIGHT_ANSWER + "\nsums + " + due % 1000 + " # " + due;
            JsonNode ran = student.caller.call("PUT", student.cell, Map.of("source", source));
            if (due >= WARM_UP) {
                edits.add(System.nanoTime() - start - due);
            }
            assertThat(ran.at("/cells/0/status").asString()).as("%s", ran).isEqualTo("ok");
            if (due <= submitsAfter && submitsAfter < due + PAUSE) {
                waitUntil(start + submitsAfter);
                assertThat(student.caller
                                .call("POST", lab + "/submit", Map.of())
                                .get("score")
                                .asInt())
                        .isOne();
                submissions.add(System.nanoTime() - start - submitsAfter);
            }
        }
        assertThat(student.caller.answerIn(lab)).as("the last save").isEqualTo(source);
    }

    private static void waitUntil(long nanoTime) {
        while (nanoTime - System.nanoTime() > 0) {
            LockSupport.parkNanos(nanoTime - System.nanoTime());
        }
    }

    private static void report(String what, Collection<Long> nanos) {
        double[] millis =
                nanos.stream().mapToDouble(each -> each / 1e6).sorted().toArray();
        int count = millis.length;
        System.out.printf(
                "%s, %d times: median %.0f ms, p99 %.0f ms, worst %.0f ms%n",
                what, count, millis[count / 2], millis[count * 99 / 100], millis[count - 1]);
    }
}
