package dev.deckle.library.tensors;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reshaping;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;

/** The assertions of {@code tf.debugging}. */
final class AssertionNames {
    private AssertionNames() {}

    static void declare(Names names) {
        declareComparison(names, "equal", "==", "[1, 2], [1, 2]", Logic::equal);
        declareComparison(names, "less", "<", "[1, 2], 3", Logic::less);
        declareComparison(names, "less_equal", "<=", "[1, 2], 2", Logic::lessEqual);
        declareComparison(names, "greater", ">", "[1, 2], 0", Logic::greater);
        declareComparison(names, "greater_equal", ">=", "[1, 2], 1", Logic::greaterEqual);
        names.function("tf.debugging.assert_near(x, y, rtol=None, atol=None, message=None, summarize=None, name=None)")
                .help("Fails unless x is within atol + rtol * |y| of y everywhere; both are 10 epsilons by default.")
                .example("tf.debugging.assert_near(0.1 + 0.2, 0.3)")
                .action(args -> require(args, "is near", (x, y) -> {
                    double usual = 10 * (x.dtype() == DType.FLOAT32 ? Math.ulp(1f) : Math.ulp(1d));
                    Tensor relative = x.like(args.isNone("rtol") ? usual : args.asDouble("rtol"));
                    Tensor absolute = x.like(args.isNone("atol") ? usual : args.asDouble("atol"));
                    Tensor allowed = Arithmetic.add(absolute, Arithmetic.multiply(relative, Arithmetic.abs(y)));
                    return Logic.lessEqual(Arithmetic.abs(Arithmetic.subtract(x, y)), allowed);
                }));
    }

    private static void declareComparison(
            Names names, String name, String sign, String arguments, BinaryOperator<Tensor> test) {
        names.function("tf.debugging.assert_" + name + "(x, y, message=None, summarize=None, name=None)")
                .help("Fails unless x " + sign + " y everywhere.")
                .example("tf.debugging.assert_" + name + "(" + arguments + ")")
                .action(args -> require(args, sign, test));
    }

    private static void require(Arguments args, String relation, BinaryOperator<Tensor> test) {
        List<Tensor> sides = Reshaping.broadcastAll(Operands.matched(args.get("x"), args.get("y")));
        Tensor holds = test.apply(sides.get(0), sides.get(1));
        int failed = com.google.common.primitives.Bytes.indexOf(holds.buffer().bytes(), (byte) 0);
        if (failed >= 0) {
            throw INVALID_ARGUMENT.of(
                    "%sx %s y does not hold at %s, where x is %s and y is %s",
                    args.isNone("message") ? "" : Py.str(args.get("message")) + ": ",
                    relation,
                    Arrays.toString(holds.shape().indexOf(failed, holds.rank())),
                    Py.brief(sides.get(0).buffer().get(failed)),
                    Py.brief(sides.get(1).buffer().get(failed)));
        }
    }
}
