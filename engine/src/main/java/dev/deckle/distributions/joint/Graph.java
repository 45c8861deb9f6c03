package dev.deckle.distributions.joint;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Ordering;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a joint distribution, each after those that it depends on.
 *
 * @param named whether a value is a map from the parts' names, and not a list
 */
public record Graph(List<Node> nodes, boolean named) {
    /** {@code parents} are the places of the values that its maker takes. */
    public record Node(String name, List<Integer> parents, Maker maker) {}

    /** Each maker takes the values just before it, the latest first. Its arguments give those their names; the others are x, x1 and so on, from the last. */
    public static Graph sequential(List<Maker> makers) {
        List<List<Integer>> parents = new ArrayList<>();
        Map<Integer, String> names = new HashMap<>();
        for (Maker maker : makers) {
            int place = parents.size();
            List<String> arguments = maker.arguments();
            if (arguments.size() > place) {
                throw VALUE_ERROR.of(
                        "model[%d] takes the %d arguments %s, but only %d parts come before it",
                        place, arguments.size(), arguments, place);
            }
            parents.add(IntStream.range(0, arguments.size())
                    .mapToObj(i -> place - 1 - i)
                    .toList());
            for (int i = 0; i < arguments.size(); i++) {
                if (!arguments.get(i).equals("_")) {
                    names.putIfAbsent(place - 1 - i, arguments.get(i));
                }
            }
            if (maker.source() instanceof Distribution own && hasGivenName(own)) {
                names.put(place, own.name());
            }
        }
        List<Node> nodes = new ArrayList<>();
        Set<String> taken = new HashSet<>(names.values());
        int spare = 0;
        for (int place = makers.size() - 1; place >= 0; place--) {
            String name = names.get(place);
            while (name == null) {
                String next = spare == 0 ? "x" : "x" + spare;
                spare++;
                name = taken.contains(next) ? null : next;
            }
            nodes.add(new Node(name, parents.get(place), makers.get(place)));
        }
        return new Graph(List.copyOf(Lists.reverse(nodes)), false);
    }

    private static boolean hasGivenName(Distribution part) {
        boolean derived = part.family().parameters().contains(Parameter.DERIVED_NAME)
                && !part.parameters().has(Parameter.DERIVED_NAME);
        return !derived && !part.name().contains(part.family().name());
    }

    /** Each maker takes the values that its arguments name. The parts keep their order as far as that allows. */
    public static Graph named(Map<String, Maker> makers) {
        return named(makers, Ordering.allEqual()::compare);
    }

    /** As {@link #named}, in TensorFlow Probability's order for a dict: the longest line of descent, then the last name, first. */
    public static Graph deepestFirst(Map<String, Maker> makers) {
        Map<String, Integer> depths = new HashMap<>();
        for (Node node : named(makers).nodes) {
            depths.put(
                    node.name(),
                    1
                            + node.maker().arguments().stream()
                                    .mapToInt(parent -> depths.getOrDefault(parent, 0))
                                    .max()
                                    .orElse(0));
        }
        return named(
                makers,
                Comparator.<String>comparingInt(name -> depths.getOrDefault(name, 0))
                        .thenComparing(name -> name)
                        .reversed());
    }

    private static Graph named(Map<String, Maker> makers, Comparator<String> order) {
        Map<String, Integer> places = new HashMap<>();
        List<Node> nodes = new ArrayList<>();
        makers.keySet().stream()
                .sorted(order)
                .forEachOrdered(name -> place(name, makers, order, places, nodes, new LinkedHashSet<>()));
        return new Graph(List.copyOf(nodes), true);
    }

    private static void place(
            String name,
            Map<String, Maker> makers,
            Comparator<String> order,
            Map<String, Integer> places,
            List<Node> nodes,
            Set<String> waiting) {
        if (places.containsKey(name)) {
            return;
        } else if (!waiting.add(name)) {
            throw VALUE_ERROR.of(
                    "the parts depend on each other in a circle: %s -> %s", String.join(" -> ", waiting), name);
        }
        Maker maker = requireNonNull(makers.get(name));
        for (String argument : maker.arguments().stream().sorted(order).toList()) {
            if (!makers.containsKey(argument)) {
                throw VALUE_ERROR.of(
                        "the part '%s' takes the argument '%s', but the model has only %s",
                        name, argument, makers.keySet());
            }
            place(argument, makers, order, places, nodes, waiting);
        }
        waiting.remove(name);
        places.put(name, nodes.size());
        nodes.add(new Node(name, maker.arguments().stream().map(places::get).toList(), maker));
    }

    /** The same graph, with {@code change} applied to each part that depends on no other. */
    Graph withRoots(UnaryOperator<Object> change) {
        List<Node> changed = new ArrayList<>();
        for (Node node : nodes) {
            Maker maker = node.maker();
            if (node.parents().isEmpty()) {
                Maker original = maker;
                boolean isFunction =
                        !(maker.source() instanceof Distribution || maker.source() instanceof JointDistribution);
                maker = isFunction
                        ? new Maker(
                                List.of(), none -> change.apply(original.make().apply(none)), maker.source())
                        : Maker.of(change.apply(maker.source()));
            }
            changed.add(new Node(node.name(), node.parents(), maker));
        }
        return new Graph(List.copyOf(changed), named);
    }

    public List<String> names() {
        return nodes.stream().map(Node::name).toList();
    }

    /** A list or map of one item for each part. */
    Object pack(List<Object> items) {
        if (!named) {
            return items;
        }
        Map<String, Object> byName = new LinkedHashMap<>();
        for (int i = 0; i < items.size(); i++) {
            byName.put(nodes.get(i).name(), items.get(i));
        }
        return byName;
    }

    /** Each part's item in a list or map, or null where it has none. */
    @Nullable
    Object[] unpack(@Nullable Object whole) {
        @Nullable Object[] items = new Object[nodes.size()];
        if (whole instanceof Map<?, ?> byName) {
            List<String> names = names();
            byName.forEach((name, item) -> {
                int place = names.indexOf(name);
                if (place < 0) {
                    throw VALUE_ERROR.of("there is a value for '%s', but the parts are %s", name, names);
                }
                items[place] = item;
            });
        } else if (whole instanceof TensorTuple tuple) {
            return inOrder(tuple.parts());
        } else if (whole instanceof List<?> inOrder && !named) {
            return inOrder(inOrder);
        } else if (whole != null) {
            throw TYPE_ERROR.of(
                    "the value must be a %s with an item for each of the parts %s", named ? "dict" : "list", names());
        }
        return items;
    }

    private @Nullable Object[] inOrder(List<?> items) {
        if (items.size() > nodes.size()) {
            throw VALUE_ERROR.of("there are %d values, but only the parts %s", items.size(), names());
        }
        return Arrays.copyOf(items.toArray(), nodes.size());
    }
}
