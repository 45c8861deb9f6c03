package dev.deckle.library.structured;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.Nests;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.structured.ArraySpec;
import dev.deckle.structured.Conversions;
import dev.deckle.structured.RaggedTensorSpec;
import dev.deckle.structured.RowPartitionSpec;
import dev.deckle.structured.ShapeSpec;
import dev.deckle.structured.SparseTensorSpec;
import dev.deckle.structured.StructuredSpec;
import dev.deckle.structured.TensorSpec;
import dev.deckle.structured.TypeSpec;
import java.util.List;

/** What every spec has, so that a new composite type gets all of it from its spec alone. */
final class SpecMembers {
    private static final String SPEC = SpecNames.RAGGED;
    private static final String WITH_VALUE = "spec, rt = " + SPEC + ", " + SpecNames.ROWS + "\n";

    private SpecMembers() {}

    static void declare(Names names) {
        var type = names.type("tf.TypeSpec", TypeSpec.class)
                .help("What is known of a value without its data.")
                .example("isinstance(" + SPEC + ", tf.TypeSpec)");
        type.repr(TypeSpec::toString);
        type.property("value_type")
                .help("The type of its values.")
                .example(SPEC + ".value_type")
                .get(SpecMembers::valueType);
        type.method("_serialize()")
                .help("The parts that make the spec what it is.")
                .example(SPEC + "._serialize()")
                .body((self, args) -> serialize(self));
        type.method("_batch(batch_size)")
                .help("The spec of a batch of its values; the size may be None.")
                .example(SPEC + "._batch(8)")
                .body((self, args) ->
                        self.batch(args.get("batch_size", size -> Specifiers.staticShape(PyTuple.of(size)))
                                .dim(0)));
        type.method("_unbatch()")
                .help("The spec of one row of its values.")
                .example(SPEC + "._unbatch()")
                .body((self, args) -> self.unbatch());
        declareComparisons(type);
        declareComponents(type);
        declareEncoding(type);
    }

    private static void declareComparisons(TypeDeclaration<TypeSpec> type) {
        type.method("is_compatible_with(spec_or_value)")
                .help("Whether it describes this value, or some value of this spec.")
                .example(WITH_VALUE + "spec.is_compatible_with(rt)")
                .body((self, args) -> isCompatible(self, args.get("spec_or_value")));
        type.method("is_subtype_of(other)")
                .help("Whether another spec describes all of its values.")
                .example(SPEC + ".is_subtype_of(tf.RaggedTensorSpec([None, None], tf.int32))")
                .body((self, args) ->
                        args.get("other") instanceof TypeSpec other && other.equals(self.commonSupertype(other)));
        type.method("most_specific_common_supertype(others)")
                .help("The most specific spec that describes its values and those of the others, or None.")
                .example(SPEC + ".most_specific_common_supertype([tf.RaggedTensorSpec([5, None], tf.int32)])")
                .body((self, args) -> {
                    TypeSpec common = self;
                    for (Object other : args.asList("others")) {
                        common = common != null && other instanceof TypeSpec spec ? common.commonSupertype(spec) : null;
                    }
                    return common;
                });
        type.method("most_specific_compatible_type(other)")
                .help("As most_specific_common_supertype for one other spec, and an error if there is none.")
                .example(SPEC + ".most_specific_compatible_type(tf.RaggedTensorSpec([5, None], tf.int32))")
                .body((self, args) -> {
                    TypeSpec other = args.as("other", TypeSpec.class);
                    TypeSpec common = self.commonSupertype(other);
                    if (common == null) {
                        throw VALUE_ERROR.of("no spec describes the values of both %s and %s", self, other);
                    }
                    return common;
                });
    }

    /** As in TensorFlow, a list or a NumPy array is no value of any spec until it is converted. */
    private static boolean isCompatible(TypeSpec self, Object other) {
        if (other instanceof TypeSpec spec) {
            return self.isCompatibleWith(spec);
        }
        boolean plain = other instanceof NumpyArray || Conversions.find(other) == null;
        return !plain && self.isCompatibleWith(SpecNames.specOf(other));
    }

    private static void declareComponents(TypeDeclaration<TypeSpec> type) {
        type.property("_component_specs")
                .help("The specs of its values' components.")
                .example(SPEC + "._component_specs")
                .get(self -> listed(self, self.componentSpecs()));
        type.method("_to_components(value)")
                .help("The components that a value is made of.")
                .example(WITH_VALUE + "spec._to_components(rt)")
                .body((self, args) -> listed(self, self.toComponents(Values.converted(self, args.get("value")))));
        type.method("_from_components(components)")
                .help("The value that is made of these components.")
                .example(WITH_VALUE + "spec._from_components(spec._to_components(rt))")
                .body((self, args) -> Nests.fromComponents(
                        self, hasBareComponent(self) ? List.of(args.get("components")) : args.asList("components")));
    }

    /** Whether its one component stands alone, and not in a list of one. */
    private static boolean hasBareComponent(TypeSpec spec) {
        return spec instanceof TensorSpec || spec instanceof RowPartitionSpec;
    }

    private static Object listed(TypeSpec spec, List<?> components) {
        return hasBareComponent(spec)
                ? components.get(0)
                : spec instanceof RaggedTensorSpec || spec instanceof SparseTensorSpec
                        ? PyList.from(components)
                        : PyTuple.from(components);
    }

    private static void declareEncoding(TypeDeclaration<TypeSpec> type) {
        type.property("_flat_tensor_specs")
                .help("The specs of the dense tensors that encode a value: one for each leaf.")
                .example(SPEC + "._flat_tensor_specs")
                .get(TypeSpec::flatTensorSpecs);
        type.method("_to_tensor_list(value)")
                .help("Dense tensors that encode a value; stacking those of several values encodes their batch.")
                .example(WITH_VALUE + "spec._to_tensor_list(rt)")
                .body((self, args) -> self.toTensorList(Values.converted(self, args.get("value"))));
        type.method("_to_batched_tensor_list(value)")
                .help("Dense tensors that encode a value, and whose rows encode its rows.")
                .example(WITH_VALUE + "spec._to_batched_tensor_list(rt)")
                .body((self, args) -> self.toBatchedTensorList(Values.converted(self, args.get("value"))));
        type.method("_from_tensor_list(tensor_list)")
                .alias("_from_compatible_tensor_list")
                .help("The value that these tensors encode.")
                .example(WITH_VALUE + "spec._from_tensor_list(spec._to_tensor_list(rt))")
                .body((self, args) -> self.fromTensorList(args.asList("tensor_list").stream()
                        .map(Operands::tensor)
                        .toList()));
    }

    private static Object valueType(TypeSpec spec) {
        if (spec instanceof ArraySpec) {
            return SpecNames.named(
                    spec instanceof RaggedTensorSpec ragged && ragged.raggedRank() > 0
                            ? "tf.RaggedTensor"
                            : "tf.Tensor");
        }
        return spec instanceof StructuredSpec ? SpecNames.named(RecordFactories.TYPE) : Py.typeOf(spec.sample(0));
    }

    private static PyTuple serialize(TypeSpec spec) {
        if (spec instanceof TensorSpec dense) {
            return PyTuple.of(dense.shape(), dense.dtype(), NONE);
        } else if (spec instanceof RaggedTensorSpec ragged) {
            return PyTuple.of(ragged.shape(), ragged.dtype(), ragged.raggedRank(), ragged.rowSplitsDType());
        } else if (spec instanceof SparseTensorSpec sparse) {
            return PyTuple.of(sparse.shape(), sparse.dtype());
        } else if (spec instanceof StructuredSpec records) {
            return PyTuple.of(
                    PyTuple.of("_fields", records.fields()), PyTuple.of("_ragged_shape", records.shapeSpec()));
        } else if (spec instanceof RowPartitionSpec rows) {
            List<Object> sizes = Py.items(rows.sizes());
            return PyTuple.of(sizes.get(0), sizes.get(1), sizes.get(2), rows.dtype());
        } else if (spec instanceof ShapeSpec shape) {
            return PyTuple.of(shape.shape(), shape.partitionCount(), shape.dtype());
        }
        return PyTuple.from(spec.componentSpecs());
    }
}
