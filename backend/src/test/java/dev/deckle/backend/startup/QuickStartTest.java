package dev.deckle.backend.startup;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class QuickStartTest {
    @ParameterizedTest
    @CsvSource({
        "SERVER_PORT, 9000, true",
        "DECKLE_LIMITS_TIME, 2m, true",
        "DECKLE_MODE, classroom, false",
        "SPRING_FLYWAY_ENABLED, false, false",
        "MANAGEMENT_ENDPOINTS_WEB_EXPOSURE_INCLUDE, info, false"
    })
    void theBuiltBeansServeOnlyWhenNoOptionCouldChangeThem(
            String name, String value, boolean serve, @TempDir Path data) {
        StandardEnvironment environment = new StandardEnvironment();
        String variables = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        Map<String, Object> given = Map.of(name, value, "deckle.data-dir", data.toString());
        environment.getPropertySources().replace(variables, new SystemEnvironmentPropertySource(variables, given));
        ConfigurationPropertySources.attach(environment);
        ConfigDataEnvironmentPostProcessor.applyTo(environment);
        new Preflight().postProcessEnvironment(environment, new SpringApplication());

        assertThat(QuickStart.hasTheBuiltBeans(environment)).isEqualTo(serve);
    }
}
