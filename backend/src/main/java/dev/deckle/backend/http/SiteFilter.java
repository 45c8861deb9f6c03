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

    // The editor and the plots make their styles as they run; no script is ever inline.
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none';"
                    + " base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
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
}
