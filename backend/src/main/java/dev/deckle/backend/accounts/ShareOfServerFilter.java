package dev.deckle.backend.accounts;

import static org.springframework.http.HttpStatus.TOO_MANY_REQUESTS;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.deckle.backend.http.Bodies;
import dev.deckle.backend.http.Refusal;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.springframework.http.HttpHeaders;
import org.springframework.util.unit.DataSize;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Bounds what one person's requests hold while they are under way: threads, and memory for their bodies. A stranger
 * may send only a small body.
 */
final class ShareOfServerFilter extends OncePerRequestFilter {
    private static final int REQUESTS_EACH = 32;
    private static final int LARGE_BODIES_EACH = 2;
    private static final long LARGE_BYTES = 256 << 10;
    private static final long STRANGER_BYTES = 16 << 10;

    private final Multiset<String> requests = ConcurrentHashMultiset.create();
    private final Multiset<String> largeBodies = ConcurrentHashMultiset.create();
    private final Semaphore largeBodiesOfAll;

    ShareOfServerFilter(DataSize largestBody) {
        long fit = Runtime.getRuntime().maxMemory() / 4 / Math.max(LARGE_BYTES, largestBody.toBytes());
        this.largeBodiesOfAll = new Semaphore((int) Math.max(2 * LARGE_BODIES_EACH, fit), true);
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Optional<Account> account = SignInFilter.account(request);
        if (account.isEmpty()) {
            Bodies.limit(request, DataSize.ofBytes(STRANGER_BYTES));
            chain.doFilter(request, response);
            return;
        }
        String person = account.get().id();
        try {
            if (requests.add(person, 1) >= REQUESTS_EACH) {
                new Refusal(TOO_MANY_REQUESTS, "%d of your requests are under way; wait for them", REQUESTS_EACH)
                        .send(response);
            } else if (request.getContentLengthLong() > LARGE_BYTES
                    || request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null) {
                passLarge(person, request, response, chain);
            } else {
                chain.doFilter(request, response);
            }
        } finally {
            requests.remove(person);
        }
    }

    private void passLarge(String person, HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        try {
            if (largeBodies.add(person, 1) >= LARGE_BODIES_EACH) {
                new Refusal(
                                TOO_MANY_REQUESTS,
                                "you are sending %d large bodies already; wait for them",
                                LARGE_BODIES_EACH)
                        .send(response);
            } else if (!Uninterruptibles.tryAcquireUninterruptibly(largeBodiesOfAll, Duration.ofSeconds(20))) {
                new Refusal(TOO_MANY_REQUESTS, "the server is taking in all that it can; try again in a moment")
                        .send(response);
            } else {
                try {
                    chain.doFilter(request, response);
                } finally {
                    largeBodiesOfAll.release();
                }
            }
        } finally {
            largeBodies.remove(person);
        }
    }
}
