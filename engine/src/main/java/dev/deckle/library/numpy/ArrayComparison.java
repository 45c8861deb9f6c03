package dev.deckle.library.numpy;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.ASSERTION_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Masking;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorFormat;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Comparisons of whole arrays, and {@code np.testing}. */
final class ArrayComparison {
    private static final String NEAR = "[0.3, 1.0], [0.1 + 0.2, 1.0]";

    private ArrayComparison() {}

    static void declare(Names names, Functions np) {
        String tolerances = "(a, b, rtol=1e-05, atol=1e-08, equal_nan=False)";
        np.function(
                "isclose" + tolerances,
                NEAR,
                "Whether each value of a is within atol + rtol * |b| of b's.",
                ArrayComparison::close);
        np.function(
                "allclose" + tolerances,
                NEAR,
                "Whether np.isclose holds everywhere.",
                args -> Logic.allTrue(close(args)));
        np.function(
                "array_equal(a1, a2, equal_nan=False)",
                "[1, 2], [1.0, 2.0]",
                "Whether two arrays have the same shape and values.",
                args -> {
                    Tensor a = Promotion.tensor(args.get(0));
                    Tensor b = Promotion.tensor(args.get(1));
                    return a.shape().equals(b.shape())
                            && a.dtype().isObject() == b.dtype().isObject()
                            && Logic.allTrue(equal(a, b, args.asBoolean("equal_nan")));
                });
        names.module("np.testing").help("Assertions about arrays.");
        np.function(
                "testing.assert_allclose(actual, desired, rtol=1e-07, atol=0, equal_nan=True, err_msg='', verbose=True)",
                NEAR,
                "Raises AssertionError unless each value is within atol + rtol * |desired| of the desired one.",
                args -> check(
                        args,
                        "within rtol=" + Py.str(args.get("rtol")) + ", atol=" + Py.str(args.get("atol")) + " of",
                        () -> close(args)));
        np.function(
                        "testing.assert_array_equal(actual, desired, err_msg='', verbose=True)",
                        "[1, 2], [1, 2]",
                        "Raises AssertionError unless the shapes and values are the same.",
                        args -> check(
                                args,
                                "equal to",
                                () -> equal(Promotion.tensor(args.get(0)), Promotion.tensor(args.get(1)), true)))
                .alias("np.testing.assert_equal");
        np.function(
                "testing.assert_array_almost_equal(actual, desired, decimal=6, err_msg='', verbose=True)",
                NEAR,
                "Raises AssertionError unless the values agree to some decimal places.",
                ArrayComparison::checkDecimals);
        np.function(
                "testing.assert_almost_equal(actual, desired, decimal=7, err_msg='', verbose=True)",
                "0.3, 0.1 + 0.2",
                "As assert_array_almost_equal, to 7 places.",
                ArrayComparison::checkDecimals);
    }

    private static Object checkDecimals(Arguments args) {
        long places = args.asLong("decimal");
        return check(
                args,
                "equal to " + places + " decimals to",
                () -> close(args, 0, Math.nextDown(1.5 * Math.pow(10, (double) -places)), true));
    }

    private static Tensor close(Arguments args) {
        return close(args, args.asDouble("rtol"), args.asDouble("atol"), args.asBoolean("equal_nan"));
    }

    private static Tensor close(Arguments args, double relative, double absolute, boolean nanEqual) {
        List<Tensor> both = Promotion.operands(List.of(args.get(0), args.get(1)));
        Tensor a = Promotion.real(both.get(0));
        Tensor b = Promotion.real(both.get(1));
        Tensor tolerance = Arithmetic.add(b.like(absolute), Arithmetic.multiply(b.like(relative), Arithmetic.abs(b)));
        Tensor near =
                Logic.and(Logic.lessEqual(Arithmetic.abs(Arithmetic.subtract(a, b)), tolerance), Logic.isFinite(b));
        return Logic.or(near, equal(a, b, nanEqual));
    }

    private static Tensor equal(Tensor left, Tensor right, boolean nanEqual) {
        List<Tensor> both = Promotion.operands(List.of(left, right));
        Tensor a = both.get(0);
        Tensor b = both.get(1);
        Tensor equal = Logic.equal(a, b);
        return nanEqual && a.dtype().isFloating() ? Logic.or(equal, Logic.and(Logic.isNan(a), Logic.isNan(b))) : equal;
    }

    private static Object check(Arguments args, String relation, Supplier<Tensor> agreement) {
        Tensor actual = Promotion.tensor(args.get("actual"));
        Tensor desired = Promotion.tensor(args.get("desired"));
        String note = args.isGiven("err_msg") ? Py.str(args.get("err_msg")) + ": " : "";
        if (actual.rank() > 0 && desired.rank() > 0 && !actual.shape().equals(desired.shape())) {
            throw ASSERTION_ERROR.of("%sthe shape is %s, but %s is desired", note, actual.shape(), desired.shape());
        }
        Tensor agrees = agreement.get();
        Tensor wrong = Masking.coordinates(Logic.not(ArrayShapes.flat(agrees)));
        if (wrong.size() == 0) {
            return NONE;
        }
        int first = (int) wrong.buffer().getLong(0);
        throw ASSERTION_ERROR.of(
                "%s%d of %d values are not %s the desired ones; at %s it is %s, but %s is desired",
                note,
                wrong.size(),
                agrees.size(),
                relation,
                Arrays.toString(agrees.shape().indexOf(first, agrees.rank())),
                TensorFormat.element(actual.buffer(), actual.rank() == 0 ? 0 : first),
                TensorFormat.element(desired.buffer(), desired.rank() == 0 ? 0 : first));
    }
}
