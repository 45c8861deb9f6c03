package dev.deckle.structured.data;

import dev.deckle.structured.NestSpec;
import dev.deckle.structured.TensorSpec;
import dev.deckle.structured.TypeSpec;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A function of each element. */
final class Mapped extends Dataset {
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
            spec = SpecTrials.run(this, element -> TypeSpec.of(function.apply(element)));
        }
        return spec;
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
                TypeSpec own = TypeSpec.of(result);
                seen = SpecTrials.widened(Mapped.this, seen, own);
                if (spec == null && !isDense(seen)) {
                    elementSpec();
                }
                if (spec == null) {
                    return result;
                }
                spec = SpecTrials.widened(Mapped.this, spec, own);
                return spec.conform(result);
            }
        };
    }
}
