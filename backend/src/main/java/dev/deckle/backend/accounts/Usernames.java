package dev.deckle.backend.accounts;

import static org.springframework.http.HttpStatus.BAD_REQUEST;

import com.google.common.base.Ascii;
import dev.deckle.backend.http.Refusal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a person may be called: a name or an email address, in any script. */
public final class Usernames {
    private static final Pattern VALID = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} .@_+'’-]{0,63}");

    private Usernames() {}

    /** Without the differences that keyboards make and readers cannot see. */
    private static String tidy(String username) {
        return Normalizer.normalize(username, Normalizer.Form.NFKC).strip().replaceAll(" +", " ");
    }

    static boolean isValid(String username) {
        return VALID.matcher(tidy(username)).matches();
    }

    public static String checked(String username) {
        if (!isValid(username)) {
            throw new Refusal(
                    BAD_REQUEST,
                    "'%s' cannot be a username: one starts with a letter or digit, and has up to 64 letters, digits, spaces and . @ _ + ' -",
                    Ascii.truncate(username, 80, "…"));
        }
        return tidy(username);
    }

    /** Equal for two ways of writing one username. */
    public static String key(String username) {
        return tidy(username).toLowerCase(Locale.ROOT);
    }
}
