package dev.deckle.library.structured;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Context;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.Dispatch;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.ops.sparse.SparseTensor;
import dev.deckle.structured.ArraySpec;
import dev.deckle.structured.Conversions;
import dev.deckle.structured.RaggedTensorSpec;
import dev.deckle.structured.RowPartitionSpec;
import dev.deckle.structured.ShapeSpec;
import dev.deckle.structured.SparseTensorSpec;
import dev.deckle.structured.StructuredSpec;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.structured.TensorSpec;
import dev.deckle.structured.TypeSpec;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The kinds of spec, and what is particular to each. */
final class SpecNames {
    static final String RAGGED = "tf.RaggedTensorSpec([3, None], tf.int32)";
    static final String ROWS = "tf.ragged.constant([[3, 1], [], [4]])";
    private static final String DENSE = "tf.TensorSpec([None, 2], tf.int32)";
    private static final String RECORDS = "StructuredTensorSpec([3], {\"laps\": " + RAGGED + "})";

    private SpecNames() {}

    static void declare(Names names) {
        names.function("tf.type_spec_from_value(value)")
                .help("The most specific spec of a tensor or a composite value.")
                .example("tf.type_spec_from_value(" + ROWS + ")")
                .body(args -> specOf(args.get("value")));
        names.function("dk.full_types(spec)")
                .help("For each tensor that encodes a spec's values, TensorFlow's full type of it.")
                .example("dk.full_types(" + RECORDS + ")")
                .body(args -> args.get("spec", Values::spec).fullTypes());
        names.type("TensorLike", TensorLike.class)
                .property("_type_spec")
                .help("Its TensorSpec or RaggedTensorSpec.")
                .example(ROWS + "._type_spec")
                .get(TypeSpec::of);
        var array = names.type("ArraySpec", ArraySpec.class).hidden();
        array.property("shape")
                .alias("_shape")
                .help("What is known of its values' shape.")
                .example(DENSE + ".shape")
                .get(ArraySpec::shape);
        array.property("dtype")
                .alias("_dtype")
                .help("Its values' dtype.")
                .example(DENSE + ".dtype")
                .get(ArraySpec::dtype);
        declareDense(names);
        declareRagged(names);
        declareSparse(names);
        declareRecords(names);
        declarePartitions(names);
    }

    static TypeSpec specOf(Object value) {
        if (value instanceof PyList items && !items.isEmpty() && isComposite(items.get(0))) {
            TypeSpec first = specOf(items.get(0));
            if (items.stream()
                    .allMatch(item -> isComposite(item) && specOf(item).equals(first))) {
                return first.batch(items.size());
            }
        }
        if (!Operands.isConvertible(value) && Conversions.find(value) == null) {
            throw TYPE_ERROR.of("%s has no spec; tensors and composite values do", Py.describe(value));
        }
        return TypeSpec.of(Dispatch.tensorOrComposite(value, Values.dtypeOfArrays(value)));
    }

    private static boolean isComposite(Object value) {
        return value instanceof Tensor tensor ? tensor.isRagged() : value instanceof StructuredTensor;
    }

    private static void declareDense(Names names) {
        var type = names.type("tf.TensorSpec", TensorSpec.class)
                .help("The dtype of a dense tensor, and what is known of its shape.")
                .example(DENSE);
        type.constructor("(shape, dtype=tf.float32, name=None)")
                .body(args -> new TensorSpec(
                        args.get("shape", Specifiers::staticShape), args.get("dtype", Specifiers::dtype)));
        type.property("name")
                .help("None: a spec keeps no name.")
                .example(DENSE + ".name")
                .get(self -> NONE);
        type.staticMethod("from_tensor(tensor, name=None)")
                .help("The spec of a dense tensor.")
                .example("tf.TensorSpec.from_tensor(tf.ones([2, 3]))")
                .body(args -> TypeSpec.of(args.get("tensor", Operands::dense)));
        type.staticMethod("from_spec(spec, name=None)")
                .help("The dense spec with another's shape and dtype.")
                .example("tf.TensorSpec.from_spec(" + RAGGED + ")")
                .body(args -> {
                    ArraySpec spec = args.as("spec", ArraySpec.class);
                    return new TensorSpec(spec.shape(), spec.dtype());
                });
        declareDeserialize(type, DENSE, parts -> Py.call(named("tf.TensorSpec"), parts.toArray()));
    }

    private static void declareRagged(Names names) {
        var type = names.type("tf.RaggedTensorSpec", RaggedTensorSpec.class)
                .help("The dtypes and ragged rank of a ragged tensor, and what is known of its shape.")
                .example(RAGGED);
        type.constructor(
                        "(shape=None, dtype=tf.float32, ragged_rank=None, row_splits_dtype=tf.int64, flat_values_spec=None)")
                .unsupported("flat_values_spec")
                .body(args -> {
                    StaticShape shape = args.get("shape", Specifiers::staticShape);
                    if (args.isNone("ragged_rank") && !shape.hasRank()) {
                        throw VALUE_ERROR.of("give ragged_rank, or a shape whose rank is known");
                    }
                    return new RaggedTensorSpec(
                            shape,
                            args.get("dtype", Specifiers::dtype),
                            args.isNone("ragged_rank")
                                    ? shape.rank() - 1
                                    : RecordFactories.plainInt(args, "ragged_rank"),
                            args.get("row_splits_dtype", Specifiers::dtype));
                });
        type.property("ragged_rank")
                .alias("_ragged_rank")
                .help("The number of row partitions; at 0 and below its values are dense.")
                .example(RAGGED + ".ragged_rank")
                .get(RaggedTensorSpec::raggedRank);
        type.property("row_splits_dtype")
                .alias("_row_splits_dtype")
                .help("The dtype of the row splits.")
                .example(RAGGED + ".row_splits_dtype")
                .get(RaggedTensorSpec::rowSplitsDType);
        type.property("flat_values_spec")
                .help("None: flat values are always a dense tensor.")
                .example(RAGGED + ".flat_values_spec")
                .get(self -> NONE);
        type.staticMethod("from_value(value)")
                .help("The spec of a ragged tensor.")
                .example("tf.RaggedTensorSpec.from_value(" + ROWS + ")")
                .body(args -> RaggedTensorSpec.of(Operands.tensor(args, "value")));
        declareDeserialize(type, RAGGED, parts -> Py.call(named("tf.RaggedTensorSpec"), parts.toArray()));
    }

    private static void declareSparse(Names names) {
        String sparse = "tf.sparse.from_dense([[0, 4], [5, 0]])";
        String spec = "tf.SparseTensorSpec([None, 2], tf.int32)";
        names.type("tf.SparseTensor", SparseTensor.class)
                .property("_type_spec")
                .help("Its SparseTensorSpec.")
                .example(sparse + "._type_spec")
                .get(TypeSpec::of);
        var type = names.type("tf.SparseTensorSpec", SparseTensorSpec.class)
                .help("The dtype of a sparse tensor, and what is known of its dense shape.")
                .example(spec);
        type.constructor("(shape=None, dtype=tf.float32)")
                .body(args -> new SparseTensorSpec(
                        args.get("shape", Specifiers::staticShape), args.get("dtype", Specifiers::dtype)));
        type.property("shape")
                .help("What is known of its values' dense shape.")
                .example(spec + ".shape")
                .get(SparseTensorSpec::shape);
        type.property("dtype")
                .help("Its values' dtype.")
                .example(spec + ".dtype")
                .get(SparseTensorSpec::dtype);
        type.staticMethod("from_value(value)")
                .help("The spec of a sparse tensor.")
                .example("tf.SparseTensorSpec.from_value(" + sparse + ")")
                .body(args -> SparseTensorSpec.of(args.as("value", SparseTensor.class)));
        declareDeserialize(type, spec, parts -> Py.call(named("tf.SparseTensorSpec"), parts.toArray()));
    }

    private static void declareRecords(Names names) {
        var type = names.type(RecordFactories.TYPE + ".Spec", StructuredSpec.class)
                .alias("StructuredTensorSpec")
                .named("StructuredTensorSpec")
                .help("The shape of a structured tensor, and a spec for each of its fields.")
                .example(RECORDS);
        type.constructor("(shape, field_specs)")
                .body(args -> StructuredSpec.of(
                        args.get("shape", Specifiers::staticShape), args.get("field_specs", SpecNames::fieldSpecs)));
        type.property("shape")
                .alias("_shape")
                .help("What is known of the records' shape.")
                .example(RECORDS + ".shape")
                .get(StructuredSpec::shape);
        type.property("rank")
                .help("The number of the records' own dimensions.")
                .example(RECORDS + ".rank")
                .get(self -> self.shape().rank());
        type.property("_field_specs")
                .alias("_fields")
                .help("The spec of each field, by its name.")
                .example(RECORDS + "._field_specs")
                .get(StructuredSpec::fields);
        type.property("_ragged_shape")
                .help("The spec of the records' shape.")
                .example(RECORDS + "._ragged_shape")
                .get(StructuredSpec::shapeSpec);
        type.staticMethod("from_value(value)")
                .help("The spec of a structured tensor.")
                .example("StructuredTensorSpec.from_value(" + RecordMembers.RUNNERS + ")")
                .body(args -> StructuredSpec.of(args.as("value", StructuredTensor.class)));
        type.staticMethod("_from_fields_and_rank(fields, rank)")
                .help("The spec whose shape is the first dimensions of every field's.")
                .example("StructuredTensorSpec._from_fields_and_rank({\"lap\": " + RAGGED + "}, 2)")
                .body(args -> {
                    if (args.asInt("rank") < 0) {
                        throw VALUE_ERROR.of("the rank %d is negative", args.asInt("rank"));
                    }
                    return StructuredSpec.of(
                            StaticShape.ofRank(args.asInt("rank")), args.get("fields", SpecNames::fieldSpecs));
                });
        declareDeserialize(type, RECORDS, parts -> {
            Object named = Py.call(named("dict"), PyTuple.from(parts));
            if (!(Py.getItem(named, "_ragged_shape") instanceof ShapeSpec shape)) {
                throw TYPE_ERROR.of("_ragged_shape must be the spec of a shape, as _serialize() gives it");
            }
            return StructuredSpec.of(shape.shape(), fieldSpecs(Py.getItem(named, "_fields")));
        });
        var shape = names.type("DynamicRaggedShapeSpec", ShapeSpec.class).hidden();
        shape.property("rank")
                .help("The number of dimensions.")
                .example(RECORDS + "._ragged_shape.rank")
                .get(self -> self.shape().rank());
        shape.property("dtype")
                .help("The dtype of its sizes.")
                .example(RECORDS + "._ragged_shape.dtype")
                .get(ShapeSpec::dtype);
    }

    private static void declarePartitions(Names names) {
        String rows = "RowPartition.from_row_lengths([2, 0, 1])";
        String spec = "RowPartitionSpec(nrows=3, uniform_row_length=2)";
        names.type("tf.experimental.RowPartition", RowPartition.class)
                .property("_type_spec")
                .help("Its RowPartitionSpec.")
                .example(rows + "._type_spec")
                .get(TypeSpec::of);
        var type = names.type("tf.experimental.RowPartition.Spec", RowPartitionSpec.class)
                .alias("RowPartitionSpec")
                .named("RowPartitionSpec")
                .help("The dtype of a row partition, and what is known of its sizes.")
                .example(spec);
        type.constructor("(nrows=None, nvals=None, uniform_row_length=None, dtype=tf.int64)")
                .body(args -> {
                    StaticShape sizes = Specifiers.staticShape(PyTuple.of(args.get(0), args.get(1), args.get(2)));
                    return new RowPartitionSpec(
                            sizes.dim(0), sizes.dim(1), sizes.dim(2), args.get("dtype", Specifiers::dtype));
                });
        List<String> sizes = List.of("nrows", "nvals", "uniform_row_length");
        for (String size : sizes) {
            type.property(size)
                    .help("The " + size + " of its values, or None.")
                    .example(spec + "." + size)
                    .get(self -> Py.items(self.sizes()).get(sizes.indexOf(size)));
        }
        type.property("dtype")
                .help("The dtype of the row splits.")
                .example(spec + ".dtype")
                .get(RowPartitionSpec::dtype);
        type.staticMethod("from_value(value)")
                .help("The spec of a row partition.")
                .example("RowPartitionSpec.from_value(" + rows + ")")
                .body(args -> RowPartitionSpec.of(args.as("value", RowPartition.class)));
        declareDeserialize(type, spec, parts -> Py.call(named("tf.experimental.RowPartition.Spec"), parts.toArray()));
    }

    private static void declareDeserialize(
            TypeDeclaration<?> type, String example, Function<List<Object>, Object> make) {
        type.staticMethod("_deserialize(serialization)")
                .help("The spec whose _serialize() gave this.")
                .example("spec = " + example + "\nspec._deserialize(spec._serialize())")
                .body(args -> make.apply(args.asList("serialization")));
    }

    private static Map<String, TypeSpec> fieldSpecs(Object value) {
        if (!(value instanceof PyDict dict)) {
            throw TYPE_ERROR.of("a dict of a spec for each field is needed, not %s", Py.describe(value));
        }
        Map<String, TypeSpec> specs = new LinkedHashMap<>();
        dict.forEach((key, spec) -> specs.put(RecordFactories.name(key), Values.leafSpec(spec)));
        return specs;
    }

    /** The value of a declared name. */
    static Object named(String dottedName) {
        return Context.current().registry().find(dottedName).orElseThrow().value();
    }
}
