package dev.deckle.backend.compute;

import com.google.common.collect.ImmutableList;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.interpreter.registry.Registry;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A family of routes, such as {@code /ragged/{op}}: where in the registry it looks for an op, in order. */
enum Group {
    TENSORS(),
    RAGGED("tf.RaggedTensor.", "tf.ragged."),
    STRUCTURED("StructuredTensor.", "tf.experimental.StructuredTensor.");

    private final ImmutableList<String> own;
    private final ImmutableList<String> prefixes;

    Group(String... own) {
        // One op serves every kind of tensor, so every group ends with the ops on tensors.
        ImmutableList<String> shared = ImmutableList.of(
                "tf.",
                "tf.math.",
                "tf.linalg.",
                "tf.nn.",
                "tf.random.",
                "tf.strings.",
                "tf.experimental.",
                "tf.Tensor.",
                "dk.");
        this.own = own.length == 0 ? shared : ImmutableList.copyOf(own);
        this.prefixes = ImmutableList.<String>builder().add(own).addAll(shared).build();
    }

    String path() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Where a function and a member share a name, as {@code shape} does, {@code self} chooses between them. */
    Optional<Entry> find(Registry registry, String op, boolean hasSelf) {
        Entry fallback = null;
        for (String prefix : prefixes) {
            Entry entry = registry.find(prefix + op).filter(Group::isOp).orElse(null);
            if (entry != null && entry.hasReceiver() == hasSelf) {
                return Optional.of(entry);
            }
            fallback = fallback == null ? entry : fallback;
        }
        return Optional.ofNullable(fallback);
    }

    /** The ops that the documents list under this group, by their shortest names. */
    Map<String, Entry> listed(Registry registry) {
        Map<String, Entry> listed = new TreeMap<>();
        for (Entry entry : registry.entries()) {
            if (isOp(entry) && (this != TENSORS || !(RAGGED.owns(entry) || STRUCTURED.owns(entry)))) {
                shortNames(entry)
                        .filter(op -> !listed.containsKey(op))
                        .filter(op -> find(registry, op, entry.hasReceiver()).equals(Optional.of(entry)))
                        .findFirst()
                        .ifPresent(op -> listed.put(op, entry));
            }
        }
        return listed;
    }

    private boolean owns(Entry entry) {
        return shortNames(entry).findAny().isPresent();
    }

    private Stream<String> shortNames(Entry entry) {
        return Stream.concat(Stream.of(entry.name()), entry.aliases().stream())
                .flatMap(name -> own.stream().filter(name::startsWith).map(prefix -> name.substring(prefix.length())))
                .sorted(Comparator.comparing((String op) -> op.contains(".")));
    }

    private static boolean isOp(Entry entry) {
        return switch (entry.kind()) {
            case MODULE, CONSTANT -> false;
            default ->
                !entry.isPython()
                        && !entry.name().startsWith("tf.errors.")
                        && !entry.name().endsWith("__");
        };
    }
}
