package dev.deckle.distributions.bijectors;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.primitives.Ints;
import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Term;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.tensor.Shape;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Gives an event's elements another shape. */
public final class Reshape extends Bijector {
    public static final Parameter SHAPE_OUT = Parameter.of("event_shape_out", Parameter.Kind.INTEGERS)
            .means("t", "the shape of a result's event; one size may be -1")
            .example("[2, 3]");
    public static final Parameter SHAPE_IN = Parameter.option("event_shape_in", Parameter.Kind.INTEGERS, new int[] {-1})
            .means("s", "the shape of an input's event; one size may be -1");
    public static final Family<Reshape> FAMILY = declare(
                    Reshape.class,
                    Reshape::new,
                    "Gives an event's elements another shape.",
                    "\\operatorname{reshape}(x)",
                    SHAPE_OUT,
                    SHAPE_IN)
            .build();

    private final int[] in;
    private final int[] out;

    private Reshape(Parameters parameters) {
        super(parameters);
        in = sizes(parameters, SHAPE_IN);
        out = sizes(parameters, SHAPE_OUT);
        if (!Ints.contains(in, -1) && !Ints.contains(out, -1)) {
            reshaped(Shape.of(in), in, out);
        }
    }

    public static Reshape of(int[] eventShapeOut, int[] eventShapeIn) {
        return FAMILY.create(eventShapeOut.clone(), eventShapeIn.clone());
    }

    private static int[] sizes(Parameters parameters, Parameter parameter) {
        int[] sizes = parameters.get(parameter, int[].class);
        if (Arrays.stream(sizes).filter(size -> size < 0).asLongStream().sum() < -1) {
            throw VALUE_ERROR.of(
                    "Reshape's %s is %s, but only one size may be -1, and none below that",
                    parameter, Arrays.toString(sizes));
        }
        return sizes;
    }

    /** {@code shape} with its last dimensions, which must be {@code from}, replaced by {@code to}. */
    private static Shape reshaped(Shape shape, int[] from, int[] to) {
        Shape outer = Batches.without(shape, from.length);
        int[] event = Arrays.copyOfRange(shape.boundingDims(), outer.rank(), shape.rank());
        int size = Shape.of(event).size();
        if (event.length < from.length
                || (long) outer.size() * size != shape.size()
                || IntStream.range(0, from.length).anyMatch(i -> from[i] != -1 && from[i] != event[i])) {
            throw VALUE_ERROR.of(
                    "Reshape needs a shape that ends in the event shape %s, but this one is %s",
                    Arrays.toString(from), Distribution.bracketed(shape));
        }
        int known = Shape.of(Arrays.stream(to).map(Math::abs).toArray()).size();
        int[] sizes = Arrays.stream(to)
                .map(each -> each == -1 ? size / Math.max(known, 1) : each)
                .toArray();
        if (Shape.of(sizes).size() != size) {
            throw VALUE_ERROR.of(
                    "Reshape cannot give the %d elements of the event shape %s the shape %s",
                    size, Arrays.toString(event), Arrays.toString(to));
        }
        return outer.append(sizes);
    }

    @Override
    public Term forward(Term x) {
        return x.map(values -> Moves.reshape(values, forwardEventShape(values.shape())));
    }

    @Override
    public Term inverse(Term y) {
        return y.map(values -> Moves.reshape(values, inverseEventShape(values.shape())));
    }

    @Override
    Term logSlope(Term x) {
        return Term.of(0);
    }

    @Override
    public Shape forwardEventShape(Shape input) {
        return reshaped(input, in, out);
    }

    @Override
    public Shape inverseEventShape(Shape output) {
        return reshaped(output, out, in);
    }

    @Override
    public int forwardMinEventRank() {
        return in.length;
    }

    @Override
    public int inverseMinEventRank() {
        return out.length;
    }

    @Override
    public boolean is(Trait trait) {
        return true;
    }
}
