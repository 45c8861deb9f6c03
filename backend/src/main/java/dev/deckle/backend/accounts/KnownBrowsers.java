package dev.deckle.backend.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import dev.deckle.backend.http.Secrets;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lets a browser show that it has signed in to an account before, so that its guesses are counted apart from everyone
 * else's. Its cookie holds a pass for each such account: an id, signed with the password's hash. So nothing is stored,
 * and a new password ends every pass.
 */
final class KnownBrowsers {
    static final String COOKIE = "deckle-known";

    /** A computer in a teaching room has many users, and a header has a limit. */
    private static final int MOST_PASSES = 16;

    private static final int SIGNATURE_LENGTH = 32;

    private KnownBrowsers() {}

    /** The pass in {@code cookie} that is for the account with this hash. */
    static Optional<String> passFor(String passwordHash, String cookie) {
        return passes(cookie).filter(pass -> isFor(passwordHash, pass)).findFirst();
    }

    /** {@code cookie}, with a new pass for the account with this hash. */
    static String withPassFor(String passwordHash, String cookie) {
        Stream<String> others = passes(cookie).filter(pass -> !isFor(passwordHash, pass));
        return Stream.concat(Stream.of(signed(Secrets.newId(), passwordHash)), others)
                .limit(MOST_PASSES)
                .collect(Collectors.joining("."));
    }

    private static Stream<String> passes(String cookie) {
        return Splitter.on('.')
                .splitToStream(cookie)
                .filter(pass -> pass.matches("\\w{16}-\\w{32}"))
                .limit(MOST_PASSES);
    }

    private static boolean isFor(String passwordHash, String pass) {
        String id = pass.substring(0, pass.indexOf('-'));
        return MessageDigest.isEqual(
                pass.getBytes(UTF_8), signed(id, passwordHash).getBytes(UTF_8));
    }

    private static String signed(String id, String passwordHash) {
        String signature = Hashing.hmacSha256(passwordHash.getBytes(UTF_8))
                .hashString(id, UTF_8)
                .toString();
        return id + "-" + signature.substring(0, SIGNATURE_LENGTH);
    }
}
