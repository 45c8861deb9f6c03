package dev.deckle.ops;

import static dev.deckle.ops.NestedLists.list;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.ops.kernel.BroadcastMismatch;
import dev.deckle.runtime.Slice;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** Holds the ops to {@link NestedLists}, on dense, ragged and mixed shapes. */
@PropertyDefaults(tries = 1500, shrinking = ShrinkingMode.OFF)
class ModelTest {
    private static List<Integer> dims(Tensor x) {
        return Arrays.stream(x.shape().dims()).boxed().toList();
    }

    private static int anyAxis(Random random, Tensor x) {
        return random.nextInt(x.rank());
    }

    @Property(seed = "1")
    void broadcastingRepeatsOrRefuses(@ForAll Random random) {
        Tensor left = RandomTensors.tensor(random);
        Tensor right = RandomTensors.tensor(random, RandomTensors.shape(random, random.nextInt(4)));
        Object expected;
        try {
            expected = NestedLists.subtract(left.toList(), dims(left), right.toList(), dims(right));
        } catch (NestedLists.Mismatch mismatch) {
            assertThatThrownBy(() -> Arithmetic.subtract(left, right)).isInstanceOf(BroadcastMismatch.class);
            return;
        }
        if (declaredSizesFit(dims(left), dims(right))) {
            assertThat(Arithmetic.subtract(left, right).toList()).isEqualTo(expected);
        }
    }

    /** The model sees no sizes below an empty row. */
    private static boolean declaredSizesFit(List<Integer> left, List<Integer> right) {
        return IntStream.rangeClosed(1, Math.min(left.size(), right.size())).allMatch(back -> {
            int a = left.get(left.size() - back);
            int b = right.get(right.size() - back);
            return a == b || Math.abs(a) == 1 || Math.abs(b) == 1;
        });
    }

    @Property(seed = "2")
    void aReductionThatKeepsItsAxesBroadcastsBack(@ForAll Random random) {
        Tensor x = RandomTensors.tensor(random);
        int from = anyAxis(random, x);
        Tensor totals = Reductions.sum(
                x, Axes.of(IntStream.range(from, x.rank()).toArray()).keepDims());

        assertThat(Arithmetic.subtract(totals, x).toList())
                .isEqualTo(NestedLists.subtract(totals.toList(), dims(totals), x.toList(), dims(x)));
    }

    @Property(seed = "3")
    void reductionsLineRowsUpByPosition(@ForAll Random random) {
        Tensor x = RandomTensors.tensor(random);
        int axis = anyAxis(random, x);
        List<Integer> inner = IntStream.range(axis + 1, x.rank())
                .mapToObj(i -> i <= x.raggedRank() ? Shape.RAGGED : x.shape().dim(i))
                .toList();

        assertThat(Reductions.sum(x, Axes.of(axis)).toList())
                .isEqualTo(NestedLists.map(
                        x.toList(), axis, rows -> NestedLists.combine(list(rows), inner, 0, Long::sum)));
        assertThat(Reductions.max(x, Axes.of(axis)).toList())
                .isEqualTo(NestedLists.map(
                        x.toList(), axis, rows -> NestedLists.combine(list(rows), inner, Long.MIN_VALUE, Math::max)));
    }

    @Property(seed = "4")
    void severalAxesReduceAsOneAtATime(@ForAll Random random) {
        Tensor x = RandomTensors.tensor(random);
        int[] axes = IntStream.range(0, x.rank())
                .filter(axis -> random.nextBoolean())
                .toArray();
        Tensor stepwise = x;
        for (int i = axes.length - 1; i >= 0; i--) {
            stepwise = Reductions.sum(stepwise, Axes.of(axes[i]));
        }

        Tensor atOnce = Reductions.sum(x, Axes.of(axes));
        assertThat(atOnce.toLongArray()).isEqualTo(stepwise.toLongArray());
        assertThat(Reductions.sum(x, Axes.of(axes).keepDims()).toLongArray()).isEqualTo(stepwise.toLongArray());
    }

    @Property(seed = "5")
    void eachRowIsSlicedByItself(@ForAll Random random) {
        Tensor x = RandomTensors.tensor(random);
        Object expected = x.toList();
        Index[] indices = new Index[1 + anyAxis(random, x)];
        for (int axis = 0; axis < indices.length; axis++) {
            Slice slice = new Slice(bound(random), bound(random), new int[] {1, 1, 2, -1, -2, 7}[random.nextInt(6)]);
            indices[axis] = new Index.Range(slice);
            expected = NestedLists.map(expected, axis, row -> NestedLists.slice(row, slice));
        }

        assertThat(Slicing.get(x, indices).toList()).isEqualTo(expected);
    }

    private static Long bound(Random random) {
        return random.nextBoolean() ? null : (long) random.nextInt(-4, 5);
    }

    @Property(seed = "6")
    void joiningAndTilingExtendEachRow(@ForAll Random random) {
        Tensor x = RandomTensors.tensor(random);
        Tensor y = RandomTensors.tensor(random, x.shape());
        int axis = anyAxis(random, x);
        int[] multiples =
                IntStream.range(0, x.rank()).map(i -> i == axis ? 2 : 1).toArray();

        assertThat(Joining.concat(List.of(x, y), axis).toList())
                .isEqualTo(NestedLists.zip(x.toList(), y.toList(), axis, NestedLists::concat));
        assertThat(Joining.stack(List.of(x, y), axis).toList())
                .isEqualTo(NestedLists.zip(x.toList(), y.toList(), axis, List::of));
        assertThat(Gathering.tile(x, multiples).toList())
                .isEqualTo(NestedLists.zip(x.toList(), x.toList(), axis, NestedLists::concat));
    }

    @Property(seed = "7")
    void gatheringAndMaskingChooseRows(@ForAll Random random) {
        Tensor x = RandomTensors.tensor(random);
        List<?> rows = list(x.toList());
        int[] chosen = IntStream.range(0, rows.size())
                .filter(row -> random.nextBoolean())
                .toArray();
        Tensor mask = Reshaping.cast(
                Tensor.vector(IntStream.range(0, rows.size())
                        .map(row -> Arrays.binarySearch(chosen, row) < 0 ? 0 : 1)
                        .toArray()),
                DType.BOOL);
        List<?> expected = Arrays.stream(chosen).mapToObj(rows::get).toList();

        assertThat(Gathering.gather(x, Tensor.vector(chosen)).toList()).isEqualTo(expected);
        assertThat(Masking.booleanMask(x, mask, 0).toList()).isEqualTo(expected);
    }

    @Property(seed = "8")
    void innermostRowsSortAndAccumulateAlone(@ForAll Random random) {
        Tensor x = RandomTensors.tensor(random);
        int last = x.rank() - 1;

        assertThat(Sorting.sort(x, -1, true).toList())
                .isEqualTo(NestedLists.map(
                        x.toList(),
                        last,
                        row -> list(row).stream()
                                .sorted(Collections.reverseOrder())
                                .toList()));
        assertThat(Scans.cumsum(x, -1, false, false).toList())
                .isEqualTo(NestedLists.map(
                        x.toList(),
                        last,
                        row -> IntStream.rangeClosed(1, list(row).size())
                                .mapToObj(n -> NestedLists.combine(list(row).subList(0, n), List.of(), 0, Long::sum))
                                .toList()));
    }
}
