package dev.deckle.library.strings;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.primitives.Ints;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Segments;
import dev.deckle.ops.strings.Joins;
import dev.deckle.ops.strings.Ngrams;
import dev.deckle.ops.strings.NumberStrings;
import dev.deckle.ops.strings.Regex;
import dev.deckle.ops.strings.Scripts;
import dev.deckle.ops.strings.Splits;
import dev.deckle.ops.strings.StringOps;
import dev.deckle.ops.strings.UnicodeStrings;
import dev.deckle.ops.strings.UnicodeStrings.Decoded;
import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** {@code tf.strings}. Every function takes dense and ragged tensors. */
public final class StringNames {
    private static final String WORDS = "tf.ragged.constant([['Rain', 'in', 'May'], ['Né']])";
    private static final String ERRORS = "errors='replace', replacement_char=65533";

    private final Names names;

    private StringNames(Names names) {
        this.names = names;
    }

    public static void declare(Names names) {
        names.module("tf.strings").help("Ops on tensors of byte strings.");
        StringNames strings = new StringNames(names);
        strings.declareElementwise();
        strings.declareSplits();
        strings.declareJoins();
        strings.declareUnicode();
    }

    private void declareElementwise() {
        function(
                "length(input, unit='BYTE')",
                WORDS,
                "The length of each string, in bytes or in 'UTF8_CHAR'.",
                (x, args) -> StringOps.length(x, inCharacters(args)));
        function(
                "lower(input, encoding='')",
                WORDS,
                "Lowers ASCII letters, or with encoding='utf-8' all letters.",
                (x, args) ->
                        StringOps.lower(x, !args.oneOf("encoding", "", "utf-8").isEmpty()));
        function(
                "upper(input, encoding='')",
                WORDS,
                "Raises ASCII letters, or with encoding='utf-8' all letters.",
                (x, args) ->
                        StringOps.upper(x, !args.oneOf("encoding", "", "utf-8").isEmpty()));
        function(
                "strip(input)",
                "['  tea ', 'milk\\n']",
                "Drops the space at both ends of each string.",
                (x, args) -> StringOps.strip(x));
        function(
                "substr(input, pos, len, unit='BYTE')",
                WORDS + ", 0, 1",
                "The part of each string that starts at pos and is at most len long.",
                (x, args) -> {
                    Tensor positions = args.get("pos", Operands::indices);
                    Tensor lengths = args.get("len", Operands::indices);
                    requireOneShape(args, List.of(positions, lengths));
                    return StringOps.substring(x, positions, lengths, inCharacters(args));
                });
        function(
                "to_hash_bucket_fast(input, num_buckets)",
                WORDS + ", 100",
                "A number below num_buckets for each string, the same as TensorFlow's.",
                (x, args) -> StringOps.hashBucket(x, args.asLong("num_buckets")));
        function(
                "to_number(input, out_type=tf.float32)",
                "['1.5', '-2e3']",
                "Reads each string as a number.",
                (x, args) -> NumberStrings.parse(x, args.get("out_type", Specifiers::dtype)));
        function(
                "regex_full_match(input, pattern)",
                WORDS + ", '[A-Z].*'",
                "Whether the whole of each string matches a pattern in RE2's syntax.",
                (x, args) -> regex(args).matches(x));
        function(
                "regex_replace(input, pattern, rewrite, replace_global=True)",
                WORDS + ", '([aeiou])', r'<\\1>'",
                "Replaces the matches of a pattern in RE2's syntax.",
                (x, args) -> regex(args).replace(x, bytes(args, "rewrite"), args.asBoolean("replace_global")));
        names.function(
                        "tf.strings.as_string(input, precision=-1, scientific=False, shortest=False, width=-1, fill='', name=None)")
                .alias("tf.as_string")
                .help("Writes each value as a string; floats have 6 decimals unless precision says otherwise.")
                .example("tf.as_string([3.14159, 20.0], precision=2)")
                .body(args -> {
                    if (args.asBoolean("scientific") && args.asBoolean("shortest")) {
                        throw INVALID_ARGUMENT.of("as_string takes scientific or shortest, not both");
                    }
                    char notation = args.asBoolean("scientific") ? 'e' : args.asBoolean("shortest") ? 'g' : 'f';
                    return NumberStrings.format(
                            Operands.tensor(args, "input"),
                            new NumberStrings.Format(
                                    notation, args.asInt("precision"), args.asInt("width"), args.asString("fill")));
                });
    }

    private void declareSplits() {
        function(
                "split(input, sep=None, maxsplit=-1)",
                "['we like tea', 'yes']",
                "Cuts each string at a separator, or at runs of space, into a ragged row.",
                (x, args) ->
                        Splits.at(x, args.isNone("sep") ? Bytes.EMPTY : bytes(args, "sep"), args.asLong("maxsplit")));
        function(
                "bytes_split(input)", "['tea', 'é']", "Cuts each string into its bytes.", (x, args) -> Splits.bytes(x));
        function(
                "ngrams(data, ngram_width, separator=' ', pad_values=None, padding_width=None, preserve_short_sequences=False)",
                WORDS + ", 2",
                "Joins each run of ngram_width neighbours in the innermost rows.",
                (x, args) -> ngrams(args).of(x));
    }

    private void declareJoins() {
        function(
                "unsorted_segment_join(inputs, segment_ids, num_segments, separator='')",
                "['a', 'b', 'c'], [1, 0, 1], 2, '+'",
                "Joins the strings that share each id, in their order.",
                (x, args) -> Joins.groups(
                        x,
                        Segments.group(
                                x,
                                args.get("segment_ids", Operands::indices),
                                args.get("num_segments", Specifiers::size)),
                        bytes(args, "separator")));
        names.function("tf.strings.join(inputs, separator='', name=None)")
                .help("Joins the strings at each place of several tensors.")
                .example("tf.strings.join([" + WORDS + ", '!'])")
                .body(args -> {
                    List<Tensor> parts = args.asList("inputs").stream()
                            .map(StringNames::strings)
                            .toList();
                    requireOneShape(
                            args, parts.stream().filter(part -> part.rank() > 0).toList());
                    return Joins.elementwise(parts, bytes(args, "separator"));
                });
        function(
                "reduce_join(inputs, axis=None, keepdims=False, separator='')",
                WORDS + ", axis=1, separator=' '",
                "Joins the strings along some axes, by default all.",
                (x, args) -> {
                    int[] axes = args.isNone("axis")
                            ? IntStream.range(0, x.rank())
                                    .map(axis -> -1 - axis)
                                    .toArray()
                            : args.get("axis", Specifiers::ints);
                    if (x.isRagged()) {
                        // TensorFlow takes a ragged tensor's axes from the inside out, in whatever order they are
                        // given.
                        axes = Arrays.stream(axes).map(x.shape()::axis).sorted().toArray();
                        Ints.reverse(axes);
                    }
                    return Joins.along(x, axes, args.asBoolean("keepdims"), bytes(args, "separator"));
                });
    }

    private void declareUnicode() {
        String decoding = "(input, input_encoding, " + ERRORS + ", replace_control_characters=False)";
        String splitting = "(input, input_encoding, " + ERRORS + ")";
        String example = "['né', '東京'], 'UTF-8'";
        function(
                "unicode_decode" + decoding,
                example,
                "The code points of each string, as a ragged row.",
                (x, args) -> UnicodeStrings.decode(x, encoding(args, 1), errors(args)));
        function(
                "unicode_decode_with_offsets" + decoding,
                example,
                "The code points of each string, and the byte at which each begins.",
                (x, args) -> {
                    Decoded decoded = UnicodeStrings.decodeWithOffsets(x, encoding(args, 1), errors(args));
                    return PyTuple.pair(decoded.characters(), decoded.offsets());
                });
        function(
                "unicode_split" + splitting,
                example,
                "Cuts each string into its characters.",
                (x, args) -> UnicodeStrings.characters(
                        UnicodeStrings.decode(x, encoding(args, 1), errors(args)), encoding(args, 1), errors(args)));
        function(
                "unicode_split_with_offsets" + splitting,
                example,
                "The characters of each string, and the byte at which each begins.",
                (x, args) -> {
                    Decoded decoded = UnicodeStrings.decodeWithOffsets(x, encoding(args, 1), errors(args));
                    return PyTuple.pair(
                            UnicodeStrings.characters(decoded.characters(), encoding(args, 1), errors(args)),
                            decoded.offsets());
                });
        function(
                "unicode_transcode" + decoding.replace("input_encoding", "input_encoding, output_encoding"),
                example + ", 'UTF-16-BE'",
                "Each string in another encoding.",
                (x, args) -> {
                    Tensor points = UnicodeStrings.decode(x, encoding(args, 1), errors(args));
                    return Reshaping.reshape(UnicodeStrings.encode(points, encoding(args, 2), errors(args)), x.shape());
                });
        names.function("tf.strings.unicode_script(input, name=None)")
                .help("The script of each code point, by ICU's numbers: 0 is common, 17 Han and 25 Latin.")
                .exampleCall("[110, 26481, 32]")
                .body(args -> Scripts.of(args.get("input", value -> Operands.integers(value, DType.INT32))));
        names.function("tf.strings.unicode_encode(input, output_encoding, " + ERRORS + ", name=None)")
                .help("A string for each innermost row of code points.")
                .example("tf.strings.unicode_encode(tf.ragged.constant([[110, 233], [26481]]), 'UTF-8')")
                .body(args -> UnicodeStrings.encode(
                        args.get("input", value -> Operands.integers(value, DType.INT32)),
                        encoding(args, 1),
                        errors(args)));
    }

    private void function(String signature, String arguments, String help, BiFunction<Tensor, Arguments, Object> body) {
        names.function("tf.strings." + signature.substring(0, signature.length() - 1) + ", name=None)")
                .help(help)
                .exampleCall(arguments)
                .body(args -> body.apply(strings(args.get(0)), args));
    }

    /** The op would broadcast these, but TensorFlow's does not. */
    private static void requireOneShape(Arguments args, List<Tensor> tensors) {
        for (Tensor tensor : tensors) {
            if (!tensor.shape().sameRows(tensors.get(0).shape())) {
                throw INVALID_ARGUMENT.of(
                        "%s needs tensors with the same rows, but those of the shapes %s and %s differ",
                        args.function(), tensors.get(0).shape(), tensor.shape());
            }
        }
    }

    private static Tensor strings(Object value) {
        return Operands.hinted(value, DType.STRING);
    }

    private static Bytes bytes(Arguments args, String name) {
        return args.get(name, StringNames::bytes);
    }

    private static Bytes bytes(Object value) {
        Tensor text = Operands.tensor(value);
        if (text.rank() != 0 || text.dtype() != DType.STRING) {
            throw TYPE_ERROR.of("one string is needed, not %s", Py.describe(value));
        }
        return (Bytes) text.item();
    }

    private static Regex regex(Arguments args) {
        return new Regex(bytes(args, "pattern").toString());
    }

    private static boolean inCharacters(Arguments args) {
        return args.oneOf("unit", "BYTE", "UTF8_CHAR").equals("UTF8_CHAR");
    }

    private static UnicodeStrings.Encoding encoding(Arguments args, int position) {
        String name = Py.str(args.get(position));
        return switch (name.replace("-", "").toUpperCase(Locale.ROOT)) {
            case "UTF8" -> UnicodeStrings.Encoding.UTF_8;
            case "UTF16BE" -> UnicodeStrings.Encoding.UTF_16BE;
            case "UTF32BE" -> UnicodeStrings.Encoding.UTF_32BE;
            default ->
                throw NOT_SUPPORTED.of(
                        "%s() works in 'UTF-8', 'UTF-16-BE' and 'UTF-32-BE' here, not in '%s'", args.function(), name);
        };
    }

    private static UnicodeStrings.Errors errors(Arguments args) {
        return new UnicodeStrings.Errors(
                UnicodeStrings.OnError.valueOf(
                        args.oneOf("errors", "strict", "replace", "ignore").toUpperCase(Locale.ROOT)),
                args.asInt("replacement_char"),
                args.declares("replace_control_characters") && args.asBoolean("replace_control_characters"));
    }

    private static Ngrams ngrams(Arguments args) {
        Object pads = args.get("pad_values");
        List<Object> ends =
                pads == NONE ? List.of("", "") : pads instanceof PySequence pair ? pair : List.of(pads, pads);
        int padding =
                !args.isNone("padding_width") ? args.asInt("padding_width") : pads == NONE ? 0 : Integer.MAX_VALUE;
        if (ends.size() != 2 || (!args.isNone("padding_width") && (pads == NONE || padding < 1))) {
            throw VALUE_ERROR.of(
                    "pad_values must be a string or a pair of them; padding_width needs them, and must be 1 or more");
        }
        return new Ngrams(
                Ints.asList(args.get("ngram_width", Specifiers::ints)),
                bytes(args, "separator"),
                padding,
                bytes(ends.get(0)),
                bytes(ends.get(1)),
                args.asBoolean("preserve_short_sequences"));
    }
}
