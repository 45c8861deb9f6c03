package dev.deckle.backend;

import dev.deckle.backend.startup.QuickStart;
import dev.deckle.backend.startup.WarmUp;
import java.io.IOException;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration;

/** Starts the server. Spring's error page is left out, so that every error is a problem document. */
@SpringBootApplication(exclude = ErrorMvcAutoConfiguration.class, proxyBeanMethods = false)
@ConfigurationPropertiesScan
public class DeckleApplication {
    public static void main(String[] args) throws IOException {
        CommandLine.answer(List.of(args), System.out, System.err).ifPresent(System::exit);
        SpringApplication application = new SpringApplication(DeckleApplication.class);
        application.addListeners(new QuickStart(), new WarmUp());
        application.run(args);
    }
}
