package dev.deckle.benchmarks;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.io.DataFiles;
import dev.deckle.io.FileSource;
import dev.deckle.io.Loaded;
import dev.deckle.json.Export;
import dev.deckle.library.Library;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.format.Ipynb;
import dev.deckle.notebook.format.IpynbWriter;
import dev.deckle.notebook.format.Results;
import dev.deckle.notebook.grading.Grade;
import dev.deckle.notebook.grading.Grader;
import dev.deckle.notebook.grading.Lab;
import dev.deckle.notebook.kernel.Evaluator;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Data files, notebook files, grading and long literals, each at a small size, a large one and ten times that. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"})
public class DocumentsBenchmark {
    /** Records of an integer, two decimals and a label, and the file that holds them. */
    @State(Scope.Benchmark)
    public static class Table {
        private static final String RECORDS = """
                ids = tf.range(%d, dtype=tf.int64)
                decimals = lambda: tf.round(tf.random.normal(ids.shape, dtype=tf.float64) * 1e6) / 1e4
                towns = tf.gather(['Oslo', 'Lima', 'Addis Ababa'], ids %% 3)
                StructuredTensor.from_fields({'id': ids, 'x': decimals(), 'y': decimals(), 'town': towns}, ids.shape)
                """;

        @Param({"100", "100000", "1000000"})
        public int rows;

        @Param({"csv", "json", "arrow"})
        public String format = "";

        private Object records = "";
        private byte[] file = {};

        @Setup
        public void make() {
            records = run(RECORDS.formatted(rows));
            file = write();
        }

        private byte[] write() {
            return evaluate(() -> Export.of(format).write(records));
        }
    }

    /** A lab, in which an exercise is a cell to answer and a cell of tests. */
    @State(Scope.Benchmark)
    public static class Exercises {
        private static final String ANSWER = """
                def sums%1$d(rt):
                    ### BEGIN SOLUTION
                    return tf.reduce_sum(rt, axis=1) + %1$d
                    ### END SOLUTION""";
        private static final String TESTS = """
                ### BEGIN HIDDEN TESTS
                rt = tf.RaggedTensor.from_row_lengths(tf.random.normal([6]), [2, 0, 4])
                dk.check(sums%1$d(rt), dk.solution('sums%1$d')(rt))
                ### END HIDDEN TESTS""";

        @Param({"20", "200", "2000"})
        public int cells;

        private Notebook notebook = Notebook.of("", 0, List.of());
        private byte[] file = {};

        @Setup
        public void make() {
            List<Cell> all = IntStream.range(0, cells / 2)
                    .boxed()
                    .flatMap(i -> Stream.of(
                            Cell.code("answer" + i, ANSWER.formatted(i)), Cell.code("tests" + i, TESTS.formatted(i))))
                    .toList();
            notebook = notebook.withCells(all);
            file = export();
        }

        private byte[] export() {
            return IpynbWriter.exported(notebook, new Results(Map.of(), Map.of()));
        }
    }

    /** A ragged tensor, written out in a cell. */
    @State(Scope.Benchmark)
    public static class Literal {
        @Param({"100", "100000", "1000000"})
        public int values;

        private String code = "";

        @Setup
        public void make() {
            code = IntStream.range(0, values / 4)
                    .mapToObj("[%1$d.5], [], [-%1$d.25, 1e3, %1$d.]"::formatted)
                    .collect(Collectors.joining(",\n", "tf.ragged.constant([", "])"));
        }
    }

    @Benchmark
    public Loaded importFile(Table table) {
        return evaluate(() -> DataFiles.read("table." + table.format, table.file));
    }

    @Benchmark
    public byte[] exportFile(Table table) {
        return table.write();
    }

    /** Reading the file alone. {@link KernelBenchmark#open} runs a notebook's cells. */
    @Benchmark
    public Notebook importNotebook(Exercises lab) {
        return Ipynb.imported(lab.file);
    }

    @Benchmark
    public byte[] exportNotebook(Exercises lab) {
        return lab.export();
    }

    /** A submission whose answers are all right, and are not the model's own text. */
    @Benchmark
    public Grade grade(Exercises exercises) {
        List<Cell> work = exercises.notebook.cells().stream()
                .filter(cell -> cell.id().startsWith("answer"))
                .map(cell -> cell.withSource(cell.source().replace("###", "#").replace("axis=1", "axis=-1")))
                .toList();
        FileSource files = FileSource.examples();
        Grade grade = new Grader(new Lab(exercises.notebook), Evaluator.within(Limits.personal()), files, files)
                .grade(work, 1);
        if (!grade.marks().stream().allMatch(mark -> mark.feedback().passed())) {
            throw new IllegalStateException("a right answer failed: " + grade);
        }
        return grade;
    }

    @Benchmark
    public Object longLiteral(Literal literal) {
        return run(literal.code);
    }

    private static Object run(String code) {
        return evaluate(() -> new Interpreter(Library.standard()).run("benchmark", code));
    }

    private static <T> T evaluate(Supplier<T> body) {
        return Evaluation.run(Limits.NONE, RandomState.seeded(0), body);
    }
}
