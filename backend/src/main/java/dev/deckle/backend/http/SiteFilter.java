package dev.deckle.backend.http;

import static org.springframework.http.HttpStatus.BAD_REQUEST;
import static org.springframework.http.HttpStatus.FORBIDDEN;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Keeps other web sites out. A foreign Host means that a site's own name was pointed at
 * this machine, and a foreign Origin that a site's page sent the request.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class SiteFilter extends OncePerRequestFilter {

    /** No script is ever inline. The editor adds one style element, with the nonce that layout.html gives it. */
    private static final String POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none';"
            + " form-action 'self'; frame-ancestors 'none'; style-src 'self'";

    private static final Map<String, String> HEADERS = Map.of(
            "X-Content-Type-Options",
            "nosniff",
            "X-Frame-Options",
            "DENY",
            "Referrer-Policy",
            "same-origin",
            "Cross-Origin-Opener-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin");

    private final Site site;

    SiteFilter(Site site) {
        this.site = site;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        HEADERS.forEach(response::setHeader);
        response.setHeader("Content-Security-Policy", policyFor(request));
        String host = request.getHeader(HttpHeaders.HOST);
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (host == null || !site.answersTo(host)) {
            Problem.of(BAD_REQUEST, site.hostAdvice()).send(response);
        } else if (origin != null && !site.isOwnOrigin(origin, request)) {
            Problem.of(FORBIDDEN, "this server takes requests only from its own pages, not from " + origin)
                    .send(response);
        } else {
            chain.doFilter(request, response);
        }
    }

    private static String policyFor(HttpServletRequest request) {
        if (request.getRequestURI().startsWith("/api/")) {
            return POLICY;
        }
        String nonce = Secrets.newSecret();
        request.setAttribute("styleNonce", nonce);
        return POLICY + " 'nonce-" + nonce + "'";
    }
}
