package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Masking;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.ops.kernel.BroadcastMismatch;
import dev.deckle.ops.sparse.SparseTensor;
import dev.deckle.runtime.Budget;
import dev.deckle.syntax.Operator;
import dev.deckle.syntax.Prefix;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** What every tensor has, and whatever stands for one: attributes, operators, indexing and conversion to numbers. */
public final class TensorMembers {
    private static final String TENSOR = "tf.constant([[1., 2.], [3., 4.]])";

    private TensorMembers() {}

    static void declare(Names names) {
        var any = names.type("TensorLike", TensorLike.class).hidden();
        any.property("shape")
                .help("Its sizes as a TensorShape, with None for a ragged dimension.")
                .example(TENSOR + ".shape")
                .get(self -> self.toTensor().shape().toStatic());
        any.method("get_shape()")
                .help("The same as shape.")
                .example(TENSOR + ".get_shape()")
                .body((self, args) -> self.toTensor().shape().toStatic());
        any.property("dtype")
                .help("The type of its elements.")
                .example(TENSOR + ".dtype")
                .get(self -> self.toTensor().dtype());
        any.property("ndim")
                .help("The number of dimensions.")
                .example(TENSOR + ".ndim")
                .get(self -> self.toTensor().rank());
        any.method("numpy()")
                .help("Its values as a NumPy array; for rows of different lengths, an array of their arrays.")
                .example(TENSOR + ".numpy()")
                .body((self, args) -> numpy(self.toTensor()));
        declareProtocol(any);
        declareOperators(any);

        var dense = names.type("tf.Tensor", Tensor.class)
                .when(tensor -> !tensor.isRagged())
                .help("A dense tensor: an immutable array of one dtype.")
                .example(TENSOR);
        dense.method("set_shape(shape)")
                .help("Checks that it has this shape.")
                .example(TENSOR + ".set_shape([None, 2])")
                .action((self, args) -> self.declareShape(args.get("shape", Specifiers::staticShape)));
        names.constant("tf.newaxis")
                .help("In an index, adds a dimension of size 1.")
                .example(TENSOR + "[:, tf.newaxis]")
                .value(NONE);
        names.function("tf.is_tensor(x)")
                .help("Whether it is a tensor, sparse or not, or a variable, rather than a Python or NumPy value.")
                .example("tf.is_tensor(tf.ones([2]))")
                .body(args -> args.get("x") instanceof TensorLike like
                        ? !like.isFlexible()
                        : args.get("x") instanceof SparseTensor);
    }

    private static void declareProtocol(TypeDeclaration<TensorLike> any) {
        any.getItem((self, key) -> item(self.toTensor(), key))
                .length(self -> rowsOf(self.toTensor()))
                .pyIterator(self -> {
                    Tensor tensor = self.toTensor();
                    return PyIterator.indexed("iterator", rowsOf(tensor), row -> Slicing.row(tensor, row));
                })
                .truth(self -> Py.truth(only(self.toTensor(), "a condition; use tf.reduce_any or tf.reduce_all")))
                .number(self -> number(self.toTensor()))
                .index(self -> {
                    Tensor tensor = self.toTensor();
                    if (tensor.rank() != 0 || !tensor.dtype().isInteger()) {
                        throw TYPE_ERROR.of(
                                "an integer is needed, not a tensor of dtype %s and shape %s",
                                tensor.dtype(), tensor.shape());
                    }
                    return tensor.buffer().getLong(0);
                });
    }

    static boolean isMask(Object key) {
        return key instanceof TensorLike like
                ? like.toTensor().dtype() == DType.BOOL
                : key instanceof PyList flags && !flags.isEmpty() && flags.get(0) instanceof Boolean;
    }

    static Tensor item(Tensor tensor, Object key) {
        if (!isMask(key)) {
            return Slicing.get(tensor, Specifiers.indices(key));
        } else if (tensor.isRagged()) {
            throw TYPE_ERROR.of("a ragged tensor is not indexed by a mask; use tf.ragged.boolean_mask");
        }
        return Masking.booleanMask(tensor, Operands.tensor(key), 0);
    }

    private static int rowsOf(Tensor tensor) {
        if (tensor.rank() == 0) {
            throw TYPE_ERROR.of("a scalar tensor has no rows to count or iterate over");
        }
        return tensor.shape().nrows();
    }

    private static Object only(Tensor tensor, String use) {
        if (tensor.isRagged() || tensor.size() != 1) {
            throw (tensor.isRagged() ? TYPE_ERROR : VALUE_ERROR)
                    .of("a tensor of the shape %s is not one value, so it cannot be %s", tensor.shape(), use);
        }
        return tensor.item();
    }

    private static Object number(Tensor tensor) {
        if (tensor.dtype().isObject()) {
            throw TYPE_ERROR.of("a tensor of dtype %s is not a number; see tf.strings.to_number", tensor.dtype());
        }
        return only(tensor, "a number; index it or reduce it first");
    }

    /** What {@code tensor.numpy()} gives. */
    public static Object numpy(Tensor tensor) {
        if (!tensor.isRagged()) {
            return tensor.rank() == 0 && tensor.dtype() == DType.STRING ? tensor.item() : new NumpyArray(tensor);
        }
        RowPartition rows = tensor.rowPartition();
        Object values = numpy(tensor.values());
        if (values instanceof NumpyArray array && rows.hasEqualRows()) {
            Shape cut = array.toTensor().shape().partitionedBy(RowPartition.uniform(rows.nrows(), rows.maxLength()));
            return new NumpyArray(Reshaping.reshape(array.toTensor(), cut.withRaggedRank(0)));
        }
        PyList list = new PyList();
        try (Budget.Hold ignored = Budget.current().hold(list)) {
            for (int row = 0; row < rows.nrows(); row++) {
                list.add(Py.getItem(values, new PySlice((long) rows.start(row), (long) rows.start(row + 1), NONE)));
            }
        }
        return new RowArrays(list);
    }

    private static void declareOperators(TypeDeclaration<TensorLike> any) {
        Map.<Operator, BiFunction<Tensor, Tensor, Object>>of(
                        Operator.ADD, Arithmetic::add,
                        Operator.SUBTRACT, Arithmetic::subtract,
                        Operator.MULTIPLY, Arithmetic::multiply,
                        Operator.DIVIDE, Arithmetic::divide,
                        Operator.FLOOR_DIVIDE, Arithmetic::floorDivide,
                        Operator.MODULO, Arithmetic::floorMod,
                        Operator.POWER, Arithmetic::pow,
                        Operator.AND, (x, y) -> isBool(x) ? Logic.and(x, y) : Logic.bitwiseAnd(x, y),
                        Operator.OR, (x, y) -> isBool(x) ? Logic.or(x, y) : Logic.bitwiseOr(x, y),
                        Operator.XOR, (x, y) -> isBool(x) ? Logic.xor(x, y) : Logic.bitwiseXor(x, y))
                .forEach((operator, op) -> any.operator(operator, (left, right) -> apply(op, left, right)));
        Map.<Operator, BiFunction<Tensor, Tensor, Object>>of(
                        Operator.LESS, Logic::less,
                        Operator.LESS_EQUAL, Logic::lessEqual,
                        Operator.GREATER, Logic::greater,
                        Operator.GREATER_EQUAL, Logic::greaterEqual,
                        Operator.EQUAL, (x, y) -> unlessMismatched(Logic::equal, x, y, false),
                        Operator.NOT_EQUAL, (x, y) -> unlessMismatched(Logic::notEqual, x, y, true))
                .forEach((operator, op) -> any.binary(operator, (self, other) -> apply(op, self, other)));
        any.unary(Prefix.NEGATE, self -> Arithmetic.negative(self.toTensor()))
                .unary(
                        Prefix.INVERT,
                        self -> isBool(self.toTensor()) ? Logic.not(self.toTensor()) : Logic.invert(self.toTensor()))
                .abs(self -> Arithmetic.abs(self.toTensor()));
    }

    private static boolean isBool(Tensor x) {
        return x.dtype() == DType.BOOL;
    }

    private static @Nullable Object apply(BiFunction<Tensor, Tensor, Object> op, Object left, Object right) {
        if (!Operands.isConvertible(left) || !Operands.isConvertible(right)) {
            return null;
        }
        List<Tensor> operands = Operands.matched(left, right);
        return op.apply(operands.get(0), operands.get(1));
    }

    /** Tensors whose shapes do not broadcast are simply unequal, as in TensorFlow. */
    private static Object unlessMismatched(BinaryOperator<Tensor> test, Tensor x, Tensor y, boolean otherwise) {
        try {
            return test.apply(x, y);
        } catch (BroadcastMismatch mismatch) {
            return x.isRagged() || y.isRagged() ? otherwise : Tensor.scalar(otherwise);
        }
    }
}
