package dev.deckle.library.structured;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.library.structured.DatasetSources.NUMBERS;
import static dev.deckle.library.structured.DatasetSources.ROWS;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.Nests;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.runtime.Budget;
import dev.deckle.structured.ArraySpec;
import dev.deckle.structured.NestSpec;
import dev.deckle.structured.TypeSpec;
import dev.deckle.structured.data.Dataset;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The steps that batch and unbatch a {@code tf.data.Dataset}. */
final class DatasetBatching {
    private static final String RAGGED_PARAMETERS = "batch_size, drop_remainder=False, row_splits_dtype=tf.int64";

    private DatasetBatching() {}

    static void declare(Names names) {
        var type = names.type(DatasetSources.TYPE, Dataset.class);
        type.method("batch(batch_size, drop_remainder=False, num_parallel_calls=None, deterministic=None, name=None)")
                .help("Stacks runs of elements. Those with a ragged spec may differ in length.")
                .example(ROWS + ".batch(2)")
                .body((self, args) -> self.batch(args.asLong("batch_size"), args.asBoolean("drop_remainder")));
        type.method("ragged_batch(" + RAGGED_PARAMETERS + ", name=None)")
                .help("As batch, where dense tensors whose sizes vary become ragged.")
                .example(NUMBERS + ".map(tf.range).ragged_batch(2)")
                .body(DatasetBatching::ragged);
        names.function("tf.data.experimental.dense_to_ragged_batch(" + RAGGED_PARAMETERS + ")")
                .help("The same as ragged_batch, as a function for Dataset.apply.")
                .example(NUMBERS + ".map(tf.range).apply(tf.data.experimental.dense_to_ragged_batch(2))")
                .body(args -> Py.function("dense_to_ragged_batch", (given, keywords) -> {
                    if (given.size() != 1 || !keywords.isEmpty() || !(given.get(0) instanceof Dataset dataset)) {
                        throw TYPE_ERROR.of("this function takes one dataset");
                    }
                    return ragged(dataset, args);
                }));
        type.method(
                        "padded_batch(batch_size, padded_shapes=None, padding_values=None, drop_remainder=False, name=None)")
                .help("As batch, where dense tensors are padded to padded_shapes, or to the longest.")
                .example(NUMBERS + ".map(tf.range).padded_batch(2)")
                .body((self, args) -> self.paddedBatch(
                        args.asLong("batch_size"), args.asBoolean("drop_remainder"), pads(self, args)));
        type.method("bucket_by_sequence_length(element_length_func, bucket_boundaries, bucket_batch_sizes,"
                        + " padded_shapes=None, padding_values=None, pad_to_bucket_boundary=False, no_padding=False,"
                        + " drop_remainder=False, name=None)")
                .unsupported("pad_to_bucket_boundary")
                .help("As padded_batch, of elements whose lengths lie between the same two boundaries.")
                .example(NUMBERS + ".map(tf.range).bucket_by_sequence_length(tf.size, [3], [2, 2])")
                .body(DatasetBatching::bucketed);
        type.method("unbatch(name=None)")
                .help("The rows of each element in turn.")
                .example(ROWS + ".unbatch()")
                .body((self, args) -> self.unbatch());
    }

    private static Dataset ragged(Dataset dataset, Arguments args) {
        return dataset.raggedBatch(
                args.asLong("batch_size"),
                args.asBoolean("drop_remainder"),
                args.get("row_splits_dtype", Specifiers::indexDType));
    }

    private static Dataset bucketed(Dataset dataset, Arguments args) {
        Object lengthOf = args.asCallable("element_length_func");
        long[] boundaries = args.get("bucket_boundaries", DatasetBatching::integers);
        long[] sizes = args.get("bucket_batch_sizes", DatasetBatching::integers);
        if (sizes.length != boundaries.length + 1) {
            throw VALUE_ERROR.of(
                    "%d boundaries make %d buckets, but there are %d bucket_batch_sizes",
                    boundaries.length, boundaries.length + 1, sizes.length);
        }
        boolean drops = args.asBoolean("drop_remainder");
        List<Dataset.Pad> pads = args.asBoolean("no_padding") ? null : pads(dataset, args);
        List<Dataset> batchers = Arrays.stream(sizes)
                .mapToObj(size -> pads == null ? dataset.batch(size, drops) : dataset.paddedBatch(size, drops, pads))
                .toList();
        return dataset.bucketed(element -> bucket(Values.call(lengthOf, element), boundaries), batchers);
    }

    private static long[] integers(Object given) {
        return Py.items(given).stream().mapToLong(Py::index).toArray();
    }

    /** The first whose boundary is above the length. */
    private static int bucket(Object given, long[] boundaries) {
        long length = Py.index(given);
        int bucket = 0;
        while (bucket < boundaries.length && length >= boundaries[bucket]) {
            bucket++;
        }
        Budget.current().poll(1 + bucket);
        return bucket;
    }

    private static List<Dataset.Pad> pads(Dataset dataset, Arguments args) {
        TypeSpec spec = dataset.elementSpec();
        List<TypeSpec> leaves = NestSpec.leaves(spec);
        List<Object> shapes = beside(spec, args, "padded_shapes", args.isNone("padded_shapes"));
        Object given = args.get("padding_values");
        List<Object> values =
                beside(spec, args, "padding_values", !(given instanceof PyTuple || given instanceof PyDict));
        List<Dataset.Pad> pads = new ArrayList<>();
        for (TypeSpec leaf : leaves) {
            Object shape = shapes.get(pads.size());
            Object value = values.get(pads.size());
            pads.add(new Dataset.Pad(
                    args.isNone("padded_shapes")
                            ? StaticShape.UNKNOWN
                            : args.get("padded_shapes", all -> paddedShape(shape)),
                    value == NONE || !(leaf instanceof ArraySpec array)
                            ? null
                            : args.get("padding_values", all -> Operands.hinted(value, array.dtype()))));
        }
        return pads;
    }

    /** What an argument gives for each tensor of an element, in the order of the spec's components. */
    private static List<Object> beside(TypeSpec spec, Arguments args, String name, boolean servesAll) {
        if (servesAll) {
            return Collections.nCopies(NestSpec.leaves(spec).size(), args.get(name));
        }
        Object boxed = args.get(
                name, given -> Nests.PLAIN.mapBeside(Values.outward(spec), given, (leaf, part) -> new Part(part)));
        List<Object> parts = new ArrayList<>();
        NestSpec.mapLeaves(spec, Values.inward(boxed, true, part -> part), part -> parts.add(((Part) part).value));
        return parts;
    }

    /** Here -1 stands for an open size, as None does. */
    private static StaticShape paddedShape(Object given) {
        if (given == NONE) {
            throw VALUE_ERROR.of("a shape's rank must be known; write [None] to pad a vector to the longest");
        }
        Object sizes = given instanceof TensorLike like ? Py.of(like.toTensor().toList()) : given;
        return Specifiers.staticShape(Nests.PLAIN.mapLeaves(
                sizes, size -> size instanceof Long number && number == -1 ? NONE : size));
    }

    /** Keeps a list or tuple from being taken for more of the nest around it. */
    private record Part(Object value) {}
}
