package dev.deckle.ops;

import dev.deckle.runtime.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ops again, on nested lists and in the most obvious way, as the model that the real ones must match. */
final class NestedLists {
    private NestedLists() {}

    /** Two rows that do not fit. */
    static final class Mismatch extends RuntimeException {}

    static List<?> list(Object value) {
        return (List<?>) value;
    }

    static Object map(Object value, int depth, UnaryOperator<Object> function) {
        return depth == 0
                ? function.apply(value)
                : list(value).stream()
                        .map(item -> map(item, depth - 1, function))
                        .toList();
    }

    static Object zip(Object left, Object right, int depth, BinaryOperator<Object> function) {
        if (depth == 0) {
            return function.apply(left, right);
        }
        return IntStream.range(0, list(left).size())
                .mapToObj(i -> zip(list(left).get(i), list(right).get(i), depth - 1, function))
                .toList();
    }

    /** The dims are as declared: only a 1 repeats, and not a ragged row that has one value. */
    static Object subtract(Object left, List<Integer> leftDims, Object right, List<Integer> rightDims) {
        if (leftDims.isEmpty() && rightDims.isEmpty()) {
            return (Long) left - (Long) right;
        } else if (leftDims.size() < rightDims.size()) {
            return map(right, 1, item -> subtract(left, leftDims, item, rest(rightDims)));
        } else if (rightDims.size() < leftDims.size()) {
            return map(left, 1, item -> subtract(item, rest(leftDims), right, rightDims));
        } else if (leftDims.get(0) == 1) {
            return map(right, 1, item -> subtract(list(left).get(0), rest(leftDims), item, rest(rightDims)));
        } else if (rightDims.get(0) == 1) {
            return map(
                    left, 1, item -> subtract(item, rest(leftDims), list(right).get(0), rest(rightDims)));
        } else if (list(left).size() != list(right).size()) {
            throw new Mismatch();
        }
        return zip(left, right, 1, (a, b) -> subtract(a, rest(leftDims), b, rest(rightDims)));
    }

    private static List<Integer> rest(List<Integer> dims) {
        return dims.subList(1, dims.size());
    }

    /** Combines {@code items} by position. A dim of -1 is as long as the longest row that meets there. */
    static Object combine(List<?> items, List<Integer> dims, long identity, LongBinaryOperator op) {
        if (dims.isEmpty()) {
            return items.stream().mapToLong(item -> (Long) item).reduce(identity, op);
        }
        int longest = items.stream().mapToInt(item -> list(item).size()).max().orElse(0);
        return IntStream.range(0, Math.max(dims.get(0), longest))
                .mapToObj(i -> {
                    List<?> column = items.stream()
                            .filter(item -> i < list(item).size())
                            .map(item -> list(item).get(i))
                            .toList();
                    return combine(column, rest(dims), identity, op);
                })
                .toList();
    }

    static Object slice(Object row, Slice slice) {
        List<Object> kept = new ArrayList<>();
        int length = list(row).size();
        for (long i = slice.first(length); (slice.limit(length) - i) * slice.step() > 0; i += slice.step()) {
            kept.add(list(row).get((int) i));
        }
        return kept;
    }

    static Object concat(Object left, Object right) {
        return Stream.concat(list(left).stream(), list(right).stream()).toList();
    }
}
