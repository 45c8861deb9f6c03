package dev.deckle.ops.linalg;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.base.Splitter;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Moves;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sums of products, written with a letter for each axis. Operands are multiplied from left to right. */
public final class Einsum {
    /** The axes under an ellipsis are labelled from here up, counting from the last, so that they broadcast. */
    private static final char FIRST_UNNAMED = '\u0100';

    private Einsum() {}

    /** {@code equation} is like {@code "bij,bjk->bik"}. With no arrow, the result has the letters that appear once. */
    public static Tensor of(String equation, List<Tensor> operands) {
        List<String> sides = Splitter.on("->").splitToList(equation.replace(" ", ""));
        List<String> inputs = Splitter.on(',').splitToList(sides.get(0));
        if (sides.size() > 2 || inputs.size() != operands.size()) {
            throw VALUE_ERROR.of(
                    "the equation '%s' must have a term for each of the %d operands, and one -> at most",
                    equation, operands.size());
        }
        List<Term> terms = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            terms.add(Term.of(inputs.get(i), Reshaping.requireDense("einsum", operands.get(i))));
        }
        String output = output(sides.size() == 2 ? sides.get(1) : null, labels(terms));
        Term result = terms.get(0);
        for (int i = 1; i < terms.size(); i++) {
            result = result.times(terms.get(i), output + labels(terms.subList(i + 1, terms.size())));
        }
        return result.keeping(output).arranged(output);
    }

    private static String labels(List<Term> terms) {
        return terms.stream().map(Term::labels).collect(Collectors.joining());
    }

    private static String output(@Nullable String written, String all) {
        String unnamed = unnamed(
                (int) all.chars().filter(c -> c >= FIRST_UNNAMED).distinct().count());
        if (written == null) {
            char[] single = only(all, c -> c < FIRST_UNNAMED && all.indexOf(c) == all.lastIndexOf(c))
                    .toCharArray();
            Arrays.sort(single);
            return unnamed + new String(single);
        }
        String output = written.replace("...", unnamed);
        if (!only(output, c -> all.indexOf(c) >= 0).equals(output) || !output.contains(unnamed)) {
            throw VALUE_ERROR.of(
                    "the result '%s' must use letters of the operands once each, and ... if they do", written);
        }
        return output;
    }

    private static String unnamed(int count) {
        StringBuilder labels = new StringBuilder();
        for (int i = count - 1; i >= 0; i--) {
            labels.append((char) (FIRST_UNNAMED + i));
        }
        return labels.toString();
    }

    /** The labels that pass {@code test}, each once. */
    private static String only(String labels, IntPredicate test) {
        int[] kept = labels.chars().filter(test).distinct().toArray();
        return new String(kept, 0, kept.length);
    }

    private record Term(String labels, Tensor values) {
        static Term of(String written, Tensor values) {
            String labels = written.replace("...", unnamed(values.rank() - written.length() + 3));
            if (labels.length() != values.rank() || !written.matches("[a-zA-Z]*(\\.{3})?[a-zA-Z]*")) {
                throw VALUE_ERROR.of(
                        "the term '%s' must have a letter for each axis of the shape %s", written, values.shape());
            }
            return new Term(labels, values);
        }

        /** Takes the diagonal along repeated labels, and sums over those that are not {@code needed}. */
        Term keeping(String needed) {
            for (int first = 0; first < labels.length(); first++) {
                int last = labels.lastIndexOf(labels.charAt(first));
                if (last != first) {
                    requireEqual(
                            labels.charAt(first),
                            values.shape().dim(first),
                            values.shape().dim(last));
                    Tensor square = Reshaping.moveAxis(Reshaping.moveAxis(values, last, -1), first, -2);
                    StringBuilder others =
                            new StringBuilder(labels).deleteCharAt(last).deleteCharAt(first);
                    return new Term(others.toString() + labels.charAt(first), Matrices.diagPart(square))
                            .keeping(needed);
                }
            }
            int[] summed = axes(only(labels, c -> needed.indexOf(c) < 0));
            return summed.length == 0
                    ? this
                    : new Term(only(labels, c -> needed.indexOf(c) >= 0), Reductions.sum(values, Axes.of(summed)));
        }

        Term times(Term other, String needed) {
            Term a = keeping(needed + other.labels);
            Term b = other.keeping(needed + labels);
            String shared = only(a.labels, c -> b.labels.indexOf(c) >= 0);
            shared.chars().filter(c -> c < FIRST_UNNAMED).forEach(c -> requireEqual((char) c, a.size(c), b.size(c)));
            String batch = only(shared, c -> needed.indexOf(c) >= 0);
            String inner = only(shared, c -> needed.indexOf(c) < 0);
            String rows = only(a.labels, c -> shared.indexOf(c) < 0);
            String columns = only(b.labels, c -> shared.indexOf(c) < 0);
            Tensor product = Products.matmul(a.matrices(batch, rows, inner), b.matrices(batch, inner, columns));
            Shape shape = Batch.itemsOf(product.shape()).append(a.dims(rows)).append(b.dims(columns));
            return new Term(batch + rows + columns, Moves.reshape(product, shape));
        }

        private static void requireEqual(char label, int one, int other) {
            if (one != other) {
                throw INVALID_ARGUMENT.of(
                        "the axis '%c' has the size %d in one place and %d in another", label, one, other);
            }
        }

        private Tensor matrices(String batch, String rows, String columns) {
            Shape shape = Shape.of(dims(batch))
                    .append(Shape.of(dims(rows)).size(), Shape.of(dims(columns)).size());
            return Moves.reshape(arranged(batch + rows + columns), shape);
        }

        Tensor arranged(String order) {
            return Reshaping.transpose(values, axes(order));
        }

        private int[] axes(String some) {
            return some.chars().map(labels::indexOf).toArray();
        }

        private int[] dims(String some) {
            return some.chars().map(this::size).toArray();
        }

        private int size(int label) {
            return values.shape().dim(labels.indexOf(label));
        }
    }
}
