package dev.deckle.distributions;

import static dev.deckle.runtime.ErrorKind.RECURSION_ERROR;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.autodiff.Variable;
import dev.deckle.distributions.bijectors.TransformedVariable;
import dev.deckle.ops.kernel.Broadcast;
import dev.deckle.ops.kernel.BroadcastMismatch;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The checked arguments of one member of a family. A variable stays a variable, so a distribution follows its
 * assignments: each computation starts from {@link #read}.
 */
public final class Parameters {
    private final Family<?> family;
    private final @Nullable Object[] values;
    private final DType floatDType;
    private final Shape batchShape;
    private final boolean variable;

    /** How many distributions and bijectors deep it is. Every method recurses that far. */
    private final int depth;

    Parameters(Family<?> family, @Nullable Object[] arguments, DType otherwise) {
        List<Parameter> declared = family.parameters();
        if (arguments.length > declared.size()) {
            throw TYPE_ERROR.of("%s takes %s, but was given %d arguments", family, declared, arguments.length);
        }
        this.family = family;
        values = Arrays.copyOf(arguments, declared.size(), Object[].class);
        fillDefaults();
        depth = checkedDepth();
        floatDType = ParameterDTypes.common(family, values, otherwise);
        Shape batch = Shape.SCALAR;
        boolean anyVariable = false;
        for (int i = 0; i < values.length; i++) {
            Parameter parameter = declared.get(i);
            Object given = values[i];
            if (given != null && parameter.isTensor()) {
                TensorLike value = ParameterDTypes.convert(family, parameter, given, floatDType);
                values[i] = value;
                anyVariable |= !(value instanceof Tensor);
                batch = withBatchOf(parameter, batch);
            }
        }
        batchShape = batch;
        variable = anyVariable;
        if (anyVariable) {
            Recording.unrecorded(this::read);
        } else {
            Checks.all(this);
        }
    }

    private Parameters(Parameters source) {
        family = source.family;
        floatDType = source.floatDType;
        batchShape = source.batchShape;
        variable = false;
        depth = source.depth;
        values = source.values.clone();
        for (int i = 0; i < values.length; i++) {
            Parameter parameter = family.parameters().get(i);
            if (parameter.isTensor() && values[i] instanceof TensorLike like) {
                values[i] = ParameterDTypes.fitted(family, parameter, like.toTensor(), floatDType);
            }
        }
    }

    private int checkedDepth() {
        int below = 0;
        for (int i = 0; i < values.length; i++) {
            if (family.parameters().get(i).kind() == Parameter.Kind.NESTED) {
                below = Math.max(below, depthOf(values[i]));
            }
        }
        int most = below == 0 ? 1 : Budget.current().limits().depth();
        if (below >= most) {
            throw RECURSION_ERROR.of(
                    "distributions and bijectors are nested more than %d deep; give one Chain a list of links instead",
                    most);
        }
        return below + 1;
    }

    private static int depthOf(@Nullable Object value) {
        if (value instanceof List<?> parts) {
            return parts.stream()
                    .mapToInt(part -> part instanceof Parameterized ? depthOf(part) : 0)
                    .max()
                    .orElse(0);
        }
        return value instanceof Parameterized nested ? nested.parameters().depth : 0;
    }

    private void fillDefaults() {
        for (int i = 0; i < values.length; i++) {
            Parameter parameter = family.parameters().get(i);
            if (values[i] == null && parameter.isRequired()) {
                throw TYPE_ERROR.of("%s needs a value for %s", family, parameter);
            }
            values[i] = values[i] == null ? parameter.fallback() : values[i];
        }
        for (Family.Choice choice : family.choices()) {
            if (has(choice.usual()) == has(choice.other())) {
                throw VALUE_ERROR.of(
                        "%s needs exactly one of %s and %s, but was given %s",
                        family, choice.usual(), choice.other(), has(choice.usual()) ? "both" : "neither");
            }
        }
    }

    private Shape withBatchOf(Parameter parameter, Shape others) {
        Shape shape = shapeOf(parameter);
        int rank = shape.rank() == 0 && parameter.mayBeScalar() ? 0 : shape.rank() - parameter.eventRank();
        if (rank < 0) {
            throw VALUE_ERROR.of(
                    "%s's %s has the shape %s, but needs at least %d dimension%s, for the event",
                    family, parameter, shape, parameter.eventRank(), parameter.eventRank() == 1 ? "" : "s");
        }
        Shape own = rank == shape.rank() ? shape : shape.prefix(rank);
        try {
            return Broadcast.shape(others, own);
        } catch (BroadcastMismatch mismatch) {
            throw VALUE_ERROR.of(
                    "%s's %s has the batch shape %s, and the parameters before it have %s: %s",
                    family, parameter, own, others, mismatch.getMessage());
        }
    }

    /** The same parameters with every variable read and checked now. */
    public Parameters read() {
        if (!variable) {
            return this;
        }
        Parameters now = new Parameters(this);
        Checks.all(now);
        return now;
    }

    public Family<?> family() {
        return family;
    }

    /** The dtype of its float tensors. */
    public DType floatDType() {
        return floatDType;
    }

    /** The batch dimensions of its tensors, broadcast together. */
    public Shape batchShape() {
        return batchShape;
    }

    public boolean has(Parameter parameter) {
        return find(parameter) != null;
    }

    /** The value as it is held, or null if it was not given or the family has no such parameter. */
    public @Nullable Object find(Parameter parameter) {
        List<Parameter> declared = family.parameters();
        for (int i = 0; i < values.length; i++) {
            if (declared.get(i).equals(parameter)) {
                return values[i];
            }
        }
        return null;
    }

    public <T> T get(Parameter parameter, Class<T> type) {
        Object value = find(parameter);
        if (!type.isInstance(value)) {
            throw TYPE_ERROR.of("%s's %s must be a %s, not %s", family, parameter, type.getSimpleName(), value);
        }
        return type.cast(value);
    }

    /** A tensor of parameters that have been {@link #read}. */
    public Tensor tensor(Parameter parameter) {
        return get(parameter, Tensor.class);
    }

    /** As {@link #tensor}, for a formula. */
    public Term term(Parameter parameter) {
        return Term.of(tensor(parameter));
    }

    /** A tensor's whole shape, which no assignment changes. */
    public Shape shapeOf(Parameter parameter) {
        return ParameterDTypes.peek(get(parameter, TensorLike.class)).shape();
    }

    public DType dtypeOf(Parameter parameter) {
        return ParameterDTypes.peek(get(parameter, TensorLike.class)).dtype();
    }

    /** The values in the order of the family's parameters, in a new array from which it can create a changed copy. */
    public @Nullable Object[] toArray() {
        return values.clone();
    }

    /** A member of the same family, with {@code change} applied to each parameter that has a value. */
    public Parameterized rebuild(BiFunction<Parameter, Object, Object> change) {
        @Nullable Object[] changed = toArray();
        for (int i = 0; i < changed.length; i++) {
            Object value = changed[i];
            changed[i] = value == null ? null : change.apply(family.parameters().get(i), value);
        }
        return family.createIn(floatDType, changed);
    }

    /** Its own variables and then those of what it holds, each by the parameter's name, as a {@code tf.Module} has them. */
    public List<Variable> variables() {
        Set<Variable> own = new LinkedHashSet<>();
        List<Variable> deeper = new ArrayList<>();
        for (Parameter parameter : family.parameters().stream()
                .sorted(Comparator.comparing(Parameter::name))
                .toList()) {
            Object value = find(parameter);
            for (Object part : value instanceof List<?> parts ? parts : Collections.singletonList(value)) {
                if (part instanceof Variable held) {
                    own.add(held);
                } else if (part instanceof TransformedVariable transformed) {
                    own.addAll(transformed.variables());
                } else if (part instanceof Parameterized nested) {
                    deeper.addAll(nested.parameters().variables());
                }
            }
        }
        own.addAll(deeper);
        return List.copyOf(own);
    }
}
