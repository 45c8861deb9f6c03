package dev.deckle.notebook.grading;

import static dev.deckle.interpreter.value.None.NONE;

import dev.deckle.distributions.Parameterized;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PySet;
import dev.deckle.library.checks.Comparison;
import dev.deckle.library.checks.Tolerance;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tells whether the model answer has changed a value that the teacher's code made, as by filling a list or training a
 * variable. Such a value is an answer, though no solution binds its name. What cannot be compared has not changed.
 */
final class Drift {
    private static final Comparison EXACTLY = new Comparison(Tolerance.EXACT);

    private Drift() {}

    static boolean between(Object teachers, Object models) {
        Budget budget = Budget.current();
        budget.enter();
        try {
            if (teachers instanceof List<?> items) {
                return !(models instanceof List<?> others)
                        || items.size() != others.size()
                        || IntStream.range(0, items.size()).anyMatch(i -> between(items.get(i), others.get(i)));
            } else if (teachers instanceof PyDict entries) {
                return !(models instanceof PyDict others)
                        || between(List.copyOf(entries.values()), List.copyOf(others.values()));
            } else if (teachers instanceof Parameterized) {
                return between(Border.variablesOf(teachers), Border.variablesOf(models));
            } else if (teachers instanceof PySet set) {
                return !(models instanceof PySet other) || set.size() != other.size();
            }
            boolean comparable =
                    (teachers instanceof TensorLike like && like.toTensor().dtype() != DType.VARIANT)
                            || teachers instanceof Number
                            || teachers instanceof Boolean
                            || teachers == NONE;
            return comparable && !teachers.equals(models) && EXACTLY.of(models, teachers) != null;
        } finally {
            budget.leave();
        }
    }
}
