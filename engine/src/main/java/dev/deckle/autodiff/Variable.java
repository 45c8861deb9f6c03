package dev.deckle.autodiff;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.Creation;
import dev.deckle.ops.Index;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.runtime.Trial;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A dense tensor whose value can be replaced. Tapes watch a trainable one without being asked. */
public final class Variable implements TensorLike {
    private static final String USUAL_NAME = "Variable";

    private final String name;
    private final boolean trainable;
    /** What tapes know it by, whatever its value: every read is recorded as a step from here. */
    private final Tensor anchor;

    private Tensor value;

    /** A null name is the usual one. Names need not differ. */
    public Variable(Tensor initial, boolean trainable, @Nullable String name) {
        this.name = name == null ? USUAL_NAME : name;
        this.value = Reshaping.stopGradient(Reshaping.requireDense("a variable", initial));
        this.trainable = trainable;
        this.anchor = Creation.zeros(Shape.of(0), initial.dtype());
    }

    public Variable(Tensor initial, boolean trainable) {
        this(initial, trainable, null);
    }

    public Variable(Tensor initial) {
        this(initial, true);
    }

    /** Reads the value, so that gradients flow back to this variable. */
    @Override
    public Tensor toTensor() {
        List<Recording.Recorder> recorders = Recording.recorders();
        if (recorders.isEmpty()) {
            return value;
        }
        for (Recording.Recorder recorder : recorders) {
            if (trainable && recorder instanceof GradientTape tape) {
                tape.accessed(this);
            }
        }
        return Recording.record("read", Reshaping.stopGradient(value), (input, upstream) -> upstream, anchor);
    }

    /** The value, unseen by any tape. It is the same object until the next {@link #assign}. */
    public Tensor value() {
        return value;
    }

    /** Replaces the value by one of the same dtype and shape. No gradient flows through an assignment. */
    public void assign(Tensor next) {
        DTypes.common("a variable and its new value", List.of(value, next));
        requireShape(next.shape());
        Tensor before = value;
        Trial.undoBy(() -> value = before);
        value = Reshaping.stopGradient(next);
    }

    /** Replaces the part that {@code indices} chooses by {@code next}, which is broadcast to it. */
    public void assign(List<Index> indices, Tensor next) {
        assign(Recording.unrecorded(() -> Slicing.replaced(value, indices, next)));
    }

    public void requireShape(Shape given) {
        if (!given.equals(shape())) {
            throw VALUE_ERROR.of(
                    "the variable has the shape %s, so it cannot take a value of the shape %s", shape(), given);
        }
    }

    /** As TensorFlow gives it, with the number of an op's output after it. */
    public String name() {
        return name + ":0";
    }

    public DType dtype() {
        return value.dtype();
    }

    public Shape shape() {
        return value.shape();
    }

    public boolean isTrainable() {
        return trainable;
    }

    Tensor anchor() {
        return anchor;
    }

    @Override
    public String toString() {
        return "Variable(" + value + ")";
    }
}
