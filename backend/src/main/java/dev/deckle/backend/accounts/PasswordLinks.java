package dev.deckle.backend.accounts;

import static org.springframework.http.HttpStatus.GONE;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.deckle.backend.accounts.Credentials.Kind;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.http.Site;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** One-time links at which a person chooses a password, so that nobody else ever knows it. */
@ClassroomOnly
@Service
public class PasswordLinks {
    /** The link is absent for someone who has a password already. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Invitation(
            String id, String username, @Nullable String link) {}

    private final Accounts accounts;
    private final Credentials credentials;
    private final Passwords passwords;
    private final TransactionTemplate transaction;
    private final Site site;

    PasswordLinks(
            Accounts accounts,
            Credentials credentials,
            Passwords passwords,
            TransactionTemplate transaction,
            Site site) {
        this.accounts = accounts;
        this.credentials = credentials;
        this.passwords = passwords;
        this.transaction = transaction;
        this.site = site;
    }

    /** Ends the account's password, cookies, tokens and earlier links, and gives a new link. */
    public Invitation reset(Account account, HttpServletRequest request) {
        replace(account, null);
        return invite(account, site.addressForOthers(request));
    }

    /** Gives a link that starts with {@code address} to someone who has no password, and ends nothing. */
    public Invitation invite(Account account, String address) {
        boolean hasPassword = accounts.passwordHash(account).isPresent();
        return new Invitation(account.id(), account.username(), hasPassword ? null : address + pathFor(account));
    }

    /** The secret is in the fragment, which reaches no proxy's log. */
    String pathFor(Account account) {
        return "/welcome#" + credentials.issue(account, Kind.LINK, "").secret();
    }

    Account holder(String secret) {
        return credentials.holder(Kind.LINK, secret).orElseThrow(PasswordLinks::spent);
    }

    Account redeem(String secret, String password) {
        Account account = holder(secret);
        String hash = passwords.hash(password);
        transaction.executeWithoutResult(status -> {
            if (!credentials.revoke(secret)) {
                throw spent();
            }
            replace(account, hash);
        });
        return account;
    }

    /** Whoever knew the old password is signed out everywhere. */
    void change(Account account, String password) {
        replace(account, passwords.hash(password));
    }

    private void replace(Account account, @Nullable String hash) {
        transaction.executeWithoutResult(status -> {
            accounts.setPasswordHash(account, hash);
            credentials.revokeAll(account);
        });
    }

    private static Refusal spent() {
        return new Refusal(
                GONE, "this link has been used, or is over a week old; sign in, or ask a teacher for another");
    }
}
