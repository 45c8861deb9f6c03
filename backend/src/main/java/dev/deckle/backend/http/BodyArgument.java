package dev.deckle.backend.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.springframework.http.HttpStatus.BAD_REQUEST;

import dev.deckle.io.JsonSyntax;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.util.unit.DataSize;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.type.LogicalType;

/** Reads a {@link Body} within the size limit, whatever type it was sent as, and says which field is at fault. */
final class BodyArgument implements HandlerMethodArgumentResolver {
    /** Each becomes an object that is many times the size of its text. */
    private static final int MOST_TOKENS = 2_000_000;

    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxTokenCount(MOST_TOKENS)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .withCoercionConfig(
                    LogicalType.Textual,
                    text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .build();

    private final DataSize limit;

    BodyArgument(DataSize limit) {
        this.limit = limit;
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return Body.class.isAssignableFrom(parameter.getParameterType());
    }

    @Override
    public Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders)
            throws IOException {
        byte[] bytes = Bodies.read(requireNonNull(request.getNativeRequest(HttpServletRequest.class)), limit);
        try {
            Object body =
                    MAPPER.readValue(bytes.length == 0 ? "{}".getBytes(UTF_8) : bytes, parameter.getParameterType());
            if (body == null) {
                throw notAnObject();
            }
            return body;
        } catch (UnrecognizedPropertyException e) {
            throw new Refusal(
                    BAD_REQUEST, "this route takes no \"%s\"; its fields are %s", path(e), e.getKnownPropertyIds());
        } catch (MismatchedInputException e) {
            throw e.getPath().isEmpty()
                    ? notAnObject()
                    : new Refusal(BAD_REQUEST, "\"%s\" holds the wrong kind of value; /api/docs has its form", path(e));
        } catch (StreamConstraintsException e) {
            throw new Refusal(
                    BAD_REQUEST, "the body is too large or too deep for this route: %s", JsonSyntax.explain(e));
        } catch (JacksonException e) {
            throw new Refusal(BAD_REQUEST, "the body is cut short, or is not JSON");
        }
    }

    private static Refusal notAnObject() {
        return new Refusal(BAD_REQUEST, "the body must be one JSON object");
    }

    private static String path(JacksonException fault) {
        return fault.getPath().stream()
                .map(step ->
                        step.getPropertyName() == null ? "[" + step.getIndex() + "]" : "." + step.getPropertyName())
                .collect(Collectors.joining())
                .substring(1);
    }
}
