package dev.deckle.library.tensors;

import dev.deckle.interpreter.registry.Deferral;
import dev.deckle.interpreter.registry.Deferred;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.ops.kernel.Formula;
import dev.deckle.syntax.Operator;
import dev.deckle.syntax.Prefix;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import org.jspecify.annotations.Nullable;

/** Gathers an expression such as {@code tf.exp(-x * x) / 2}, of large tensors and numbers, into one {@link Formula}. */
record Formulas(Elementwise op, int arity) implements Deferral {
    /** Below this many elements, a result of each op's own costs less than the gathering. */
    static final int LARGE = 1 << 12;

    static void declareOperators(Names names) {
        names.defer(Operator.ADD, new Formulas(Arithmetic.ADD, 2));
        names.defer(Operator.SUBTRACT, new Formulas(Arithmetic.SUBTRACT, 2));
        names.defer(Operator.MULTIPLY, new Formulas(Arithmetic.MULTIPLY, 2));
        names.defer(Operator.DIVIDE, new Formulas(Arithmetic.DIVIDE, 2));
        names.defer(Operator.POWER, new Formulas(Arithmetic.POW, 2));
        names.defer(Prefix.NEGATE, new Formulas(Arithmetic.NEGATIVE, 1));
    }

    @Override
    public @Nullable Deferred attempt(Object[] operands) {
        DType dtype = operands.length == arity ? largeDType(operands) : null;
        if (dtype == null || !dtype.isFloating()) {
            return null;
        }
        Object[] terms = new Object[arity];
        for (int k = 0; k < arity; k++) {
            Object operand = operands[k];
            if (operand instanceof Pending pending && pending.formula.dtype() == dtype) {
                terms[k] = pending.formula;
            } else if (operand instanceof Number || (operand instanceof Tensor tensor && tensor.dtype() == dtype)) {
                terms[k] = Operands.hinted(operand, dtype);
            } else {
                return null;
            }
        }
        Formula formula = Formula.of(op, dtype, terms);
        return formula == null ? null : new Pending(formula);
    }

    private static @Nullable DType largeDType(Object[] operands) {
        for (Object operand : operands) {
            if (operand instanceof Pending pending) {
                return pending.formula.dtype();
            } else if (operand instanceof Tensor tensor && tensor.size() >= LARGE) {
                return tensor.dtype();
            }
        }
        return null;
    }

    private static final class Pending extends Deferred {
        private final Formula formula;

        Pending(Formula formula) {
            this.formula = formula;
        }

        @Override
        public Object finish() {
            return formula.evaluate();
        }
    }
}
