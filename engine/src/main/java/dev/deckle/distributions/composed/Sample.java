package dev.deckle.distributions.composed;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Support;
import dev.deckle.ops.Index;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.tensor.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Several independent draws from one distribution, read as one event. */
public final class Sample extends Product {
    public static final Parameter SAMPLE_SHAPE = Parameter.option("sample_shape", Parameter.Kind.INTEGERS, new int[0])
            .means("n", "how the draws of one event are arranged")
            .example("3");
    public static final Family<Sample> FAMILY = Family.named("Sample", Sample.class, Sample::new)
            .models("Repeated independent draws taken as one event, such as all the measurements of an experiment.")
            .formula("\\prod_{i=1}^n p(x_i)")
            .support(Support.continuous("each draw in the distribution's support", "x_i \\in \\operatorname{supp} p"))
            .parameters(
                    DISTRIBUTION, SAMPLE_SHAPE, Parameter.VALIDATE_ARGS, Parameter.KAHAN_SUM, Parameter.DERIVED_NAME)
            .build();

    private Sample(Parameters parameters) {
        this(parameters, Members.held(parameters, DISTRIBUTION), parameters.get(SAMPLE_SHAPE, int[].class));
    }

    private Sample(Parameters parameters, Distribution each, int[] sizes) {
        super(
                parameters,
                drawShape(each, sizes),
                sizes.length + each.eventShape().rank());
    }

    public static Sample of(Distribution distribution, int... sampleShape) {
        return FAMILY.create(distribution, sampleShape.clone());
    }

    private static Shape drawShape(Distribution each, int[] sizes) {
        if (Arrays.stream(sizes).anyMatch(size -> size < 0)) {
            throw VALUE_ERROR.of("Sample's sample_shape is %s, but no size may be negative", Arrays.toString(sizes));
        }
        Shape one = Recording.unrecorded(() -> withAxes(each, sizes.length)).drawShape();
        return Broadcast.shape(
                Batches.padded(
                        each.batchShape().append(sizes), each.eventShape().rank()),
                one);
    }

    /** The same batch, followed by dimensions of size 1 unless it broadcasts without them. */
    private static Distribution withAxes(Distribution each, int count) {
        if (each.batchShape().rank() == 0 || count == 0) {
            return each;
        }
        List<Index> indices = new ArrayList<>(List.of(Index.Marker.ELLIPSIS));
        indices.addAll(Collections.nCopies(count, Index.Marker.NEW_AXIS));
        return each.get(indices);
    }

    @Override
    Distribution parts() {
        return withAxes(distribution(), partsRank());
    }

    @Override
    protected Distribution slice(List<Index> indices) {
        return (Distribution) parameters()
                .rebuild((parameter, value) ->
                        parameter.equals(DISTRIBUTION) ? distribution().get(indices) : value);
    }
}
