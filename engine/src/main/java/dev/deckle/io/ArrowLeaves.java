package dev.deckle.io;

import static java.util.Objects.checkFromIndexSize;
import static java.util.Objects.checkIndex;

import com.google.common.math.LongMath;
import com.google.common.primitives.Bytes;
import dev.deckle.io.ArrowArrays.Source;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.DType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/** The Arrow arrays that hold no others. Dates and timestamps become ISO 8601 text, as they are in other files. */
final class ArrowLeaves {
    private static final int VIEW_BYTES = 16;
    private static final int LONGEST_INLINE = 12;
    private static final int MOST_DECIMAL_DIGITS = 76;
    private static final long MILLIS_PER_DAY = 86_400_000;

    private final ArrowBatch batch;
    private final Column column;
    private final ByteBuffer first;

    private ArrowLeaves(ArrowBatch batch, Column column) {
        this.batch = batch;
        this.column = column;
        this.first = batch.nextBuffer();
    }

    /** Takes the batch's next buffers, those after the bitmap of nulls, as {@code field}'s. */
    static Source next(Field field, ArrowBatch batch, Column column) {
        ArrowLeaves array = new ArrowLeaves(batch, column);
        return switch (field.typeType()) {
            case Type.Bool -> array.flags();
            case Type.Int -> array.numbers(integer((Int) field.type(new Int())));
            case Type.FloatingPoint ->
                array.numbers(Packed.of('f', 2 << ((FloatingPoint) field.type(new FloatingPoint())).precision())
                        .orElseThrow());
            case Type.Decimal -> array.decimals((Decimal) field.type(new Decimal()));
            case Type.Utf8, Type.Binary -> array.strings(Packed.I32);
            case Type.LargeUtf8, Type.LargeBinary -> array.strings(Packed.I64);
            case Type.Utf8View, Type.BinaryView -> array.views();
            case Type.FixedSizeBinary ->
                array.fixedStrings(((FixedSizeBinary) field.type(new FixedSizeBinary())).byteWidth());
            case Type.Date -> array.dates((Date) field.type(new Date()));
            case Type.Timestamp -> array.timestamps((Timestamp) field.type(new Timestamp()));
            case Type.Time ->
                array.numbers(Packed.of('i', ((Time) field.type(new Time())).bitWidth() / 8)
                        .orElseThrow());
            case Type.Duration -> array.numbers(Packed.I64);
            default -> throw new IllegalArgumentException("no such type");
        };
    }

    static Packed integer(Int type) {
        return Packed.of(type.isSigned() ? 'i' : 'u', type.bitWidth() / 8).orElseThrow();
    }

    private Source flags() {
        Cells.Flags flags = column.as(Cells.Flags.class, Cells.Flags::new);
        return Source.each(i -> flags.add(ArrowBatch.bit(first, i)));
    }

    private Source numbers(Packed type) {
        Numbers numbers = column.as(Numbers.class, () -> new Numbers(type.dtype()));
        return (from, to) -> numbers.addAll(type, first, from, to - from);
    }

    private Source decimals(Decimal type) {
        int scale = type.scale();
        checkIndex(scale + MOST_DECIMAL_DIGITS, 2 * MOST_DECIMAL_DIGITS + 1);
        byte[] digits = new byte[checkIndex(type.bitWidth() / 8, 33)];
        Numbers numbers = column.as(Numbers.class, () -> new Numbers(scale > 0 ? DType.FLOAT64 : DType.INT64));
        return Source.each(i -> {
            first.get(Math.multiplyExact(i, digits.length), digits);
            Bytes.reverse(digits);
            BigDecimal value = new BigDecimal(new BigInteger(digits), scale);
            if (scale > 0) {
                numbers.add(value.doubleValue());
            } else {
                numbers.add(value.toBigInteger());
            }
        });
    }

    private Source strings(Packed offsetType) {
        Cells.Texts texts = texts();
        ByteBuffer data = batch.nextBuffer();
        return Source.each(i -> {
            long start = offsetType.getLong(first, i);
            add(texts, data, start, offsetType.getLong(first, i + 1) - start);
        });
    }

    private Source fixedStrings(int width) {
        Cells.Texts texts = texts();
        return Source.each(i -> add(texts, first, (long) i * width, width));
    }

    private Source views() {
        Cells.Texts texts = texts();
        List<ByteBuffer> data = new ArrayList<>();
        for (int left = batch.nextBufferCount(); left > 0; left--) {
            data.add(batch.nextBuffer());
        }
        return Source.each(i -> {
            int view = Math.multiplyExact(i, VIEW_BYTES);
            int length = first.getInt(view);
            if (length <= LONGEST_INLINE) {
                add(texts, first, view + 4L, length);
            } else {
                add(texts, data.get(first.getInt(view + 8)), first.getInt(view + 12), length);
            }
        });
    }

    private static void add(Cells.Texts texts, ByteBuffer data, long start, long length) {
        checkFromIndexSize(start, length, data.limit());
        Budget.current().charge(32 + length);
        byte[] text = new byte[(int) length];
        data.get((int) start, text);
        texts.add(text);
    }

    private Source dates(Date type) {
        boolean inDays = type.unit() == DateUnit.DAY;
        return formatted(
                inDays ? Packed.I32 : Packed.I64,
                count -> LocalDate.ofEpochDay(inDays ? count : Math.floorDiv(count, MILLIS_PER_DAY))
                        .toString());
    }

    private Source timestamps(Timestamp type) {
        long perSecond = LongMath.pow(1000, checkIndex(type.unit(), 4));
        DateTimeFormatter format = ArrowFile.text(type.timezoneAsByteBuffer()).isEmpty()
                ? DateTimeFormatter.ISO_LOCAL_DATE_TIME
                : DateTimeFormatter.ISO_OFFSET_DATE_TIME;
        return formatted(
                Packed.I64,
                count -> format.format(
                        Instant.ofEpochSecond(count / perSecond, count % perSecond * (1_000_000_000 / perSecond))
                                .atOffset(ZoneOffset.UTC)));
    }

    private Source formatted(Packed type, LongFunction<String> format) {
        Cells.Texts texts = texts();
        return Source.each(i -> texts.add(format.apply(type.getLong(first, i))));
    }

    private Cells.Texts texts() {
        return column.as(Cells.Texts.class, Cells.Texts::new);
    }
}
