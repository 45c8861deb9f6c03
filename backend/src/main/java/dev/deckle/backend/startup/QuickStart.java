package dev.deckle.backend.startup;

import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.aot.AotDetector;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.context.ApplicationListener;
import org.springframework.core.SpringProperties;
import org.springframework.core.env.Environment;
import org.springframework.core.env.PropertySource;
import org.springframework.util.ClassUtils;

/**
 * Starts from the beans that Spring worked out when the jar was built, which saves a third of the start. They are those
 * of personal mode with Spring's options as they are shipped, so any other start works them out afresh.
 */
public final class QuickStart implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {
    private static final Pattern SPRING_OPTION = Pattern.compile("(spring|springdoc|server|management)\\..*");
    private static final Set<String> CHANGE_NO_BEAN = Set.of(
            "server.port",
            "server.address",
            "spring.application.pid",
            "spring.application.version",
            "spring.datasource.url",
            "spring.datasource.username",
            "spring.datasource.password");

    @Override
    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
        Class<?> main = event.getSpringApplication().getMainApplicationClass();
        if (main != null
                && ClassUtils.isPresent(main.getName() + "__ApplicationContextInitializer", null)
                && hasTheBuiltBeans(event.getEnvironment())) {
            SpringProperties.setFlag(AotDetector.AOT_ENABLED);
        }
    }

    static boolean hasTheBuiltBeans(Environment environment) {
        for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
            if (source instanceof IterableConfigurationPropertySource options
                    && !isShipped(source)
                    && options.stream().map(Object::toString).anyMatch(QuickStart::mayChangeBeans)) {
                return false;
            }
        }
        return "personal".equalsIgnoreCase(environment.getProperty("deckle.mode"));
    }

    private static boolean isShipped(ConfigurationPropertySource source) {
        return source.getUnderlyingSource() instanceof PropertySource<?> named
                && (named.getName().contains("class path resource")
                        || named.getName().equals(Preflight.SQLITE_SOURCE));
    }

    private static boolean mayChangeBeans(String option) {
        return SPRING_OPTION.matcher(option).matches() && !CHANGE_NO_BEAN.contains(option);
    }
}
