package dev.deckle.notebook.view;

import dev.deckle.autodiff.Variable;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.library.tensors.Operands;
import dev.deckle.ops.kernel.Step;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a cell's value came from: the operands of its last op, and which of their elements made each of its own. */
record Origin(String code, List<Source> operands) {
    private static final int MAX_OUTPUTS = 400;
    private static final int MAX_SHOWN = 4;

    /** @param links by the flat position of each shown element of the result */
    record Source(String code, Excerpt tensor, Map<Integer, Inputs> links) {}

    /**
     * @param count how many elements of the operand went into it
     * @param runs those that are shown, as pairs of a first flat position and the one after the last
     */
    record Inputs(int count, List<Integer> runs) {}

    /** Null when the op was not traced, or drew on none of its operands. */
    static @Nullable Origin of(Trace trace, Tensor result, Excerpt shown) {
        BitSet outputs = shown.shown();
        if (!trace.isWhole() || result.size() > Trace.MAX_ELEMENTS || outputs.cardinality() > MAX_OUTPUTS) {
            return null;
        }
        Map<Tensor, String> operands = new LinkedHashMap<>();
        for (Trace.Operand operand : trace.operands()) {
            Tensor tensor = asTraced(operand.value(), trace.steps());
            if (tensor != null) {
                operands.putIfAbsent(tensor, operand.code());
            }
        }
        Lineage lineage = new Lineage(trace.steps(), List.copyOf(operands.keySet()));
        if (operands.size() > MAX_SHOWN || !lineage.reaches(result)) {
            return null;
        }
        Map<Integer, Map<Tensor, BitSet>> sources = new LinkedHashMap<>();
        outputs.stream().forEach(output -> sources.put(output, lineage.sources(result, output)));
        List<Source> all = new ArrayList<>();
        operands.forEach((tensor, code) -> all.add(source(code, tensor, sources)));
        return new Origin(trace.code(), all);
    }

    /** The tensor that the op saw for an operand. A variable or a list became one inside the op. */
    private static @Nullable Tensor asTraced(Object value, List<Step> steps) {
        if (value instanceof Variable variable) {
            return first(
                    steps.stream().map(Step::output),
                    tensor -> tensor.buffer().equals(variable.value().buffer()));
        } else if (value instanceof TensorLike tensor && !tensor.isFlexible()) {
            return value instanceof Tensor plain ? plain : null;
        } else if (steps.isEmpty() || !(value instanceof PySequence || value instanceof TensorLike)) {
            return null;
        }
        Set<Tensor> made =
                steps.stream().map(step -> step.output().flatValues()).collect(Collectors.toSet());
        return first(
                steps.stream().flatMap(step -> step.inputs().stream()),
                input -> !made.contains(input.flatValues()) && holds(value, input));
    }

    private static @Nullable Tensor first(Stream<Tensor> tensors, Predicate<Tensor> test) {
        return tensors.filter(test).findFirst().orElse(null);
    }

    /** Whether {@code tensor} is what a list or an array converts to. */
    static boolean holds(Object value, Tensor tensor) {
        if (value instanceof PySequence items
                && (tensor.rank() == 0 || items.size() != tensor.shape().nrows())) {
            return false;
        }
        Tensor converted = Attempt.orNull(() -> Operands.tensor(value, tensor.dtype()));
        return converted != null
                && converted.shape().sameRows(tensor.shape())
                && IntStream.range(0, tensor.size())
                        .allMatch(i ->
                                converted.buffer().get(i).equals(tensor.buffer().get(i)));
    }

    private static Source source(String code, Tensor tensor, Map<Integer, Map<Tensor, BitSet>> sources) {
        Map<Integer, BitSet> read = new LinkedHashMap<>();
        sources.forEach((output, byTensor) -> {
            BitSet inputs = byTensor.get(tensor.flatValues());
            if (inputs != null && !inputs.isEmpty()) {
                read.put(output, inputs);
            }
        });
        int first = read.values().stream()
                .findFirst()
                .map(inputs -> inputs.nextSetBit(0))
                .orElse(-1);
        Excerpt excerpt = around(tensor, first < 0 ? new int[0] : tensor.shape().indexOf(first, tensor.rank()));
        BitSet visible = excerpt.shown();
        Map<Integer, Inputs> links = new LinkedHashMap<>();
        read.forEach((output, inputs) -> links.put(output, new Inputs(inputs.cardinality(), runs(inputs, visible))));
        return new Source(code, excerpt, links);
    }

    /** A small excerpt that includes the item at {@code index}. */
    static Excerpt around(Tensor tensor, int[] index) {
        Crop crop = Crop.rows(tensor.rank(), 12, 16);
        int[] offsets = new int[index.length];
        Arrays.setAll(offsets, axis -> index[axis] < crop.take().get(axis) ? 0 : index[axis] - 1);
        return Excerpt.of(tensor, crop, Window.at(offsets));
    }

    private static List<Integer> runs(BitSet inputs, BitSet visible) {
        BitSet both = (BitSet) inputs.clone();
        both.and(visible);
        List<Integer> runs = new ArrayList<>();
        for (int from = both.nextSetBit(0); from >= 0; from = both.nextSetBit(both.nextClearBit(from))) {
            runs.add(from);
            runs.add(both.nextClearBit(from));
        }
        return runs;
    }
}
