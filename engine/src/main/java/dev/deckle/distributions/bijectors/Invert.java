package dev.deckle.distributions.bijectors;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.ops.Index;
import dev.deckle.tensor.Shape;
import java.util.List;

/** The inverse of a bijector. */
public final class Invert extends Reversed {
    public static final Parameter BIJECTOR = Parameter.of("bijector", Parameter.Kind.NESTED)
            .means("g", "the bijector that is run backwards")
            .example("tfb.Sigmoid()");
    public static final Family<Invert> FAMILY = declare(
                    Invert.class, Invert::new, "Runs a bijector backwards.", "g^{-1}(x)", BIJECTOR)
            .build();

    private Invert(Parameters parameters) {
        super(parameters, parameters.get(BIJECTOR, Bijector.class));
    }

    public static Invert of(Bijector bijector) {
        return FAMILY.create(bijector);
    }

    @Override
    String defaultName() {
        return "invert_" + original().name();
    }

    @Override
    public Bijector withoutShift() {
        return of(original().withoutShift());
    }

    @Override
    public Bijector slice(Shape batch, List<Index> indices, int eventRank) {
        return of(original().slice(batch, indices, eventRank + rankChange()));
    }
}
