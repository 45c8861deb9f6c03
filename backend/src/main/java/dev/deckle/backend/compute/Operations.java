package dev.deckle.backend.compute;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.json.JsonText;
import dev.deckle.json.ValueReader;
import dev.deckle.library.Library;
import dev.deckle.library.PlainValues;
import dev.deckle.ops.kernel.FloatsNeeded;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.Tensor;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Calls one name of the registry with a request's arguments, within the current evaluation. */
final class Operations {
    static final String SELF = "self";
    static final String PARAMETERS = "parameters";

    private static final String FAMILIES = "tfp.distributions.";

    /** The parameters that take Python's own lists and dicts, not tensors. */
    private static final Set<String> PYTHON_VALUED = Set.of("pyval", "pylist");

    /** The functions that take a list of tensors, which a list of records must not be mistaken for. */
    private static final Set<String> JOINING = Set.of("tf.concat", "tf.stack", "tf.ragged.stack");

    private Operations() {}

    static Object call(Group group, String op, Call request) {
        Registry registry = begin();
        Entry entry = group.find(registry, op, request.has(SELF))
                .orElseThrow(() -> unknown(
                        "/" + group.path() + "/",
                        op,
                        Stream.of(group, Group.TENSORS)
                                .flatMap(listing -> listing.listed(registry).keySet().stream())
                                .toList()));
        Map<String, Object> arguments = new LinkedHashMap<>(request.columns());
        try (Budget.Hold ignored = Budget.current().hold(arguments)) {
            request.members()
                    .forEach((name, text) -> arguments.put(name, text.readAs(name, value -> read(entry, name, value))));
            if (group == Group.RAGGED && entry.hasReceiver() && !request.isTyped(SELF)) {
                arguments.computeIfPresent(SELF, (name, self) -> asRagged(self));
            }
            return callWithFloatsIfNeeded(registry, entry, arguments);
        }
    }

    private static Object callWithFloatsIfNeeded(Registry registry, Entry entry, Map<String, Object> arguments) {
        try {
            return registry.call(entry, arguments);
        } catch (FloatsNeeded e) {
            PlainValues.comeFromJsonAsFloats();
            return registry.call(entry, arguments);
        }
    }

    private static Object read(Entry entry, String name, JsonText text) {
        if (name.equals(SELF)) {
            return ValueReader.tensor(text);
        } else if (PYTHON_VALUED.contains(name)) {
            return ValueReader.python(text);
        }
        return JOINING.contains(entry.name()) ? ValueReader.arguments(text) : ValueReader.argument(text);
    }

    /** Plain rows that happen to be of one length are still a ragged tensor to a ragged tensor's method. */
    private static Object asRagged(Object self) {
        return self instanceof Tensor tensor && !tensor.isRagged() && tensor.rank() > 1
                ? Tensor.of(
                        tensor.shape().withRaggedRank(tensor.rank() - 1).withoutUniformPartitions(), tensor.buffer())
                : self;
    }

    static Object callDistribution(String family, String method, Call request) {
        Registry registry = begin();
        Entry constructor = registry.find(FAMILIES + family)
                .filter(Operations::isFamily)
                .orElseThrow(() ->
                        unknown("/distributions/", family, families(registry).keySet()));
        Map<String, Object> parameters = new LinkedHashMap<>();
        Map<String, Object> arguments = new LinkedHashMap<>();
        try (Budget.Hold ignored = Budget.current().hold(List.of(parameters, arguments))) {
            request.columns().forEach((name, column) -> {
                boolean isParameter = name.startsWith(PARAMETERS + ".");
                (isParameter ? parameters : arguments)
                        .put(name.substring(isParameter ? PARAMETERS.length() + 1 : 0), column);
            });
            request.object(PARAMETERS)
                    .ifPresent(text -> text.mapMembers(ValueReader::argument)
                            .forEach((name, value) -> Call.requireOnce(parameters.put(name, value) == null, name)));
            request.members().forEach((name, text) -> {
                if (!name.equals(PARAMETERS)) {
                    arguments.put(name, text.readAs(name, ValueReader::argument));
                }
            });
            Object member = Py.getAttribute(registry.call(constructor, parameters), method);
            if (member instanceof PyCallable) {
                return Py.call(member, List.of(), arguments);
            } else if (!arguments.isEmpty()) {
                throw TYPE_ERROR.of("%s.%s is not a method, so it cannot take %s", family, method, arguments.keySet());
            }
            return member;
        }
    }

    /** The distributions that can be made, by name. */
    static Map<String, Entry> families(Registry registry) {
        Map<String, Entry> families = new TreeMap<>();
        registry.entries().stream()
                .filter(entry -> isFamily(entry)
                        && registry.find(FAMILIES + entry.simpleName())
                                .filter(entry::equals)
                                .isPresent())
                .forEach(entry -> families.put(entry.simpleName(), entry));
        return families;
    }

    private static boolean isFamily(Entry entry) {
        return entry.kind() == Entry.Kind.TYPE && !entry.parameters().isEmpty();
    }

    private static Registry begin() {
        PlainValues.comeFromJson();
        Registry registry = Library.standard();
        registry.activate();
        return registry;
    }

    private static DeckleException unknown(String route, String name, Collection<String> known) {
        return NOT_SUPPORTED.of(
                "%s%s is not built in Deckle; the nearest names are %s, and GET /api/v1/ops lists all",
                route, name, String.join(", ", Errors.nearest(name, known, 64)));
    }
}
