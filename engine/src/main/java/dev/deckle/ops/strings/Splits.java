package dev.deckle.ops.strings;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Ops that cut each string into a row of pieces, which makes a new ragged dimension. */
public final class Splits {
    private static final Bytes[] SINGLE_BYTES = IntStream.range(0, 256)
            .mapToObj(b -> Bytes.wrap(new byte[] {(byte) b}))
            .toArray(Bytes[]::new);

    private Splits() {}

    static Bytes singleByte(byte b) {
        return SINGLE_BYTES[b & 0xFF];
    }

    /** A string for each byte. */
    public static Tensor bytes(Tensor x) {
        Object[] texts = Texts.elements("bytes_split", x);
        RowPartition rows = RowPartition.ofLengths(texts.length, i -> ((Bytes) texts[i]).length());
        Buffer pieces = Buffer.allocate(DType.STRING, rows.nvals());
        Texts.forEach(texts.length, rows.nvals(), i -> {
            int at = rows.start(i);
            for (byte b : ((Bytes) texts[i]).array()) {
                pieces.objects()[at++] = singleByte(b);
            }
        });
        return Tensor.of(Texts.withRows(x.shape(), rows), pieces);
    }

    /**
     * Cuts at each {@code separator}; an empty one means runs of space, and leaves no empty piece.
     *
     * @param mostCuts negative for no limit
     */
    public static Tensor at(Tensor x, Bytes separator, long mostCuts) {
        Object[] texts = Texts.elements("split", x);
        long bytes = Texts.totalLength(texts);
        Budget.current().charge(bytes);
        Cutter cutter = new Cutter(separator.array(), mostCuts >= 0 ? mostCuts : Long.MAX_VALUE);
        int[] lengths = Sizes.newInts(texts.length + 1L);
        Texts.forEach(texts.length, bytes, i -> lengths[i + 1] = cutter.cut((Bytes) texts[i], null, 0));
        RowPartition rows = RowPartition.accumulate(lengths);
        Budget.current().charge((long) Texts.OVERHEAD * rows.nvals());
        Buffer pieces = Buffer.allocate(DType.STRING, rows.nvals());
        Texts.forEach(texts.length, bytes, i -> cutter.cut((Bytes) texts[i], pieces.objects(), rows.start(i)));
        return Tensor.of(Texts.withRows(x.shape(), rows), pieces);
    }

    private static final class Cutter {
        private final byte[] separator;
        private final long mostCuts;

        /** Knuth, Morris and Pratt's table, with which a search takes linear time whatever the separator. */
        private final int[] fallback;

        Cutter(byte[] separator, long mostCuts) {
            this.separator = separator;
            this.mostCuts = mostCuts;
            fallback = Sizes.newInts(separator.length);
            for (int i = 1; i < separator.length; i++) {
                fallback[i] = advance(fallback[i - 1], separator[i]);
            }
        }

        private int advance(int matched, byte next) {
            int kept = matched;
            while (kept > 0 && separator[kept] != next) {
                kept = fallback[kept - 1];
            }
            return separator[kept] == next ? kept + 1 : 0;
        }

        /** Counts the pieces, and stores them from {@code at} on if there is a place for them. */
        @CanIgnoreReturnValue
        int cut(Bytes text, Object @Nullable [] pieces, int at) {
            byte[] bytes = text.array();
            boolean atSpace = separator.length == 0;
            int count = 0;
            for (int from = 0; from <= bytes.length; count++) {
                while (atSpace && mostCuts > 0 && from < bytes.length && Texts.isSpace(bytes[from])) {
                    from++;
                }
                if (atSpace && from == bytes.length && count < mostCuts) {
                    break;
                }
                int to = count == mostCuts ? bytes.length : endOfPiece(bytes, from);
                if (pieces != null) {
                    pieces[at + count] = to - from == 1 ? singleByte(bytes[from]) : text.slice(from, to);
                }
                from = to + Math.max(separator.length, 1);
            }
            return count;
        }

        private int endOfPiece(byte[] bytes, int from) {
            int at = from;
            if (separator.length == 0) {
                while (at < bytes.length && !Texts.isSpace(bytes[at])) {
                    at++;
                }
                return at;
            }
            for (int matched = 0; at < bytes.length; ) {
                matched = advance(matched, bytes[at++]);
                if (matched == separator.length) {
                    return at - matched;
                }
            }
            return at;
        }
    }
}
