package dev.deckle.json;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Families;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameterized;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.PlainNumbers;
import dev.deckle.distributions.bijectors.Bijector;
import dev.deckle.library.distributions.FamilyNames;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The form of what a family makes: its name and its arguments, among which may be other such forms. */
final class DistributionForms {
    static final List<Form<?>> ALL = List.of(
            Form.of(
                    "distribution",
                    Distribution.class,
                    DistributionForms::writeDistribution,
                    text -> JointForms.isJoint(text) ? JointForms.read(text) : read(text, Families.distributions())),
            Form.of("bijector", Bijector.class, DistributionForms::write, text -> read(text, Families.bijectors())));

    private DistributionForms() {}

    private static void writeDistribution(Distribution distribution, ValueWriter out) {
        out.member("batch_shape", TensorForms.dims(distribution.batchShape().toStatic()));
        out.member("event_shape", TensorForms.dims(distribution.declaredEventShape()));
        out.member("dtype", distribution.dtype().toString());
        write(distribution.underlying(), out);
    }

    /** Writes the family, and the arguments that are not at their defaults. */
    static void write(Parameterized made, ValueWriter out) {
        Parameters parameters = made.parameters();
        Map<String, Object> given = new LinkedHashMap<>();
        for (Parameter parameter : parameters.family().parameters()) {
            Object value = parameters.find(parameter);
            if (value != null && !value.equals(parameter.fallback())) {
                given.put(
                        parameter.name(),
                        value instanceof int[] sizes
                                ? Arrays.stream(sizes).boxed().toList()
                                : value);
            }
        }
        out.member("family", parameters.family().name());
        out.members("parameters", given);
    }

    static Object read(JsonText text, List<? extends Family<?>> families) {
        Family<?> family = text.get(
                "family",
                name -> families.stream()
                        .filter(known -> known.name().equals(name.asString()))
                        .findFirst()
                        .orElseThrow(() -> VALUE_ERROR.of("%s is not one of %s", name.describe(), families)));
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        Map<String, JsonText> members = text.get("parameters", JsonText::members, Map.of());
        members.forEach((name, member) -> {
            Parameter parameter = family.parameter(name);
            Object value = member.readAs(name, given -> readArgument(parameter, given));
            arguments.put(name, FamilyNames.fromPython(family, parameter, value));
        });
        return family.createNamed(arguments);
    }

    private static Object readArgument(Parameter parameter, JsonText text) {
        if (parameter.isTensor() && text.isArray()) {
            Object value = ValueReader.input(text);
            return value instanceof Tensor plain && plain.dtype().isNumeric() ? new PlainNumbers(plain) : value;
        }
        return ValueReader.argument(text);
    }
}
