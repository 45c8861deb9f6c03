package dev.deckle.library.structured;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.Nests;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.library.tensors.TensorMembers;
import dev.deckle.ops.Index;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reshaping;
import dev.deckle.runtime.Budget;
import dev.deckle.structured.StructuredOps;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.structured.TypeSpec;
import dev.deckle.syntax.Operator;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Tensor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a {@code StructuredTensor} has and does. */
final class RecordMembers {
    static final String RUNNERS =
            "StructuredTensor.from_pyval([{\"bib\": 7, \"laps\": [61, 59]}, {\"bib\": 8, \"laps\": []}])";
    private static final String CARTS =
            "StructuredTensor.from_pyval([[{\"cart\": [{\"qty\": 2}, {\"qty\": 5}]}], [{\"cart\": []}, {\"cart\": []}]])";

    private RecordMembers() {}

    static void declare(Names names) {
        var type = names.type(RecordFactories.TYPE, StructuredTensor.class);
        declareShape(type);
        declareFields(type);
        type.repr(StructuredTensor::toString)
                .getItem((self, key) -> StructuredOps.get(self, key(key)))
                .truth(self -> true)
                .length(RecordMembers::nrows)
                .pyIterator(self ->
                        PyIterator.indexed("iterator", nrows(self), row -> StructuredOps.slice(self, Index.at(row))))
                .binary(Operator.EQUAL, (self, other) -> compare(self, other, true))
                .binary(Operator.NOT_EQUAL, (self, other) -> compare(self, other, false));
        type.method("to_pyval()")
                .help("The records as nested lists of dicts.")
                .example(RUNNERS + ".to_pyval()")
                .body((self, args) -> pyval(self));
    }

    private static void declareShape(TypeDeclaration<StructuredTensor> type) {
        type.property("shape")
                .help("The records' own sizes, with None for a ragged dimension.")
                .example(CARTS + ".shape")
                .get(self -> self.shape().toStatic());
        type.property("rank")
                .help("The number of the records' own dimensions.")
                .example(CARTS + ".rank")
                .get(StructuredTensor::rank);
        type.property("row_partitions")
                .help("A partition for each dimension after the first.")
                .example(CARTS + ".row_partitions")
                .get(self -> PyTuple.from(self.shape().partitions()));
        type.property("_ragged_shape")
                .help("The records' shape as a DynamicRaggedShape.")
                .example(CARTS + "._ragged_shape")
                .get(StructuredTensor::shape);
        type.property("_type_spec")
                .help("Its StructuredTensorSpec.")
                .example(RUNNERS + "._type_spec")
                .get(TypeSpec::of);
        type.method("nrows()")
                .help("The size of the first dimension; None for a single record.")
                .example(RUNNERS + ".nrows()")
                .body((self, args) -> self.rank() == 0 ? NONE : Tensor.scalar(self.shapeDType(), nrows(self)));
        type.method("with_shape_dtype(dtype)")
                .help("The same records with int32 or int64 row splits.")
                .example(CARTS + ".with_shape_dtype(tf.int32).row_partitions")
                .body((self, args) -> self.withShapeDType(args.get("dtype", Specifiers::dtype)));
        type.method("merge_dims(outer_axis, inner_axis)")
                .help("Flattens a run of the records' dimensions into one.")
                .example(CARTS + ".merge_dims(0, 1)")
                .body((self, args) ->
                        StructuredOps.mergeDims(self, args.asInt("outer_axis"), args.asInt("inner_axis")));
        type.method("partition_outer_dimension(row_partition)")
                .help("Cuts the first dimension into rows.")
                .example(RUNNERS + ".partition_outer_dimension(RowPartition.from_row_lengths([0, 2]))")
                .body((self, args) ->
                        StructuredOps.partitionOuterDimension(self, args.as("row_partition", RowPartition.class)));
    }

    private static void declareFields(TypeDeclaration<StructuredTensor> type) {
        type.method("field_names()")
                .help("The names of the fields.")
                .example(RUNNERS + ".field_names()")
                .body((self, args) -> PyTuple.from(self.fields().keySet()));
        type.method("field_value(field_name)")
                .help("The field of this name, or at this path of names, for all the records at once.")
                .example(CARTS + ".field_value((\"cart\", \"qty\"))")
                .body((self, args) -> self.field(args.get("field_name", RecordMembers::path)));
        type.method("with_updates(updates, validate=False)")
                .help("New records with fields set to a value, changed by a function, or removed by None.")
                .example(RUNNERS + ".with_updates({\"laps\": lambda laps: laps - 60, \"bib\": None})")
                .body((self, args) -> {
                    Map<List<String>, StructuredTensor.Update> updates = new LinkedHashMap<>();
                    args.as("updates", PyDict.class).forEach((key, value) -> {
                        List<String> path = path(key);
                        if (updates.put(path, old -> updated(path, old, value)) != null) {
                            throw VALUE_ERROR.of("field '%s' is updated twice", String.join(".", path));
                        }
                    });
                    return self.withUpdates(updates);
                });
        type.method("promote(source_path, new_name)")
                .help("Copies a nested field up to its grandparent, merging the dimensions in between.")
                .example(CARTS + ".promote((\"cart\", \"qty\"), \"counts\")")
                .body((self, args) -> self.promote(
                        args.get("source_path", RecordMembers::path), args.get("new_name", RecordFactories::newName)));
    }

    private static @Nullable Object updated(List<String> path, @Nullable Object old, Object value) {
        String name = path.get(path.size() - 1);
        boolean computed = Py.isCallable(value);
        if (value == NONE || (computed && old == null)) {
            return null;
        }
        return RecordFactories.field(
                old == null ? RecordFactories.newName(name) : name,
                computed && old != null ? Py.call(value, old) : value);
    }

    private static List<String> path(Object names) {
        return names instanceof List<?> path
                ? path.stream().map(RecordFactories::name).toList()
                : List.of(RecordFactories.name(names));
    }

    private static List<?> key(Object key) {
        return (key instanceof List<?> parts ? parts : List.of(key))
                .stream()
                        .map(part -> part instanceof String ? part : Specifiers.index(part))
                        .toList();
    }

    private static int nrows(StructuredTensor records) {
        if (records.rank() == 0) {
            throw TYPE_ERROR.of("a single record has no rows to count or iterate over; see field_names()");
        }
        return records.shape().nrows();
    }

    /** As in TensorFlow, a number that is a whole field is a NumPy scalar, and so keeps its dtype. */
    private static Object pyval(Object value) {
        if (value instanceof Tensor tensor) {
            return tensor.rank() == 0
                    ? TensorMembers.numpy(tensor)
                    : tensor.toNested(tensor.buffer()::get, PyList::from);
        }
        StructuredTensor records = (StructuredTensor) value;
        if (records.rank() > 0) {
            return records.toNested(PyList::wrap, RecordMembers::dicts);
        }
        PyDict dict = new PyDict();
        try (Budget.Hold ignored = Budget.current().hold(dict)) {
            records.fields().forEach((name, field) -> dict.put(name, pyval(field)));
        }
        return dict;
    }

    private static Function<Object[], Object> dicts(List<String> names) {
        PyDict template = new PyDict();
        names.forEach(name -> template.put(name, name));
        return template::withValues;
    }

    /** As in TensorFlow, records of one spec compare to a scalar tensor, and any others to a bool. */
    private static Object compare(StructuredTensor self, Object other, boolean whenEqual) {
        if (!(other instanceof StructuredTensor) || !TypeSpec.of(self).equals(TypeSpec.of(other))) {
            return !whenEqual;
        }
        List<Object> own = Nests.COMPONENTS.leaves(self);
        List<Object> theirs = Nests.COMPONENTS.leaves(other);
        boolean equal =
                IntStream.range(0, own.size()).allMatch(i -> equal((Tensor) own.get(i), (Tensor) theirs.get(i)));
        return Tensor.scalar(equal == whenEqual);
    }

    private static boolean equal(Tensor one, Tensor other) {
        return one.shape().equals(other.shape()) && Logic.allTrue(Logic.equal(one, Reshaping.cast(other, one.dtype())));
    }
}
