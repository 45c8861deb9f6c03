package dev.deckle.backend.http;

import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.unit.DataSize;
import org.springframework.validation.Validator;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

@Configuration(proxyBeanMethods = false)
class HttpConfiguration implements WebMvcConfigurer {
    private final ObjectProvider<Owners> owners;
    private final DataSize bodyLimit;

    HttpConfiguration(ObjectProvider<Owners> owners, @Value("${deckle.limits.body}") DataSize bodyLimit) {
        this.bodyLimit = bodyLimit;
        this.owners = owners;
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new OwnerArgument(owners.getIfAvailable(() -> request -> Owner.LOCAL)));
        resolvers.add(new BodyArgument(bodyLimit));
    }

    /** Nothing is validated by annotations, and Spring's default would start Hibernate's validator. */
    @Override
    public Validator getValidator() {
        return Validator.forInstanceOf(Object.class, (target, errors) -> {});
    }

    @Bean
    static WebServerFactoryCustomizer<TomcatServletWebServerFactory> problemsFromTomcat() {
        return factory -> factory.addContextCustomizers(ProblemValve::install);
    }
}
