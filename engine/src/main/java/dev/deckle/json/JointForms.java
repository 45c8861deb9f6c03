package dev.deckle.json;

import dev.deckle.distributions.joint.JointDistribution;
import dev.deckle.distributions.joint.TensorTuple;
import dev.deckle.interpreter.Py;
import dev.deckle.library.distributions.JointNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The forms of joint distributions and of their values. A model's functions are code, so they only come out as text. */
final class JointForms {
    static final List<Form<?>> ALL = List.of(
            Form.of("distribution", JointDistribution.class, JointForms::write, JointForms::read),
            Form.of(
                    "tensor_tuple",
                    TensorTuple.class,
                    (tuple, out) -> out.member("parts", tuple.parts()),
                    text -> TensorTuple.of(text.get("parts", parts -> parts.mapItems(ValueReader::tensor)))));

    private JointForms() {}

    private static void write(JointDistribution joint, ValueWriter out) {
        out.member(
                "batch_shape",
                Py.of(joint.describe(part -> TensorForms.dims(part.batchShape().toStatic()))));
        out.member("event_shape", Py.of(joint.describe(part -> TensorForms.dims(part.declaredEventShape()))));
        out.member("family", joint.family());
        Map<String, Object> parameters = new LinkedHashMap<>();
        parameters.put("model", Py.of(joint.model()));
        parameters.put("name", joint.name());
        out.members("parameters", parameters);
    }

    static boolean isJoint(JsonText text) {
        return List.of("JointDistributionSequential", "JointDistributionNamed")
                .contains(text.get("family", JsonText::asString));
    }

    static Object read(JsonText text) {
        boolean named = text.get("family", JsonText::asString).endsWith("Named");
        return text.get(
                "parameters",
                parameters -> JointNames.create(
                        parameters.get("model", ValueReader::python),
                        named,
                        parameters.members().containsKey("name") ? parameters.get("name", JsonText::asString) : null));
    }
}
