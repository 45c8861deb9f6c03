package dev.deckle.distributions;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.tensor.DType.FLOAT32;
import static dev.deckle.tensor.DType.FLOAT64;
import static dev.deckle.tensor.DType.INT64;

import com.google.common.primitives.Bytes;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.function.Consumer;

/** Checks on parameters and values. Each error names the parameter, the index and the value. */
public final class Checks {
    private Checks() {}

    static void all(Parameters parameters) {
        for (Parameter parameter : parameters.family().parameters()) {
            if (parameter.isTensor() && parameters.find(parameter) instanceof Tensor tensor) {
                Buffer values = tensor.buffer();
                Range range = parameter.range();
                for (int i = 0; i < values.size(); i++) {
                    if (!range.contains(values.getDouble(i))) {
                        throw INVALID_ARGUMENT.of(
                                "%s's %s must be %s, but %s",
                                parameters.family(), parameter, range.text(), quote(parameter.name(), tensor, i));
                    }
                }
                Budget.current().poll(values.size());
            }
        }
        for (Consumer<Parameters> check : parameters.family().checks()) {
            check.accept(parameters);
        }
    }

    /** Requires that a parameter, if it is given, holds no 0. */
    public static void nonZero(Parameters parameters, Parameter parameter) {
        if (parameters.find(parameter) instanceof Tensor values) {
            int at = firstTrue(Logic.equal(values, values.like(0)));
            if (at >= 0) {
                throw INVALID_ARGUMENT.of(
                        "%s's %s must not be 0, but %s",
                        parameters.family(), parameter, quote(parameter.name(), values, at));
            }
        }
    }

    /** Requires {@code lesser < greater} in every member of the batch. */
    public static void below(Parameters parameters, Parameter lesser, Parameter greater) {
        ordered(parameters, lesser, greater, true);
    }

    /** Requires {@code lesser <= greater} in every member of the batch. */
    public static void atMost(Parameters parameters, Parameter lesser, Parameter greater) {
        ordered(parameters, lesser, greater, false);
    }

    private static void ordered(Parameters parameters, Parameter lesser, Parameter greater, boolean strictly) {
        Tensor left = parameters.tensor(lesser);
        Tensor right = parameters.tensor(greater);
        Tensor wrong = strictly ? Logic.greaterEqual(left, right) : Logic.greater(left, right);
        int at = firstTrue(wrong);
        if (at >= 0) {
            throw INVALID_ARGUMENT.of(
                    "%s's %s must be %s its %s, but %s and %s",
                    parameters.family(),
                    lesser,
                    strictly ? "below" : "at most",
                    greater,
                    quote(lesser.name(), left, source(left, wrong, at)),
                    quote(greater.name(), right, source(right, wrong, at)));
        }
    }

    private static int source(Tensor operand, Tensor result, int element) {
        int[] index = new int[1];
        Broadcast.map(operand.shape(), result.shape()).expand(element, element + 1, index, 0);
        return index[0];
    }

    /** The flat index of the first true element of a bool tensor, or -1. */
    public static int firstTrue(Tensor flags) {
        return Bytes.indexOf(flags.buffer().bytes(), (byte) 1);
    }

    /** An element with its place, as in "scale[1, 0] is -3.0". */
    public static String quote(String name, Tensor tensor, int element) {
        return place(name, tensor.shape(), element) + " is " + number(tensor, element);
    }

    /** A name with the indices of one element, as in "scale[1, 0]". */
    public static String place(String name, Shape shape, int element) {
        return shape.rank() == 0 ? name : name + Arrays.toString(shape.indexOf(element, shape.rank()));
    }

    /** An element, with no more digits than its dtype has. */
    public static String number(Tensor tensor, int element) {
        double value = tensor.buffer().getDouble(element);
        String text = tensor.dtype() == FLOAT32
                ? Float.toString((float) value)
                : tensor.buffer().get(element).toString();
        return text.replace("Infinity", "inf").replace("NaN", "nan").replace('E', 'e');
    }

    /** Numbers as the float dtype {@code dtype}, unless that would round one of them. */
    public static Tensor exactly(Tensor numbers, DType dtype, String what) {
        Tensor converted = Reshaping.cast(numbers, dtype);
        if (numbers.dtype() == dtype || (dtype == FLOAT64 && numbers.dtype() != INT64)) {
            return converted;
        }
        Buffer before = numbers.buffer();
        Buffer after = converted.buffer();
        boolean integers = numbers.dtype().isInteger();
        for (int i = 0; i < before.size(); i++) {
            if (integers
                    ? before.getLong(i) != after.getLong(i)
                    : Double.compare(before.getDouble(i), after.getDouble(i)) != 0) {
                throw TYPE_ERROR.of(
                        "%s, which %s would round to %s; tf.cast it to accept that%s",
                        quote(what, numbers, i),
                        dtype,
                        integers ? after.getLong(i) : (Object) after.getDouble(i),
                        dtype == FLOAT32 ? ", or give the distribution float64 parameters" : "");
            }
        }
        return converted;
    }

    /** For a quantile whose dtype has no NaN to answer anything else with. */
    public static Tensor probabilities(Tensor values) {
        for (int i = 0; i < values.size(); i++) {
            if (!Range.PROBABILITY.contains(values.buffer().getDouble(i))) {
                throw INVALID_ARGUMENT.of(
                        "a quantile needs a probability from 0 to 1, but %s", quote("value", values, i));
            }
        }
        return values;
    }

    /** Requires that the parameter {@code dtype} can hold every sample, the greatest of which is given. */
    public static void dtypeHolds(Parameters parameters, long greatest) {
        DType dtype = parameters.get(Parameter.DTYPE, DType.class);
        if (dtype.isObject()
                || greatest > (dtype == FLOAT32 ? 1 << 24 : dtype == FLOAT64 ? 1L << 53 : dtype.maxInteger())) {
            throw TYPE_ERROR.of(
                    "%s's dtype is %s, which cannot hold the value %d; use tf.int32",
                    parameters.family(), dtype, greatest);
        }
    }
}
