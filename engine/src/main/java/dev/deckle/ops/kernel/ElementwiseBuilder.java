package dev.deckle.ops.kernel;

import static dev.deckle.tensor.DType.BOOL;
import static dev.deckle.tensor.DType.FLOAT32;
import static dev.deckle.tensor.DType.FLOAT64;
import static dev.deckle.tensor.DType.INT32;
import static dev.deckle.tensor.DType.INT64;
import static dev.deckle.tensor.DType.INT8;
import static dev.deckle.tensor.DType.UINT8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.ops.kernel.Elementwise.Derivative;
import dev.deckle.tensor.DType;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Declares an {@link Elementwise}. It takes the dtypes for which it is given a function. The last call says what its
 * gradient is, so no primitive can leave that out.
 */
public final class ElementwiseBuilder {
    private final String name;
    private final Map<DType, Kernel> kernels = new EnumMap<>(DType.class);
    private @Nullable DType yields;
    private int conditions;
    private boolean costly;

    ElementwiseBuilder(String name) {
        this.name = name;
    }

    /** The function for float32 and float64. Float32 is computed in float64 and rounded once. */
    public ElementwiseBuilder real(DoubleUnaryOperator function) {
        return forReals(function);
    }

    public ElementwiseBuilder reals(DoubleBinaryOperator function) {
        return forReals(function);
    }

    public ElementwiseBuilder reals3(Lanes.Real3 function) {
        return forReals(function);
    }

    public ElementwiseBuilder reals4(Lanes.Real4 function) {
        return forReals(function);
    }

    /** A comparison of reals, which yields bool. */
    public ElementwiseBuilder realTest(Lanes.RealTest test) {
        return forReals(test).yields(BOOL);
    }

    private ElementwiseBuilder forReals(Object function) {
        return with(function, FLOAT32, FLOAT64);
    }

    /** A faster function for float32. Give it after the one for reals. */
    public ElementwiseBuilder fastFloat(Lanes.Float1 function) {
        return with(function, FLOAT32);
    }

    public ElementwiseBuilder fastFloats(Lanes.Float2 function) {
        return with(function, FLOAT32);
    }

    public ElementwiseBuilder fastFloatPasses(Lanes.FloatPasses function) {
        return with(function, FLOAT32);
    }

    /** The function for integers of every width. The result wraps to that width. */
    public ElementwiseBuilder integer(LongUnaryOperator function) {
        return forIntegers(function);
    }

    public ElementwiseBuilder integers(LongBinaryOperator function) {
        return forIntegers(function);
    }

    private ElementwiseBuilder forIntegers(Object function) {
        return with(function, INT8, UINT8, INT32, INT64);
    }

    /** The function for bool and all numbers, of an op that only moves their bits. */
    public ElementwiseBuilder bits3(Lanes.Bits3 function) {
        return with(function, BOOL, INT8, UINT8, INT32, INT64, FLOAT32, FLOAT64);
    }

    /** The function for bool values, as 0 and 1. */
    public ElementwiseBuilder booleans(LongBinaryOperator function) {
        return with(function, BOOL);
    }

    /** The function for {@code dtypes}, on boxed elements: for strings, and for whatever makes them. */
    public ElementwiseBuilder boxed(Lanes.Boxed function, DType... dtypes) {
        return with(function, dtypes);
    }

    @CanIgnoreReturnValue
    private ElementwiseBuilder with(Object function, DType... dtypes) {
        for (DType dtype : dtypes) {
            kernels.put(dtype, new Kernel(function));
        }
        return this;
    }

    /** Takes a dtype away from those that the functions so far accept. */
    public ElementwiseBuilder except(DType dtype) {
        kernels.remove(dtype);
        return this;
    }

    /** The result's dtype, when it is not the operands'. */
    public ElementwiseBuilder yields(DType dtype) {
        yields = dtype;
        return this;
    }

    /** The first operand is bool whatever the others are, and reaches the function as 0 or 1. */
    public ElementwiseBuilder conditional() {
        conditions = 1;
        return this;
    }

    /** An element takes tens of nanoseconds or more, so smaller inputs are worth sharing between cores. */
    public ElementwiseBuilder costly() {
        costly = true;
        return this;
    }

    /** Finishes with a derivative for each operand. */
    public Elementwise gradient(Derivative... derivatives) {
        return build(List.of(derivatives));
    }

    /** Finishes an op that is constant between its jumps, or gives no floats. Its gradient is None. */
    public Elementwise stepwise() {
        return build(List.of());
    }

    /** Finishes an op whose gradient is not built. Asking for it is an error, never a silent zero. */
    public Elementwise withoutGradient() {
        return build(null);
    }

    private Elementwise build(@Nullable List<Derivative> derivatives) {
        return new Elementwise(name, kernels, yields, conditions, costly, derivatives);
    }
}
