package dev.deckle.backend.compute;

import com.google.common.collect.ImmutableList;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.interpreter.registry.Namespace;
import dev.deckle.interpreter.registry.PyType;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.json.ValueReader;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A family of routes, such as {@code /ragged/{op}}: where in the registry it looks for an op, in order. */
enum Group {
    /** One op serves every kind of tensor, so the other groups end with these homes too. */
    TENSORS("tf", "tf.math", "tf.linalg", "tf.nn", "tf.random", "tf.strings", "tf.experimental", "tf.Tensor", "dk"),
    RAGGED("tf.RaggedTensor", "tf.ragged"),
    STRUCTURED("tf.experimental.StructuredTensor");

    /** What the documents leave out, since it takes or gives only what JSON cannot carry, or is listed elsewhere. */
    private static final Set<String> UNLISTED = Set.of(("compat config data errors experimental ragged RaggedTensor"
                    + " StructuredTensor Tensor coercible_tensor cond custom_gradient function map_flat_values map_fn"
                    + " map_structure solution while_loop as_numpy_dtype value_type _type_spec")
            .split(" "));

    private final ImmutableList<String> homes;

    Group(String... homes) {
        this.homes = ImmutableList.copyOf(homes);
    }

    String path() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Where a function and a member share a name, as {@code shape} does, {@code self} chooses between them. */
    Optional<Entry> find(Registry registry, String op, boolean hasSelf) {
        Entry fallback = null;
        for (String home : homes) {
            Entry entry = registry.find(home + "." + op).filter(Group::isOp).orElse(null);
            if (entry != null && entry.hasReceiver() == hasSelf) {
                return Optional.of(entry);
            }
            fallback = fallback == null ? entry : fallback;
        }
        Optional<Entry> shared = this == TENSORS ? Optional.empty() : TENSORS.find(registry, op, hasSelf);
        return fallback == null
                        || shared.filter(entry -> entry.hasReceiver() == hasSelf)
                                .isPresent()
                ? shared
                : Optional.of(fallback);
    }

    /** The ops that the documents list under this group, each under one name with as few dots as it can have. */
    Map<String, Entry> listed(Registry registry) {
        Map<String, Entry> listed = new TreeMap<>();
        Set<Entry> seen = new HashSet<>();
        for (int dots = 0; dots <= 1; dots++) {
            for (String home : homes) {
                Map<String, Entry> found = new TreeMap<>();
                registry.find(home).ifPresent(entry -> collect("", entry, found));
                for (Map.Entry<String, Entry> op : found.entrySet()) {
                    boolean fits = op.getKey().contains(".") == (dots == 1) && !listed.containsKey(op.getKey());
                    if (fits && !isAliasOfSibling(op.getKey(), op.getValue(), found) && seen.add(op.getValue())) {
                        listed.put(op.getKey(), op.getValue());
                    }
                }
            }
        }
        return listed;
    }

    private static boolean isAliasOfSibling(String op, Entry entry, Map<String, Entry> found) {
        String proper = op.substring(0, op.lastIndexOf('.') + 1) + entry.simpleName();
        return !proper.equals(op) && entry.equals(found.get(proper));
    }

    private static void collect(String prefix, Entry home, Map<String, Entry> found) {
        if (home.value() instanceof Namespace namespace) {
            namespace.members().forEach((name, member) -> {
                boolean carried = !(member.value() instanceof PyType type) || ValueReader.canRead(type.javaClass());
                if (!carried || UNLISTED.contains(name)) {
                    return;
                } else if (isOp(member)
                        && (member.kind() != Entry.Kind.TYPE
                                || !member.parameters().isEmpty())) {
                    found.put(prefix + name, member);
                }
                if (prefix.isEmpty()) {
                    collect(name + ".", member, found);
                }
            });
        }
    }

    private static boolean isOp(Entry entry) {
        return switch (entry.kind()) {
            case MODULE, CONSTANT -> false;
            default -> !entry.isPython() && !entry.name().endsWith("__");
        };
    }
}
