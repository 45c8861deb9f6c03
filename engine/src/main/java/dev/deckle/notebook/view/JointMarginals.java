package dev.deckle.notebook.view;

import dev.deckle.distributions.joint.JointDistribution;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A joint distribution, as a histogram of draws for each element of each of its parts. */
final class JointMarginals {
    private JointMarginals() {}

    private record Part(String name, Tensor draws) {
        int size() {
            return draws.size() / Probe.DRAWS;
        }
    }

    /** Null unless every part is a dense tensor, and they are few enough to draw many times. */
    static @Nullable View of(JointDistribution joint, Window window) {
        List<Part> one = parts(joint.sample(Shape.SCALAR, Probe.SEED));
        long total = one.stream().mapToLong(part -> part.draws().size()).sum();
        if (total == 0
                || total * Probe.DRAWS > DistributionView.MAX_DRAWN
                || one.stream().anyMatch(part -> part.draws().isRagged())) {
            return null;
        }
        int take = DistributionView.CURVES;
        int first = Math.min(window.offset(0), Math.max((int) total - take, 0));
        List<Curve> curves = new ArrayList<>();
        int position = 0;
        for (Part part : parts(joint.sample(Shape.of(Probe.DRAWS), Probe.SEED))) {
            for (int element = 0; element < part.size(); element++, position++) {
                if (position >= first && position < first + take) {
                    curves.add(curve(part, element));
                }
            }
        }
        return new DistributionView(joint.name(), List.of(), null, position, take, true, curves, List.of());
    }

    private static Curve curve(Part part, int element) {
        Tensor all = part.draws();
        double[] draws = IntStream.range(0, Probe.DRAWS)
                .mapToDouble(i -> all.buffer().getDouble(i * part.size() + element))
                .toArray();
        int[] index = all.shape().indexOf(element, all.rank());
        String label =
                part.name() + (index.length > 1 ? Arrays.toString(Arrays.copyOfRange(index, 1, index.length)) : "");
        boolean whole = Arrays.stream(draws).allMatch(draw -> draw == Math.rint(draw));
        return Curve.of(label, null, whole, draws, null, List.of());
    }

    private static List<Part> parts(Object value) {
        return Components.tensors(value).entrySet().stream()
                .map(entry -> new Part("x" + entry.getKey(), entry.getValue()))
                .toList();
    }
}
