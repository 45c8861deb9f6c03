package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.math.LongMath;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.MethodDeclaration;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.sparse.SparseTensor;
import dev.deckle.syntax.Operator;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Arrays;

/** {@code tf.TensorShape}, and the functions that ask about shapes. */
final class ShapeNames {
    private static final String SHAPE = "tf.TensorShape([2, None])";

    private ShapeNames() {}

    static void declare(Names names) {
        declareType(names.type("tf.TensorShape", StaticShape.class)
                .help("What is known of a shape; None marks a size that is ragged or unknown.")
                .example(SHAPE));
        names.function("tf.shape(input, out_type=None, name=None)")
                .help("The sizes of a dense tensor as a vector, or a ragged tensor's DynamicRaggedShape.")
                .example("tf.shape(tf.ragged.constant([[1, 2], [3]]))")
                .body(args -> {
                    if (args.get("input") instanceof SparseTensor sparse) {
                        return Operands.tensor(new NumpyArray(sparse.denseShape()), outType(args));
                    }
                    Shape shape = args.get("input", Dispatch::shapeOf);
                    DType dtype = outType(args);
                    boolean dense = !shape.isRagged() && Operands.isConvertible(args.get("input"));
                    return dense ? sizes(shape.dims(), dtype) : shape.withRowSplitsDType(dtype);
                });
        names.function("tf.size(input, out_type=None, name=None)")
                .help("The number of elements.")
                .example("tf.size(tf.ragged.constant([[1, 2], [3]]))")
                .body(args -> Tensor.scalar(
                        outType(args),
                        args.get("input") instanceof SparseTensor sparse
                                ? Scalars.fitted(
                                        Arrays.stream(sparse.denseShape().toLongArray())
                                                .reduce(1, LongMath::saturatedMultiply),
                                        outType(args))
                                : args.get("input", Dispatch::shapeOf).size()));
        names.function("tf.rank(input, name=None)")
                .help("The number of dimensions.")
                .example("tf.rank([[1, 2]])")
                .body(args -> Tensor.scalar(
                        DType.INT32,
                        args.get("input") instanceof SparseTensor sparse
                                ? sparse.rank()
                                : args.get("input", Dispatch::shapeOf).rank()));
        names.function("tf.broadcast_static_shape(shape_x, shape_y)")
                .help("What is known of the shape to which two TensorShapes broadcast.")
                .example("tf.broadcast_static_shape(tf.TensorShape([3, 1]), tf.TensorShape([4]))")
                .body(args -> declared(args, "shape_x").broadcastWith(declared(args, "shape_y")));
        names.function("tf.broadcast_dynamic_shape(shape_x, shape_y)")
                .help("The shape to which two shapes, dense or ragged, broadcast.")
                .example("tf.broadcast_dynamic_shape([3, 1], [4])")
                .body(ShapeNames::broadcastDynamic);
    }

    private static Object broadcastDynamic(Arguments args) {
        Shape shape = Broadcast.shape(args.get("shape_x", Specifiers::shape), args.get("shape_y", Specifiers::shape));
        if (args.get("shape_x") instanceof Shape || args.get("shape_y") instanceof Shape) {
            return shape;
        }
        return sizes(
                shape.dims(),
                Operands.integers(args.get("shape_x"), DType.INT32).dtype());
    }

    private static DType outType(Arguments args) {
        return args.isNone("out_type") ? DType.INT32 : args.get("out_type", Specifiers::indexDType);
    }

    static Tensor sizes(int[] dims, DType dtype) {
        return Reshaping.cast(Tensor.vector(dims), dtype);
    }

    private static StaticShape declared(Arguments args, String name) {
        return args.get(name, Specifiers::staticShape);
    }

    private static void declareType(TypeDeclaration<StaticShape> type) {
        type.constructor("(dims)").body(args -> declared(args, "dims"));
        type.repr(shape -> "TensorShape(" + (shape.hasRank() ? Py.repr(asList(shape)) : "None") + ")")
                .str(StaticShape::toString)
                .truth(StaticShape::hasRank)
                .length(StaticShape::rank)
                .iterator(shape -> asList(shape).iterator())
                .getItem(ShapeNames::item)
                .equality((shape, other) -> isShapeLike(other) && shape.equals(Specifiers.staticShape(other)))
                .hash(shape ->
                        Py.hash(shape.hasRank() ? PyTuple.of(asList(shape).toArray()) : NONE))
                .operator(
                        Operator.ADD,
                        (left, right) -> Specifiers.staticShape(left).concat(Specifiers.staticShape(right)));
        type.property("rank")
                .alias("ndims")
                .help("The number of dimensions, or None.")
                .example(SHAPE + ".rank")
                .get(shape -> shape.hasRank() ? shape.rank() : null);
        type.property("dims")
                .help("The sizes as a list, or None.")
                .example(SHAPE + ".dims")
                .get(shape -> shape.hasRank() ? asList(shape) : null);
        method(type, "as_list()", "", "The sizes as a list.").body((self, args) -> asList(self));
        method(type, "is_fully_defined()", "", "Whether every size is known.")
                .body((self, args) -> self.isFullyDefined());
        method(type, "num_elements()", "", "The product of the sizes, or None if one is unknown.")
                .body((self, args) -> self.isFullyDefined() ? product(self) : null);
        method(type, "is_compatible_with(other)", "[2, 5]", "Whether some tensor has both shapes.")
                .body((self, args) -> self.isCompatibleWith(declared(args, "other")));
        method(type, "is_subtype_of(other)", "[None, None]", "Whether it declares all that the other does.")
                .body((self, args) -> self.commonWith(declared(args, "other")).equals(declared(args, "other")));
        method(type, "merge_with(other)", "[None, 5]", "All that either shape declares.")
                .body((self, args) -> self.mergeWith(declared(args, "other")));
        method(type, "most_specific_compatible_shape(other)", "[2, 5]", "Only what both shapes declare.")
                .body((self, args) -> self.commonWith(declared(args, "other")));
        method(type, "concatenate(other)", "[5]", "These dimensions followed by the other's.")
                .body((self, args) -> self.concat(declared(args, "other")));
        method(type, "with_rank(rank)", "2", "The shape, checked to have this rank.")
                .body((self, args) -> withRank(self, args));
        method(type, "with_rank_at_least(rank)", "1", "The shape, checked to have this rank or more.")
                .body((self, args) ->
                        !self.hasRank() || self.rank() >= args.asInt("rank") ? self : withRank(self, args));
        method(type, "assert_has_rank(rank)", "2", "Fails unless it can have this rank.")
                .action((self, args) -> withRank(self, args));
        method(type, "assert_is_compatible_with(other)", "[2, 5]", "Fails unless some tensor has both shapes.")
                .action((self, args) -> self.mergeWith(declared(args, "other")));
    }

    private static MethodDeclaration<StaticShape> method(
            TypeDeclaration<StaticShape> type, String signature, String arguments, String help) {
        return type.method(signature).help(help).exampleCallOn(SHAPE, arguments);
    }

    @CanIgnoreReturnValue
    private static StaticShape withRank(StaticShape shape, Arguments args) {
        int rank = args.asInt("rank");
        if (rank < 0 || (shape.hasRank() && shape.rank() != rank)) {
            throw VALUE_ERROR.of("the shape %s does not have rank %d", shape, rank);
        }
        return shape.mergeWith(StaticShape.ofRank(rank));
    }

    private static Object product(StaticShape shape) {
        return asList(shape).stream().reduce(1L, (a, b) -> Py.binary(Operator.MULTIPLY, a, b));
    }

    private static boolean isShapeLike(Object value) {
        return value instanceof StaticShape
                || (value instanceof TensorLike like
                        && like.toTensor().rank() == 1
                        && like.toTensor().dtype().isInteger())
                || (value instanceof PySequence sizes
                        && sizes.stream().allMatch(size -> size == NONE || (Py.isIndex(size) && Py.index(size) >= 0)));
    }

    private static PyList asList(StaticShape shape) {
        return PyList.wrap(Arrays.stream(shape.dims())
                .mapToObj(dim -> dim == StaticShape.NONE ? NONE : (Object) (long) dim)
                .toArray());
    }

    private static Object item(StaticShape shape, Object key) {
        if (shape.hasRank()) {
            Object item = Py.getItem(asList(shape), key);
            return key instanceof PySlice ? Specifiers.staticShape(item) : item;
        }
        return key instanceof PySlice ? StaticShape.UNKNOWN : NONE;
    }
}
