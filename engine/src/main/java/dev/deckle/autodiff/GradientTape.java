package dev.deckle.autodiff;

import static dev.deckle.runtime.ErrorKind.RUNTIME_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.ops.kernel.Step;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Records the ops that run on what it watches, and then finds gradients. Those are made of ordinary ops, so a tape around
 * this one finds the next order.
 *
 * <pre>{@code
 * GradientTape tape = new GradientTape();
 * tape.watch(x);
 * Tensor y = tape.recording(() -> Arithmetic.square(x));
 * Tensor slope = tape.gradient(y, x);
 * }</pre>
 */
public final class GradientTape implements Recording.Recorder {
    private static final int BYTES_PER_STEP = 256;

    private final boolean persistent;
    private final boolean watchesVariables;
    private final List<Step> steps = new ArrayList<>();
    private final Set<Tensor> tracked = Sets.newIdentityHashSet();
    private final Set<Variable> variables = new LinkedHashSet<>();
    private boolean used;

    /** A tape for one call of {@link #gradient}, which watches every trainable variable that is read. */
    public GradientTape() {
        this(false, true);
    }

    public GradientTape(boolean persistent, boolean watchesVariables) {
        this.persistent = persistent;
        this.watchesVariables = watchesVariables;
    }

    public void watch(TensorLike source) {
        if (source instanceof Variable variable) {
            variables.add(variable);
        }
        Tensor key = key(source);
        if (key.dtype().isFloating()) {
            tracked.add(key);
        }
    }

    void accessed(Variable variable) {
        if (watchesVariables) {
            watch(variable);
        }
    }

    public List<Variable> watchedVariables() {
        return List.copyOf(variables);
    }

    /** Runs {@code body} with this tape on. */
    @CanIgnoreReturnValue
    public <T> T recording(Supplier<T> body) {
        start();
        try {
            return body.get();
        } finally {
            stop();
        }
    }

    public void start() {
        if (isRecording()) {
            throw VALUE_ERROR.of("this tape is recording already; nest a second tape instead");
        } else if (used) {
            reset();
        }
        Recording.start(this);
    }

    public void stop() {
        Recording.stop(this);
    }

    public boolean isRecording() {
        return Recording.recorders().contains(this);
    }

    /** Forgets all that it has watched and recorded. */
    public void reset() {
        steps.clear();
        tracked.clear();
        variables.clear();
        used = false;
    }

    @Override
    public void record(Step step) {
        if (step.output().dtype().isFloating() && Backward.readsAny(step, tracked)) {
            Budget.current().charge(BYTES_PER_STEP + 8L * step.inputs().size());
            steps.add(step);
            tracked.add(step.output().flatValues());
        }
    }

    /** The gradient of the sum of {@code target}, in the shape of {@code source}; null if they are not connected. */
    public @Nullable Tensor gradient(Tensor target, TensorLike source) {
        return gradients(List.of(target), Collections.singletonList(null), List.of(source))
                .get(0);
    }

    /** The gradient for each source, of the sum of all targets times their weights. A null weight is all ones. */
    public List<@Nullable Tensor> gradients(
            List<? extends TensorLike> targets, List<@Nullable Tensor> weights, List<? extends TensorLike> sources) {
        return consume(() -> backward(targets, weights, sources));
    }

    /** For each source, the gradient of every element of a dense target: the target's shape, then the source's. */
    public List<@Nullable Tensor> jacobians(Tensor target, List<? extends TensorLike> sources) {
        Reshaping.requireDense("jacobian", target);
        return consume(() -> {
            List<List<@Nullable Tensor>> rows = backwardByElement(target, target.shape(), sources);
            List<@Nullable Tensor> jacobians = new ArrayList<>();
            for (int k = 0; k < sources.size(); k++) {
                jacobians.add(stacked(rows, k, 0, target.shape()));
            }
            return jacobians;
        });
    }

    /**
     * The Jacobian of each row of a dense target in the same row of a dense source. No row of the target may depend on
     * another row of the source.
     */
    public @Nullable Tensor batchJacobian(Tensor target, TensorLike source) {
        Shape shape = Reshaping.requireDense("batch_jacobian", target).shape();
        Shape sourceShape = shapeOf(source);
        if (shape.rank() == 0 || sourceShape.rank() == 0 || shape.nrows() != sourceShape.nrows()) {
            throw VALUE_ERROR.of(
                    "batch_jacobian needs a target and a source with as many rows, but their shapes are %s and %s",
                    shape, sourceShape);
        }
        Shape row = shape.toStatic().slice(1, shape.rank()).toShape();
        return consume(() -> Optional.ofNullable(stacked(backwardByElement(target, row, List.of(source)), 0, 1, shape)))
                .orElse(null);
    }

    /** A pass for each element of {@code inner}, the target's last dimensions, with the weight 1 there and 0 elsewhere. */
    private List<List<@Nullable Tensor>> backwardByElement(
            Tensor target, Shape inner, List<? extends TensorLike> sources) {
        List<List<@Nullable Tensor>> rows = new ArrayList<>();
        try (Budget.Hold ignored = Budget.current().hold(rows)) {
            for (int i = 0; i < inner.size(); i++) {
                Tensor index = Tensor.scalar(DType.INT32, i);
                Tensor unit = Creation.oneHot(index, inner.size(), target.like(1), target.like(0), 0);
                Tensor weight = Reshaping.broadcastTo(Reshaping.reshape(unit, inner), target.shape());
                rows.add(backward(List.of(target), List.of(weight), sources));
            }
        }
        return rows;
    }

    /** One source's gradients from every pass: {@code outer}, then the source's dimensions after its batch. */
    private static @Nullable Tensor stacked(List<List<@Nullable Tensor>> rows, int source, int batchRank, Shape outer) {
        List<Tensor> parts = new ArrayList<>();
        for (List<@Nullable Tensor> row : rows) {
            Tensor part = row.get(source);
            if (part == null) {
                return null;
            }
            parts.add(Reshaping.requireDense("jacobian", part));
        }
        if (parts.isEmpty()) {
            return null;
        }
        int[] dims = parts.get(0).shape().dims();
        return Reshaping.reshape(
                Joining.stack(parts, batchRank), outer.append(Arrays.copyOfRange(dims, batchRank, dims.length)));
    }

    private <T> T consume(Supplier<T> body) {
        if (used) {
            throw RUNTIME_ERROR.of("this tape has given its gradients already; to ask more than once, use"
                    + " tf.GradientTape(persistent=True)");
        } else if (persistent) {
            return body.get();
        }
        stop();
        T result = body.get();
        steps.clear();
        tracked.clear();
        used = true;
        return result;
    }

    private List<@Nullable Tensor> backward(
            List<? extends TensorLike> targets, List<@Nullable Tensor> weights, List<? extends TensorLike> sources) {
        List<Tensor> keys = sources.stream().map(GradientTape::key).toList();
        // A target is connected to itself, whether or not it was watched.
        Set<Tensor> ends = Sets.newIdentityHashSet();
        targets.forEach(target -> ends.add(key(target)));
        Backward backward = new Backward(
                steps,
                keys.stream()
                        .filter(key -> tracked.contains(key) || ends.contains(key))
                        .toList());
        List<@Nullable Tensor> gradients = new ArrayList<>();
        try (Budget.Hold ignored = Budget.current().hold(backward)) {
            for (int i = 0; i < targets.size(); i++) {
                backward.seed(key(targets.get(i)), valueOf(targets.get(i)), weights.get(i));
            }
            backward.run();
            for (int k = 0; k < keys.size(); k++) {
                gradients.add(backward.total(keys.get(k), shapeOf(sources.get(k))));
            }
        }
        return gradients;
    }

    private static Shape shapeOf(TensorLike source) {
        return valueOf(source).shape();
    }

    private static Tensor valueOf(TensorLike source) {
        return source instanceof Variable variable ? variable.value() : source.toTensor();
    }

    private static Tensor key(TensorLike source) {
        return source instanceof Variable variable
                ? variable.anchor()
                : source.toTensor().flatValues();
    }
}
