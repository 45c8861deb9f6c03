package dev.deckle.interpreter.builtins;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.base.CharMatcher;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.number.Ints;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.text.Alphabet;
import dev.deckle.interpreter.text.BraceFormat;
import dev.deckle.interpreter.text.CodePoints;
import dev.deckle.interpreter.text.Codecs;
import dev.deckle.interpreter.text.FormatSpec;
import dev.deckle.interpreter.text.PercentFormat;
import dev.deckle.interpreter.text.Repr;
import dev.deckle.interpreter.text.Search;
import dev.deckle.interpreter.text.TextBuilder;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.interpreter.value.PyRange;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.runtime.Bytes;
import dev.deckle.syntax.Operator;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** {@code str} and {@code bytes}. */
final class TextTypes {
    private TextTypes() {}

    static void declare(Names names) {
        declareStr(names.type("str", String.class)
                .help("Text: a sequence of Unicode characters.")
                .example("str(2.5)"));
        declareBytes(names.type("bytes", Bytes.class)
                .help("A sequence of bytes, which is what a string tensor holds.")
                .example("bytes([104, 105])"));
    }

    private static void declareStr(TypeDeclaration<String> type) {
        type.constructor("(object='', encoding='utf-8', errors='strict')")
                .body(args -> args.isGiven("encoding") || args.isGiven("errors")
                        ? decode(args.as("object", Bytes.class), args)
                        : Py.str(args.get(0)));
        type.length(self -> CodePoints.of(self).length())
                .pyIterator(CodePoints::iterator)
                .format(FormatSpec::apply)
                .getItem(TextTypes::characters)
                .contains(TextTypes::contains)
                .binary(
                        Operator.ADD,
                        (self, other) -> other instanceof String text ? CodePoints.concat(self, text) : null)
                .binary(Operator.MODULO, (self, values) -> PercentFormat.apply(self, values, false));
        BiFunction<String, Object, @Nullable Object> repeat =
                (self, times) -> Py.isIndex(times) ? CodePoints.repeat(self, Py.index(times)) : null;
        type.binary(Operator.MULTIPLY, repeat).reflected(Operator.MULTIPLY, repeat);

        var methods = new TextMethods<>(type, String.class, Alphabet.UNICODE, text -> text, text -> text);
        methods.declare();
        methods.test("isdecimal", "decimal digits", "42", Character::isDigit);
        methods.test("isnumeric", "characters that stand for numbers", "42", Alphabet.UNICODE::isNumeric);
        methods.method(
                "isprintable()",
                "Whether repr would escape none of it.",
                "'oak'.isprintable()",
                (self, args) -> Alphabet.skip(self, 0, Repr::isPrintable) == self.length());
        methods.method(
                "isidentifier()",
                "Whether it has the form of a name.",
                "'row_1'.isidentifier()",
                (self, args) -> !self.isEmpty()
                        && (self.charAt(0) == '_' || Character.isUnicodeIdentifierStart(self.codePointAt(0)))
                        && Alphabet.skip(self, 0, c -> Character.isUnicodeIdentifierPart(c) && Repr.isPrintable(c))
                                == self.length());
        methods.method(
                "casefold()",
                "A copy for comparing without regard to case.",
                "'Straße'.casefold()",
                (self, args) ->
                        Alphabet.UNICODE.lower(Alphabet.UNICODE.upper(self)).replace('ς', 'σ'));
        methods.method(
                "format(*args, **kwargs)",
                "A copy with the arguments in place of its {} fields.",
                "'{} is {:.2f}'.format('pi', math.pi)",
                (self, args) -> BraceFormat.apply(self, args.rest(), args.keywords()));
        methods.method(
                "format_map(mapping, /)",
                "As format, with the names in a dict.",
                "'{a}'.format_map({'a': 1})",
                (self, args) -> BraceFormat.apply(self, List.of(), args.get(0)));
        methods.method(
                "encode(encoding='utf-8', errors='strict')",
                "Its bytes in an encoding.",
                "'né'.encode()",
                TextTypes::encode);
        methods.method(
                "translate(table, /)",
                "A copy with characters replaced by a table from str.maketrans.",
                "'a-b!'.translate(str.maketrans('-', ' ', '!'))",
                (self, args) -> translate(self, args.as("table", PyDict.class)));
        type.staticMethod("maketrans(x, y=None, z='', /)")
                .help("A table for translate, which turns the characters of x into those of y and drops those of z.")
                .example("str.maketrans('ab', 'xy')")
                .body(TextTypes::translationTable);
    }

    private static String characters(String text, Object key) {
        if (key instanceof PySlice slice) {
            return CodePoints.slice(text, slice);
        }
        CodePoints index = CodePoints.of(text);
        return CodePoints.character(text.codePointAt(index.offset(Py.position(key, index.length(), "string"))));
    }

    private static boolean contains(String text, Object item) {
        if (!(item instanceof String part)) {
            throw TYPE_ERROR.of("'in <string>' requires string as left operand, not %s", Py.typeName(item));
        }
        return Search.find(text, part, 0) >= 0;
    }

    private static Bytes encode(String text, Arguments args) {
        return Codecs.encode(text, args.asString("encoding"), args.asString("errors"));
    }

    private static String decode(Bytes bytes, Arguments args) {
        return Codecs.decode(bytes, args.asString("encoding"), args.asString("errors"));
    }

    /** What {@code ord} gives. */
    static long ordinal(Object character) {
        if (character instanceof Bytes bytes && bytes.length() == 1) {
            return bytes.at(0);
        } else if (character instanceof String text && CodePoints.of(text).length() == 1) {
            return text.codePointAt(0);
        }
        throw TYPE_ERROR.of("expected a single character, not %s", Py.describe(character));
    }

    private static PyDict translationTable(Arguments args) {
        PyDict table = new PyDict();
        if (args.isNone("y")) {
            args.as("x", PyDict.class)
                    .forEach((key, value) -> table.put(key instanceof Long ? key : ordinal(key), value));
            return table;
        }
        List<Object> from = Py.items(args.asString("x"));
        List<Object> to = Py.items(args.asString("y"));
        if (from.size() != to.size()) {
            throw VALUE_ERROR.of("the first two maketrans arguments must have equal length");
        }
        for (int i = 0; i < from.size(); i++) {
            table.put(ordinal(from.get(i)), ordinal(to.get(i)));
        }
        Py.iterate(args.asString("z")).forEach(dropped -> table.put(ordinal(dropped), NONE));
        return table;
    }

    private static String translate(String text, PyDict table) {
        TextBuilder out = new TextBuilder();
        for (Object character : Py.iterate(text)) {
            Object value = table.getOrDefault(ordinal(character), character);
            out.append(
                    value instanceof String part
                            ? part
                            : value == NONE ? "" : CodePoints.checkedCharacter(Py.index(value)));
        }
        return out.toString();
    }

    private static void declareBytes(TypeDeclaration<Bytes> type) {
        type.constructor("(source=b'', encoding='utf-8', errors='strict')").body(TextTypes::newBytes);
        type.length(Bytes::length)
                .pyIterator(self -> PyIterator.indexed("bytes_iterator", self.length(), i -> self.at((int) i)))
                .hash(self -> {
                    Search.pollFor(self.length());
                    return self.hashCode();
                })
                .getItem(TextTypes::bytesAt)
                .contains((self, item) -> Search.find(
                                Codecs.toLatin(self),
                                Codecs.toLatin(
                                        item instanceof Bytes part ? part : Bytes.wrap(new byte[] {byteOf(item)})),
                                0)
                        >= 0)
                .binary(Operator.ADD, (self, other) -> other instanceof Bytes bytes ? self.concat(bytes) : null)
                .binary(
                        Operator.MODULO,
                        (self, values) -> Codecs.fromLatin(PercentFormat.apply(Codecs.toLatin(self), values, true)));
        BiFunction<Bytes, Object, @Nullable Object> repeat = (self, times) ->
                Py.isIndex(times) ? Codecs.fromLatin(CodePoints.repeat(Codecs.toLatin(self), Py.index(times))) : null;
        type.binary(Operator.MULTIPLY, repeat).reflected(Operator.MULTIPLY, repeat);
        for (Operator operator : Operator.ORDERINGS) {
            type.binary(operator, (self, other) -> {
                Search.pollFor(self.length());
                return other instanceof Bytes bytes ? operator.holds(self.compareTo(bytes)) : null;
            });
        }

        new TextMethods<>(type, Bytes.class, Alphabet.ASCII, Codecs::toLatin, Codecs::fromLatin).declare();
        type.method("decode(encoding='utf-8', errors='strict')")
                .help("The text that these bytes encode.")
                .example("b'oak'.decode()")
                .body(TextTypes::decode);
        type.method("hex()")
                .help("Two hexadecimal digits for each byte.")
                .example("b'oak'.hex()")
                .body((self, args) -> {
                    CodePoints.reserve(2L * self.length());
                    return HexFormat.of().formatHex(self.array());
                });
        type.staticMethod("fromhex(string, /)")
                .help("The bytes that pairs of hexadecimal digits stand for.")
                .example("bytes.fromhex('6f 61 6b')")
                .body(args -> fromHex(args.asString("string")));
    }

    private static Object bytesAt(Bytes bytes, Object key) {
        if (!(key instanceof PySlice slice)) {
            return (long) bytes.at((int) Py.position(key, bytes.length(), "byte"));
        }
        PyRange picked = slice.over(bytes.length());
        byte[] content = allocate(picked.length());
        for (int i = 0; i < content.length; i++) {
            content[i] = (byte) bytes.at((int) picked.at(i));
        }
        return Bytes.wrap(content);
    }

    private static byte[] allocate(long length) {
        CodePoints.reserve(length);
        return new byte[(int) length];
    }

    private static Bytes newBytes(Arguments args) {
        Object source = args.get(0);
        if (source instanceof String != args.isGiven("encoding")) {
            throw TYPE_ERROR.of("bytes() takes an encoding with a str, and only then, as in bytes(text, 'utf-8')");
        } else if (source instanceof String text) {
            return encode(text, args);
        } else if (source instanceof Bytes same) {
            return same;
        } else if (Ints.isInt(source)) {
            if (Py.index(source) < 0) {
                throw VALUE_ERROR.of("negative count");
            }
            return Bytes.wrap(allocate(Py.index(source)));
        }
        List<Object> items = args.asList("source");
        byte[] content = allocate(items.size());
        for (int i = 0; i < content.length; i++) {
            content[i] = byteOf(items.get(i));
        }
        return Bytes.wrap(content);
    }

    static byte byteOf(Object value) {
        long number = Py.index(value);
        if (number < 0 || number > 255) {
            throw Errors.hinted(VALUE_ERROR, "bytes must be in range(0, 256)", "one is " + number);
        }
        return (byte) number;
    }

    private static Bytes fromHex(String digits) {
        try {
            return Bytes.wrap(HexFormat.of()
                    .parseHex(CodePoints.charged(CharMatcher.whitespace().removeFrom(digits))));
        } catch (IllegalArgumentException e) {
            throw VALUE_ERROR.of("fromhex() needs pairs of hexadecimal digits, not %s", Py.brief(digits));
        }
    }
}
