package dev.deckle.backend.accounts;

import static java.util.Objects.requireNonNull;

import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Owners;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Fills a handler's {@link Account} parameter, and makes that account the {@link Owner}. */
@ClassroomOnly
@Component
class AccountArgument implements HandlerMethodArgumentResolver, WebMvcConfigurer, Owners {
    @Override
    public Owner of(HttpServletRequest request) {
        return SignInFilter.requireAccount(request).owner();
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Account.class;
    }

    /** On a route that is open to all, a {@code @Nullable} parameter is null for a stranger. */
    @Override
    public @Nullable Account resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest web,
            @Nullable WebDataBinderFactory binders) {
        HttpServletRequest request = requireNonNull(web.getNativeRequest(HttpServletRequest.class));
        return parameter.isOptional()
                ? SignInFilter.account(request).orElse(null)
                : SignInFilter.requireAccount(request);
    }
}
