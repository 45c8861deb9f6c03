package dev.deckle.structured.data;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Trial;
import dev.deckle.structured.NestSpec;
import dev.deckle.structured.TensorSpec;
import dev.deckle.structured.TypeSpec;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A function of each element. With no graph to trace, its spec is found by trials: the function is called on the first
 * few elements, and on made-up ones whose open sizes and values differ. A size is known if all the results agree on it.
 * A later element that disagrees widens the spec, so a trial can never make a result wrong.
 */
final class Mapped extends Dataset {
    private static final int REAL_TRIALS = 4;
    private static final int[] VARIATIONS = {0, 1, 2, 5};

    private final Dataset input;
    private final UnaryOperator<Object> function;
    private @Nullable TypeSpec spec;

    Mapped(Dataset input, UnaryOperator<Object> function) {
        super("map", List.of(input));
        this.input = input;
        this.function = function;
    }

    @Override
    public TypeSpec elementSpec() {
        if (spec == null) {
            spec = Trial.run(this::specByTrials);
        }
        return spec;
    }

    private TypeSpec specByTrials() {
        TypeSpec given = input.elementSpec();
        TypeSpec found = input.isRepeatable() ? specOfFirst() : null;
        DeckleException failure = null;
        for (int variation : VARIATIONS) {
            try {
                TypeSpec own = TypeSpec.of(function.apply(given.sample(variation)));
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
                found = widened(found, function.apply(element));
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

    private static TypeSpec widened(@Nullable TypeSpec known, Object result) {
        TypeSpec own = TypeSpec.of(result);
        TypeSpec common = known == null ? own : known.commonSupertype(own);
        if (common == null) {
            throw TYPE_ERROR.of(
                    "map's function gave a %s for one element and a %s for another; its results may differ only in shape",
                    known, own);
        }
        return common;
    }

    @Override
    TypeSpec stackingSpec(Object element) {
        TypeSpec own = TypeSpec.of(element);
        return isDense(own) ? own.withoutSizes() : elementSpec();
    }

    private static boolean isDense(TypeSpec spec) {
        return spec instanceof TensorSpec
                || (spec instanceof NestSpec && spec.componentSpecs().stream().allMatch(Mapped::isDense));
    }

    @Override
    public long cardinality() {
        return input.cardinality();
    }

    @Override
    public Cursor open() {
        Cursor elements = input.open();
        return new Cursor() {
            private @Nullable TypeSpec seen;

            @Override
            public @Nullable Object next() {
                Object element = elements.next();
                if (element == null) {
                    return null;
                }
                Object result = function.apply(element);
                seen = widened(seen, result);
                if (spec == null && !isDense(seen)) {
                    elementSpec();
                }
                if (spec == null) {
                    return result;
                }
                spec = widened(spec, result);
                return spec.conform(result);
            }
        };
    }
}
