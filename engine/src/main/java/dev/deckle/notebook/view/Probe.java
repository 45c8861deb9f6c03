package dev.deckle.notebook.view;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Families;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.ops.Index;
import dev.deckle.ops.Reshaping;
import dev.deckle.runtime.FloatText;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Asks one distribution for plain numbers. It draws from a stream of its own, so pictures never move a notebook's. */
record Probe(Distribution distribution) {
    static final int DRAWS = 2000;
    static final long SEED = 1;

    static @Nullable Family<? extends Distribution> family(String name) {
        return Families.distributions().stream()
                .filter(family -> family.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    /** {@code method} at each of some scalars, or null if the distribution has no such method. */
    double @Nullable [] at(double[] values, BiFunction<Distribution, Tensor, Tensor> method) {
        return at(Tensor.vector(values), method);
    }

    double @Nullable [] at(Tensor values, BiFunction<Distribution, Tensor, Tensor> method) {
        Tensor typed = Reshaping.cast(values, distribution.floatDType());
        return Attempt.orNull(() -> method.apply(distribution, typed).toDoubleArray());
    }

    double @Nullable [] statistic(Function<Distribution, Tensor> method) {
        return Attempt.orNull(() -> method.apply(distribution).toDoubleArray());
    }

    double[] draws(int count) {
        return distribution.sample(Shape.of(count), SEED).toDoubleArray();
    }

    /** The constructor's argument of this name, if it has one. */
    @Nullable
    Object argument(String name) {
        return distribution.family().parameters().stream()
                .filter(parameter -> parameter.name().equals(name))
                .findFirst()
                .map(distribution.parameters()::find)
                .orElse(null);
    }

    /** Member {@code position} of the batch, counting along its last axis first. */
    Probe member(int position) {
        Shape batch = distribution.batchShape();
        List<Index> indices = Arrays.stream(batch.indexOf(position, batch.rank()))
                .<Index>mapToObj(Index.At::new)
                .toList();
        return indices.isEmpty() ? this : new Probe(distribution.get(indices));
    }

    /** One of a mixture's components, with the chance that a draw comes from it. */
    record Component(double weight, Probe probe) {}

    /** At most {@code most} components, the heaviest first; none unless it is a mixture. */
    List<Component> components(int most) {
        if (!(argument("mixture_distribution") instanceof Distribution chooser
                && argument("components_distribution") instanceof Distribution parts
                && parts.batchShape().rank() == 1)) {
            return List.of();
        }
        int count = parts.batchShape().size();
        double[] weights =
                new Probe(chooser).at(IntStream.range(0, count).asDoubleStream().toArray(), Distribution::prob);
        if (weights == null || weights.length != count) {
            return List.of();
        }
        return IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -weights[k]))
                .limit(most)
                .sorted()
                .map(k -> new Component(weights[k], new Probe(parts).member(k)))
                .toList();
    }

    /** Its arguments that are few enough numbers to read, as in "loc=0, scale=1". */
    List<String> arguments() {
        List<String> texts = new ArrayList<>();
        for (Parameter parameter : distribution.family().parameters()) {
            if (distribution.parameters().find(parameter) instanceof TensorLike given) {
                Tensor value = given.toTensor();
                if (value.size() <= 4 && value.dtype().isNumeric()) {
                    texts.add(parameter.name() + "="
                            + value.toNested(i -> brief(value.buffer().getDouble(i)), Object::toString));
                }
            }
        }
        return texts;
    }

    private static String brief(double number) {
        return FloatText.repr(Ticks.rounded(number, 4)).replaceFirst("\\.0$", "");
    }
}
