package dev.deckle.backend.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.springframework.http.HttpStatus.BAD_REQUEST;
import static org.springframework.http.HttpStatus.TOO_MANY_REQUESTS;

import com.google.common.base.Suppliers;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.http.Secrets;
import java.text.Normalizer;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.security.crypto.factory.PasswordEncoderFactories;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;

/** Hashes passwords, on no more than half of the cores: a class that signs in must not stall one that is at work. */
@ClassroomOnly
@Component
class Passwords {
    private static final int LEAST_CHARACTERS = 8;

    /** All that bcrypt reads. */
    private static final int MOST_BYTES = 72;

    private static final int MOST_WAITING = 300;

    private final PasswordEncoder encoder = PasswordEncoderFactories.createDelegatingPasswordEncoder();
    private final Semaphore cores =
            new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() / 2), true);
    private final Supplier<String> decoy = Suppliers.memoize(() -> hash(Secrets.newSecret()));

    /** Refuses a password that is too short or too long. */
    String hash(String password) {
        String normal = normal(password);
        if (normal.length() < LEAST_CHARACTERS || isTooLong(normal)) {
            throw new Refusal(
                    BAD_REQUEST,
                    "a password has at least %d characters and at most %d bytes",
                    LEAST_CHARACTERS,
                    MOST_BYTES);
        }
        return inTurn(() -> requireNonNull(encoder.encode(normal)));
    }

    /** Takes as long without a hash as with one, so that the time does not tell who has an account. */
    boolean matches(String password, Optional<String> hash) {
        String normal = normal(password);
        String against = hash.orElseGet(decoy);
        return !isTooLong(normal) && inTurn(() -> encoder.matches(normal, against)) && hash.isPresent();
    }

    /** Keyboards differ in how they compose an accent. */
    private static String normal(String password) {
        return Normalizer.normalize(password, Normalizer.Form.NFC);
    }

    private static boolean isTooLong(String password) {
        return password.getBytes(UTF_8).length > MOST_BYTES;
    }

    private <T> T inTurn(Supplier<T> work) {
        if (cores.getQueueLength() >= MOST_WAITING) {
            throw new Refusal(TOO_MANY_REQUESTS, "many people are signing in at once; try again in a moment");
        }
        cores.acquireUninterruptibly();
        try {
            return work.get();
        } finally {
            cores.release();
        }
    }
}
