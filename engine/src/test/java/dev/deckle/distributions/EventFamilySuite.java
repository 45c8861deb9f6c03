package dev.deckle.distributions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.deckle.json.JsonText;
import dev.deckle.json.ValueReader;
import dev.deckle.json.ValueWriter;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Trigonometry;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** What every vector or composed family must satisfy. A family's test says how to draw a member and where its mass is. */
public abstract class EventFamilySuite {
    private static final int MEMBERS = Integer.getInteger("members", 3);
    private static final int DRAWS = 20_000;

    private SplittableRandom random;
    private Term knob;

    /** A float64 member with a scalar batch, whose parameters come from {@link #between} and {@link #around}. */
    protected abstract Distribution member();

    /** Points that cover all but a negligible part of its mass. */
    protected abstract Grid grid(Distribution d);

    /** Which of mean, covariance, entropy and kl it has in closed form. */
    protected abstract Set<String> statistics();

    /** Log-uniform numbers in this shape. */
    protected final Tensor between(double low, double high, int... shape) {
        return Term.of(around(Math.log(low * high) / 2, Math.log(high / low) / 2, shape))
                .exp()
                .tensor();
    }

    /** Uniform numbers in this shape. Each moves with one hidden number at its own rate, for checking gradients. */
    protected final Tensor around(double centre, double reach, int... shape) {
        return uniform(shape)
                .times(reach)
                .plus(centre)
                .plus(uniform(shape).times(knob))
                .tensor();
    }

    protected final int upTo(int most) {
        return 1 + random.nextInt(most);
    }

    private Term uniform(int... dims) {
        Shape shape = Shape.of(dims);
        return Term.of(
                Tensor.of(shape, Buffer.wrap(random.doubles(shape.size(), -1, 1).toArray())));
    }

    private Distribution member(int seed, Tensor turned) {
        random = new SplittableRandom(seed);
        knob = Term.of(turned);
        return member();
    }

    private Stream<DynamicTest> forEachMember(ObjIntConsumer<Distribution> check) {
        return IntStream.range(0, MEMBERS)
                .mapToObj(seed ->
                        dynamicTest("seed " + seed, () -> check.accept(member(seed, Slopes.scalar(0)), seed)));
    }

    /** Expectations by summing over the grid. */
    private final class Sums {
        final Tensor points;
        final Term rows;
        final Term logs;
        final Term masses;

        Sums(Distribution d) {
            Grid grid = grid(d);
            points = grid.points();
            rows = rowsOf(points);
            logs = Term.of(d.logProb(points));
            masses = logs.exp().times(grid.weights());
        }

        Term of(Term values) {
            return Batches.padded(masses, values.tensor().rank() - 1)
                    .times(values)
                    .map(x -> Reductions.sum(x, Axes.of(0)));
        }
    }

    private static Term rowsOf(Tensor points) {
        return Term.of(Reshaping.reshape(points, points.shape().nrows(), -1));
    }

    private static void assertClose(String what, Tensor actual, Term expected) {
        double[] wanted = expected.tensor().toDoubleArray();
        double scale = Arrays.stream(wanted).map(Math::abs).max().orElseThrow();
        assertThat(actual.toDoubleArray()).as(what).containsExactly(wanted, within(1e-7 * (1 + scale)));
    }

    @TestFactory
    Stream<DynamicTest> densityIntegratesToOneAndGivesItsStatistics() {
        return forEachMember((d, seed) -> {
            Sums sums = new Sums(d);
            assertClose("total", Slopes.scalar(1), Classes.sum(sums.masses));
            Term mean = sums.of(sums.rows);
            Term offsets = sums.rows.minus(mean);
            if (statistics().contains("mean")) {
                assertClose("mean", d.mean(), mean);
                assertClose("variance", d.variance(), sums.of(offsets.square()));
                assertClose("stddev", d.stddev(), sums.of(offsets.square()).sqrt());
            }
            if (statistics().contains("covariance")) {
                assertClose("covariance", d.covariance(), sums.of(Batches.outer(offsets)));
            }
            if (statistics().contains("entropy")) {
                assertClose("entropy", d.entropy(), sums.of(sums.logs).negate());
            }
            if (statistics().contains("kl")) {
                Distribution other = member(seed, Slopes.scalar(0.2));
                assertClose("kl", d.klDivergence(other), sums.of(sums.logs.minus(Term.of(other.logProb(sums.points)))));
            }
        });
    }

    /** The characteristic function determines a distribution, and its terms are bounded. */
    @TestFactory
    Stream<DynamicTest> samplesFit() {
        return forEachMember((d, seed) -> {
            Sums sums = new Sums(d);
            Tensor draws = d.sample(Shape.of(DRAWS), seed);
            assertThat(Checks.firstTrue(Logic.not(Logic.isFinite(d.logProb(draws)))))
                    .isEqualTo(-1);
            Term spread =
                    sums.of(sums.rows.minus(sums.of(sums.rows)).square()).sqrt().plus(1e-3);
            for (int trial = 0; trial < 6; trial++) {
                Term frequency = uniform(spread.tensor().size()).times(2).over(spread);
                Term phase = uniform().times(Math.PI);
                UnaryOperator<Term> wave =
                        x -> Classes.sum(x.times(frequency)).plus(phase).map(Trigonometry::cos);
                assertThat(Slopes.number(Classes.sum(wave.apply(rowsOf(draws))).tensor()) / DRAWS)
                        .isCloseTo(
                                Slopes.number(sums.of(wave.apply(sums.rows)).tensor()), within(4 / Math.sqrt(DRAWS)));
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> gradientsMatchFiniteDifferences() {
        return forEachMember((d, seed) -> {
            Tensor x = d.sample(Shape.of(3), seed);
            UnaryOperator<Tensor> logProb =
                    turned -> Batches.sumLast(member(seed, turned).logProb(x), 1);
            Slopes.assertMatch("in the parameters", logProb, 0, 1e-4);
            Slopes.assertMatch("twice in the parameters", Slopes.derivative(logProb), 0, 1e-4);
            if (!d.isDiscrete()) {
                Term towards = Term.of(d.sample(Shape.of(3), seed + 1L)).minus(Term.of(x));
                UnaryOperator<Tensor> along = t -> Batches.sumLast(
                        d.logProb(towards.times(Term.of(t)).plus(Term.of(x)).tensor()), 1);
                Slopes.assertMatch("in the value", along, 0.5, 1e-4);
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> raggedValuesAgreeWithDenseOnes() {
        return forEachMember((d, seed) -> {
            Tensor x = d.sample(Shape.of(5), seed);
            RowPartition rows = RowPartition.fromRowLengths(2, 0, 3);
            assertThat(d.logProb(x.partitionedBy(rows)).toList())
                    .isEqualTo(d.logProb(x).partitionedBy(rows).toList());
        });
    }

    @TestFactory
    Stream<DynamicTest> survivesJson() {
        return forEachMember((d, seed) -> {
            byte[] json = ValueWriter.write(1 << 20, out -> out.value(d));
            Distribution read = (Distribution) ValueReader.input(JsonText.parse(json));
            assertThat(read.toString()).isEqualTo(d.toString());
            assertThat(read.sample(Shape.of(3), seed).toList())
                    .isEqualTo(d.sample(Shape.of(3), seed).toList());
        });
    }
}
