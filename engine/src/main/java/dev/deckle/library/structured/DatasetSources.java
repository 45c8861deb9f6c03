package dev.deckle.library.structured;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.library.tensors.Nests;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.library.tensors.TensorMembers;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.structured.TensorSpec;
import dev.deckle.structured.TypeSpec;
import dev.deckle.structured.data.Cursor;
import dev.deckle.structured.data.Dataset;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import org.jspecify.annotations.Nullable;

/** The ways to make a {@code tf.data.Dataset}. */
final class DatasetSources {
    static final String TYPE = "tf.data.Dataset";
    static final String ROWS = TYPE + ".from_tensor_slices(" + SpecNames.ROWS + ")";
    static final String NUMBERS = TYPE + ".range(5)";

    private DatasetSources() {}

    static void declare(Names names) {
        names.module("tf.data").help("Lazy sequences of values, and their batches.");
        constant(names, "AUTOTUNE", "Accepted wherever TensorFlow tunes a buffer or a thread count.", -1);
        constant(names, "INFINITE_CARDINALITY", "The cardinality of an endless dataset.", Dataset.INFINITE);
        constant(
                names,
                "UNKNOWN_CARDINALITY",
                "The cardinality of a dataset that must be read to be counted.",
                Dataset.UNKNOWN);
        var type = names.type(TYPE, Dataset.class)
                .help("A lazy sequence of elements that share a spec.")
                .example(ROWS + ".batch(2)");
        type.staticMethod("from_tensors(tensors, name=None)")
                .help("A dataset of one element.")
                .example(TYPE + ".from_tensors(" + SpecNames.ROWS + ")")
                .body(args -> Dataset.fromTensors(args.get("tensors", Values::element)));
        type.staticMethod("from_tensor_slices(tensors, name=None)")
                .help("The rows of a tensor, or of all the tensors in a tuple or dict side by side.")
                .example(ROWS)
                .body(args -> args.get("tensors", value -> Dataset.fromTensorSlices(Values.element(value))));
        type.staticMethod(
                        "from_generator(generator, output_types=None, output_shapes=None, args=None, output_signature=None, name=None)")
                .help("The items of what a function returns, each converted to output_signature.")
                .example(TYPE
                        + ".from_generator(lambda: [[3, 1], [4]], output_signature=tf.TensorSpec([None], tf.int32))")
                .body(DatasetSources::fromGenerator);
        type.staticMethod("range(*args, output_type=tf.int64, name=None)")
                .help("The numbers of a range, as scalars.")
                .example(NUMBERS)
                .body(DatasetSources::range);
        type.staticMethod("zip(*args, datasets=None, name=None)")
                .help("The elements of several datasets side by side, for as long as all have one.")
                .example(TYPE + ".zip(" + NUMBERS + ", " + ROWS + ")")
                .body(DatasetSources::zip);
    }

    private static void constant(Names names, String name, String help, long value) {
        names.constant("tf.data." + name)
                .alias("tf.data.experimental." + name)
                .help(help)
                .example("tf.data." + name)
                .value(value);
    }

    private static Dataset range(Arguments args) {
        long[] bounds = args.rest().stream().mapToLong(Py::index).toArray();
        if (bounds.length == 0 || bounds.length > 3) {
            throw VALUE_ERROR.of(
                    "range takes a stop, or a start, a stop and a step; there are %d numbers", bounds.length);
        }
        return Dataset.range(
                bounds.length == 1 ? 0 : bounds[0],
                bounds[Math.min(bounds.length - 1, 1)],
                bounds.length == 3 ? bounds[2] : 1,
                args.get("output_type", Specifiers::dtype));
    }

    private static Dataset zip(Arguments args) {
        if (args.rest().isEmpty() == args.isNone("datasets")) {
            throw TYPE_ERROR.of("zip takes its datasets one by one, or as one tuple or dict");
        }
        Object nest = args.rest().isEmpty()
                ? args.get("datasets")
                : args.rest().size() == 1 ? args.rest().get(0) : args.rest();
        return Dataset.zip(Values.inward(nest, false, leaf -> {
            if (!(leaf instanceof Dataset)) {
                throw TYPE_ERROR.of("zip takes datasets, in tuples or dicts, but not %s", Py.describe(leaf));
            }
            return leaf;
        }));
    }

    private static Dataset fromGenerator(Arguments args) {
        Object generator = args.asCallable("generator");
        Object[] arguments = args.isNone("args")
                ? new Object[0]
                : args.asList("args").stream()
                        .map(given -> TensorMembers.numpy(Operands.tensor(given)))
                        .toArray();
        TypeSpec spec = Values.spec(signature(args));
        Object specs = Values.outward(spec);
        return Dataset.fromGenerator(() -> new Generated(Py.iterator(Py.call(generator, arguments)), specs), spec);
    }

    private static Object signature(Arguments args) {
        if (args.isNone("output_signature") == args.isNone("output_types")
                || (args.isNone("output_types") && !args.isNone("output_shapes"))) {
            throw TYPE_ERROR.of(
                    "from_generator needs output_signature, or else output_types and perhaps output_shapes");
        } else if (!args.isNone("output_signature")) {
            return args.get("output_signature");
        }
        Object specs = Nests.PLAIN.mapLeaves(
                args.get("output_types"), dtype -> new TensorSpec(StaticShape.UNKNOWN, Specifiers.dtype(dtype)));
        return args.isNone("output_shapes")
                ? specs
                : args.get(
                        "output_shapes",
                        shapes -> Nests.PLAIN.mapBeside(
                                specs,
                                shapes,
                                (spec, shape) -> ((TensorSpec) spec).withShape(Specifiers.staticShape(shape))));
    }

    /** The items of a Python iterator, converted to the dtypes of a nest of specs. */
    private static final class Generated extends Cursor {
        private final PyIterator items;
        private final Object specs;

        Generated(PyIterator items, Object specs) {
            this.items = items;
            this.specs = specs;
        }

        @Override
        public @Nullable Object next() {
            Budget.current().poll();
            Object item = items.next();
            if (item == null) {
                return null;
            }
            try {
                Object converted = Nests.PLAIN.mapBeside(
                        specs,
                        item,
                        (spec, leaf) -> Values.converted(
                                (TypeSpec) spec,
                                leaf instanceof Tensor dense && !dense.isRagged() ? new NumpyArray(dense) : leaf));
                return Values.inward(converted, true, leaf -> leaf);
            } catch (DeckleException e) {
                throw e.kind().isCatchable()
                        ? INVALID_ARGUMENT.of(
                                "the generator gave %s, which does not fit output_signature: %s",
                                Py.brief(item), e.getMessage())
                        : e;
            }
        }
    }
}
