package dev.deckle.backend.http;

import static org.springframework.http.HttpStatus.BAD_REQUEST;
import static org.springframework.http.HttpStatus.INSUFFICIENT_STORAGE;
import static org.springframework.http.HttpStatus.INTERNAL_SERVER_ERROR;
import static org.springframework.http.HttpStatus.NOT_FOUND;
import static org.springframework.http.HttpStatus.SERVICE_UNAVAILABLE;
import static org.springframework.http.HttpStatus.TOO_MANY_REQUESTS;

import dev.deckle.json.MalformedJson;
import dev.deckle.runtime.DeckleException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Objects;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.stereotype.Component;
import org.springframework.util.InvalidMimeTypeException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.resource.NoResourceFoundException;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** Answers whatever a handler throws, or Spring throws on the way to one, with a {@link Problem}. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class ProblemResolver implements HandlerExceptionResolver {
    private static final Logger LOG = LoggerFactory.getLogger(ProblemResolver.class);
    private static final String POSTGRESQL_DISK_FULL = "53100";

    @Override
    public ModelAndView resolveException(
            HttpServletRequest request, HttpServletResponse response, @Nullable Object handler, Exception failure) {
        if (failure instanceof ErrorResponse described) {
            described.getHeaders().forEach((name, values) -> values.forEach(value -> response.addHeader(name, value)));
        }
        try {
            problem(failure, request, response).send(response);
        } catch (IOException e) {
            LOG.debug("The client left before its answer", e);
        }
        return new ModelAndView();
    }

    private static boolean isDiskFull(SQLException refused) {
        return refused instanceof SQLiteException sqlite
                ? sqlite.getResultCode() == SQLiteErrorCode.SQLITE_FULL
                : POSTGRESQL_DISK_FULL.equals(refused.getSQLState());
    }

    private static Problem problem(Exception failure, HttpServletRequest request, HttpServletResponse response) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        if (cause instanceof DeckleException fault) {
            return Problem.of(fault);
        } else if (cause instanceof Refusal refusal) {
            return refusal.describe(response);
        } else if (cause instanceof MalformedJson) {
            return Problem.of(BAD_REQUEST, "the body is not JSON: " + cause.getMessage());
        } else if (cause instanceof SQLException refused && isDiskFull(refused)) {
            return Problem.of(INSUFFICIENT_STORAGE, "the disk is full, so this was not saved; make room and try again");
        } else if (cause instanceof OutOfMemoryError) {
            return Problem.of(
                    TOO_MANY_REQUESTS, "the server has no memory for this request now; send less, or try again");
        } else if (failure instanceof NoResourceFoundException) {
            return Problem.of(
                    NOT_FOUND, "there is nothing at " + request.getRequestURI() + "; /api/docs lists the routes");
        } else if (failure instanceof ErrorResponse described) {
            HttpStatus status = HttpStatus.valueOf(described.getStatusCode().value());
            return Problem.of(
                    status, Objects.requireNonNullElse(described.getBody().getDetail(), status.getReasonPhrase()));
        } else if (failure instanceof HttpMessageNotReadableException || failure instanceof IOException) {
            return Problem.of(BAD_REQUEST, "the body is cut short, or is not the JSON that this route takes");
        } else if (failure instanceof TypeMismatchException
                || failure instanceof InvalidParameterException
                || failure instanceof InvalidMediaTypeException
                || cause instanceof InvalidMimeTypeException) {
            return Problem.of(BAD_REQUEST, "a parameter or header of the request is malformed");
        }
        LOG.error("{} {} failed", request.getMethod(), request.getRequestURI(), failure);
        return failure instanceof DataAccessException
                ? Problem.of(
                        SERVICE_UNAVAILABLE,
                        "the database did not take this; check that it is running and that its disk has room")
                : Problem.of(INTERNAL_SERVER_ERROR, "this is a fault in Deckle; the server's log has the details");
    }
}
