package dev.deckle.backend.http;

import com.google.common.net.InetAddresses;
import jakarta.servlet.http.HttpServletRequest;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.URI;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.util.UriComponentsBuilder;

/** The names under which this server is reached. */
@Component
public class Site {
    private static final String PORT = "(:\\d+)?";

    /** Any port, since a tunnel may change it. */
    private static final Pattern LOOPBACK =
            Pattern.compile("(localhost|127(\\.\\d{1,3}){3}|\\[::1])" + PORT, Pattern.CASE_INSENSITIVE);

    /** Addresses, and names that no site on the internet can own. */
    private static final Pattern PRIVATE = Pattern.compile(
            "(\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\da-f:.]+]|[\\w-]+|[\\w.-]+\\.(local|internal))" + PORT,
            Pattern.CASE_INSENSITIVE);

    private final Environment environment;
    private final boolean classroom;
    private final @Nullable URI publicUrl;

    Site(Environment environment) {
        this.environment = environment;
        this.classroom = environment.getRequiredProperty("deckle.mode").equalsIgnoreCase("classroom");
        String url = environment.getProperty("deckle.public-url", "");
        this.publicUrl = classroom && !url.isEmpty() ? URI.create(url.replaceFirst("/$", "")) : null;
    }

    boolean answersTo(String host) {
        return (classroom ? PRIVATE : LOOPBACK).matcher(host).matches()
                || (publicUrl != null && host.replaceFirst(":\\d+$", "").equalsIgnoreCase(publicUrl.getHost()));
    }

    String hostAdvice() {
        return classroom
                ? "this server does not answer to that name; start it with --deckle.public-url set to the address"
                        + " that people use"
                : "this server answers only to localhost, 127.0.0.1 and [::1]; use one as the Host";
    }

    boolean isOwnOrigin(String origin, HttpServletRequest request) {
        return origin.equalsIgnoreCase(originOf(request))
                || (publicUrl != null && origin.equalsIgnoreCase(publicUrl.toString()));
    }

    /** Whether browsers come over TLS, even if a proxy ends it. */
    public boolean isSecure(HttpServletRequest request) {
        return request.isSecure() || (publicUrl != null && "https".equals(publicUrl.getScheme()));
    }

    /** Where to open the server on its own machine, with no slash at the end. */
    public String address() {
        if (publicUrl != null) {
            return publicUrl.toString();
        }
        return at(listensEverywhere() ? "localhost" : environment.getRequiredProperty("server.address"));
    }

    /** The start of a link for other people, to whom a teacher's {@code localhost} would be of no use. */
    public String addressForOthers(HttpServletRequest request) {
        if (publicUrl != null) {
            return publicUrl.toString();
        }
        // Through a tunnel or a container's port, the machine's own addresses are no better.
        boolean onThisMachine =
                LOOPBACK.matcher(request.getHeader(HttpHeaders.HOST)).matches()
                        && InetAddresses.isInetAddress(request.getRemoteAddr())
                        && InetAddresses.forString(request.getRemoteAddr()).isLoopbackAddress();
        return (onThisMachine && listensEverywhere() ? networkAddress().map(this::at) : Optional.<String>empty())
                .orElseGet(() -> originOf(request));
    }

    private static String originOf(HttpServletRequest request) {
        return request.getScheme() + "://" + request.getHeader(HttpHeaders.HOST);
    }

    private boolean listensEverywhere() {
        return Set.of("", "0.0.0.0", "::").contains(environment.getProperty("server.address", ""));
    }

    private String at(String host) {
        return UriComponentsBuilder.newInstance()
                .scheme("http")
                .host(host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host)
                .port(environment.getProperty("local.server.port"))
                .toUriString();
    }

    /** Of the first network card that has one: bridges and tunnels come later. */
    private static Optional<String> networkAddress() {
        try {
            return NetworkInterface.networkInterfaces()
                    .sorted(Comparator.comparingInt(NetworkInterface::getIndex))
                    .flatMap(NetworkInterface::inetAddresses)
                    .filter(address -> address instanceof Inet4Address)
                    .filter(address -> !address.isLoopbackAddress() && !address.isLinkLocalAddress())
                    .map(InetAddress::getHostAddress)
                    .findFirst();
        } catch (SocketException e) {
            return Optional.empty();
        }
    }
}
