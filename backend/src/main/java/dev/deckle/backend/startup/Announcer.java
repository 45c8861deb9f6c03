package dev.deckle.backend.startup;

import dev.deckle.backend.http.Site;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Prints the server's address once it answers, and hands it to the program that {@code deckle.browser} names. */
@Component
class Announcer implements ApplicationListener<ApplicationReadyEvent> {
    @Override
    public void onApplicationEvent(ApplicationReadyEvent event) {
        Environment environment = event.getApplicationContext().getEnvironment();
        String address = event.getApplicationContext().getBean(Site.class).address() + "/";
        System.out.println("Deckle is ready at " + address);
        String browser = environment.getProperty("deckle.browser", "");
        if (!browser.isEmpty()) {
            open(browser, address);
        }
    }

    private static void open(String browser, String address) {
        try {
            new ProcessBuilder(browser, address)
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            System.err.println("'" + browser + "' did not start; open that address in a browser.");
        }
    }
}
