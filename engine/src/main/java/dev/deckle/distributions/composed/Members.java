package dev.deckle.distributions.composed;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.ops.Gathering;
import dev.deckle.ops.Index;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.RandomState;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Draws from chosen members of a batch, each as often as it is chosen and always independently. */
final class Members {
    private static final int SPARE_ROUNDS = 16;

    private Members() {}

    /** The distribution that a parameter holds. */
    static Distribution held(Parameters parameters, Parameter parameter) {
        Budget.current().poll();
        return parameters.get(parameter, Distribution.class).underlying();
    }

    /** Draws as if the batch were repeated to fill {@code batch}. Broadcasting the draws would repeat them too. */
    static Tensor drawAs(Distribution distribution, Shape sampleShape, Shape batch, long seed) {
        if (distribution.batchShape().equals(batch)) {
            return distribution.sample(sampleShape, seed);
        }
        Shape outer = Batches.sampled(sampleShape, batch);
        if (distribution.batchShape().rank() == 0) {
            return nested(distribution.sample(Shape.of(outer.size()), seed), outer);
        }
        return draw(
                distribution, Broadcast.map(distribution.batchShape(), outer).targets(), outer, seed);
    }

    /** One draw for each item of {@code outer}, from the member with that flat index. It takes over {@code members}. */
    static Tensor draw(Distribution distribution, int[] members, Shape outer, long seed) {
        Shape batch = distribution.batchShape();
        int size = batch.size();
        int[] counts = Sizes.newInts(size);
        for (int member : members) {
            counts[member]++;
        }
        // A round draws from every member, so one that is chosen far more often than the average is drawn alone.
        long usual = SPARE_ROUNDS + 4L * members.length / Math.max(size, 1);
        int rounds = Arrays.stream(counts).filter(count -> count <= usual).max().orElse(0);
        List<Tensor> parts = new ArrayList<>();
        int[] next = Sizes.newInts(size);
        try (Budget.Hold ignored = Budget.current().hold(parts)) {
            parts.add(events(distribution.sample(Shape.of(rounds), seed), 1 + batch.rank()));
            long drawn = (long) rounds * size;
            for (int member = 0; member < size; member++) {
                next[member] = counts[member] <= usual ? member : Sizes.checked(drawn);
                if (counts[member] > usual) {
                    List<Index> index = Arrays.stream(batch.indexOf(member, batch.rank()))
                            .mapToObj(Index::at)
                            .toList();
                    parts.add(distribution
                            .get(index)
                            .sample(Shape.of(counts[member]), RandomState.split(seed, -1L - member)));
                    drawn += counts[member];
                }
            }
        }
        for (int i = 0; i < members.length; i++) {
            int member = members[i];
            members[i] = next[member];
            next[member] += counts[member] <= usual ? size : 1;
        }
        Tensor events = Joining.concat(parts, 0);
        return nested(Gathering.gather(events, Tensor.of(Shape.of(members.length), Buffer.wrap(members))), outer);
    }

    private static Tensor events(Tensor draws, int outerRank) {
        return outerRank == 1 ? draws : Reshaping.mergeDims(draws, 0, outerRank - 1);
    }

    /** A list of events, arranged in {@code outer}. */
    private static Tensor nested(Tensor events, Shape outer) {
        Shape shape = events.shape();
        List<RowPartition> levels = outer.levels();
        levels.addAll(shape.levels().subList(1, shape.rank()));
        int raggedRank = shape.isRagged() ? outer.rank() - 1 + shape.raggedRank() : outer.raggedRank();
        return Moves.reshape(events, Shape.ofLevels(levels, raggedRank, Broadcast.rowSplitsDType(outer, shape)));
    }
}
