package dev.deckle.backend.accounts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.springframework.http.HttpStatus.FORBIDDEN;

import dev.deckle.backend.compute.LimitOptions;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Refusal;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Collections;
import java.util.List;
import org.springframework.boot.web.servlet.DelegatingFilterProxyRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.observation.SecurityObservationSettings;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.intercept.AuthorizationFilter;
import org.springframework.security.web.csrf.CsrfException;
import org.springframework.security.web.csrf.CsrfFilter;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.StrictHttpFirewall;
import org.springframework.util.PatternMatchUtils;
import org.springframework.util.unit.DataSize;

/** Closes every route that is not named here. The server keeps no session: a cookie is a row in the database. */
@ClassroomOnly
@Configuration(proxyBeanMethods = false)
@EnableWebSecurity
class SecurityConfiguration {
    private static final String[] OPEN_TO_READ = {
        "/actuator/health",
        "/actuator/health/*",
        "/assets/**",
        "/icon.svg",
        "/sign-in",
        "/join",
        "/join/*",
        "/welcome",
        "/shared/*",
        "/api/v1/shared/*"
    };

    private static final String[] OPEN_TO_POST = {
        "/api/v1/tokens", "/api/v1/sign-in", "/api/v1/join", "/api/v1/welcome", "/api/v1/welcome/check"
    };

    /** Whether a stranger may use a route, given as its template. */
    static boolean isOpen(HttpMethod method, String path) {
        String[] open = method.equals(HttpMethod.POST)
                ? OPEN_TO_POST
                : method.equals(HttpMethod.GET) ? OPEN_TO_READ : new String[0];
        return PatternMatchUtils.simpleMatch(open, path);
    }

    @Bean
    SecurityFilterChain routes(HttpSecurity http, SignIns signIns, LimitOptions limits) {
        DataSize largestBody = Collections.max(List.of(limits.body(), limits.file()));
        return http.authorizeHttpRequests(routes -> routes.requestMatchers(HttpMethod.GET, OPEN_TO_READ)
                        .permitAll()
                        .requestMatchers(HttpMethod.HEAD, OPEN_TO_READ)
                        .permitAll()
                        .requestMatchers(HttpMethod.POST, OPEN_TO_POST)
                        .permitAll()
                        .requestMatchers("/actuator/**", "/api/v1/teachers/**")
                        .hasRole(Role.ADMIN.name())
                        .anyRequest()
                        .authenticated())
                .addFilterBefore(new SignInFilter(signIns), CsrfFilter.class)
                .addFilterAfter(new ShareOfServerFilter(largestBody), AuthorizationFilter.class)
                .csrf(csrf -> csrf.spa().ignoringRequestMatchers(request -> !isSignedInByCookie(request)))
                .exceptionHandling(refusals -> refusals.authenticationEntryPoint(
                                (request, response, cause) -> askToSignIn(request, response))
                        .accessDeniedHandler((request, response, cause) -> forbid(response, cause)))
                // The site filter sets the policy headers, in both modes.
                .headers(headers -> headers.defaultsDisabled()
                        .cacheControl(cache -> {})
                        .httpStrictTransportSecurity(tls -> tls.includeSubDomains(false)))
                .sessionManagement(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .build();
    }

    @Bean
    static DelegatingFilterProxyRegistrationBean securityFilter() {
        var registration = new DelegatingFilterProxyRegistrationBean("springSecurityFilterChain");
        registration.setOrder(-100);
        return registration;
    }

    /** A timer around each security filter would tell the admin nothing, at a cost to every request. */
    @Bean
    static SecurityObservationSettings noSecurityMetrics() {
        return SecurityObservationSettings.noObservations();
    }

    /** A file's name may hold these. */
    @Bean
    static HttpFirewall firewall() {
        StrictHttpFirewall firewall = new StrictHttpFirewall();
        firewall.setAllowUrlEncodedPercent(true);
        firewall.setAllowUrlEncodedPeriod(true);
        firewall.setAllowSemicolon(true);
        return firewall;
    }

    /** Another site can make a browser send its cookie, but not a token. */
    private static boolean isSignedInByCookie(HttpServletRequest request) {
        return SignInFilter.account(request).isPresent()
                && SignIns.bearer(request).isEmpty();
    }

    private static void askToSignIn(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String accepted = requireNonNullElse(request.getHeader(HttpHeaders.ACCEPT), "");
        if (request.getMethod().equals("GET") && accepted.contains(MediaType.TEXT_HTML_VALUE)) {
            String query = request.getQueryString();
            String wanted = request.getRequestURI() + (query == null ? "" : "?" + query);
            response.setStatus(HttpStatus.FOUND.value());
            response.setHeader(HttpHeaders.LOCATION, "/sign-in?next=" + URLEncoder.encode(wanted, UTF_8));
        } else {
            SignInFilter.signInFirst().send(response);
        }
    }

    private static void forbid(HttpServletResponse response, Exception cause) throws IOException {
        Refusal refusal = cause instanceof CsrfException
                ? new Refusal(
                        FORBIDDEN,
                        "with a cookie, send the XSRF-TOKEN cookie's value as X-XSRF-TOKEN; a page needs reloading")
                : new Refusal(FORBIDDEN, "only the first teacher, admin, may do this");
        refusal.send(response);
    }
}
