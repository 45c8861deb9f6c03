package dev.deckle.backend.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

class SiteTest {
    @ParameterizedTest
    @CsvSource({
        "classroom, deckle.example, true",
        "classroom, 192.0.2.7:8080, true",
        "classroom, laptop.local:8080, true",
        "classroom, deckle:8080, true",
        "classroom, elsewhere.example, false",
        "classroom, deckle.example.elsewhere.example, false",
        "personal, localhost:8080, true",
        "personal, 192.0.2.7:8080, false",
        "personal, deckle.example, false"
    })
    void answersOnlyToItsOwnNames(String mode, String host, boolean answers) {
        StandardEnvironment options = new StandardEnvironment();
        options.getPropertySources()
                .addFirst(new MapPropertySource(
                        "test", Map.of("deckle.mode", mode, "deckle.public-url", "https://deckle.example/")));
        assertThat(new Site(options).answersTo(host)).isEqualTo(answers);
    }
}
