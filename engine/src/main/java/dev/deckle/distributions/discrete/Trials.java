package dev.deckle.distributions.discrete;

import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Range;
import dev.deckle.distributions.Term;
import dev.deckle.distributions.scalar.Member;
import dev.deckle.distributions.scalar.ScalarDistribution;
import dev.deckle.distributions.scalar.Values;
import dev.deckle.special.Chance;
import dev.deckle.tensor.Tensor;

/** A family about independent trials, whose chance of success is given as {@code probs} or as {@code logits}. */
abstract class Trials extends ScalarDistribution {
    private final Parameter probs;
    private final Parameter logits;

    Trials(Parameters parameters, Parameter probs, Parameter logits) {
        super(parameters);
        this.probs = probs;
        this.logits = logits;
    }

    static Parameter probs(Range range) {
        return Parameter.tensor("probs", range)
                .optional()
                .means("p", "the probability of success in one trial")
                .example(0.3, 0.01, 0.99);
    }

    static Parameter logits(Range range) {
        return Parameter.tensor("logits", range)
                .optional()
                .means("\\ln\\frac{p}{1-p}", "the log of the odds of success in one trial")
                .example(0, -5, 5);
    }

    static <T extends Trials> Family.Builder<T> either(Family.Builder<T> family, Parameter probs, Parameter logits) {
        return family.either(probs, logits)
                .derives("probs_parameter", "The probability of success, however it was given.", Trials::probsParameter)
                .derives(
                        "logits_parameter",
                        "The log of the odds of success, however it was given.",
                        Trials::logitsParameter);
    }

    public final Tensor probsParameter() {
        return success(read()).as(floatDType());
    }

    public final Tensor logitsParameter() {
        return logit(read()).as(floatDType());
    }

    /** How many successes the outcome {@code k} has. */
    abstract Term successes(Member member, Term k);

    abstract Term failures(Member member, Term k);

    /** The {@linkplain #drift drift} in the logit. */
    abstract Term logitDrift(Member member, Term k);

    final boolean isChance(Parameter parameter) {
        return parameter.equals(probs) || parameter.equals(logits);
    }

    @Override
    protected Term score(Member member, Parameter parameter, Term k) {
        Term successes = successes(member, k);
        Term failures = failures(member, k);
        return parameter.equals(probs)
                ? successes.over(success(member)).minus(failures.over(failure(member)))
                : successes.times(failure(member)).minus(failures.times(success(member)));
    }

    @Override
    protected Term drift(Member member, Parameter parameter, Term k) {
        if (!isChance(parameter)) {
            throw noGradient("a tail's dependence on " + parameter);
        }
        return parameter.equals(probs)
                ? logitDrift(member, k).over(success(member).times(failure(member)))
                : logitDrift(member, k);
    }

    final Chance chance(Values values) {
        return values.has(probs) ? Chance.of(values.get(probs)) : Chance.ofLogit(values.get(logits));
    }

    final Term success(Member member) {
        return member.has(probs) ? member.get(probs) : member.get(logits).sigmoid();
    }

    final Term failure(Member member) {
        return member.has(probs)
                ? member.get(probs).complement()
                : member.get(logits).negate().sigmoid();
    }

    final Term logSuccess(Member member) {
        return member.has(probs)
                ? member.get(probs).log()
                : member.get(logits).negate().softplus().negate();
    }

    final Term logFailure(Member member) {
        return member.has(probs)
                ? member.get(probs).negate().log1p()
                : member.get(logits).softplus().negate();
    }

    final Term logit(Member member) {
        return member.has(probs) ? logSuccess(member).minus(logFailure(member)) : member.get(logits);
    }

    /** The entropy of one trial. */
    final Term trialEntropy(Member member) {
        return success(member)
                .times(logSuccess(member))
                .plus(failure(member).times(logFailure(member)))
                .negate();
    }

    /** Rounds to the distribution's dtype first, so that 10 times a float32 0.7 is 7. */
    final Term wholePart(Term x) {
        return Term.of(x.as(floatDType())).floor();
    }
}
