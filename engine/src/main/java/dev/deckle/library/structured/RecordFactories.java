package dev.deckle.library.structured;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyRange;
import dev.deckle.library.PlainValues;
import dev.deckle.library.tensors.Dispatch;
import dev.deckle.library.tensors.Scalars;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.runtime.Budget;
import dev.deckle.structured.Places;
import dev.deckle.structured.RecordReader;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.structured.TypeSpec;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ways to make a {@code StructuredTensor}. */
final class RecordFactories {
    static final String TYPE = "tf.experimental.StructuredTensor";
    private static final Pattern FIELD_NAME = Pattern.compile("[a-zA-Z][a-zA-Z0-9_]*");

    private static final RecordReader.Scalars PYTHON = new RecordReader.Scalars() {
        @Override
        public Buffer toBuffer(List<?> values, @Nullable DType dtype) {
            return Scalars.toBuffer(values, dtype);
        }

        @Override
        public Object opened(Object item) {
            return item instanceof PyRange ? Py.list(item) : item;
        }

        @Override
        public String fieldName(Object key) {
            return newName(key);
        }
    };

    private RecordFactories() {}

    static void declare(Names names) {
        var type = names.type(TYPE, StructuredTensor.class)
                .alias("StructuredTensor")
                .help("A tensor of records that all have the same fields, stored as one tensor for each field.")
                .example(RecordMembers.RUNNERS);
        type.constructor("(fields, ragged_shape)")
                .body(args -> StructuredTensor.fromFields(
                        fields(args, RecordFactories::name), args.as("ragged_shape", Shape.class)));
        type.staticMethod("from_pyval(pyval, typespec=None)")
                .help("Records from a dict, or from nested lists of dicts.")
                .example(RecordMembers.RUNNERS)
                .body(args -> new RecordReader(PYTHON)
                        .read(args.get("pyval"), args.isNone("typespec") ? null : args.as("typespec", TypeSpec.class)));
        type.staticMethod("from_fields(fields, shape=(), nrows=None, row_partitions=None, validate=False)")
                .help("Records from a tensor for each field, whose outer dimensions are the records' shape.")
                .example(
                        "StructuredTensor.from_fields({\"bib\": [7, 8], \"laps\": tf.ragged.constant([[61, 59], []])}, [2])")
                .body(RecordFactories::fromFields);
        type.staticMethod("from_fields_and_rank(fields, rank, validate=False, dtype=None)")
                .help("Records whose shape is the first dimensions of every field.")
                .example("StructuredTensor.from_fields_and_rank({\"lap\": tf.ragged.constant([[61, 59], [58]])}, 2)")
                .body(args -> {
                    StructuredTensor records =
                            StructuredTensor.fromFields(fields(args, RecordFactories::name), plainInt(args, "rank"));
                    return records.withShapeDType(Specifiers.dtype(args, "dtype", records.shapeDType()));
                });
        type.staticMethod("from_shape(ragged_shape)")
                .help("Records with no fields.")
                .example("StructuredTensor.from_shape(tf.experimental.DynamicRaggedShape.from_lengths([2, (1, 3)]))")
                .body(args -> StructuredTensor.fromShape(args.as("ragged_shape", Shape.class)));
    }

    private static StructuredTensor fromFields(Arguments args) {
        StaticShape shape = args.get("shape", Specifiers::staticShape);
        Map<String, Object> fields = fields(args, RecordFactories::newName);
        Integer nrows = args.orNull("nrows", Specifiers::size);
        List<RowPartition> partitions = args.isNone("row_partitions") ? List.of() : partitions(args, shape);
        StructuredTensor records;
        if (!partitions.isEmpty()) {
            records = StructuredTensor.fromFields(fields, partitions)
                    .sharingPartitions()
                    .withDeclaredShape(shape);
        } else if (nrows != null && shape.hasRank() && shape.rank() == 1) {
            records = StructuredTensor.fromFields(fields, Shape.of(nrows)).withDeclaredShape(shape);
        } else {
            records = StructuredTensor.fromFields(fields, shape);
        }
        if (nrows != null && (records.rank() == 0 || records.shape().nrows() != nrows)) {
            throw VALUE_ERROR.of("nrows is %d, but the records have the shape %s", nrows, records.shape());
        }
        boolean unpartitioned = records.rank() == 1
                && fields.values().stream().allMatch(field -> field instanceof Tensor dense && !dense.isRagged());
        return unpartitioned && args.get("nrows") instanceof Tensor given
                ? records.withShapeDType(given.dtype())
                : records;
    }

    /** A rank, which TensorFlow takes only as a Python int. */
    static int plainInt(Arguments args, String name) {
        if (!(args.get(name) instanceof Long)) {
            throw args.mismatch(name, "an int");
        }
        return args.asInt(name);
    }

    private static List<RowPartition> partitions(Arguments args, StaticShape shape) {
        List<RowPartition> given = args.asList("row_partitions", RowPartition.class);
        if (given.size() != Math.max(shape.rank() - 1, 0)) {
            throw VALUE_ERROR.of(
                    "there are %d row_partitions, but records of the shape %s have one for each dimension after the first",
                    given.size(), shape);
        }
        return given;
    }

    private static Map<String, Object> fields(Arguments args, Function<Object, String> naming) {
        Map<String, Object> fields = new LinkedHashMap<>();
        try (Budget.Hold ignored = Budget.current().hold(fields)) {
            args.as("fields", PyDict.class).forEach((key, value) -> {
                String name = naming.apply(key);
                fields.put(name, field(name, value));
            });
        }
        return fields;
    }

    static Object field(String name, Object value) {
        return Places.inField(name, () -> Dispatch.tensorOrComposite(value, null));
    }

    static String name(Object key) {
        if (key instanceof String name) {
            return name;
        }
        throw TYPE_ERROR.of("a field's name must be a str, not %s", Py.describe(key));
    }

    /** A name that TensorFlow allows too. Those that come from a file may be anything. */
    static String newName(Object key) {
        String name = name(key);
        if (!PlainValues.mayBeRagged() && !FIELD_NAME.matcher(name).matches()) {
            throw VALUE_ERROR.of(
                    "%s cannot name a field: a name is a letter, then letters, digits or underscores"
                            + " (from_fields_and_rank takes any name)",
                    Py.brief(name));
        }
        return name;
    }
}
