package dev.deckle.backend.startup;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringBootExceptionReporter;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/** Reports a start that fails for an everyday reason in one line, in place of a stack trace. */
@Order(Ordered.HIGHEST_PRECEDENCE)
final class RefusalReporter implements SpringBootExceptionReporter {
    @Override
    public boolean reportException(Throwable failure) {
        String reason = reason(failure);
        if (reason != null) {
            System.err.println("Deckle cannot start: " + reason + ".");
        }
        return reason != null;
    }

    private static @Nullable String reason(@Nullable Throwable failure) {
        if (failure instanceof PortInUseException taken) {
            return "port " + taken.getPort()
                    + " is in use; stop what listens there, or choose another with --server.port";
        }
        return failure == null
                ? null
                : failure instanceof StartRefused ? failure.getMessage() : reason(failure.getCause());
    }
}
