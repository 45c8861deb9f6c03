package dev.deckle.backend.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import java.security.SecureRandom;

/** Random names that are safe in a path. */
public final class Secrets {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Secrets() {}

    /** 80 bits, to name a row. */
    public static String newId() {
        return random(10);
    }

    /** 160 bits, to stand for a right. */
    public static String newSecret() {
        return random(20);
    }

    /** A quick hash is enough for a secret that nobody chose. */
    public static String hash(String secret) {
        return Hashing.sha256().hashString(secret, UTF_8).toString();
    }

    private static String random(int bytes) {
        byte[] random = new byte[bytes];
        RANDOM.nextBytes(random);
        return BaseEncoding.base32().lowerCase().encode(random);
    }
}
