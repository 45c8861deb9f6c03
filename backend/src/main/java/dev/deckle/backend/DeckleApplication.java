package dev.deckle.backend;

import dev.deckle.backend.notebooks.RunCommand;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration;

/** Starts the server. Spring's error page is left out, so that every error is a problem document. */
@SpringBootApplication(exclude = ErrorMvcAutoConfiguration.class, proxyBeanMethods = false)
@ConfigurationPropertiesScan
public class DeckleApplication {
    public static void main(String[] args) {
        if (args.length > 0 && args[0].equals("run")) {
            System.exit(RunCommand.run(List.of(args).subList(1, args.length), System.out, System.err));
        }
        SpringApplication.run(DeckleApplication.class, args);
    }
}
