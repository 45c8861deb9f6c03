package dev.deckle.distributions.joint;

/** A distribution that also stands for one value, which was worked out once and leads back to it. */
public sealed interface Coerced permits Coercible, CoercibleJoint {
    /** A tensor, or a {@link TensorTuple} of them. */
    Object value();
}
