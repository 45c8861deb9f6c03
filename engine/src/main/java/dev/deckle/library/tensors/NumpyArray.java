package dev.deckle.library.tensors;

import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.runtime.Evaluation;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.IndexMap;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Spans;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * A dense tensor with NumPy's manners: beside a tensor it takes that tensor's dtype, and no gradient reaches through it.
 * Its items can be assigned, and its views see that. A tensor that was taken from it never changes.
 */
public final class NumpyArray implements TensorLike {
    private final Storage storage;
    private final Strides strides;
    private final boolean scalar;
    private final boolean text;

    /** The values that an array shares with its views. */
    private static final class Storage {
        private Tensor values;

        /**
         * The run that alone has seen this buffer, and so may assign an item without copying the rest. Between runs a
         * notebook keeps the tensor, to put it back.
         */
        private transient @Nullable WeakReference<Evaluation> owner;

        Storage(Tensor values) {
            this.values = values;
        }
    }

    /** An array, or for rank 0 a scalar such as {@code np.float32(1.5)}. */
    public NumpyArray(Tensor values) {
        this(values, values.rank() == 0, false);
    }

    /** With {@code text}, the elements of a string tensor are Python's str rather than bytes. */
    public NumpyArray(Tensor values, boolean scalar, boolean text) {
        this(
                new Storage(Reshaping.stopGradient(Reshaping.requireDense("a NumPy array", values))),
                Strides.packed(0, values.shape()),
                scalar,
                text && values.dtype() == DType.STRING);
    }

    private NumpyArray(Storage storage, Strides strides, boolean scalar, boolean text) {
        this.storage = storage;
        this.strides = strides;
        this.scalar = scalar;
        this.text = text;
    }

    @Override
    public Tensor toTensor() {
        Tensor all = storage.values;
        if (!shape().equals(all.shape()) || !strides.isPacked()) {
            return read(strides.map(), shape());
        }
        storage.owner = null;
        return all;
    }

    @Override
    public boolean isFlexible() {
        return true;
    }

    public DType dtype() {
        return storage.values.dtype();
    }

    public Shape shape() {
        return strides.shape();
    }

    public Strides strides() {
        return strides;
    }

    public boolean isScalar() {
        return scalar;
    }

    public boolean isText() {
        return text;
    }

    /** An array on the same values, which {@code other} was made from this one's strides to pick. */
    public NumpyArray view(Strides other) {
        return new NumpyArray(storage, other, false, text);
    }

    /** The first element, as {@link Buffer#get} gives it. */
    public Object first() {
        return storage.values.buffer().get(strides.offset());
    }

    /** A copy of the elements at some places in the buffer. */
    public Tensor read(IndexMap places, Shape shape) {
        Tensor values = Moves.take(Reshaping.stopGradient(storage.values), places, shape);
        if (values.buffer().equals(storage.values.buffer())) {
            storage.owner = null;
        }
        return values;
    }

    /** Writes {@code values}, of this dtype, to some places in the buffer. The last one for a place stays. */
    public void write(IndexMap places, Buffer values) {
        Tensor all = storage.values;
        if (places.isIdentity(all.size())) {
            storage.values = Tensor.of(all.shape(), values);
            storage.owner = null;
            return;
        }
        Buffer target = all.buffer();
        if (storage.owner == null || !storage.owner.refersTo(Evaluation.current())) {
            target = Buffer.allocate(dtype(), all.size());
            all.buffer().copyTo(0, target, 0, all.size());
            storage.owner = new WeakReference<>(Evaluation.current());
        }
        for (Spans spans = places.spans(0, places.size()); spans.next(); ) {
            values.placeIn(spans, target);
        }
        storage.values = Tensor.of(all.shape(), target);
    }
}
