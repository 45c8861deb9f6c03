package dev.deckle.backend.classes;

import static org.springframework.http.HttpStatus.NOT_FOUND;
import static org.springframework.http.HttpStatus.TOO_MANY_REQUESTS;

import dev.deckle.backend.accounts.Throttle;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Makes codes such as {@code K7MQ2-XW9PD}, and finds a code's class. Wrong codes are counted by their first half, so
 * guesses at any one class soon stop, while a stream of wrong codes from a school's address keeps out no student who has
 * a right one.
 */
@ClassroomOnly
@Component
class JoinCodes {
    /** Without those that look alike on a projector. */
    private static final String ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";

    private static final int HALF = 5;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Throttle atOneClass = new Throttle(60, Duration.ofSeconds(5));
    private final Throttle fromOneAddress = new Throttle(10, Duration.ofSeconds(5));
    private final Classes classes;

    JoinCodes(Classes classes) {
        this.classes = classes;
    }

    static String next() {
        return hyphenated(RANDOM.ints(2 * HALF, 0, ALPHABET.length())
                .mapToObj(index -> ALPHABET.substring(index, index + 1))
                .collect(Collectors.joining()));
    }

    private static String hyphenated(String letters) {
        return letters.length() <= HALF ? letters : letters.substring(0, HALF) + "-" + letters.substring(HALF);
    }

    /** Case, spaces and hyphens do not matter. */
    SchoolClass classOf(String typed, String address) {
        String code = hyphenated(typed.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", ""));
        String target = code.substring(0, Math.min(HALF, code.length())) + " " + address;
        requireTry(atOneClass.delay(target));
        Optional<SchoolClass> found = classes.withCode(code);
        if (found.isEmpty()) {
            atOneClass.take(target);
            requireTry(fromOneAddress.take(address));
            throw new Refusal(NOT_FOUND, "no class has this code; check it with your teacher");
        }
        return found.get();
    }

    private static void requireTry(Duration delay) {
        if (!delay.isZero()) {
            throw new Refusal(
                            TOO_MANY_REQUESTS, "too many wrong codes; check the code with your teacher, and try again")
                    .retryAfter(delay);
        }
    }
}
