package dev.deckle.distributions.composed;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Support;
import dev.deckle.ops.Index;
import dev.deckle.tensor.Shape;
import java.util.List;

/** A batch of distributions, whose last batch dimensions are read as one event. */
public final class Independent extends Product {
    public static final Parameter NDIMS = Parameter.option("reinterpreted_batch_ndims", Parameter.Kind.INTEGER, null)
            .example("1");
    public static final Family<Independent> FAMILY = Family.named("Independent", Independent.class, Independent::new)
            .models("Several independent quantities taken as one event, such as the pixels of an image.")
            .formula("\\prod_i p_i(x_i)")
            .support(Support.continuous("each part in its own support", "x_i \\in \\operatorname{supp} p_i"))
            .parameters(DISTRIBUTION, NDIMS, Parameter.VALIDATE_ARGS, Parameter.KAHAN_SUM, Parameter.DERIVED_NAME)
            .build();

    private Independent(Parameters parameters) {
        this(parameters, Members.held(parameters, DISTRIBUTION));
    }

    private Independent(Parameters parameters, Distribution parts) {
        super(
                parameters,
                parts.drawShape(),
                ndims(parameters, parts.batchShape()) + parts.eventShape().rank());
    }

    public static Independent of(Distribution distribution, int reinterpretedBatchDims) {
        return FAMILY.create(distribution, reinterpretedBatchDims);
    }

    private static int ndims(Parameters parameters, Shape batch) {
        int ndims = parameters.find(NDIMS) instanceof Integer given ? given : Math.max(batch.rank() - 1, 0);
        if (ndims < 0 || ndims > batch.rank()) {
            throw VALUE_ERROR.of(
                    "Independent's reinterpreted_batch_ndims is %d, but the distribution's batch shape is %s, so it must"
                            + " be from 0 to %d",
                    ndims, bracketed(batch), batch.rank());
        }
        return ndims;
    }

    @Override
    Distribution parts() {
        return distribution();
    }

    @Override
    protected Distribution slice(List<Index> indices) {
        return FAMILY.create(
                distribution().get(indices),
                partsRank(),
                null,
                null,
                parameters().find(Parameter.DERIVED_NAME));
    }
}
