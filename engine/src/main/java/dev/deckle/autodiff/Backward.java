package dev.deckle.autodiff;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import com.google.common.collect.Sets;
import dev.deckle.ops.Creation;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Link;
import dev.deckle.ops.kernel.Step;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass backward over a tape's steps. Tensors are known by their flat values. */
final class Backward {
    private final Set<Tensor> sources = Sets.newIdentityHashSet();
    /** The sources and all that depends on them. No other gradient is computed. */
    private final Set<Tensor> wanted = Sets.newIdentityHashSet();

    private final List<Step> steps = new ArrayList<>();
    private final IdentityHashMap<Tensor, Cotangent> cotangents = new IdentityHashMap<>();

    Backward(List<Step> recorded, List<Tensor> sources) {
        this.sources.addAll(sources);
        wanted.addAll(sources);
        Budget.current().poll(recorded.size());
        for (Step step : recorded) {
            if (readsAny(step, wanted)) {
                steps.add(step);
                wanted.add(step.output().flatValues());
            }
        }
    }

    static boolean readsAny(Step step, Set<Tensor> tensors) {
        for (Tensor input : step.inputs()) {
            if (tensors.contains(input.flatValues())) {
                return true;
            }
        }
        return false;
    }

    void seed(Tensor key, Tensor target, @Nullable Tensor weight) {
        if (weight != null) {
            DTypes.common("a target and its output gradient", List.of(target, weight));
            if (!weight.shape().sameRows(target.shape())) {
                throw INVALID_ARGUMENT.of(
                        "the output gradient has the shape %s, but must have the rows of its target, whose shape is %s",
                        weight.shape(), target.shape());
            }
        }
        if (wanted.contains(key)) {
            cotangentOf(key).add(weight == null ? Creation.onesLike(target) : weight);
        }
    }

    void run() {
        for (int i = steps.size() - 1; i >= 0; i--) {
            Step step = steps.get(i);
            Tensor output = step.output().flatValues();
            Tensor upstream = total(output, step.output().shape());
            if (upstream != null) {
                propagate(step, upstream);
            }
            if (!sources.contains(output)) {
                cotangents.remove(output);
            }
        }
    }

    private void propagate(Step step, Tensor upstream) {
        for (int k = 0; k < step.inputs().size(); k++) {
            Tensor input = step.inputs().get(k);
            if (!wanted.contains(input.flatValues())) {
                continue;
            }
            Link link = step.inputs().size() == 1 ? step.rule().link(k) : null;
            if (link != null && link.kind() == Link.Kind.COPIES && upstream.size() < input.size()) {
                cotangentOf(input).addAlong(upstream, link.map());
                continue;
            }
            Tensor gradient = step.rule().gradient(k, upstream);
            if (gradient != null) {
                cotangentOf(input).add(gradient);
            }
        }
    }

    private Cotangent cotangentOf(Tensor tensor) {
        return cotangents.computeIfAbsent(tensor.flatValues(), key -> new Cotangent());
    }

    @Nullable
    Tensor total(Tensor key, Shape shape) {
        Cotangent cotangent = cotangents.get(key);
        return cotangent == null ? null : cotangent.total(shape);
    }
}
