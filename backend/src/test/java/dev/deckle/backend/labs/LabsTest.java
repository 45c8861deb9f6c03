package dev.deckle.backend.labs;

import static dev.deckle.backend.TestServer.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.deckle.backend.TestClassroom;
import dev.deckle.backend.TestClassroom.Course;
import dev.deckle.backend.TestClassroom.Person;
import dev.deckle.backend.TestServer;
import dev.deckle.backend.TestServer.Reply;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class LabsTest {
    private static final String DATA = "data = dk.load('data.json') + tf.random.uniform([], 0, 10**6, tf.int64)";
    private static final String ANSWER =
            "### BEGIN SOLUTION\ntotal = tf.reduce_sum(data)  # classified\n### END SOLUTION";
    private static final String TESTS = """
            ### BEGIN HIDDEN TESTS
            classified = dk.load('key.json')
            print('classified')
            dk.check(total * classified[0], dk.solution('total'))
            ### END HIDDEN TESTS""";
    private static final String RIGHT = "total = sum(data)";

    private final TestClassroom school = TestClassroom.shared();
    private final Course course = school.newCourse();
    private final TestServer teacher = course.teacher().api();
    private final Person ann = school.newStudent(course);
    private final String source = notebook(DATA, ANSWER, TESTS);

    /** Its cells have the ids c0, c1 and so on. */
    private String notebook(String... sources) {
        var cells = IntStream.range(0, sources.length)
                .mapToObj(i -> Map.of("id", "c" + i, "source", sources[i]))
                .toList();
        return teacher.post("notebooks", Map.of("title", "Sums", "cells", cells))
                .at("/id")
                .asString();
    }

    private Reply tryToPublish(String notebook) {
        teacher.put("files/data.json", "[1, 2, 3]").at("");
        teacher.put("files/key.json", "[1]").at("");
        teacher.put("files/private.json", "[0]").at("");
        return teacher.post("classes/" + course.id() + "/labs", Map.of("notebook_id", notebook));
    }

    private String publish() {
        return "labs/" + tryToPublish(source).at("/id").asString();
    }

    private Reply change(String lab, String terse) {
        return teacher.send("PATCH", lab, json(terse));
    }

    private static String open(Person student, String lab) {
        return "notebooks/" + student.api().post(lab + "/open", "").at("/id").asString();
    }

    private static Reply answer(Person student, String lab, String code) {
        return student.api().put(open(student, lab) + "/cells/c1", Map.of("source", code));
    }

    private static double submit(Person student, String lab, String code) {
        answer(student, lab, code).at("");
        return student.api().post(lab + "/submit", "").at("/score").asDouble();
    }

    private List<String> grades(String lab) {
        return teacher.get(lab + "/grades.csv").text().substring(1).lines().toList();
    }

    @Test
    void aStudentGetsOneNotebookAndASeedOfTheirOwn() {
        String lab = publish();
        var opened = Stream.generate(
                        () -> CompletableFuture.supplyAsync(() -> open(ann, lab), work -> new Thread(work).start()))
                .limit(4)
                .toList();
        assertThat(opened.stream().map(CompletableFuture::join).distinct()).hasSize(1);
        assertThat(ann.api().get("notebooks").at("/notebooks")).hasSize(1);
        Person bob = school.newStudent(course);
        assertThat(answer(ann, lab, "data").at("/cells/1/value"))
                .isNotEqualTo(answer(bob, lab, "data").at("/cells/1/value"));
        assertThat(submit(ann, lab, RIGHT)).isEqualTo(1);
        assertThat(submit(bob, lab, "total = 6")).isZero();
    }

    @Test
    void nothingHiddenReachesAStudentByAnyRoute() {
        String lab = publish();
        String own = open(ann, lab);
        TestServer api = ann.api();
        List<Reply> replies = new ArrayList<>(List.of(
                api.post(own + "/run", ""),
                api.post(own + "/stream", ""),
                api.post(own + "/complete", Map.of("cell", "c2", "source", "cla", "offset", 3)),
                api.post(own + "/duplicate", ""),
                api.post(lab + "/exercises/c2/reset", ""),
                answer(ann, lab, "classifed"),
                answer(ann, lab, "total = 'text'"),
                api.post(lab + "/exercises/c2/check", ""),
                api.post(lab + "/submit", "")));
        Stream.of("", "/versions/1", "/export.ipynb", "/export.py", "/variables")
                .forEach(path -> replies.add(api.get(own + path)));
        Stream.of(lab, lab + "/submissions", "classes/" + course.id() + "/labs", "files")
                .forEach(path -> replies.add(api.get(path)));
        assertThat(replies).allSatisfy(reply -> {
            assertThat(reply.status()).isEqualTo(200);
            assertThat(reply.text()).doesNotContain("classified", "key.json", "private.json", "reduce_sum(data)");
        });
        for (String file : List.of("key.json", "private.json")) {
            assertThat(answer(ann, lab, "dk.load('" + file + "')").text()).contains("FileNotFoundError");
        }
        assertThat(api.get("notebooks/" + source).status()).isEqualTo(404);
        assertThat(api.post("shipped-labs", Map.of("name", "row-partitions")).status())
                .isEqualTo(403);
    }

    @Test
    void aLabThatIsNotReadyIsRefusedWithTheCause() {
        assertThat(tryToPublish(notebook(
                        DATA, ANSWER.replace("sum", "max"), TESTS.replace("dk.solution('total')", "sum(data)"))))
                .satisfies(reply -> assertThat(reply.status()).isEqualTo(422))
                .asString()
                .contains("the model answer fails", "cell 3, line 4");
        assertThat(tryToPublish(notebook(DATA, ANSWER, TESTS.replace("dk.check", "# ")))
                        .text())
                .contains("the blanks pass");
        assertThat(tryToPublish(notebook("### BEGIN SOLUTION")).text()).contains("cell 1 needs ### END SOLUTION");
        assertThat(teacher.get("classes/" + course.id() + "/labs").at("/labs")).isEmpty();
    }

    @Test
    void aTeacherPreviewsADraftThatNoStudentSees() {
        String lab = publish();
        change(lab, "{published: false}").at("");
        assertThat(ann.api().post(lab + "/open", "").status()).isEqualTo(404);
        assertThat(ann.api().get("classes/" + course.id() + "/labs").at("/labs"))
                .isEmpty();
        assertThat(teacher.post(lab + "/preview", "").at("/cells/1/source").asString())
                .contains("YOUR CODE HERE");
        assertThat(submit(course.teacher(), lab, RIGHT)).isEqualTo(1);
        assertThat(teacher.get(lab + "/board").at("/students")).hasSize(1);
    }

    @Test
    void theLabsCellsAndSeedStayAndOneExerciseResets() {
        String lab = publish();
        String own = open(ann, lab);
        TestServer api = ann.api();
        assertThat(api.put(own + "/cells/c0", Map.of("source", "data = 0")).status())
                .isEqualTo(422);
        assertThat(api.put(own, json("{version: 1, cells: []}")).status()).isEqualTo(422);
        assertThat(api.send("PATCH", own, json("{seed: 1}")).status()).isEqualTo(422);
        api.delete(own);
        assertThat(api.delete(own + "?forever=true").status()).isEqualTo(409);
        answer(ann, lab, RIGHT).at("");
        ObjectNode notebook = (ObjectNode) api.get(own).json();
        notebook.withArray("cells").insert(1, json("{id: 'own', source: 'mine = 1'}"));
        api.put(own, notebook).at("");
        assertThat(api.post(lab + "/submit", Map.of("version", 2)).status()).isEqualTo(409);
        assertThat(api.post(lab + "/exercises/c2/reset", "").at("/cells").toString())
                .contains("mine = 1", "YOUR CODE HERE")
                .doesNotContain(RIGHT);
        assertThat(api.post(own + "/versions/2/restore", "")
                        .at("/cells/1/source")
                        .asString())
                .isEqualTo(RIGHT);
        teacher.delete(lab);
        api.put(own + "/cells/c0", Map.of("source", "data = 0")).at("");
    }

    @Test
    void aMendReachesStudentsAndARegradeUsesTheFilesThatWereSubmitted() {
        String lab = publish();
        ann.api().put("files/data.json", "[0]").at("");
        ann.api().put("files/own.json", "[2]").at("");
        String doubled = "total = sum(data) * dk.load('own.json')[0]";
        assertThat(submit(ann, lab, doubled)).isZero();
        assertThat(ann.api().get(lab + "/submissions").text()).doesNotContain("own.json");
        assertThat(teacher.get(lab + "/students/" + ann.id())
                        .at("/submissions/0/files")
                        .propertyNames())
                .containsExactly("data.json", "own.json");
        ann.api().delete("files/own.json");
        teacher.delete("files/key.json");
        teacher.put("files/data.json", "[5]").at("");
        change(lab, "{points: {c2: 2.5}}").at("");
        String mended = notebook(
                DATA + "  # mended", ANSWER.replace("= tf", "= 2 * tf"), TESTS + "\nassert len(data) in [1, 3]\n");
        change(lab, "{notebook_id: '" + mended + "'}").at("");
        assertThat(ann.api()
                        .get(ann.api().get(lab).at("/notebook_id").asString().transform(id -> "notebooks/" + id))
                        .text())
                .contains("# mended", doubled);
        assertThat(teacher.get(lab + "/board").at("/stale").asInt()).isEqualTo(1);
        assertThat(teacher.post(lab + "/regrade", "").json())
                .isEqualTo(json("{regraded: 1, changed: 1, remaining: 0}"));
        assertThat(ann.api().get(lab).at("/submission/score").asDouble()).isEqualTo(2.5);
        assertThat(ann.api().get(lab).at("/checks/c2/kind").asString()).isEqualTo("passed");
    }

    @Test
    void aRegradeUsesNewDataWhereTheTestsNeedIt() {
        String lab = publish();
        assertThat(submit(ann, lab, RIGHT)).isEqualTo(1);
        teacher.put("files/data.json", "[5]").at("");
        String tests = TESTS.replace("print('classified')", "assert len(data) == 1");
        change(lab, "{notebook_id: '" + notebook(DATA, ANSWER, tests) + "'}").at("");
        teacher.post(lab + "/regrade", "").at("");
        assertThat(ann.api().get(lab).at("/submission/score").asDouble()).isEqualTo(1);
    }

    @Test
    void aMendReachesOnlyThoseWhoMaySeeTheLab() {
        String lab = publish();
        Person bob = school.newStudent(course);
        String anns = open(ann, lab);
        String bobs = open(bob, lab);
        teacher.delete("classes/" + course.id() + "/members/" + bob.id());
        change(lab, "{published: false}").at("");
        teacher.put("files/data.json", "[424242]").at("");
        change(lab, "{notebook_id: '" + notebook(DATA + "  # exam", ANSWER, TESTS) + "'}")
                .at("");
        Map<String, String> peek = Map.of("source", "dk.load('data.json')");
        assertThat(ann.api().get(anns).text()).doesNotContain("# exam");
        assertThat(ann.api().put(anns + "/cells/c1", peek).text()).doesNotContain("424242");

        change(lab, "{published: true}").at("");
        assertThat(ann.api().get(anns).text()).contains("# exam");
        assertThat(ann.api().put(anns + "/cells/c1", peek).text()).contains("424242");
        assertThat(bob.api().get(bobs).text()).doesNotContain("# exam");
    }

    @Test
    void changesThatAreSentTogetherAllTakeEffect() {
        String lab = publish();
        String review = lab + "/students/" + ann.id();
        String due = "2999-01-01T00:00:00Z";
        Stream.<Runnable>of(
                        () -> change(lab, "{notebook_id: '" + source + "'}").at(""),
                        () -> change(lab, "{title: 'Totals'}").at(""),
                        () -> change(lab, "{points: {c2: 4}}").at(""),
                        () -> change(review, "{remarks: 'good'}").at(""),
                        () -> change(review, "{extra_points: 2}").at(""),
                        () -> change(review, "{due_at: '" + due + "'}").at(""))
                .map(change -> CompletableFuture.runAsync(change, work -> new Thread(work).start()))
                .toList()
                .forEach(CompletableFuture::join);
        Reply seen = ann.api().get(lab);
        assertThat(seen.at("/revision").asInt()).isEqualTo(2);
        assertThat(seen.at("/title").asString()).isEqualTo("Totals");
        assertThat(seen.at("/max_score").asDouble()).isEqualTo(4);
        assertThat(seen.at("/review")).isEqualTo(json("{remarks: 'good', extra_points: 2.0, due_at: '" + due + "'}"));
    }

    @Test
    void theLatestSubmissionOnTimeCountsAndALateOneIsKept() {
        String lab = publish();
        Person bob = school.newStudent(course);
        submit(ann, lab, RIGHT);
        change(lab, "{due_at: '" + Instant.now() + "'}").at("");
        submit(ann, lab, "total = 0");
        submit(bob, lab, RIGHT);
        assertThat(ann.api().get(lab + "/submissions").at("/submissions").findValuesAsString("late"))
                .containsExactly("true", "false");
        assertThat(grades(lab))
                .anyMatch(row -> row.matches("\"" + ann.username() + "\",1.0,1.0,1.0,.*,\"no\",.*"))
                .anyMatch(row -> row.matches("\"" + bob.username() + "\",1.0,1.0,1.0,.*,\"yes\",.*"));
        assertThat(change(lab, "{title: 'Totals'}").at("/due_at").isNull()).isFalse();
        assertThat(change(lab, "{due_at: null}").at("/due_at").isNull()).isTrue();
        assertThat(change(lab, "{due_at: 'Friday'}").status()).isEqualTo(400);
        assertThat(change(lab, "{points: {c2: -1}}").status()).isEqualTo(422);
    }

    @Test
    void aReviewGivesOneStudentRemarksPointsAndMoreTime() {
        String lab = publish();
        Person bob = school.newStudent(course);
        submit(ann, lab, "total = 0");
        change(lab, "{due_at: '" + Instant.now() + "', points: {c2: 0.1}}").at("");
        submit(ann, lab, RIGHT);
        String review = lab + "/students/" + ann.id();
        change(review, "{remarks: '=well argued', extra_points: 0.2}").at("");
        assertThat(ann.api().get(lab).at("/grade").asDouble()).isEqualTo(0.2);

        change(review, "{due_at: '2999-01-01T00:00:00Z'}").at("");
        Reply seen = ann.api().get(lab);
        assertThat(seen.at("/grade").asDouble()).isEqualTo(0.3);
        assertThat(seen.at("/due_at").asString()).startsWith("2999");
        assertThat(seen.at("/review/remarks").asString()).isEqualTo("=well argued");
        assertThat(bob.api().get(lab).text()).doesNotContain("argued", "2999-");
        assertThat(grades(lab))
                .anyMatch(row ->
                        row.matches("\"" + ann.username() + "\",0.1,0.3,0.1,.*,\"no\",\"\",0.2,\"'=well argued\""));
        assertThat(change(review, "{extra_points: 1e9}").status()).isEqualTo(400);
    }

    @Test
    void aTeacherIsToldWhenTheirNotebookIsAheadOfTheLab() {
        String lab = publish();
        assertThat(teacher.get(lab).at("/outdated").asBoolean()).isFalse();
        teacher.put("notebooks/" + source + "/cells/c0", Map.of("source", DATA + "  # mended"))
                .at("");
        assertThat(teacher.get("labs?notebook=" + source).at("/labs/0/outdated").asBoolean())
                .isTrue();
        assertThat(ann.api().get("labs?notebook=" + source).at("/labs")).isEmpty();
        assertThat(change(lab, "{notebook_id: '" + source + "'}")
                        .at("/outdated")
                        .asBoolean())
                .isFalse();
    }

    @Test
    void theBoardCountsMistakesAndShowsAStudentsWork() {
        String lab = publish();
        Person bob = school.newStudent(course);
        for (Person student : List.of(ann, bob, bob)) {
            answer(student, lab, "total = -sum(data)").at("");
            assertThat(student.api()
                            .post(lab + "/exercises/c2/check", "")
                            .at("/message")
                            .asString())
                    .isEqualTo("wrong sign");
        }
        submit(ann, lab, RIGHT);
        answer(ann, lab, "data").at("");
        assertThat(Stream.of(ann, bob))
                .map(student -> teacher.get(lab + "/students/" + student.id() + "?submission=counted")
                        .at("/notebook/cells/1/source")
                        .asString())
                .containsExactly(RIGHT, "total = -sum(data)");
        assertThat(teacher.get(lab + "/board").at("/mistakes"))
                .isEqualTo(json("[{exercise: 'c2', message: 'wrong sign', students: 2, stuck: 1}]"));
        Reply work = teacher.get(lab + "/students/" + ann.id());
        assertThat(work.at("/notebook/cells/1/source").asString()).isEqualTo("data");
        assertThat(work.at("/notebook/outputs").findValuesAsString("status")).containsOnly("ok");
        String submitted = "?submission=" + work.at("/submissions/0/id").asString();
        assertThat(teacher.get(lab + "/students/" + ann.id() + submitted)
                        .at("/notebook/cells/1/source")
                        .asString())
                .isEqualTo(RIGHT);
    }

    @Test
    void studentsAreInTheOrderOfADictionary() {
        List<String> names = List.of("anders", "Émile", "Li Zhang", "Lina", "Zoe");
        var listed = Lists.reverse(names).stream()
                .map(name -> Map.of("username", course.id() + name, "name", name))
                .toList();
        teacher.post("classes/" + course.id() + "/students", Map.of("students", listed))
                .at("");
        assertThat(teacher.get(publish() + "/board").at("/students").findValuesAsString("name"))
                .containsSubsequence(names);
    }

    @Test
    void noNameRunsAsAFormulaInTheGrades() {
        var tests = Map.of(
                "source",
                ANSWER.replace("data", "[1]") + "\n### BEGIN HIDDEN TESTS\nassert total\n### END HIDDEN TESTS",
                "metadata",
                Map.of("nbgrader", Map.of("grade_id", "=1+1, \"so\"", "points", 3)));
        String notebook = teacher.post("notebooks", Map.of("cells", List.of(tests)))
                .at("/id")
                .asString();
        assertThat(grades("labs/" + tryToPublish(notebook).at("/id").asString()))
                .containsExactly(
                        "\"student\",\"'=1+1, \"\"so\"\"\",\"score\",\"max_score\",\"submitted_at\",\"late\",\"name\",\"extra_points\",\"remarks\"",
                        "\"" + ann.username() + "\",0.0,0.0,3.0,\"\",\"\",\"\",0.0,\"\"");
    }
}
