package dev.deckle.distributions;

import static dev.deckle.runtime.ErrorKind.NOT_IMPLEMENTED_ERROR;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.tensor.DType.FLOAT32;
import static dev.deckle.tensor.DType.FLOAT64;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.runtime.Census;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one declaration of a kind of distribution or bijector: its name, parameters, support, formula and purpose.
 *
 * @param <T> the class of its members
 */
public final class Family<T extends Parameterized> implements Census.Shared {
    private final String name;
    private final Class<T> type;
    private final Function<Parameters, T> factory;
    private final String purpose;
    private final String formula;
    private final Support support;
    private final boolean followsArrays;
    private final List<Parameter> parameters;
    private final List<Choice> choices;
    private final List<Derived<T>> derived;
    private final List<Consumer<Parameters>> checks;
    private final Observations.@Nullable Estimator estimator;

    /** Two ways to give the same thing, of which exactly one is used. The manual and the explorer show the first. */
    public record Choice(Parameter usual, Parameter other) {}

    /** A method that gives a tensor which follows from a member's parameters. */
    public record Derived<T>(String name, String help, Function<T, Tensor> compute) {}

    private Family(Builder<T> builder) {
        derived = List.copyOf(builder.derived);
        name = builder.name;
        type = builder.type;
        factory = builder.factory;
        purpose = builder.purpose;
        formula = builder.formula;
        support = builder.support;
        followsArrays = builder.followsArrays;
        parameters = List.copyOf(builder.parameters);
        choices = List.copyOf(builder.choices);
        checks = List.copyOf(builder.checks);
        estimator = builder.estimator;
    }

    public static <T extends Parameterized> Builder<T> named(
            String name, Class<T> type, Function<Parameters, T> factory) {
        return new Builder<>(name, type, factory);
    }

    /**
     * The member with these arguments, in the order of {@link #parameters()}. Null, or leaving the last ones out, takes
     * the default. Numbers take the dtype of the tensors beside them, or else float64.
     */
    public T create(@Nullable Object... arguments) {
        return createIn(FLOAT64, arguments);
    }

    /** As {@link #create}, with the arguments by name. */
    public T createNamed(Map<String, ?> arguments) {
        @Nullable Object[] ordered = new Object[parameters.size()];
        arguments.forEach((key, value) -> ordered[parameters.indexOf(parameter(key))] = value);
        return create(ordered);
    }

    /** As {@link #create}, in the float dtype {@code otherwise} when no argument has one. */
    public T createIn(DType otherwise, @Nullable Object[] arguments) {
        return factory.apply(new Parameters(this, arguments, otherwise));
    }

    public boolean canFit() {
        return estimator != null;
    }

    /**
     * The batch under which the values are likeliest, as draws along these axes. Integers are fitted in float32.
     *
     * @param keepAxes whether the batch keeps those axes with size 1, so that it broadcasts against the values
     */
    public T fit(Tensor values, boolean keepAxes, int... sampleAxes) {
        if (estimator == null) {
            throw NOT_IMPLEMENTED_ERROR.of(
                    "%s has no formula for its best fit; minimize the sum of -log_prob with tfp.math.minimize", name);
        }
        DType dtype = values.dtype().isFloating() ? values.dtype() : FLOAT32;
        @Nullable Object[] arguments = new Object[parameters.size()];
        try {
            estimator
                    .estimate(new Observations(values, keepAxes, sampleAxes))
                    .forEach((parameter, estimate) -> arguments[parameters.indexOf(parameter)] = estimate.as(dtype));
            return createIn(dtype, arguments);
        } catch (DeckleException e) {
            throw e.kind().isCatchable() ? e.within("fitting a " + name) : e;
        }
    }

    public String name() {
        return name;
    }

    public Class<T> type() {
        return type;
    }

    /** A sentence on what it models. */
    public String purpose() {
        return purpose;
    }

    /** Its density or mass in TeX, in the symbols of its parameters. */
    public String formula() {
        return formula;
    }

    public Support support() {
        return support;
    }

    /** Whether a NumPy array among its parameters decides its dtype. */
    boolean followsArrays() {
        return followsArrays;
    }

    /** Every argument of its constructor, in order. */
    public List<Parameter> parameters() {
        return parameters;
    }

    public Parameter parameter(String parameterName) {
        for (Parameter parameter : parameters) {
            if (parameter.name().equals(parameterName)) {
                return parameter;
            }
        }
        throw TYPE_ERROR.of("%s has no parameter '%s'; it has %s", name, parameterName, parameters);
    }

    public List<Choice> choices() {
        return choices;
    }

    /** The parameters that have an example, but only the usual one of each choice. Together they make a member. */
    public List<Parameter> shownParameters() {
        return parameters.stream()
                .filter(parameter -> parameter.example() != null)
                .filter(parameter ->
                        choices.stream().noneMatch(choice -> choice.other().equals(parameter)))
                .toList();
    }

    public List<Derived<T>> derived() {
        return derived;
    }

    List<Consumer<Parameters>> checks() {
        return checks;
    }

    @Override
    public String toString() {
        return name;
    }

    /** Declares a family. */
    public static final class Builder<T extends Parameterized> {
        private final String name;
        private final Class<T> type;
        private final Function<Parameters, T> factory;
        private final List<Parameter> parameters = new ArrayList<>();
        private final List<Choice> choices = new ArrayList<>();
        private final List<Consumer<Parameters>> checks = new ArrayList<>();
        private final List<Derived<T>> derived = new ArrayList<>();
        private String purpose = "";
        private String formula = "";
        private Support support = Support.REAL;
        private boolean followsArrays = true;
        private Observations.@Nullable Estimator estimator;

        private Builder(String name, Class<T> type, Function<Parameters, T> factory) {
            this.name = name;
            this.type = type;
            this.factory = factory;
        }

        @CanIgnoreReturnValue
        public Builder<T> models(String sentence) {
            purpose = sentence;
            return this;
        }

        @CanIgnoreReturnValue
        public Builder<T> formula(String tex) {
            formula = tex;
            return this;
        }

        @CanIgnoreReturnValue
        public Builder<T> support(Support values) {
            support = values;
            return this;
        }

        /** The constructor's arguments, in TensorFlow Probability's order. */
        @CanIgnoreReturnValue
        public Builder<T> parameters(Parameter... declared) {
            Collections.addAll(parameters, declared);
            return this;
        }

        /** Exactly one of these two optional parameters must be given. */
        @CanIgnoreReturnValue
        public Builder<T> either(Parameter usual, Parameter other) {
            choices.add(new Choice(usual, other));
            return this;
        }

        /** A condition beyond each parameter's range. It is checked when the ranges are, and throws if it fails. */
        @CanIgnoreReturnValue
        public Builder<T> check(Consumer<Parameters> condition) {
            checks.add(condition);
            return this;
        }

        @CanIgnoreReturnValue
        public Builder<T> derives(String method, String help, Function<T, Tensor> compute) {
            derived.add(new Derived<>(method, help, compute));
            return this;
        }

        @CanIgnoreReturnValue
        public Builder<T> fits(Observations.Estimator maximumLikelihood) {
            estimator = maximumLikelihood;
            return this;
        }

        /** It takes NumPy arrays as it does Python's numbers, as this family does in TensorFlow Probability. */
        @CanIgnoreReturnValue
        public Builder<T> narrowsArrays() {
            followsArrays = false;
            return this;
        }

        /** Ends the parameters with those of the usual ones that are not yet among them. */
        public Family<T> build() {
            boolean isDistribution = Distribution.class.isAssignableFrom(type);
            for (Parameter usual : List.of(Parameter.VALIDATE_ARGS, Parameter.ALLOW_NAN_STATS)) {
                if (!parameters.contains(usual) && (isDistribution || usual.equals(Parameter.VALIDATE_ARGS))) {
                    parameters.add(usual);
                }
            }
            if (parameters.stream().noneMatch(parameter -> parameter.name().equals("name"))) {
                parameters.add(Parameter.option("name", Parameter.Kind.TEXT, name));
            }
            if (parameters.contains(Classes.PROBS)) {
                derives(
                        "probs_parameter",
                        "Each class's probability, however it was given.",
                        made -> Classes.probsParameter(made.parameters().read()));
                derives(
                        "logits_parameter",
                        "Each class's logit, however it was given.",
                        made -> Classes.logits(made.parameters().read())
                                .as(made.parameters().floatDType()));
            }
            return new Family<>(this);
        }
    }
}
