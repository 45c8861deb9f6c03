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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Follows elements back through recorded primitives. Each primitive's own index map says which elements it read, or,
 * where it has none, its gradient does.
 */
final class Lineage {
    /** From the last step to the first. A tensor is known by its flat values, as it is to a gradient tape. */
    private final List<Edge> edges = new ArrayList<>();

    private final Set<Tensor> reached = new HashSet<>();

    /** Adds to {@code inputs} the elements that were read for one element of a step's output. */
    private interface Reader {
        void mark(int output, BitSet inputs);
    }

    private record Edge(Tensor output, Tensor input, Reader reader) {}

    /** Only the steps that lead from one of {@code operands} are followed. */
    Lineage(List<Step> steps, List<Tensor> operands) {
        operands.forEach(operand -> reached.add(operand.flatValues()));
        for (Step step : steps) {
            for (int k = 0; k < step.inputs().size(); k++) {
                Tensor input = step.inputs().get(k).flatValues();
                if (reached.contains(input)) {
                    edges.add(new Edge(step.output().flatValues(), input, reader(step, k)));
                    reached.add(step.output().flatValues());
                }
            }
        }
        Collections.reverse(edges);
    }

    boolean reaches(Tensor result) {
        return reached.contains(result.flatValues());
    }

    /** The elements that made one element of {@code result}, by the flat values of the tensor that holds them. */
    Map<Tensor, BitSet> sources(Tensor result, int position) {
        Map<Tensor, BitSet> wanted = new HashMap<>();
        wanted.computeIfAbsent(result.flatValues(), key -> new BitSet()).set(position);
        for (Edge edge : edges) {
            BitSet outputs = wanted.get(edge.output());
            if (outputs != null) {
                BitSet inputs = wanted.computeIfAbsent(edge.input(), key -> new BitSet());
                for (int i = outputs.nextSetBit(0); i >= 0; i = outputs.nextSetBit(i + 1)) {
                    edge.reader().mark(i, inputs);
                }
                Budget.current().poll(outputs.cardinality());
            }
        }
        return wanted;
    }

    private static Reader reader(Step step, int input) {
        Link link = step.rule().link(input);
        Map<Integer, BitSet> known = new HashMap<>();
        if (link == null) {
            return (output, inputs) -> inputs.or(known.computeIfAbsent(output, key -> byGradient(step, input, key)));
        }
        int[] targets = link.map().targets();
        if (link.kind() != Link.Kind.WRITES) {
            return (output, inputs) -> inputs.set(targets[output]);
        }
        for (int i = 0; i < targets.length; i++) {
            known.computeIfAbsent(targets[i], key -> new BitSet()).set(i);
        }
        BitSet none = new BitSet();
        return (output, inputs) -> inputs.or(known.getOrDefault(output, none));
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
        Tensor gradient = Attempt.orNull(() -> step.rule().gradient(input, Tensor.of(result.shape(), upstream)));
        for (int i = 0; gradient != null && i < gradient.size(); i++) {
            read.set(i, gradient.buffer().getDouble(i) != 0);
        }
        return read;
    }
}
