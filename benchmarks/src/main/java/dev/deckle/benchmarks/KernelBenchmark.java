package dev.deckle.benchmarks;

import dev.deckle.library.Library;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.kernel.Evaluator;
import dev.deckle.notebook.kernel.Kernel;
import dev.deckle.notebook.kernel.Pass;
import dev.deckle.notebook.kernel.Plan;
import dev.deckle.notebook.view.Pictures;
import dev.deckle.runtime.Limits;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.AuxCounters;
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

/** Opening and editing a notebook of small cells with their pictures, and the memory that it keeps while idle. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xmx1g", "-XX:+UseSerialGC", "-XX:MarkSweepAlwaysCompactCount=1"})
public class KernelBenchmark {
    /** These repeat to the notebook's length, with # numbering each round. All depend on the first cell. */
    private static final List<String> ROUND = List.of(
            "rows# = tf.ragged.constant([[1., 2.#, 3.], [], [#., 5.]]) * scale\nrows#",
            "totals# = tf.reduce_sum(rows#, axis=1)",
            "rows# + totals#[:, None]",
            "def spread#(x):\n    return tf.reduce_max(x) - tf.reduce_min(x)",
            "print(f'spread {spread#(rows#):.1f}')",
            "marks# = {'Ines': [71, #], 'Tom': [55 * scale]}",
            "people# = StructuredTensor.from_pyval([{'name': k, 'marks': v} for k, v in marks#.items()])\npeople#",
            "model# = tfd.Normal(loc=totals#[0], scale=2.)",
            "model#.log_prob(rows#)",
            "%s");

    private static final int CELLS_TO_WEIGH = 10_000;

    @Param({"20", "200", "2000"})
    public int cells;

    /** What every tenth cell shows: a number, or a distribution, whose curves weigh as much as five other cells. */
    @Param({"len(marks#)", "model#"})
    public String shown = "";

    private Kernel kernel = blank();
    private int edits;

    /** What {@link #idle} reports. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Memory {
        public double kilobytes;
    }

    @Setup
    public void openOnce() {
        kernel = open();
    }

    @Benchmark
    public Kernel open() {
        return run(blank(), 1, 1);
    }

    /** Runs one cell, and reuses the rest. */
    @Benchmark
    public Kernel editLast() {
        return run(kernel, 1, ++edits);
    }

    /** Runs nearly every cell again. */
    @Benchmark
    public Kernel editFirst() {
        return run(kernel, ++edits, 1);
    }

    /** The growth of the collected heap over many kernels, each with sources of its own. The fork's options make a collection leave no garbage. */
    @Benchmark
    @BenchmarkMode(Mode.SingleShotTime)
    @Warmup(iterations = 1)
    @Measurement(iterations = 1)
    public void idle(Memory memory) {
        long before = liveBytes();
        List<Kernel> kernels =
                Stream.generate(this::open).limit(CELLS_TO_WEIGH / cells).toList();
        try {
            memory.kilobytes = (liveBytes() - before) / 1000.0 / kernels.size();
        } finally {
            Reference.reachabilityFence(kernels);
        }
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static Kernel blank() {
        return new Kernel(Library.standard(), Evaluator.within(Limits.personal()));
    }

    private Kernel run(Kernel target, int first, int last) {
        List<Cell> all = new ArrayList<>(List.of(Cell.code("first", "scale = " + first)));
        for (int i = 0; i < cells - 2; i++) {
            all.add(Cell.code(
                    "cell-" + i,
                    ROUND.get(i % ROUND.size()).replace("%s", shown).replace("#", String.valueOf(i / ROUND.size()))));
        }
        all.add(Cell.code("last", "rows0 * " + last));
        target.run(new Pass(Plan.of(Notebook.of("", 0, all)).drawnBy(Pictures.INSTANCE), (output, ran, values) -> {
            if (output.failure() != null) {
                throw new IllegalStateException(output.failure().detail());
            }
        }));
        return target;
    }
}
