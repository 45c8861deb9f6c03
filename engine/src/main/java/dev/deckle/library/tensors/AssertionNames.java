package dev.deckle.library.tensors;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/** The assertions of {@code tf.debugging}. */
final class AssertionNames {
    private AssertionNames() {}

    static void declare(Names names) {
        declareComparison(names, "equal", "==", "[1, 2], [1, 2]", Logic::equal);
        declareComparison(names, "none_equal", "!=", "[1, 2], 3", Logic::notEqual);
        declareComparison(names, "less", "<", "[1, 2], 3", Logic::less);
        declareComparison(names, "less_equal", "<=", "[1, 2], 2", Logic::lessEqual);
        declareComparison(names, "greater", ">", "[1, 2], 0", Logic::greater);
        declareComparison(names, "greater_equal", ">=", "[1, 2], 1", Logic::greaterEqual);
        declareSign(names, "positive", ">", "[1, 2]", Logic::greater);
        declareSign(names, "non_negative", ">=", "[0, 2]", Logic::greaterEqual);
        declareSign(names, "negative", "<", "[-1, -2]", Logic::less);
        declareSign(names, "non_positive", "<=", "[0, -2]", Logic::lessEqual);
        for (String start : List.of("check_numerics(tensor", "assert_all_finite(x")) {
            names.function("tf.debugging." + start + ", message, name=None)")
                    .help("The same tensor, once it is checked to have no NaN or infinity.")
                    .exampleCall("[1., 2.], 'the loss'")
                    .body(args -> {
                        Tensor x = Operands.tensor(args.get(0));
                        require(args, "x is finite", Logic.isFinite(x), List.of(x));
                        return x;
                    });
        }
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
        String options = name.equals("none_equal") ? "summarize=None, message=None" : "message=None, summarize=None";
        boolean atTop = List.of("equal", "less", "greater").contains(name);
        names.function("tf.debugging.assert_" + name + "(x, y, " + options + ", name=None)")
                .alias(atTop ? new String[] {"tf.assert_" + name} : new String[0])
                .help("Fails unless x " + sign + " y everywhere.")
                .example("tf.debugging.assert_" + name + "(" + arguments + ")")
                .action(args -> require(args, sign, test));
    }

    private static void declareSign(
            Names names, String name, String sign, String arguments, BinaryOperator<Tensor> test) {
        names.function("tf.debugging.assert_" + name + "(x, message=None, summarize=None, name=None)")
                .help("Fails unless x " + sign + " 0 everywhere.")
                .exampleCall(arguments)
                .action(args -> {
                    Tensor x = Operands.tensor(args, "x");
                    DTypes.requireNumeric(args.function(), x);
                    require(args, "x " + sign + " 0", test.apply(x, x.like(0)), List.of(x));
                });
    }

    private static void require(Arguments args, String relation, BinaryOperator<Tensor> test) {
        List<Tensor> sides = Reshaping.broadcastAll(Operands.matched(args.get("x"), args.get("y")));
        require(args, "x " + relation + " y", test.apply(sides.get(0), sides.get(1)), sides);
    }

    /** The {@code sides} are x and perhaps y, in the shape of {@code holds}. */
    private static void require(Arguments args, String claim, Tensor holds, List<Tensor> sides) {
        int failed = com.google.common.primitives.Bytes.indexOf(holds.buffer().bytes(), (byte) 0);
        if (failed >= 0) {
            throw INVALID_ARGUMENT.of(
                    "%s%s does not hold at %s, where x is %s",
                    args.isNone("message") ? "" : Py.str(args.get("message")) + ": ",
                    claim,
                    Arrays.toString(holds.shape().indexOf(failed, holds.rank())),
                    sides.stream()
                            .map(side -> Py.brief(side.buffer().get(failed)))
                            .collect(Collectors.joining(" and y is ")));
        }
    }
}
