package dev.deckle.library.structured;

import static dev.deckle.library.structured.DatasetSources.NUMBERS;
import static dev.deckle.library.structured.DatasetSources.ROWS;
import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.Operands;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Evaluation;
import dev.deckle.structured.data.Cursor;
import dev.deckle.structured.data.Dataset;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** What a {@code tf.data.Dataset} has, and the steps that do not batch. */
final class DatasetMembers {
    private static final long AUTOTUNE = -1;

    /** TensorFlow takes the number of cores, which would make the order depend on the machine. */
    private static final long USUAL_CYCLE = 4;

    private DatasetMembers() {}

    static void declare(Names names) {
        var type = names.type(DatasetSources.TYPE, Dataset.class);
        type.repr(Dataset::toString).truth(self -> true).length(DatasetMembers::length);
        type.property("element_spec")
                .help("The spec of every element, in the element's own tuples and dicts.")
                .example(ROWS + ".element_spec")
                .get(self -> Values.outward(self.elementSpec()));
        type.method("cardinality()")
                .help("The number of elements: -1 if it is endless, -2 if it is not known.")
                .example(NUMBERS + ".batch(2).cardinality()")
                .body((self, args) -> Tensor.scalar(DType.INT64, self.cardinality()));
        names.function("tf.data.experimental.cardinality(dataset)")
                .help("The same as dataset.cardinality().")
                .example("tf.data.experimental.cardinality(" + NUMBERS + ")")
                .body(args -> Tensor.scalar(
                        DType.INT64, args.as("dataset", Dataset.class).cardinality()));
        declareFunctions(type);
        declareSelections(type);
        declareCombinations(type);
    }

    private static long length(Dataset dataset) {
        long count = dataset.cardinality();
        if (count < 0) {
            throw TYPE_ERROR.of(
                    count == Dataset.INFINITE
                            ? "the dataset is endless, so it has no length; take(n) ends it"
                            : "the dataset's length is not known until it is read; use len(list(dataset))");
        }
        return count;
    }

    private static void declareFunctions(TypeDeclaration<Dataset> type) {
        type.method("map(map_func, num_parallel_calls=None, deterministic=None, name=None)")
                .help("A function of each element; a tuple's items are its arguments.")
                .example(NUMBERS + ".map(tf.range)")
                .body((self, args) -> {
                    Object function = args.asCallable("map_func");
                    return self.map(element -> mapped(function, element));
                });
        type.method("flat_map(map_func, name=None)")
                .help("The elements of the dataset that a function gives for each element.")
                .example(ROWS + ".flat_map(tf.data.Dataset.from_tensor_slices)")
                .body((self, args) -> self.flatMap(toDataset(args)));
        type.method(
                        "interleave(map_func, cycle_length=None, block_length=None, num_parallel_calls=None, deterministic=None, name=None)")
                .help("As flat_map, taking block_length elements in turn from each of cycle_length datasets.")
                .example(ROWS + ".interleave(tf.data.Dataset.from_tensor_slices, cycle_length=2)")
                .body((self, args) -> {
                    long cycle = args.isNone("cycle_length") ? AUTOTUNE : args.asLong("cycle_length");
                    return self.interleave(
                            toDataset(args),
                            cycle == AUTOTUNE ? USUAL_CYCLE : cycle,
                            args.isNone("block_length") ? 1 : args.asLong("block_length"));
                });
        type.method("filter(predicate, name=None)")
                .help("The elements for which a function is true.")
                .example(ROWS + ".filter(lambda row: tf.size(row) > 0)")
                .body((self, args) -> self.filter(test(args)));
        type.method("take_while(predicate, name=None)")
                .help("The elements before the first for which a function is false.")
                .example(NUMBERS + ".take_while(lambda n: n < 3)")
                .body((self, args) -> self.takeWhile(test(args)));
        type.method("apply(transformation_func)")
                .help("Calls a function from dataset to dataset.")
                .example(NUMBERS + ".apply(lambda numbers: numbers.batch(2))")
                .body((self, args) -> {
                    Object result = Py.call(args.asCallable("transformation_func"), self);
                    if (!(result instanceof Dataset)) {
                        throw TYPE_ERROR.of("transformation_func must return a dataset, not %s", Py.describe(result));
                    }
                    return result;
                });
        type.method("reduce(initial_state, reduce_func, name=None)")
                .help("Folds every element into a state.")
                .example(ROWS + ".reduce(0, lambda total, row: total + tf.reduce_sum(row))")
                .body(DatasetMembers::reduce);
        type.method("get_single_element(name=None)")
                .help("The element of a dataset that has exactly one.")
                .example(ROWS + ".batch(3).get_single_element()")
                .body((self, args) -> {
                    List<Object> first = self.head(2);
                    if (first.size() != 1) {
                        throw INVALID_ARGUMENT.of(
                                "the dataset has %s, not exactly one",
                                first.isEmpty() ? "no element" : "several elements");
                    }
                    return Values.outward(first.get(0));
                });
    }

    private static Object mapped(Object function, Object element) {
        Object result = Values.call(function, element);
        return Values.element(result instanceof PyList items ? PyTuple.from(items) : result);
    }

    private static Function<Object, Dataset> toDataset(Arguments args) {
        Object function = args.asCallable("map_func");
        return element -> {
            Object result = Values.call(function, element);
            if (result instanceof Dataset dataset) {
                return dataset;
            }
            throw TYPE_ERROR.of("map_func must return a dataset, not %s", Py.describe(result));
        };
    }

    private static Predicate<Object> test(Arguments args) {
        Object function = args.asCallable("predicate");
        return element -> {
            Object result = Values.call(function, element);
            Tensor flag = Operands.isConvertible(result) ? Operands.tensor(result) : null;
            if (flag == null || flag.dtype() != DType.BOOL || flag.rank() != 0) {
                throw VALUE_ERROR.of("the predicate must return one bool, not %s", Py.describe(result));
            }
            return (Boolean) flag.item();
        };
    }

    private static Object reduce(Dataset dataset, Arguments args) {
        Object function = args.asCallable("reduce_func");
        Object[] state = {Values.outward(args.get("initial_state", Values::element))};
        Cursor elements = dataset.open();
        try (Budget.Hold ignored = Budget.current().hold(List.of(state, elements))) {
            for (Object element; (element = elements.next()) != null; ) {
                state[0] = Values.outward(Values.element(Py.call(function, state[0], Values.outward(element))));
            }
        }
        return state[0];
    }

    private static void declareSelections(TypeDeclaration<Dataset> type) {
        type.method("take(count, name=None)")
                .help("The first elements; all of them if count is negative.")
                .example(NUMBERS + ".take(2)")
                .body((self, args) -> self.take(args.asLong("count")));
        type.method("skip(count, name=None)")
                .help("All but the first elements; none if count is negative.")
                .example(NUMBERS + ".skip(2)")
                .body((self, args) -> self.skip(args.asLong("count")));
        type.method("shard(num_shards, index, name=None)")
                .help("One element in every num_shards, from the one at index.")
                .example(NUMBERS + ".shard(2, 1)")
                .body((self, args) -> self.shard(args.asLong("num_shards"), args.asLong("index")));
        type.method("repeat(count=None, name=None)")
                .help("Several passes one after another; endlessly with no count.")
                .example(NUMBERS + ".repeat(2)")
                .body((self, args) -> self.repeat(args.isNone("count") ? -1 : args.asLong("count")));
        type.method("shuffle(buffer_size, seed=None, reshuffle_each_iteration=True, name=None)")
                .help("Draws each element at random from a buffer of the next ones.")
                .example(NUMBERS + ".shuffle(5, seed=1)")
                .body((self, args) -> self.shuffle(
                        args.asLong("buffer_size"),
                        args.isNone("seed") ? Evaluation.current().random().nextSeed() : args.asLong("seed"),
                        args.isNone("reshuffle_each_iteration") || args.asBoolean("reshuffle_each_iteration")));
        type.method("cache(filename='', name=None)")
                .unsupported("filename")
                .help("Keeps the elements of the first whole pass for every later one.")
                .example(NUMBERS + ".shuffle(5).cache()")
                .body((self, args) -> self.cache());
        type.method("prefetch(buffer_size, name=None)")
                .help("The same dataset: elements are made when they are asked for.")
                .example(NUMBERS + ".prefetch(tf.data.AUTOTUNE)")
                .body((self, args) -> self);
    }

    private static void declareCombinations(TypeDeclaration<Dataset> type) {
        type.method("concatenate(dataset, name=None)")
                .help("Its elements, then those of another dataset.")
                .example(NUMBERS + ".concatenate(" + NUMBERS + ")")
                .body((self, args) -> self.concatenate(args.as("dataset", Dataset.class)));
        type.method("enumerate(start=0, name=None)")
                .help("Each element after its position.")
                .example(ROWS + ".enumerate()")
                .body((self, args) -> Dataset.zip(List.of(
                        Dataset.range(args.asLong("start"), Long.MAX_VALUE, 1, DType.INT64)
                                .repeat(-1),
                        self)));
    }
}
