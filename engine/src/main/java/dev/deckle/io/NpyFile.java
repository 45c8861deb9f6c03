package dev.deckle.io;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.deckle.ops.Reshaping;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.runtime.DeckleException;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** NumPy's {@code .npy} file: one dense array of numbers, booleans or text. */
final class NpyFile {
    private static final String MAGIC = "\u0093NUMPY";
    private static final int LONGEST_HEADER = 65_536;
    private static final Pattern TYPE = Pattern.compile("'descr':\\s*'([<>|=])([biufSU])(\\d{1,8})'");
    private static final Pattern ANY_TYPE = Pattern.compile("'descr':\\s*('[^']*'|\\[)");
    private static final Pattern ORDER = Pattern.compile("'fortran_order':\\s*(True|False)");
    private static final Pattern SHAPE = Pattern.compile("'shape':\\s*\\(((?:\\d{1,18}+L?+,?+ ?+){0,99}+)\\)");

    private NpyFile() {}

    static Loaded read(String name, byte[] content) {
        try {
            return new Loaded(read(content), List.of());
        } catch (DeckleException e) {
            throw e.within(name);
        }
    }

    private static Tensor read(byte[] content) {
        if (content.length < 12 || !new String(content, 0, MAGIC.length(), ISO_8859_1).equals(MAGIC)) {
            throw VALUE_ERROR.of("this is not a .npy file; write one with numpy.save");
        }
        ByteBuffer file = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
        int start = content[6] == 1 ? 10 : 12;
        int length = start == 10 ? file.getChar(8) : file.getInt(8);
        if (length < 0 || length > Math.min(LONGEST_HEADER, content.length - start)) {
            throw damaged();
        }
        String header = new String(content, start, length, ISO_8859_1);
        Matcher type = TYPE.matcher(header);
        if (!type.find() || find(ANY_TYPE, header).equals("[")) {
            throw unsupported(find(ANY_TYPE, header));
        }
        Shape shape = Shape.of(Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToStream(find(SHAPE, header))
                .mapToInt(size -> Sizes.checked(
                        size.matches("\\d{1,18}L?") ? Long.parseLong(size.replace("L", "")) : Long.MAX_VALUE))
                .toArray());
        ByteBuffer data = file.slice(start + length, content.length - start - length)
                .order(type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        Buffer values = values(data, type.group(2).charAt(0), Integer.parseInt(type.group(3)), shape.size());
        if (find(ORDER, header).equals("False") || shape.rank() < 2) {
            return Tensor.of(shape, values);
        }
        int[] reversed = shape.dims();
        Ints.reverse(reversed);
        int[] axes = IntStream.range(0, shape.rank())
                .map(axis -> shape.rank() - 1 - axis)
                .toArray();
        return Reshaping.transpose(Tensor.of(Shape.of(reversed), values), axes);
    }

    private static String find(Pattern entry, String header) {
        Matcher matcher = entry.matcher(header);
        if (!matcher.find()) {
            throw damaged();
        }
        return matcher.group(1);
    }

    private static Buffer values(ByteBuffer data, char kind, int size, int count) {
        int width = kind == 'U' ? 4 * size : size;
        if ((long) width * count != data.limit()) {
            throw VALUE_ERROR.of(
                    "its header promises %,d bytes of values, but %,d follow; check that it was not cut short, and"
                            + " that it holds one array",
                    (long) width * count, data.limit());
        } else if (kind == 'S' || kind == 'U') {
            return texts(data, width, count, kind == 'U');
        }
        Packed type =
                Packed.of(kind == 'b' ? 'u' : kind, width).orElseThrow(() -> unsupported("'" + kind + size + "'"));
        Buffer values = Buffer.allocate(type.dtype(), count);
        type.copy(data, 0, count, values, 0);
        return kind == 'b' ? values.as(DType.BOOL) : values;
    }

    /** Each is padded with zeros to one width. */
    private static Buffer texts(ByteBuffer data, int width, int count, boolean unicode) {
        Budget budget = Budget.current();
        budget.charge((32L + width) * count);
        Buffer values = Buffer.allocate(DType.STRING, count);
        Charset utf32 = Charset.forName(data.order().equals(ByteOrder.BIG_ENDIAN) ? "UTF-32BE" : "UTF-32LE");
        byte[] item = new byte[count == 0 ? 0 : width];
        for (int i = 0; i < count; i++) {
            budget.poll();
            data.get(item);
            int end = width;
            while (end > 0 && item[end - 1] == 0) {
                end--;
            }
            try {
                values.set(
                        i,
                        unicode
                                ? Bytes.utf8(utf32.newDecoder()
                                        .decode(ByteBuffer.wrap(item, 0, (end + 3) / 4 * 4))
                                        .toString())
                                : Bytes.wrap(Arrays.copyOf(item, end)));
            } catch (CharacterCodingException e) {
                throw VALUE_ERROR.of("value %d is not Unicode text; save the array again", i);
            }
        }
        return values;
    }

    private static DeckleException unsupported(String type) {
        return NOT_SUPPORTED.of(
                "the array holds %s; a .npy file must hold booleans, integers, floats or text. Save records and ragged"
                        + " rows as Arrow or JSON",
                type.equals("[")
                        ? "records"
                        : type.contains("O") ? "Python objects" : "the NumPy dtype " + JsonSyntax.brief(type));
    }

    private static DeckleException damaged() {
        return VALUE_ERROR.of("its header is damaged; write it again with numpy.save");
    }
}
