package dev.deckle.library.numpy;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The functions that call a Python function on each element or each line of an array. */
final class ArrayMapping {
    private ArrayMapping() {}

    static void declare(Functions np) {
        np.function(
                "vectorize(pyfunc)",
                "math.gamma",
                "A function that calls pyfunc on each element of its arguments, once they are broadcast.",
                args -> {
                    Object function = args.asCallable("pyfunc");
                    return Py.function(
                            "vectorize",
                            (given, named) -> Functions.asNumpy(NONE, () -> eachElement(function, given, named)));
                });
        np.function(
                "apply_along_axis(func1d, axis, arr, *args, **kwargs)",
                "np.cumsum, 0, [[1, 2], [3, 4]]",
                "Calls a function on each line along an axis, and puts its results in that axis's place.",
                ArrayMapping::eachLine);
    }

    private static Object eachElement(Object function, PyTuple given, PyDict named) {
        if (given.isEmpty() || !named.isEmpty()) {
            throw NOT_SUPPORTED.of("a vectorized function takes one or more arrays, by position only");
        }
        List<NumpyArray> arrays = given.stream().map(Promotion::array).toList();
        List<Tensor> inputs =
                Reshaping.broadcastAll(arrays.stream().map(NumpyArray::toTensor).toList());
        return gathered(
                inputs.get(0).shape(),
                inputs,
                i -> Py.call(
                        function,
                        IntStream.range(0, inputs.size())
                                .mapToObj(k -> Py.of(Functions.item(
                                        arrays.get(k), inputs.get(k).buffer().get(i))))
                                .toArray()));
    }

    private static Object eachLine(Arguments args) {
        Object function = args.asCallable("func1d");
        Tensor x = Promotion.tensor(args.get("arr"));
        int axis = x.shape().axis(args.asLong("axis"));
        Tensor moved = Reshaping.moveAxis(x, axis, -1);
        Shape others = moved.shape().prefix(x.rank() - 1);
        Tensor lines = Reshaping.reshape(moved, others.size(), x.shape().dim(axis));
        NumpyArray results = gathered(
                others,
                lines,
                i -> Py.call(
                        function,
                        PyTuple.of(Functions.wrap(Slicing.row(lines, i), args.get("arr")))
                                .concat(args.rest()),
                        args.keywords()));
        Tensor placed = results.toTensor();
        for (int from = others.rank(); from < placed.rank(); from++) {
            placed = Reshaping.moveAxis(placed, from, axis + from - others.rank());
        }
        return Functions.wrap(placed, results);
    }

    /** An array with a result in each place of {@code outer}. The {@code inputs} count as live meanwhile. */
    private static NumpyArray gathered(Shape outer, Object inputs, IntFunction<Object> result) {
        if (outer.size() == 0) {
            throw VALUE_ERROR.of("the shape %s has nothing to call the function on, so its dtype is unknown", outer);
        }
        PyList results = new PyList();
        try (Budget.Hold ignored = Budget.current().hold(List.of(results, inputs))) {
            for (int i = 0; i < outer.size(); i++) {
                Budget.current().poll();
                results.add(result.apply(i));
            }
            Tensor all = Promotion.tensor(results);
            int[] inner = Arrays.copyOfRange(all.shape().dims(), 1, all.rank());
            return new NumpyArray(Reshaping.reshape(all, outer.append(inner)), false, Promotion.isText(results));
        }
    }
}
