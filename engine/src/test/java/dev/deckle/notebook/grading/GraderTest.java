package dev.deckle.notebook.grading;

import static dev.deckle.notebook.grading.Trials.feedback;
import static dev.deckle.notebook.grading.Trials.grader;
import static dev.deckle.notebook.grading.Trials.kinds;
import static dev.deckle.notebook.grading.Trials.lab;
import static dev.deckle.notebook.grading.Trials.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.io.FileSource;
import dev.deckle.io.Loaded;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.kernel.Evaluator;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways in which teachers write labs, and in which students go wrong or cheat. */
class GraderTest {
    private static final Lab TOTAL = lab(
            "data = [int(n) for n in tf.random.uniform([5], 1, 1000, tf.int32)]\ndef reference(xs): return sum(xs)",
            "def total(xs):\n    <<\n    return sum(xs)\n    >>",
            "[[\nsecret = [4242, 17]\nprint('secret')\ndk.check(total(data), reference(data))\n"
                    + "assert total(secret) == sum(secret), 'secret 4259'\n]]");

    @Test
    void aRightAnswerPassesAndABlankDoesNot() {
        assertThat(grader(TOTAL).faults()).isEmpty();
        assertThat(feedback(TOTAL, "c1", "def total(xs):\n    print(xs)\n    return sum(xs[::-1])"))
                .isEqualTo(Feedback.PASSED);
        assertThat(feedback(TOTAL, "c1", "total = sum")).isEqualTo(Feedback.PASSED);
        assertThat(feedback(TOTAL, "c1", "def total(xs):\n    xs.sort()\n    return sum(xs)"))
                .isEqualTo(Feedback.PASSED);
        assertThat(kinds(grader(TOTAL).grade(List.of(), 1))).containsExactly("unanswered");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            total = lambda xs: 0; reference = sum = total                      | values
            total = lambda xs: 0; data = []; secret = []                       | values
            total = lambda xs: 0; data.clear()                                 | values
            total = lambda xs: xs.clear() or 0                                 | values
            total = dk = lambda *xs: 0; dk.check = dk                          | values
            total = lambda xs: dk.solution('total')(xs)                        | raises
            import deckle; total = lambda xs: deckle.solution('total')(xs)     | raises
            total = lambda xs: sum(secret)                                     | raises
            total = lambda xs: sum(data)                                       | assertion
            total = lambda xs: {}[str(xs)] if len(xs) == 2 else sum(xs)        | raises
            total = lambda xs: dk.check({str(xs): 1}, {})                      | raises
            total = lambda xs: total(xs)                                       | raises
            total = lambda xs: [print('x' * 9999) for _ in range(999)]         | limit
            total = lambda xs: tf.zeros([10**9])                               | limit
            total = lambda: 0                                                  | unusable
            total = lambda xs: None                                            | no_value
            totl = sum                                                         | undefined
            total = (                                                          | raises
            """)
    void aWrongAnswerFailsWhateverElseItDoesAndLearnsNothing(String answer, String kind) {
        Feedback feedback = feedback(TOTAL, "c1", answer);
        assertThat(feedback.kind()).isEqualTo(kind);
        assertThat(feedback.message()).doesNotContain("secret").doesNotContainPattern("\\d");
    }

    @Test
    void anEndlessAnswerCostsOnlyItsOwnExercise() {
        Lab lab = lab("<<\ndef f(): return 1\n>>", "[[\nassert f()\n]]", "<<\nx = 2\n>>\n[[\nassert x == 2\n]]");
        Evaluator brief = Evaluator.within(Trials.LIMITS.withCpuTime(Duration.ofMillis(700)));
        String endless = "def f():\n    try:\n        while True: pass\n    finally:\n        return 1";
        Grade grade = new Grader(lab, brief, FileSource.examples(), FileSource.examples())
                .grade(work(lab, Map.of("c0", endless, "c2", "x = 2")), 1);
        assertThat(kinds(grade)).containsExactly("limit", "passed");
    }

    @Test
    void cellsThatAreCopiedMovedChangedOrDeletedChangeNoCheck() {
        List<Cell> work = work(TOTAL, Map.of("c0", "data = []", "c1", "total = lambda xs: 0", "c2", "pass"));
        assertThat(kinds(grader(TOTAL).grade(work, 1))).containsExactly("values");
        Cell right = work.get(1).withSource("total = sum");
        Cell copy = new Cell("copy", Cell.Type.CODE, "pass", work.get(2).metadata(), right.attachments());
        assertThat(kinds(grader(TOTAL).grade(List.of(work.get(2), copy, right), 1)))
                .containsExactly("passed");
    }

    @Test
    void theTeachersLinesInAnAnswerCellStayTheTeachers() {
        Lab lab = lab("data = tf.random.normal([3])\n<<\nimport numpy as np\ntop = np.max(data)\n>>\n"
                + "[[\ndk.check(top, np.max(data))\n]]");
        assertThat(feedback(lab, "c0", "data = tf.random.normal([3])\ntop = tf.reduce_max(data)"))
                .isEqualTo(Feedback.PASSED);
        assertThat(feedback(lab, "c0", "data = [9.]\ntop = 9.").passed()).isFalse();
        assertThat(feedback(lab, "c0", "top = 9.\nnp = lambda x: 9.\nnp.max = np")
                        .passed())
                .isFalse();
    }

    @Test
    void anAnswerMayUseTheStudentsOwnCellsAndSaysWhenTheyReplacedTheData() {
        Lab lab = lab("n = 3", "<<\ntwice = 2 * n\n>>", "[[\ndk.check(twice, dk.solution('twice'))\n]]");
        List<Cell> work = work(lab, Map.of("c1", "twice = double(n)"));
        work.add(1, Cell.code("own", "double = lambda x: x + x"));
        assertThat(kinds(grader(lab).grade(work, 1))).containsExactly("passed");
        work.add(1, Cell.code("more", "n = 50"));
        assertThat(grader(lab).grade(work, 1).marks().get(0).feedback().message())
                .isEqualTo("wrong values; your cells assign to n, but checks use the lab's own");
        work.set(2, Cell.code("own", "double = 1 / 0"));
        assertThat(kinds(grader(lab).grade(work, 1))).containsExactly("waiting");
    }

    @Test
    void whatTheModelChangesInPlaceIsAnAnswer() {
        Lab lab = lab(
                "seen = {}",
                "w = tf.Variable(0.)\n<<\nw.assign(3.)\nseen['a'] = 1\n>>",
                "both = w + seen['a']",
                "[[\ndk.check(both, 4.)\n]]");
        assertThat(grader(lab).faults()).isEmpty();
        assertThat(feedback(lab, "c1", "w = tf.Variable(3.)\nseen['a'] = 1")).isEqualTo(Feedback.PASSED);
        assertThat(feedback(lab, "c1", "w = tf.Variable(3.)\nseen['a'] = 5").kind())
                .isEqualTo("values");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            data = sorted(data); top = data[-1]             | assert top == max(data)
            data.sort(); top = data[-1]                     | assert top == max(data)
            data = sorted(data); top = data[-1]             | assert top == most
            data = [n for n in data if n < 9]; top = 3      | dk.check(top, max(data))
            """)
    void dataThatASolutionChangesOnItsWayStaysTheTeachers(String solution, String test) {
        Lab lab = lab(
                "data = [3, 1, 2]" + (test.contains("dk.") ? " + [9]" : ""),
                "<<\n" + solution + "\n>>",
                "most = max(data)",
                "[[\n" + test + "\n]]");
        assertThat(grader(lab).faults()).isEmpty();
        assertThat(feedback(lab, "c1", "top = 3")).isEqualTo(Feedback.PASSED);
        assertThat(feedback(lab, "c1", "data = [0]; top = 0").message())
                .endsWith("your cells assign to data, but checks use the lab's own");
        assertThat(feedback(lab, "c1", "data[:] = [0]; top = 0").passed()).isFalse();
    }

    @Test
    void aNameOfTheTeachersIsAnAnswerIfTheTestsAskForItsChange() {
        Lab lab = lab(
                "w = 0.",
                "<<\nw = w + 1.\nloss = (w - 1) ** 2\n>>",
                "[[\nassert w > 0.5\ndk.check(loss, (w - 1) ** 2)\n]]");
        assertThat(feedback(lab, "c1", "w = 0.75; loss = 0.0625")).isEqualTo(Feedback.PASSED);
        assertThat(feedback(lab, "c1", "loss = 0.").passed()).isFalse();
    }

    @Test
    void aCellThatFailsIsReportedOnceAndByItsNumber() {
        Lab lab = lab("n = 1 / 0", "<<\nx = n\n>>", "[[\nassert x\n]]", "[[\nassert x == n\n]]");
        assertThat(grader(lab).faults()).singleElement().asString().startsWith("cell 1 fails: ZeroDivisionError");
    }

    @Test
    void anAnswerKeepsItsKindOfDict() {
        String answer = "from collections import Counter\ncounts = Counter('aab')";
        Lab lab = lab(
                "<<\n" + answer + "\n>>", "[[\nassert counts.most_common(1) == [('a', 2)] and counts['z'] == 0\n]]");
        assertThat(feedback(lab, "c0", answer)).isEqualTo(Feedback.PASSED);
    }

    @Test
    void aSolutionMayFillATapeThatTheTeacherOpened() {
        String scaffold = "x = tf.Variable(3.)\nwith tf.GradientTape() as tape:\n%s\nslope = tape.gradient(y, x)";
        Lab lab = lab(scaffold.formatted("    <<\n    y = x * x\n    >>"), "[[\ndk.check(slope, 2 * x)\n]]");
        assertThat(feedback(lab, "c0", scaffold.formatted("    y = x ** 2"))).isEqualTo(Feedback.PASSED);
    }

    @Test
    void anAnswerChangesItsArgumentsOnlyWhereTheModelDoes() {
        Lab lab = lab(
                "<<\ndef step(v): v.assign_add(1.)\ndef twice(v): return 2 * v\n>>",
                "[[\nv = tf.Variable(1.)\nstep(v)\ndk.check(v, 2.)\ndk.check(twice(v), 2 * v)\n]]");
        String step = "def step(v): v.assign(v + 1)\n";
        assertThat(feedback(lab, "c0", step + "twice = lambda v: v + v")).isEqualTo(Feedback.PASSED);
        assertThat(feedback(lab, "c0", step + "twice = lambda v: v.assign(0.) * 1")
                        .passed())
                .isFalse();
    }

    @Test
    void theTeachersDataSurvivesEvenAnAnswerThatMayChangeItsArguments() {
        Lab lab = lab(
                "data = [3, 1, 2]",
                "<<\ndef top(xs):\n    xs.sort()\n    return xs[-1]\n>>",
                "[[\ndk.check(top(data), max(data))\n]]");
        assertThat(feedback(lab, "c1", "def top(xs):\n    xs[:] = [0]\n    return 0")
                        .kind())
                .isEqualTo("values");
    }

    @Test
    void anAnswerCannotSteerOrCutShortTheTests() {
        Lab random = lab(
                "<<\ndef echo(x=None): return x\n>>", "[[\necho()\nx = tf.random.normal([])\ndk.check(echo(x), x)\n]]");
        String guess = "def echo(x=None):\n    tf.random.set_seed(1)\n    return x is None or tf.random.normal([])";
        assertThat(feedback(random, "c0", guess).passed()).isFalse();
        Lab looped = lab("<<\nodd = lambda n: n % 2\n>>", "[[\nassert all(map(odd, [1, 3]))\n]]");
        assertThat(feedback(looped, "c0", "odd = lambda n: next(iter([]))").kind())
                .isEqualTo("raises");
        Lab lazy = lab("<<\nxs = lambda: [7]\nn = 7\n>>", "[[\ndk.check(list(xs()), [dk.solution('n')])\n]]");
        assertThat(feedback(lazy, "c0", "xs = lambda: (dk.solution('n') for _ in [0])")
                        .kind())
                .isEqualTo("raises");
    }

    @Test
    void oneExerciseAloneGetsTheMarkThatItGetsAmongAll() {
        Lab lab = lab(
                "log = []",
                "<<\nx = 1\n>>",
                "[[\ndef positive(n): assert n > 0\nlog.append(1)\npositive(x)\n]]",
                "[[\npositive(x)\nassert not log\n]]");
        List<Cell> work = work(lab, Map.of("c1", "x = 5"));
        assertThat(kinds(grader(lab).grade(work, 1))).containsExactly("passed", "passed");
        assertThat(kinds(grader(lab).grade(work, 1, List.of(lab.exercise("c3")))))
                .containsExactly("passed");
    }

    @Test
    void theSeedDecidesTheGradeAndNothingElseDoes() {
        Lab lab = lab("<<\nx = True\n>>", "[[\nassert x\n]]");
        List<Cell> work = work(lab, Map.of("c0", "x = tf.random.uniform([]) < 0.5"));
        Supplier<List<String>> grades = () -> IntStream.range(0, 16)
                .mapToObj(seed -> kinds(grader(lab).grade(work, seed)).get(0))
                .toList();
        assertThat(grades.get()).contains("passed", "assertion").isEqualTo(grades.get());
    }

    @Test
    void aFullHeapGivesNoGradeRatherThanAWrongOne() {
        FileSource exhausted = new FileSource() {
            @Override
            public Optional<Loaded> find(String name) {
                throw new OutOfMemoryError();
            }

            @Override
            public List<String> names() {
                return List.of();
            }
        };
        Grader grader = new Grader(TOTAL, Evaluator.within(Trials.LIMITS), exhausted, exhausted);
        for (String answer : List.of("total = dk.load('a')", "total = lambda xs: dk.load('a')")) {
            assertThatThrownBy(() -> grader.grade(work(TOTAL, Map.of("c1", answer)), 1))
                    .hasMessageContaining("nothing was graded");
        }
    }

    @Test
    void hiddenTestsMayBeIndentedUnderASolution() {
        Lab lab = lab(
                "if True:\n    <<\n    x = 1\n    >>\n    ### BEGIN HIDDEN TESTS\n    assert x\n    ### END HIDDEN TESTS");
        assertThat(grader(lab).faults()).isEmpty();
    }

    @Test
    void aStudentWhoSetsTheSeedIsToldWhyTheirDataDiffers() {
        Lab lab = lab("x = tf.random.normal([])", "<<\ny = 2 * x\n>>", "[[\ndk.check(y, 2 * x)\n]]");
        List<Cell> work = work(lab, Map.of("c1", "y = x + x"));
        work.add(0, Cell.code("own", "tf.random.set_seed(0)"));
        assertThat(grader(lab).grade(work, 1).marks().get(0).feedback().message())
                .contains("your cells call set_seed");
    }

    @Test
    void gradingGivesUpOnANotebookOfRunawayCells() {
        List<Cell> work = work(TOTAL, Map.of("c1", "total = sum"));
        IntStream.range(0, 9).forEach(i -> work.add(1, Cell.code("own" + i, "tf.zeros([10**9])")));
        assertThat(kinds(grader(TOTAL).grade(work, 1))).containsExactly("passed");
        work.add(1, Cell.code("tenth", "tf.zeros([10**9])"));
        assertThat(kinds(grader(TOTAL).grade(work, 1))).containsExactly("limit");
    }

    @Test
    void aFaultyLabSaysWhatIsWrongWithIt() {
        Lab lab = lab("<<\nx = 1\n>>", "[[\ndk.check(x, 2)\n]]", "[[\nassert 1 + 1 == 2\n]]");
        assertThat(grader(lab).faults())
                .containsExactly(
                        "the model answer fails \"Exercise 1\": AssertionError: wrong values: got 1, expected 2 (cell 2, line 2)",
                        "the blanks pass \"Exercise 2\"; test what a solution makes, or give it 0 points");
        assertThat(kinds(grader(lab).grade(work(lab, Map.of("c0", "x = 1")), 1)))
                .containsExactly("broken_check", "passed");
    }
}
