package dev.deckle.benchmarks;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.library.Library;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Reading, batching and unbatching nested records. Ten times the records should take ten times as long. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 12, time = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms3g", "-Xmx3g", "-XX:+AlwaysPreTouch"})
public class RecordsBenchmark {
    /** Each record has a number, a string, a ragged vector, a nested record and a ragged list of records. */
    private static final String DATA = """
            rows = [
                {
                    "id": i,
                    "name": f"runner {i % 1000}",
                    "laps": [60.5 + lap for lap in range(i % 5)],
                    "home": {"lat": i * 0.5, "lon": 1.5},
                    "cart": [{"qty": qty} for qty in range(i % 3)],
                }
                for i in range(count)
            ]
            records = StructuredTensor.from_pyval(rows)
            dataset = tf.data.Dataset.from_tensor_slices(records)
            """;

    @Param({"100000", "1000000"})
    public long count;

    private final Interpreter session = new Interpreter(Library.standard());

    @Setup
    public void makeRecords(BenchmarkParams params) {
        session.set("count", count);
        run(DATA);
        if (!params.getBenchmark().endsWith("fromPyval")) {
            // A million idle dicts would add their weight to every garbage collection.
            run("del rows");
        }
    }

    /** Each iteration starts from the same heap, and so meets the same collections. */
    @Setup(Level.Iteration)
    public void collect() {
        System.gc();
    }

    @Benchmark
    public Object fromPyval() {
        return run("StructuredTensor.from_pyval(rows)");
    }

    @Benchmark
    public Object toPyval() {
        return run("records.to_pyval()");
    }

    /** Rows that lie side by side are sliced. */
    @Benchmark
    public Object batch() {
        return run("for batch in dataset.batch(128): pass");
    }

    /** Shuffled rows are gathered. */
    @Benchmark
    public Object shuffleAndBatch() {
        return run("for batch in dataset.shuffle(1024, seed=1).batch(128): pass");
    }

    /** Each record is cut out for the filter, and those that pass are gathered. */
    @Benchmark
    public Object filterAndBatch() {
        return run("for batch in dataset.filter(lambda record: True).batch(128): pass");
    }

    @Benchmark
    public Object unbatch() {
        return run("for record in tf.data.Dataset.from_tensors(records).unbatch(): pass");
    }

    private Object run(String code) {
        return Evaluation.run(Limits.NONE, RandomState.seeded(0), () -> session.run("benchmark", code));
    }
}
