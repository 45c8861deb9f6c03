package dev.deckle.distributions.joint;

import dev.deckle.structured.Conversions;
import java.util.function.Function;

/** A joint distribution that is also a {@link TensorTuple}, such as one of its draws. */
public final class CoercibleJoint extends JointDistribution implements Coerced {
    static {
        Conversions.register(CoercibleJoint.class, CoercibleJoint::value);
    }

    private final Object value;

    private CoercibleJoint(JointDistribution joint, Object value) {
        super(joint);
        this.value = TensorTuple.tracedTo(this, TensorTuple.convert(value));
    }

    /** {@code convert} is called once, now. It may give a list or map of parts, or whatever {@link Conversions} knows. */
    public static CoercibleJoint of(JointDistribution joint, Function<JointDistribution, ?> convert) {
        return new CoercibleJoint(joint, convert.apply(joint));
    }

    @Override
    public Object value() {
        return value;
    }
}
