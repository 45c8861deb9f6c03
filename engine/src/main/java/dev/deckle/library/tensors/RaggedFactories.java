package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.ops.Padding;
import dev.deckle.ops.Reshaping;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Collections;
import java.util.List;

/** The ways to make a {@code RaggedTensor}. */
final class RaggedFactories {
    private static final String VALUES = "[3., 1., 4.]";

    private RaggedFactories() {}

    static void declare(Names names) {
        names.function(
                        "tf.ragged.constant(pylist, dtype=None, ragged_rank=None, inner_shape=None, name=None, row_splits_dtype=tf.int64)")
                .help("A ragged tensor from nested lists, whose rows may differ in length.")
                .example("tf.ragged.constant([[3, 1, 4], [], [1, 5]])")
                .body(RaggedFactories::constant);
        var type = names.type("tf.RaggedTensor", Tensor.class);
        type.constructor("(values, row_partition, internal=False)").body(args -> {
            throw VALUE_ERROR.of("a RaggedTensor is made by a factory, such as RaggedTensor.from_row_lengths");
        });
        for (RowEncoding encoding : RowEncoding.values()) {
            String name = "from_" + encoding.parameter;
            String rest = switch (encoding) {
                case VALUE_ROWIDS -> "nrows=None, name=None, validate=True";
                case UNIFORM_ROW_LENGTH -> "nrows=None, validate=True, name=None";
                default -> "name=None, validate=True";
            };
            type.staticMethod(name + "(values, " + encoding.parameter + ", " + rest + ")")
                    .help("Cuts values into rows by " + encoding.meaning + ".")
                    .example("RaggedTensor." + name + "(" + VALUES + ", " + encoding.example + ")")
                    .body(args -> cut(
                            Operands.tensor(args, "values"),
                            encoding,
                            args.get(1),
                            encoding.takesRowCount() ? args.get("nrows") : NONE));
        }
        declareNested(type, RowEncoding.ROW_SPLITS, "", "[0, 1, 3]");
        declareNested(type, RowEncoding.ROW_LENGTHS, "", "[1, 2]");
        declareNested(type, RowEncoding.VALUE_ROWIDS, "nested_nrows=None, ", "[0, 1, 1]");
        type.staticMethod(
                        "from_tensor(tensor, lengths=None, padding=None, ragged_rank=1, name=None, row_splits_dtype=tf.int64)")
                .help("A dense tensor as ragged rows, cut to given lengths or with trailing padding removed.")
                .example("RaggedTensor.from_tensor([[5., 7., 0.], [3., 0., 0.]], lengths=[2, 1])")
                .body(args ->
                        fromTensor(args).withRowSplitsDType(args.get("row_splits_dtype", Specifiers::indexDType)));
    }

    private static void declareNested(TypeDeclaration<Tensor> type, RowEncoding encoding, String counts, String outer) {
        String name = "from_nested_" + encoding.parameter;
        type.staticMethod(name + "(flat_values, nested_" + encoding.parameter + ", " + counts
                        + "name=None, validate=True)")
                .help("Cuts values into rows of rows, by the " + encoding.parameter + " of each, outermost first.")
                .example("RaggedTensor." + name + "(" + VALUES + ", [" + outer + ", " + encoding.example + "])")
                .body(args -> nested(encoding, args));
    }

    /** As {@code tf.ragged.constant}, from the arguments of that name. */
    static Tensor constant(Arguments args) {
        DType splitsDType = args.get("row_splits_dtype", Specifiers::indexDType);
        if (args.get("pylist") instanceof Tensor given && given.isRagged()) {
            throw TYPE_ERROR.of("this is a ragged tensor already; tf.ragged.constant takes nested lists");
        }
        Literal literal = new Literal(args.get("pylist"));
        int[] inner = args.isNone("inner_shape")
                ? null
                : args.get("inner_shape", Specifiers::shape).dims();
        int innerRank = inner == null ? 0 : inner.length;
        int usual = inner == null || literal.hasValues()
                ? Math.max(literal.depth() - 1 - innerRank, 0)
                : Math.max(literal.depth() - 1, 1);
        int raggedRank = args.isNone("ragged_rank") ? usual : args.asInt("ragged_rank");
        if (raggedRank < 0) {
            throw VALUE_ERROR.of("ragged_rank = %d is negative", raggedRank);
        }
        DType dtype = Specifiers.dtype(args, "dtype");
        if (dtype == null && raggedRank == 0 && args.get("pylist") instanceof TensorLike array) {
            dtype = array.toTensor().dtype();
        }
        if (raggedRank == 0 && inner != null && literal.depth() == innerRank) {
            Tensor dense = literal.toRagged(dtype, 0, null, splitsDType);
            dense.declareShape(StaticShape.of(inner));
            return dense;
        }
        return literal.toRagged(dtype, Sizes.checkedRank(raggedRank), inner, splitsDType);
    }

    private static Tensor cut(Tensor values, RowEncoding encoding, Object encoded, Object nrows) {
        long nvals = values.rank() == 0 ? 1 : values.shape().nrows();
        return values.partitionedBy(encoding.read(encoded, values.shape().rowSplitsDType(), nvals, nrows));
    }

    private static Tensor nested(RowEncoding encoding, Arguments args) {
        String name = "nested_" + encoding.parameter;
        if (!(args.get(name) instanceof List<?> encodings)) {
            throw args.mismatch(name, "a list with an entry for each ragged dimension");
        }
        boolean counted = encoding.takesRowCount() && !args.isNone("nested_nrows");
        List<Object> counts = counted ? args.asList("nested_nrows") : Collections.nCopies(encodings.size(), NONE);
        if (counts.size() != encodings.size()) {
            throw VALUE_ERROR.of("nested_nrows has %d entries, but %s has %d", counts.size(), name, encodings.size());
        }
        Tensor result = Operands.tensor(args, "flat_values");
        for (int i = encodings.size() - 1; i >= 0; i--) {
            try {
                result = cut(result, encoding, encodings.get(i), counts.get(i));
            } catch (DeckleException e) {
                throw e.within(name + "[" + i + "]");
            }
        }
        return result;
    }

    private static Tensor fromTensor(Arguments args) {
        Tensor x = Reshaping.requireDense("from_tensor", Operands.tensor(args, "tensor"));
        if (!args.isNone("lengths") && !args.isNone("padding")) {
            throw VALUE_ERROR.of("from_tensor takes lengths or padding, not both");
        }
        List<long[]> lengths = args.isNone("lengths") ? List.of() : args.get("lengths", RaggedFactories::lengths);
        int asked = args.asInt("ragged_rank");
        int raggedRank = asked == 1 ? Math.max(lengths.size(), 1) : asked;
        if (raggedRank < 1 || raggedRank >= x.rank() || (lengths.size() > 1 && lengths.size() != raggedRank)) {
            throw VALUE_ERROR.of(
                    "ragged_rank = %d does not fit the shape %s%s; it must be at least 1 and less than the rank",
                    raggedRank, x.shape(), lengths.size() > 1 ? " and " + lengths.size() + " lists of lengths" : "");
        }
        return args.isNone("padding")
                ? Padding.trim(x, raggedRank, lengths)
                : Padding.strip(x, raggedRank, args.get("padding", value -> Operands.tensor(value, x.dtype())));
    }

    private static List<long[]> lengths(Object value) {
        boolean nested = value instanceof List<?> items
                && !items.isEmpty()
                && Operands.indices(items.get(0)).rank() > 0;
        return (nested ? Py.items(value) : List.of(value))
                .stream()
                        .map(lengths -> Operands.indices(lengths).toLongArray())
                        .toList();
    }
}
