package dev.deckle.interpreter.builtins;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.number.Ints;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.text.Alphabet;
import dev.deckle.interpreter.text.CodePoints;
import dev.deckle.interpreter.text.Search;
import dev.deckle.interpreter.text.Splitting;
import dev.deckle.interpreter.text.TextBuilder;
import dev.deckle.interpreter.value.Errors;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyRange;
import dev.deckle.interpreter.value.PySlice;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** The methods that str and bytes share, written once over Java strings. */
final class TextMethods<T> {
    private final TypeDeclaration<T> type;
    private final Class<T> javaClass;
    private final Alphabet alphabet;
    private final Function<T, String> unwrap;
    private final Function<String, Object> wrap;

    TextMethods(
            TypeDeclaration<T> type,
            Class<T> javaClass,
            Alphabet alphabet,
            Function<T, String> unwrap,
            Function<String, Object> wrap) {
        this.type = type;
        this.javaClass = javaClass;
        this.alphabet = alphabet;
        this.unwrap = unwrap;
        this.wrap = wrap;
    }

    void declare() {
        declareCases();
        declareTests();
        declareSearches();
        declareSplits();
        declareEdits();
    }

    /** In an example, $ stands before each literal of this type. A body's String becomes a value of this type. */
    void method(String signature, String help, String example, BiFunction<String, Arguments, Object> body) {
        type.method(signature)
                .help(help)
                .example(example.replace("$", alphabet == Alphabet.ASCII ? "b" : ""))
                .body((self, args) -> {
                    Object result = body.apply(unwrap.apply(self), args);
                    return result instanceof String text ? wrap.apply(text) : result;
                });
    }

    private String text(Arguments args, String name) {
        return unwrap.apply(args.as(name, javaClass));
    }

    private void declareCases() {
        method("upper()", "A copy in capitals.", "$'Oak'.upper()", (self, args) -> alphabet.upper(self));
        method("lower()", "A copy in small letters.", "$'Oak'.lower()", (self, args) -> alphabet.lower(self));
        method(
                "title()",
                "A copy in which each word starts with a capital.",
                "$'red oak'.title()",
                (self, args) -> alphabet.title(self));
        method(
                "capitalize()",
                "A copy in which only the first letter is a capital.",
                "$'red OAK'.capitalize()",
                (self, args) -> alphabet.capitalize(self));
        method(
                "swapcase()",
                "A copy with capitals and small letters exchanged.",
                "$'Oak'.swapcase()",
                (self, args) -> alphabet.swapCase(self));
    }

    /** A method that tells whether there are characters and all are {@code what}. */
    void test(String name, String what, String sample, IntPredicate test) {
        method(
                name + "()",
                "Whether it is not empty and has only " + what + ".",
                "$'" + sample + "'." + name + "()",
                (self, args) -> !self.isEmpty() && Alphabet.skip(self, 0, test) == self.length());
    }

    private void declareTests() {
        test("isalpha", "letters", "oak", alphabet::isLetter);
        test("isdigit", "digits", "42", alphabet::isDigit);
        test("isalnum", "letters and digits", "oak7", c -> alphabet.isLetter(c) || alphabet.isNumeric(c));
        test("isspace", "white space", "  ", alphabet::isSpace);
        method(
                "isascii()",
                "Whether all of it is ASCII.",
                "$'oak'.isascii()",
                (self, args) -> Alphabet.skip(self, 0, c -> c < 128) == self.length());
        method(
                "islower()",
                "Whether it has letters and none is a capital.",
                "$'oak'.islower()",
                (self, args) -> alphabet.isAlready(self, alphabet::lower));
        method(
                "isupper()",
                "Whether it has letters and all are capitals.",
                "$'OAK'.isupper()",
                (self, args) -> alphabet.isAlready(self, alphabet::upper));
        method(
                "istitle()",
                "Whether it has words and each has one capital, at its start.",
                "$'Red Oak'.istitle()",
                (self, args) -> alphabet.isAlready(self, alphabet::title));
    }

    private void declareSearches() {
        String sub = "(sub, start=None, end=None, /)";
        method(
                "find" + sub,
                "Where sub first occurs, or -1.",
                "$'banana'.find($'an')",
                (self, args) -> find(self, args, false));
        method(
                "rfind" + sub,
                "Where sub last occurs, or -1.",
                "$'banana'.rfind($'an')",
                (self, args) -> find(self, args, true));
        method(
                "index" + sub,
                "Where sub first occurs; a ValueError if it does not.",
                "$'banana'.index($'n')",
                (self, args) -> index(self, args, false));
        method(
                "rindex" + sub,
                "Where sub last occurs; a ValueError if it does not.",
                "$'banana'.rindex($'n')",
                (self, args) -> index(self, args, true));
        method("count" + sub, "How often sub occurs, without overlaps.", "$'banana'.count($'an')", (self, args) -> {
            Window window = Window.of(self, args);
            return window.isPastEnd() ? 0L : Search.count(self.substring(window.from(), window.to()), needle(args));
        });
        method(
                "startswith(prefix, start=None, end=None, /)",
                "Whether it starts with prefix, or with any in a tuple of them.",
                "$'oak.csv'.startswith($'oak')",
                (self, args) -> hasAffix(self, args, "prefix"));
        method(
                "endswith(suffix, start=None, end=None, /)",
                "Whether it ends with suffix, or with any in a tuple of them.",
                "$'oak.csv'.endswith(($'.csv', $'.tsv'))",
                (self, args) -> hasAffix(self, args, "suffix"));
    }

    /** The chars between a method's {@code start} and {@code end}. */
    private record Window(int from, int to, boolean isPastEnd) {
        static Window of(String text, Arguments args) {
            if (args.get(1) == NONE && args.get(2) == NONE) {
                return new Window(0, text.length(), false);
            }
            CodePoints index = CodePoints.of(text);
            PySlice slice = new PySlice(args.get(1), args.get(2), NONE);
            PyRange picked = slice.over(index.length());
            Long start = slice.startIndex();
            return new Window(
                    index.offset(picked.start()),
                    index.offset(picked.stop()),
                    picked.start() > picked.stop() || (start != null && start > index.length()));
        }
    }

    private String needle(Arguments args) {
        return alphabet == Alphabet.ASCII && Ints.isInt(args.get(0))
                ? String.valueOf((char) Byte.toUnsignedInt(TextTypes.byteOf(args.get(0))))
                : text(args, "sub");
    }

    private long find(String text, Arguments args, boolean last) {
        String part = needle(args);
        Window window = Window.of(text, args);
        int at = last ? Search.findLast(text, part, window.to()) : Search.find(text, part, window.from());
        return window.isPastEnd() || at < window.from() || at + part.length() > window.to()
                ? -1
                : CodePoints.of(text).index(at);
    }

    private long index(String text, Arguments args, boolean last) {
        long at = find(text, args, last);
        if (at < 0) {
            throw Errors.hinted(
                    VALUE_ERROR,
                    "substring not found",
                    Py.brief(args.get(0)) + " is not in " + Py.brief(wrap.apply(text)));
        }
        return at;
    }

    private boolean hasAffix(String text, Arguments args, String name) {
        Window window = Window.of(text, args);
        for (Object choice : args.get(0) instanceof PyTuple choices ? Py.iterate(choices) : List.of(args.get(0))) {
            if (!javaClass.isInstance(choice)) {
                throw args.mismatch(name, "a " + Py.typeName(wrap.apply("")) + " or a tuple of them");
            }
            String affix = unwrap.apply(javaClass.cast(choice));
            Search.pollFor(affix.length());
            if (!window.isPastEnd()
                    && affix.length() <= window.to() - window.from()
                    && text.startsWith(affix, name.equals("prefix") ? window.from() : window.to() - affix.length())) {
                return true;
            }
        }
        return false;
    }

    private void declareSplits() {
        method(
                "split(sep=None, maxsplit=-1)",
                "The pieces between each sep, or between runs of white space.",
                "$'a,b,c'.split($',')",
                (self, args) -> split(self, args, false));
        method(
                "rsplit(sep=None, maxsplit=-1)",
                "As split, but maxsplit counts from the right.",
                "$'a,b,c'.rsplit($',', 1)",
                (self, args) -> split(self, args, true));
        method(
                "splitlines(keepends=False)",
                "Its lines.",
                "$'a\\nb'.splitlines()",
                (self, args) -> new Splitting(self, wrap).atLineEnds(alphabet, args.asBoolean("keepends")));
        method(
                "partition(sep, /)",
                "What is before the first sep, sep itself, and what is after.",
                "$'k=v'.partition($'=')",
                (self, args) -> partition(self, args, false));
        method(
                "rpartition(sep, /)",
                "What is before the last sep, sep itself, and what is after.",
                "$'a.b.c'.rpartition($'.')",
                (self, args) -> partition(self, args, true));
        method(
                "join(iterable, /)",
                "The items of iterable, with this between them.",
                "$', '.join([$'a', $'b'])",
                (self, args) -> join(self, args.asList("iterable")));
    }

    private PyList split(String text, Arguments args, boolean fromRight) {
        Splitting splitting = new Splitting(text, wrap);
        long limit = args.asLong("maxsplit");
        return args.isNone("sep")
                ? splitting.atSpaces(alphabet, limit, fromRight)
                : splitting.atSeparator(text(args, "sep"), limit, fromRight);
    }

    private PyTuple partition(String text, Arguments args, boolean fromRight) {
        PyList sides = new Splitting(text, wrap).atSeparator(text(args, "sep"), 1, fromRight);
        Object empty = wrap.apply("");
        if (sides.size() == 2) {
            return PyTuple.of(sides.get(0), args.get("sep"), sides.get(1));
        }
        return fromRight ? PyTuple.of(empty, empty, sides.get(0)) : PyTuple.of(sides.get(0), empty, empty);
    }

    private String join(String separator, List<Object> items) {
        TextBuilder out = new TextBuilder();
        Budget.current().poll(items.size());
        for (int i = 0; i < items.size(); i++) {
            Object item = items.get(i);
            if (!javaClass.isInstance(item)) {
                throw Errors.hinted(
                        TYPE_ERROR,
                        "sequence item " + i + ": expected " + Py.typeName(wrap.apply("")) + " instance, "
                                + Py.typeName(item) + " found",
                        "convert the items first, as in ', '.join(str(x) for x in items)");
            }
            (i == 0 ? out : out.append(separator)).append(unwrap.apply(javaClass.cast(item)));
        }
        return out.toString();
    }

    private void declareEdits() {
        method(
                "strip(chars=None, /)",
                "A copy without white space, or chars, at either end.",
                "$' oak '.strip()",
                (self, args) -> strip(self, args, true, true));
        method(
                "lstrip(chars=None, /)",
                "A copy without white space, or chars, at its start.",
                "$'007'.lstrip($'0')",
                (self, args) -> strip(self, args, true, false));
        method(
                "rstrip(chars=None, /)",
                "A copy without white space, or chars, at its end.",
                "$'oak!'.rstrip($'!')",
                (self, args) -> strip(self, args, false, true));
        method(
                "replace(old, new, count=-1, /)",
                "A copy with new in place of old, at most count times.",
                "$'a-b'.replace($'-', $'+')",
                (self, args) -> Search.replace(self, text(args, "old"), text(args, "new"), args.asLong("count")));
        method(
                "removeprefix(prefix, /)",
                "A copy without prefix, if it starts with that.",
                "$'row_1'.removeprefix($'row_')",
                (self, args) -> {
                    String prefix = text(args, "prefix");
                    return self.startsWith(prefix)
                            ? CodePoints.charged(self.substring(prefix.length()))
                            : CodePoints.charged(self);
                });
        method(
                "removesuffix(suffix, /)",
                "A copy without suffix, if it ends with that.",
                "$'oak.csv'.removesuffix($'.csv')",
                (self, args) -> {
                    String suffix = text(args, "suffix");
                    return CodePoints.charged(
                            self.endsWith(suffix) ? self.substring(0, self.length() - suffix.length()) : self);
                });
        String padding = "(width, fillchar=" + (alphabet == Alphabet.ASCII ? "b" : "") + "' ', /)";
        method(
                "ljust" + padding,
                "A copy padded on the right to width.",
                "$'oak'.ljust(6, $'.')",
                (self, args) -> pad(self, args, 0));
        method(
                "rjust" + padding,
                "A copy padded on the left to width.",
                "$'oak'.rjust(6)",
                (self, args) -> pad(self, args, missing(self, args)));
        method(
                "center" + padding,
                "A copy padded on both sides to width.",
                "$'oak'.center(7, $'*')",
                (self, args) ->
                        pad(self, args, missing(self, args) / 2 + (missing(self, args) & args.asLong("width") & 1)));
        method(
                "zfill(width, /)",
                "A copy padded with zeros, after any sign, to width.",
                "$'-7'.zfill(4)",
                (self, args) -> {
                    int sign = self.startsWith("-") || self.startsWith("+") ? 1 : 0;
                    return CodePoints.concat(
                            self.substring(0, sign) + CodePoints.padding("0", missing(self, args)),
                            self.substring(sign));
                });
        method(
                "expandtabs(tabsize=8)",
                "A copy with spaces up to the next tab stop in place of each tab.",
                "$'a\\tb'.expandtabs(4)",
                (self, args) -> expandTabs(self, args.asInt("tabsize")));
    }

    private String strip(String text, Arguments args, boolean left, boolean right) {
        return alphabet.strip(text, args.get(0) == NONE ? null : text(args, "chars"), left, right);
    }

    private static long missing(String text, Arguments args) {
        return Math.max(
                0, Math.max(0, args.asLong("width")) - CodePoints.of(text).length());
    }

    private String pad(String text, Arguments args, long before) {
        String fill = text(args, "fillchar");
        if (CodePoints.of(fill).length() != 1) {
            throw TYPE_ERROR.of("The fill character must be exactly one character long");
        }
        return CodePoints.concat(
                CodePoints.padding(fill, before) + text, CodePoints.padding(fill, missing(text, args) - before));
    }

    private static String expandTabs(String text, int size) {
        TextBuilder out = new TextBuilder();
        long column = 0;
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int c = text.codePointAt(at);
            long width = c != '\t' ? 1 : size > 0 ? size - column % size : 0;
            out.append(c == '\t' ? CodePoints.padding(" ", width) : CodePoints.character(c));
            column = c == '\n' || c == '\r' ? 0 : column + width;
        }
        return out.toString();
    }
}
