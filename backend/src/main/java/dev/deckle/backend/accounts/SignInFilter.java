package dev.deckle.backend.accounts;

import static org.springframework.http.HttpStatus.UNAUTHORIZED;

import dev.deckle.backend.http.Refusal;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.web.filter.OncePerRequestFilter;

/** Tells Spring Security, handlers and templates whose cookie or token a request carries. */
final class SignInFilter extends OncePerRequestFilter {
    /** layout.html reads it too. */
    private static final String ATTRIBUTE = "signedIn";

    private final SignIns signIns;

    SignInFilter(SignIns signIns) {
        this.signIns = signIns;
    }

    static Optional<Account> account(HttpServletRequest request) {
        return Optional.ofNullable((Account) request.getAttribute(ATTRIBUTE));
    }

    static Account requireAccount(HttpServletRequest request) {
        return account(request).orElseThrow(SignInFilter::signInFirst);
    }

    static Refusal signInFirst() {
        return new Refusal(
                UNAUTHORIZED,
                "you are not signed in; sign in at /sign-in, or send Authorization: Bearer with a token from POST /api/v1/tokens");
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try {
            signIns.identify(request).ifPresent(account -> admit(account, request));
        } catch (DataAccessException e) {
            logger.error("A sign-in could not be checked: " + e.getMessage());
            new Refusal(HttpStatus.SERVICE_UNAVAILABLE, "the database does not answer; try again in a moment")
                    .send(response);
            return;
        }
        chain.doFilter(request, response);
    }

    private static void admit(Account account, HttpServletRequest request) {
        request.setAttribute(ATTRIBUTE, account);
        SecurityContextHolder.setContext(new SecurityContextImpl(UsernamePasswordAuthenticationToken.authenticated(
                account,
                null,
                AuthorityUtils.createAuthorityList("ROLE_" + account.role().name()))));
    }
}
