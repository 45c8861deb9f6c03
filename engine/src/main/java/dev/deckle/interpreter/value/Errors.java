package dev.deckle.interpreter.value;

import static dev.deckle.runtime.ErrorKind.KEY_ERROR;

import dev.deckle.interpreter.Py;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Errors that say more to a learner than Python's do, while code that handles them sees Python's own words. */
public final class Errors {
    private static final int SUGGESTIONS = 3;

    private Errors() {}

    /** An error whose {@code str} is {@code message}, and which adds {@code hint} when nothing handles it. */
    public static DeckleException hinted(ErrorKind kind, String message, String hint) {
        return new PyException(kind, PyTuple.of(message)).raised(hint.isEmpty() ? message : message + "; " + hint);
    }

    public static DeckleException missingKey(Object key, Object container) {
        String detail = Py.brief(key) + " is not in the " + Py.typeName(container);
        if (container instanceof PyDict dict) {
            PyList keys = PyList.from(dict.keySet().stream().limit(12).toList());
            detail += dict.isEmpty()
                    ? ", which is empty"
                    : ", whose keys " + (keys.size() < dict.size() ? "start " : "are ") + Py.brief(keys);
        }
        return new PyException(KEY_ERROR, PyTuple.of(key)).raised(detail);
    }

    /** "did you mean ...?" with those of {@code known} that are close to {@code name}, or "" when none is. */
    public static String didYouMean(String name, Collection<String> known) {
        List<String> close = nearest(name, known, Math.min(3, (name.length() + 1) / 3));
        return close.isEmpty() ? "" : "did you mean " + String.join(" or ", close) + "?";
    }

    /** The few of {@code known} that are fewest edits from {@code name}, and at most {@code maxEdits}. */
    public static List<String> nearest(String name, Collection<String> known, int maxEdits) {
        String wanted = name.substring(0, Math.min(name.length(), 64)).toLowerCase(Locale.ROOT);
        LevenshteinDistance distance = new LevenshteinDistance(maxEdits);
        Budget.current().poll(16L * known.size());
        Map<String, Integer> edits = new TreeMap<>();
        for (String candidate : known) {
            String lower =
                    candidate.substring(0, Math.min(candidate.length(), 64)).toLowerCase(Locale.ROOT);
            int count = isScrambled(wanted, lower) ? 1 : distance.apply(wanted, lower);
            if (wanted.length() > 2 && lower.endsWith("_" + wanted)) {
                count = 1;
            }
            if (count >= 0 && !candidate.equals(name)) {
                edits.put(candidate, count);
            }
        }
        return edits.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .limit(SUGGESTIONS)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Whether two neighbouring letters have changed places, which is one slip but two edits. */
    private static boolean isScrambled(String a, String b) {
        int at = Arrays.mismatch(a.toCharArray(), b.toCharArray());
        return a.length() == b.length()
                && at >= 0
                && at + 1 < a.length()
                && a.charAt(at) == b.charAt(at + 1)
                && a.charAt(at + 1) == b.charAt(at)
                && a.endsWith(b.substring(at + 2));
    }
}
