package dev.deckle.structured.data;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Trial;
import dev.deckle.structured.TypeSpec;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the spec of a step that calls a function on each element. With no graph to trace, the function is called on the
 * first few elements, and on made-up ones whose open sizes and values differ. A size is known if all the results agree on
 * it. A later element that disagrees widens the spec, so a trial can never make a result wrong.
 */
final class SpecTrials {
    private static final int REAL_TRIALS = 4;
    private static final int[] VARIATIONS = {0, 1, 2, 5};

    private final Dataset step;
    private final Dataset input;
    private final Function<Object, TypeSpec> specOf;

    private SpecTrials(Dataset step, Function<Object, TypeSpec> specOf) {
        this.step = step;
        this.input = step.inputs().get(0);
        this.specOf = specOf;
    }

    /** @param specOf gives the spec of what the step makes of one element of its input */
    static TypeSpec run(Dataset step, Function<Object, TypeSpec> specOf) {
        return Trial.run(new SpecTrials(step, specOf)::specByTrials);
    }

    private TypeSpec specByTrials() {
        TypeSpec given = input.elementSpec();
        TypeSpec found = input.isRepeatable() ? specOfFirst() : null;
        DeckleException failure = null;
        for (int variation : VARIATIONS) {
            try {
                TypeSpec own = specOf.apply(given.sample(variation));
                TypeSpec common = found == null ? own : found.commonSupertype(own);
                found = common == null ? found : common;
            } catch (DeckleException e) {
                // A function need not accept an element that the dataset does not have.
                failure = unlessFatal(e);
            }
        }
        found = found != null ? found : specOfFirst();
        if (found == null) {
            throw requireNonNull(failure);
        }
        return found;
    }

    private @Nullable TypeSpec specOfFirst() {
        TypeSpec found = null;
        Cursor elements = input.open();
        try {
            Object element;
            for (int i = 0; i < REAL_TRIALS && (element = elements.next()) != null; i++) {
                found = widened(step, found, specOf.apply(element));
            }
        } catch (DeckleException e) {
            // The fault is met again, in its place, if a pass gets that far.
            unlessFatal(e);
        }
        return found;
    }

    @CanIgnoreReturnValue
    private static DeckleException unlessFatal(DeckleException e) {
        if (!e.kind().isCatchable()) {
            throw e;
        }
        return e;
    }

    static TypeSpec widened(Dataset step, @Nullable TypeSpec known, TypeSpec own) {
        TypeSpec common = known == null ? own : known.commonSupertype(own);
        if (common == null) {
            throw TYPE_ERROR.of(
                    "%s's function gave a %s for one element and a %s for another; its results may differ only in shape",
                    step.step(), known, own);
        }
        return common;
    }
}
