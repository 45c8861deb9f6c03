package dev.deckle.ops.strings;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.deckle.ops.Distinct;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorFormat;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A regular expression in RE2's syntax, as TensorFlow's are. A match takes time linear in the text. */
public final class Regex {
    private static final int MAX_LENGTH = 10_000;
    private static final int MAX_STATES = 100_000;
    private static final Pattern REPETITION =
            Pattern.compile("\\\\.|\\[\\^?\\]?(?:\\\\.|[^\\]])*\\]|\\{(\\d{1,4})(?:,(\\d{0,4}))?\\}|.", Pattern.DOTALL);

    private final Pattern pattern;
    private final int stepsPerCharacter;

    public Regex(String expression) {
        if (expression.length() > MAX_LENGTH || states(expression) > MAX_STATES) {
            throw LIMIT_EXCEEDED.of(
                    "a pattern can have at most %,d characters, and %,d once its counts are written out",
                    MAX_LENGTH, MAX_STATES);
        }
        try {
            pattern = Pattern.compile(expression);
        } catch (PatternSyntaxException e) {
            throw INVALID_ARGUMENT.of("the pattern is not valid at '%s': %s", e.getPattern(), e.getDescription());
        }
        stepsPerCharacter = 1 + pattern.programSize() / 16;
    }

    /** The size of the pattern with its counted repetitions written out, which RE2/J does with no limit of its own. */
    private static double states(String expression) {
        List<Double> enclosing = new ArrayList<>();
        double size = 0;
        double last = 0;
        for (Matcher token = REPETITION.matcher(expression); token.find(); ) {
            if (token.group(1) != null) {
                String most = Strings.isNullOrEmpty(token.group(2)) ? token.group(1) : token.group(2);
                size += last * Integer.parseInt(most);
                last *= Math.max(Integer.parseInt(most), 1);
            } else if (token.group().equals("(")) {
                enclosing.add(size);
                size = 0;
            } else if (token.group().equals(")") && !enclosing.isEmpty()) {
                last = size;
                size += enclosing.remove(enclosing.size() - 1);
            } else {
                last = "*+?".contains(token.group()) ? last : 1;
                size++;
            }
        }
        return size;
    }

    /** Whether the whole of each string matches. */
    public Tensor matches(Tensor x) {
        return onceEach(
                "regex_full_match",
                x,
                distinct -> Texts.measure(
                        "regex_full_match",
                        distinct,
                        DType.BOOL,
                        text -> pattern.matcher(new Polled(text)).matches() ? 1 : 0));
    }

    /** Replaces the first match in each string, or all. In {@code rewrite}, a backslash and a digit is a group. */
    public Tensor replace(Tensor x, Bytes rewrite, boolean all) {
        String template = rewrite.toString();
        return onceEach(
                "regex_replace",
                x,
                distinct -> Texts.makeInOrder(
                        distinct.shape(), i -> replace((Bytes) distinct.buffer().get(i), template, all)));
    }

    /** Words repeat, and looking one up takes a small part of the time of a match. */
    private static Tensor onceEach(String op, Tensor x, UnaryOperator<Tensor> results) {
        Texts.requireStrings(op, x);
        Distinct distinct = Distinct.of(x, true);
        // Unseen, since a result is made from its own string and not from the first like it.
        return Recording.unrecorded(() -> distinct.spread(results.apply(distinct.values())));
    }

    private Bytes replace(Bytes original, String rewrite, boolean all) {
        Polled text = new Polled(original);
        Matcher match = pattern.matcher(text);
        StringBuilder out = new StringBuilder();
        int copied = 0;
        boolean replaced = false;
        for (int from = 0; from <= text.length() && (all || !replaced) && match.find(from); ) {
            // As in RE2, there is no empty match right after another.
            if (!replaced || match.end() > copied) {
                out.append(text.value, copied, match.start());
                expand(rewrite, match, out);
                copied = match.end();
                replaced = true;
            }
            boolean stuck = match.end() == match.start();
            from = match.end()
                    + (!stuck
                            ? 0
                            : match.end() == text.length()
                                    ? 1
                                    : Character.charCount(text.value.codePointAt(match.end())));
        }
        return replaced ? text.encoded(out.append(text.value, copied, text.length())) : original;
    }

    private void expand(String rewrite, Matcher match, StringBuilder out) {
        try (Budget.Hold ignored = Budget.current().hold(out)) {
            TensorFormat.reserve(out, rewrite.length());
            for (int i = 0; i < rewrite.length(); i++) {
                char c = rewrite.charAt(i);
                char next = c == '\\' && ++i < rewrite.length() ? rewrite.charAt(i) : 0;
                if (c != '\\' || next == '\\') {
                    out.append(c);
                } else if (next >= '0' && next <= '9' && next - '0' <= pattern.groupCount()) {
                    String group = Strings.nullToEmpty(match.group(next - '0'));
                    TensorFormat.reserve(out, group.length());
                    out.append(group);
                } else {
                    throw INVALID_ARGUMENT.of(
                            "in rewrite, a backslash must come before another, or before a group's number from 0 to %d",
                            pattern.groupCount());
                }
            }
        }
    }

    /** Text that counts each character read against the time limit, so that a long match can be stopped. */
    private final class Polled implements CharSequence {
        private final Budget budget = Budget.current();
        private final String value;
        private final Charset charset;

        /** A string that is not UTF-8 is read a byte to a character, so that none is lost. */
        Polled(Bytes text) {
            charset = com.google.common.base.Utf8.isWellFormed(text.array()) ? UTF_8 : ISO_8859_1;
            value = new String(text.array(), charset);
        }

        Bytes encoded(StringBuilder text) {
            return Bytes.wrap(text.toString().getBytes(charset));
        }

        @Override
        public int length() {
            return value.length();
        }

        @Override
        public char charAt(int index) {
            budget.poll(stepsPerCharacter);
            return value.charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return value.substring(start, end);
        }

        @Override
        public String toString() {
            return value;
        }
    }
}
