package dev.deckle.json;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.collect.ImmutableList;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.tensor.TensorLike;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every {@link Form}. A value takes the first that describes it, and an object is read by the first of its kind. */
final class Forms {
    private static final Form<PyDict> DICT = new Form<>(
            "dict",
            PyDict.class,
            Forms::hasDistinctNames,
            (dict, out) -> {
                Map<String, Object> items = new LinkedHashMap<>();
                dict.forEach((key, item) -> items.put(Py.str(key), item));
                out.members("items", items);
            },
            text -> PyDict.from(text.get("items", items -> items.mapMembers(ValueReader::python))));

    private static final List<Form<?>> ALL = ImmutableList.<Form<?>>builder()
            .addAll(TensorForms.ALL)
            .addAll(SparseForms.ALL)
            .addAll(StructuredForms.ALL)
            .addAll(SpecForms.ALL)
            .addAll(DistributionForms.ALL)
            .addAll(JointForms.ALL)
            .add(DICT)
            .build();

    private Forms() {}

    /** Keys become text, and then 1 and "1" would be one. */
    static boolean hasDistinctNames(PyDict dict) {
        Set<String> names = new HashSet<>();
        dict.forEach((key, item) -> names.add(Py.str(key)));
        return names.size() == dict.size();
    }

    /** Whether an object with this key may be a typed value. */
    static boolean isMark(String key) {
        return key.equals("kind") || key.equals(Elements.BASE64);
    }

    static @Nullable Form<?> describing(Object value) {
        for (Form<?> form : ALL) {
            if (form.describes(value)) {
                return form;
            }
        }
        return null;
    }

    /** Whether some form reads as a value of this class. That of a variable reads as a tensor, so it does not count. */
    static boolean reads(Class<?> type) {
        return ALL.stream()
                .anyMatch(form -> form.type() != TensorLike.class
                        && (form.type().isAssignableFrom(type) || type.isAssignableFrom(form.type())));
    }

    /** The form that an object's {@code kind} names, if it has one that does. */
    static @Nullable Form<?> namedBy(JsonText object) {
        JsonText kind = object.members().get("kind");
        String name = kind != null && kind.isString() ? kind.asString() : "";
        return ALL.stream().filter(form -> form.kind().equals(name)).findFirst().orElse(null);
    }

    /** Refuses an object that has a {@code kind}, but none of these: more likely a slip than a dict. */
    static void refuseUnknownKind(JsonText object) {
        JsonText kind = object.members().get("kind");
        if (kind != null && kind.isString() && namedBy(object) == null) {
            throw VALUE_ERROR.of(
                    "the kind is %s, but only %s can be sent in; a dict with the key \"kind\" is written"
                            + " {\"kind\": \"dict\", \"items\": {...}}",
                    kind.describe(), ALL.stream().map(Form::kind).toList());
        }
    }
}
