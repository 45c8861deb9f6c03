package dev.deckle.library.distributions;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.tensor.DType.FLOAT64;
import static dev.deckle.tensor.DType.INT64;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.autodiff.Variable;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameterized;
import dev.deckle.distributions.PlainNumbers;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.PlainValues;
import dev.deckle.library.tensors.Literal;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Declares a family's constructor and properties, for a distribution or a bijector alike. */
public final class FamilyNames {
    private FamilyNames() {}

    /** Declares the type {@code module.Name}, where {@code alias} is how an example writes that module. */
    @CanIgnoreReturnValue
    public static <T extends Parameterized> TypeDeclaration<T> declare(
            Names names, String module, String alias, Family<T> family) {
        List<Parameter> parameters = family.parameters();
        TypeDeclaration<T> type = names.type(module + "." + family.name(), family.type())
                .help(family.purpose())
                .example(example(alias, family));
        type.constructor(parameters.stream().map(FamilyNames::signature).collect(Collectors.joining(", ", "(", ")")))
                .body(args -> {
                    @Nullable Object[] values = new Object[parameters.size()];
                    for (int i = 0; i < values.length; i++) {
                        values[i] = fromPython(family, parameters.get(i), args.get(i));
                    }
                    return family.createIn(PlainValues.floatDType(), values);
                });
        for (Parameter parameter : parameters) {
            if (!parameter.meaning().isEmpty()) {
                type.property(parameter.name())
                        .help(describe(parameter))
                        .example(example(alias, family) + "." + parameter.name())
                        .get(self -> toPython(self.parameters().find(parameter)));
            }
        }
        for (Family.Derived<T> derived : family.derived()) {
            type.method(derived.name() + "(name=None)")
                    .help(derived.help())
                    .example(example(alias, family) + "." + derived.name() + "()")
                    .body((self, args) -> derived.compute().apply(self));
        }
        return type;
    }

    /** The properties that every distribution and bijector has, whatever its parameters are. */
    static <T extends Parameterized> void declareArguments(TypeDeclaration<T> type, String example) {
        type.property("parameters")
                .help("Its constructor's arguments by name.")
                .example(example + ".parameters")
                .get(FamilyNames::arguments);
        type.property("validate_args")
                .help("As it was given; parameters are checked either way.")
                .example(example + ".validate_args")
                .get(self -> self.parameters().find(Parameter.VALIDATE_ARGS));
        declareVariables(type, example, self -> self.parameters().variables());
    }

    static <T> void declareVariables(TypeDeclaration<T> type, String example, Function<T, List<Variable>> held) {
        type.property("variables")
                .help("The variables among its parameters.")
                .example(example + ".variables")
                .get(self -> PyTuple.from(held.apply(self)));
        type.property("trainable_variables")
                .help("The trainable variables among its parameters.")
                .example(example + ".trainable_variables")
                .get(self -> PyTuple.from(
                        held.apply(self).stream().filter(Variable::isTrainable).toList()));
    }

    /** The call that makes a family's example, as in {@code tfd.Normal(loc=0.0, scale=1.0)}. */
    public static String example(String alias, Family<?> family) {
        return family.shownParameters().stream()
                .map(parameter -> parameter.name() + "="
                        + requireNonNull(parameter.example()).code())
                .collect(Collectors.joining(", ", alias + "." + family.name() + "(", ")"));
    }

    private static String describe(Parameter parameter) {
        String meaning = Character.toUpperCase(parameter.meaning().charAt(0))
                + parameter.meaning().substring(1);
        return parameter.isTensor() ? meaning + " (" + parameter.range().text() + ")." : meaning + ".";
    }

    private static String signature(Parameter parameter) {
        Object fallback = parameter.fallback();
        if (parameter.isRequired()) {
            return parameter.name();
        } else if (fallback == null) {
            return parameter.name() + "=None";
        }
        return parameter.name() + "="
                + switch (parameter.kind()) {
                    case FLAG -> (Boolean) fallback ? "True" : "False";
                    case TEXT -> "'" + fallback + "'";
                    case DTYPE -> "tf." + fallback;
                    case INTEGERS -> Arrays.toString((int[]) fallback);
                    default -> fallback.toString();
                };
    }

    /** A copy of a distribution or bijector with some arguments replaced. */
    public static Parameterized copy(Parameterized original, PyDict changes) {
        Family<?> family = original.parameters().family();
        @Nullable Object[] values = original.parameters().toArray();
        changes.forEach((name, value) -> {
            Parameter parameter = family.parameter(Py.str(name));
            values[family.parameters().indexOf(parameter)] = fromPython(family, parameter, value);
        });
        return family.createIn(original.parameters().floatDType(), values);
    }

    /** Every argument by name. */
    public static PyDict arguments(Parameterized made) {
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        for (Parameter parameter : made.parameters().family().parameters()) {
            arguments.put(parameter.name(), toPython(made.parameters().find(parameter)));
        }
        return PyDict.from(arguments);
    }

    public static Object toPython(@Nullable Object value) {
        return value instanceof int[] sizes ? Tensor.vector(sizes) : Py.of(value);
    }

    /** A Python value as the family takes it, or null for None. */
    public static @Nullable Object fromPython(Family<?> family, Parameter parameter, Object value) {
        if (value == NONE) {
            return null;
        }
        try {
            return switch (parameter.kind()) {
                case TENSOR, ANY_TENSOR -> numbers(value);
                case DTYPE -> Specifiers.dtype(value);
                case FLAG -> Py.truth(value);
                case TEXT -> Py.str(value);
                case INTEGER -> Py.intIndex(value);
                case INTEGERS -> Specifiers.ints(value);
                case NESTED -> nested(value);
                case OTHER -> value;
            };
        } catch (DeckleException e) {
            throw e.kind().isCatchable() ? e.within(family + "'s " + parameter) : e;
        }
    }

    private static Object numbers(Object value) {
        if (value instanceof Double || value instanceof Long || value instanceof TensorLike) {
            return value;
        } else if (value instanceof Number || value instanceof Boolean) {
            return Py.toDouble(value);
        } else if (!Operands.isFlexible(value)) {
            return Operands.tensor(value);
        }
        Literal literal = new Literal(value);
        DType own = literal.dtype();
        Tensor numbers = literal.toTensor(own != null && own.isInteger() ? INT64 : FLOAT64);
        boolean holdsArrays = literal.holdsDoubles() && PlainValues.floatDType() != FLOAT64;
        return holdsArrays ? new NumpyArray(numbers) : new PlainNumbers(numbers);
    }

    private static Object nested(Object value) {
        if (value instanceof Parameterized) {
            return value;
        } else if (value instanceof List<?> parts) {
            return List.copyOf(parts);
        }
        throw TYPE_ERROR.of("a distribution or a bijector is needed, not %s", Py.describe(value));
    }
}
