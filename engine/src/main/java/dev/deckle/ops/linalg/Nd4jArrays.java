package dev.deckle.ops.linalg;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import dev.deckle.ops.Reshaping;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Converts tensors to and from ND4J's arrays. Each conversion copies, since a tensor never changes. */
public final class Nd4jArrays {
    private static final Map<DType, DataType> DATA_TYPES = new EnumMap<>(Map.of(
            DType.BOOL, DataType.BOOL,
            DType.INT8, DataType.INT8,
            DType.UINT8, DataType.UINT8,
            DType.INT32, DataType.INT32,
            DType.INT64, DataType.INT64,
            DType.FLOAT32, DataType.FLOAT,
            DType.FLOAT64, DataType.DOUBLE));

    /** On a thread of its own, so that the run which first needs ND4J does not pay for it from its time limit. */
    private static final Supplier<CompletableFuture<Void>> LOADED = Suppliers.memoize(
            () -> CompletableFuture.runAsync(Nd4jArrays::start, task -> new Thread(task, "nd4j-loader").start()));

    private Nd4jArrays() {}

    /** Loads ND4J's native libraries, unless that is done. */
    static void load() {
        try {
            LOADED.get().join();
        } catch (CompletionException e) {
            throw NOT_SUPPORTED.of(
                    "ND4J's native libraries did not load (%s); build Deckle for this platform, with a home folder that can be written",
                    Throwables.getRootCause(e).getMessage());
        }
    }

    private static void start() {
        System.getProperties().putIfAbsent("org.nd4j.log.initialization", "false");
        Nd4j.factory().blas().setMaxThreads(1);
    }

    /** A dense tensor of numbers or booleans as a new row-major array. */
    public static INDArray toArray(Tensor x) {
        DataType type = dataType(Reshaping.requireDense("an INDArray", x).dtype());
        load();
        long[] dims = Arrays.stream(x.shape().dims()).asLongStream().toArray();
        INDArray array = Nd4j.create(type, dims, 'c');
        if (x.size() > 0) {
            Buffer values = x.buffer();
            ByteBuffer memory = memory(array);
            switch (x.dtype()) {
                case FLOAT32 -> memory.asFloatBuffer().put(values.floats());
                case FLOAT64 -> memory.asDoubleBuffer().put(values.doubles());
                case INT32 -> memory.asIntBuffer().put(values.ints());
                case INT64 -> memory.asLongBuffer().put(values.longs());
                default -> memory.put(values.bytes());
            }
        }
        return array;
    }

    /** An array or a view of one, in any order, as a dense tensor. */
    public static Tensor toTensor(INDArray array) {
        DType dtype = DATA_TYPES.keySet().stream()
                .filter(candidate -> DATA_TYPES.get(candidate) == array.dataType())
                .findFirst()
                .orElseThrow(
                        () -> TYPE_ERROR.of("no dtype is ND4J's %s; convert the array with castTo", array.dataType()));
        int[] dims = Arrays.stream(array.shape()).mapToInt(Sizes::checked).toArray();
        // ND4J has an empty array of no dimensions, which a tensor cannot be.
        Shape shape = array.isEmpty() && dims.length == 0 ? Shape.of(0) : Shape.of(dims);
        Buffer values = Buffer.allocate(dtype, shape.size());
        if (shape.size() > 0) {
            try (INDArray packed = array.dup('c')) {
                ByteBuffer memory = memory(packed);
                switch (dtype) {
                    case FLOAT32 -> memory.asFloatBuffer().get(values.floats());
                    case FLOAT64 -> memory.asDoubleBuffer().get(values.doubles());
                    case INT32 -> memory.asIntBuffer().get(values.ints());
                    case INT64 -> memory.asLongBuffer().get(values.longs());
                    default -> memory.get(values.bytes());
                }
            }
        }
        return Tensor.of(shape, values);
    }

    static DataType dataType(DType dtype) {
        DataType type = DATA_TYPES.get(dtype);
        if (type == null) {
            throw TYPE_ERROR.of("only numbers and bool values convert to an INDArray, not %s", dtype);
        }
        return type;
    }

    /** The native memory of an array that is no view. */
    static ByteBuffer memory(INDArray array) {
        Pointer start = array.data().addressPointer();
        long bytes = array.length() * array.dataType().width();
        if (bytes > Integer.MAX_VALUE) {
            throw LIMIT_EXCEEDED.of("at most 2 GB convert to or from an INDArray, and this one has %,d bytes", bytes);
        }
        return new BytePointer(start)
                .capacity(bytes)
                .limit(bytes)
                .asByteBuffer()
                .order(ByteOrder.nativeOrder());
    }
}
