package dev.deckle.backend.files;

import static org.springframework.http.HttpStatus.BAD_REQUEST;

import dev.deckle.backend.http.Refusal;
import java.util.regex.Pattern;

/** What a file may be called: any one line of text that is not a path. */
final class FileNames {
    private static final Pattern VALID = Pattern.compile("[^/\\\\\\p{Cc}\\p{Cs}]{1,255}");

    private FileNames() {}

    static boolean isValid(String name) {
        return VALID.matcher(name).matches();
    }

    static void check(String name) {
        if (!isValid(name)) {
            throw new Refusal(
                    BAD_REQUEST, "a file's name has 1 to 255 characters, and no slash or control character; rename it");
        }
    }
}
