package dev.deckle.distributions;

import static dev.deckle.tensor.DType.FLOAT64;

import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reshaping;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.function.UnaryOperator;

/**
 * A float64 tensor in a formula, which reads from left to right: {@code x.minus(loc).over(scale).square()}.
 *
 * <p>Here zero times anything is zero, and so is zero over anything, in gradients too. That gives 0 log 0 its limit,
 * and lets a branch that {@link #where} does not take be infinite or NaN without harm to a gradient of any order.
 */
public record Term(Tensor tensor) {
    public static Term of(Tensor numbers) {
        return new Term(Reshaping.cast(numbers, FLOAT64));
    }

    public static Term of(double constant) {
        return new Term(Tensor.scalar(FLOAT64, constant));
    }

    public static Term where(Tensor condition, Term then, Term otherwise) {
        return new Term(Logic.where(condition, then.tensor, otherwise.tensor));
    }

    public static Term where(Tensor condition, Term then, double otherwise) {
        return where(condition, then, of(otherwise));
    }

    public static Term where(Tensor condition, double then, Term otherwise) {
        return where(condition, of(then), otherwise);
    }

    /** The formula's value, rounded once. */
    public Tensor as(DType dtype) {
        return Reshaping.cast(tensor, dtype);
    }

    /** The result of any other op. */
    public Term map(UnaryOperator<Tensor> op) {
        return new Term(op.apply(tensor));
    }

    /** The values of {@code exact}, which this formula only approaches, with this formula's gradient. */
    public Term withValue(Tensor exact) {
        return new Term(TermOps.SECOND.apply(tensor, Reshaping.stopGradient(exact)));
    }

    public Term plus(Term other) {
        return new Term(Arithmetic.add(tensor, other.tensor));
    }

    public Term plus(double other) {
        return plus(of(other));
    }

    public Term minus(Term other) {
        return new Term(Arithmetic.subtract(tensor, other.tensor));
    }

    public Term minus(double other) {
        return minus(of(other));
    }

    public Term times(Term other) {
        return new Term(TermOps.TIMES.apply(tensor, other.tensor));
    }

    public Term times(double other) {
        return times(of(other));
    }

    public Term over(Term other) {
        return new Term(TermOps.OVER.apply(tensor, other.tensor));
    }

    public Term over(double other) {
        return over(of(other));
    }

    /** 0 - x, so that no entropy is -0. */
    public Term negate() {
        return of(0).minus(this);
    }

    public Term reciprocal() {
        return of(1).over(this);
    }

    /** 1 - x. */
    public Term complement() {
        return of(1).minus(this);
    }

    public Term square() {
        return times(this);
    }

    public Term abs() {
        return times(sign());
    }

    public Term sign() {
        return map(Arithmetic::sign);
    }

    public Term floor() {
        return map(Arithmetic::floor);
    }

    public Term max(Term other) {
        return where(isBelow(other), other, this);
    }

    public Term min(Term other) {
        return where(isAbove(other), other, this);
    }

    public Term sqrt() {
        return map(TermOps.SQRT::apply);
    }

    public Term exp() {
        return map(TermOps.EXP::apply);
    }

    public Term expm1() {
        return map(TermOps.EXPM1::apply);
    }

    public Term log() {
        return map(TermOps.LOG::apply);
    }

    public Term log1p() {
        return map(TermOps.LOG1P::apply);
    }

    /** log(1 + x) - x. */
    public Term log1pmx() {
        return map(TermOps.LOG1PMX::apply);
    }

    /** log(1 - exp(x)). */
    public Term log1mexp() {
        return map(TermOps.LOG1MEXP::apply);
    }

    /** log(x / other), also where the ratio is close to 1 or out of range. */
    public Term logRatio(Term other) {
        return new Term(TermOps.LOG_RATIO.apply(tensor, other.tensor));
    }

    public Term sigmoid() {
        return map(TermOps.SIGMOID::apply);
    }

    public Term softplus() {
        return map(TermOps.SOFTPLUS::apply);
    }

    public Term lgamma() {
        return map(TermOps.LGAMMA::apply);
    }

    public Term digamma() {
        return polygamma(of(0));
    }

    Term polygamma(Term order) {
        return new Term(TermOps.POLYGAMMA.apply(order.tensor, tensor));
    }

    /** log Γ(x + d) - log Γ(x) for positive x and {@code d >= 0}, without the cancellation. */
    public Term logRising(Term d) {
        return new Term(TermOps.LOG_RISING.apply(tensor, d.tensor));
    }

    /** ψ(x + d) - ψ(x) for positive x and x + d, without the cancellation. */
    public Term digammaRise(Term d) {
        return new Term(TermOps.DIGAMMA_RISE.apply(tensor, d.tensor));
    }

    /** log Γ(x + 2d) - 2 log Γ(x + d) + log Γ(x), without the cancellation. */
    public Term logGammaBend(Term d) {
        return new Term(TermOps.BEND.apply(tensor, d.tensor));
    }

    /** log x - ψ(x), without the cancellation. */
    public Term logMinusDigamma() {
        return map(TermOps.LOG_MINUS_DIGAMMA::apply);
    }

    /** What log Γ(x) exceeds Stirling's formula by. */
    public Term stirlingError() {
        return map(TermOps.STIRLING_ERROR::apply);
    }

    public Tensor isAbove(Term other) {
        return Logic.greater(tensor, other.tensor);
    }

    public Tensor isAbove(double other) {
        return isAbove(of(other));
    }

    public Tensor isBelow(Term other) {
        return Logic.less(tensor, other.tensor);
    }

    public Tensor isBelow(double other) {
        return isBelow(of(other));
    }

    public Tensor isEqualTo(double other) {
        return Logic.equal(tensor, of(other).tensor);
    }
}
