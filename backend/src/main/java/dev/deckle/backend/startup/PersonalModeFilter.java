package dev.deckle.backend.startup;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfigurationImportFilter;
import org.springframework.boot.autoconfigure.AutoConfigurationMetadata;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.Environment;

/** Leaves out of personal mode what only a classroom uses: metrics slow both start-up and every request. */
final class PersonalModeFilter implements AutoConfigurationImportFilter, EnvironmentAware {
    private static final Pattern CLASSROOM_ONLY = Pattern.compile("micrometer|Metrics|Observation|Security");

    private boolean classroom;

    @Override
    public void setEnvironment(Environment environment) {
        classroom = "classroom".equalsIgnoreCase(environment.getProperty("deckle.mode"));
    }

    @Override
    public boolean[] match(@Nullable String[] configurations, AutoConfigurationMetadata metadata) {
        boolean[] kept = new boolean[configurations.length];
        for (int i = 0; i < kept.length; i++) {
            String name = configurations[i];
            kept[i] = classroom || name == null || !CLASSROOM_ONLY.matcher(name).find();
        }
        return kept;
    }
}
