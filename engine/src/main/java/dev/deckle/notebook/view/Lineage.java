package dev.deckle.notebook.view;

import dev.deckle.ops.kernel.Link;
import dev.deckle.ops.kernel.Step;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Follows elements back through recorded primitives. Each primitive's own index map says which elements it read, or,
 * where it has none, its gradient does.
 */
final class Lineage {
    private final List<Step> steps;
    private final IdentityHashMap<Step, List<@Nullable IntFunction<BitSet>>> readers = new IdentityHashMap<>();
    private final Set<Tensor> reached = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Only the steps that lead from one of {@code operands} are followed. */
    Lineage(List<Step> steps, List<Tensor> operands) {
        this.steps = steps;
        operands.forEach(operand -> reached.add(operand.flatValues()));
        for (Step step : steps) {
            List<@Nullable IntFunction<BitSet>> byInput = new ArrayList<>();
            for (Tensor input : step.inputs()) {
                byInput.add(reached.contains(input.flatValues()) ? reader(step, byInput.size()) : null);
            }
            readers.put(step, byInput);
            if (byInput.stream().anyMatch(Objects::nonNull)) {
                reached.add(step.output().flatValues());
            }
        }
    }

    boolean reaches(Tensor result) {
        return reached.contains(result.flatValues());
    }

    /** The elements that made one element of {@code result}, by the flat values of the tensor that holds them. */
    Map<Tensor, BitSet> sources(Tensor result, int position) {
        Map<Tensor, BitSet> wanted = new HashMap<>();
        wanted.put(result.flatValues(), only(position));
        for (int s = steps.size() - 1; s >= 0; s--) {
            Step step = steps.get(s);
            BitSet outputs = wanted.get(step.output().flatValues());
            for (int k = 0; outputs != null && k < step.inputs().size(); k++) {
                IntFunction<BitSet> reader =
                        Objects.requireNonNull(readers.get(step)).get(k);
                if (reader != null) {
                    BitSet inputs = wanted.computeIfAbsent(step.inputs().get(k).flatValues(), key -> new BitSet());
                    outputs.stream().mapToObj(reader).forEach(inputs::or);
                    Budget.current().poll(outputs.cardinality());
                }
            }
        }
        return wanted;
    }

    /** From an element of the step's output to the elements of one input that it read. */
    private static IntFunction<BitSet> reader(Step step, int input) {
        Link link = step.rule().link(input);
        Map<Integer, BitSet> known = new HashMap<>();
        if (link == null) {
            return output -> known.computeIfAbsent(output, key -> byGradient(step, input, key));
        }
        int[] targets = link.map().targets();
        if (link.kind() != Link.Kind.WRITES) {
            return output -> only(targets[output]);
        }
        for (int i = 0; i < targets.length; i++) {
            known.computeIfAbsent(targets[i], key -> new BitSet()).set(i);
        }
        return output -> known.getOrDefault(output, new BitSet());
    }

    private static BitSet byGradient(Step step, int input, int output) {
        Tensor result = step.output();
        BitSet read = new BitSet();
        if (!result.dtype().isNumeric()) {
            return read;
        }
        Buffer upstream = Buffer.allocate(result.dtype(), result.size());
        // Unlike 1, NaN survives a factor of zero.
        upstream.setDouble(output, result.dtype().isFloating() ? Double.NaN : 1);
        Tensor gradient = step.rule().gradient(input, Tensor.of(result.shape(), upstream));
        for (int i = 0; gradient != null && i < gradient.size(); i++) {
            read.set(i, gradient.buffer().getDouble(i) != 0);
        }
        return read;
    }

    private static BitSet only(int position) {
        BitSet set = new BitSet();
        set.set(position);
        return set;
    }
}
