package dev.deckle.ops.strings;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;

import dev.deckle.ops.Axes;
import dev.deckle.ops.Members;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Grouping;
import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Ops that join strings end to end, with a separator between each two. */
public final class Joins {
    private Joins() {}

    /** Joins the strings at each place of tensors that broadcast together. */
    public static Tensor elementwise(List<Tensor> parts, Bytes separator) {
        if (parts.isEmpty()) {
            throw INVALID_ARGUMENT.of("join needs at least one tensor of strings");
        }
        List<Tensor> all = Reshaping.broadcastAll(parts);
        Object[][] columns =
                all.stream().map(part -> Texts.elements("join", part)).toArray(Object[][]::new);
        Shape shape = all.get(0).shape();
        long bytes = Arrays.stream(columns).mapToLong(Texts::totalLength).sum()
                + (columns.length - 1L) * separator.length() * shape.size();
        return Texts.make(shape, bytes, i -> joined(columns.length, part -> (Bytes) columns[part][i], separator));
    }

    /** Joins along each of {@code axes} in turn, so that the first varies fastest in the result. */
    public static Tensor along(Tensor x, int[] axes, boolean keepDims, Bytes separator) {
        int[] own = Arrays.stream(axes).map(x.shape()::axis).toArray();
        Grouping whole = (keepDims ? Axes.of(own).keepDims() : Axes.of(own)).group(x.shape());
        if (IntStream.range(1, own.length).allMatch(i -> own[i] < own[i - 1])) {
            return groups(x, whole, separator);
        }
        Tensor joined = x;
        for (int axis : own) {
            joined = groups(joined, Axes.of(axis).keepDims().group(joined.shape()), separator);
        }
        return Reshaping.reshape(joined, whole.groups());
    }

    /** Joins the members of each group, in their order. */
    public static Tensor groups(Tensor x, Grouping groups, Bytes separator) {
        Object[] texts = Texts.elements("reduce_join", x);
        Members members = Members.of(groups.map().targets(), groups.groups().size());
        RowPartition rows = members.groups();
        int[] order = members.order();
        long bytes = Texts.totalLength(texts) + (long) separator.length() * texts.length;
        return Texts.make(
                groups.groups(),
                bytes,
                row -> joined(rows.length(row), i -> (Bytes) texts[order[rows.start(row) + i]], separator));
    }

    static Bytes joined(int count, IntFunction<Bytes> part, Bytes separator) {
        if (count <= 1) {
            return count == 0 ? Bytes.EMPTY : part.apply(0);
        }
        long length = (count - 1L) * separator.length();
        for (int i = 0; i < count; i++) {
            length += part.apply(i).length();
        }
        byte[] joined = new byte[Texts.checkedLength(length)];
        for (int i = 0, at = 0; i < count; i++) {
            at = put(part.apply(i), joined, i == 0 ? 0 : put(separator, joined, at));
        }
        return Bytes.wrap(joined);
    }

    private static int put(Bytes text, byte[] target, int at) {
        System.arraycopy(text.array(), 0, target, at, text.length());
        return at + text.length();
    }
}
