package dev.deckle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.library.Library;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import dev.deckle.tensor.TensorLike;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual's examples and links working. The backend's ManualRequestsTest sends its requests. */
public class ManualTest {
    private static final Path DOCS = Path.of("..", "docs");

    /** What the examples take as imported, as java.md says. */
    private static final String IMPORTS = Stream.concat(
                    Stream.of("java.nio.file", "java.time", "java.util", "org.nd4j.linalg.api.ndarray"),
                    Stream.of(
                                    "autodiff",
                                    "distributions",
                                    "distributions.continuous",
                                    "distributions.discrete",
                                    "interpreter",
                                    "io",
                                    "json",
                                    "library",
                                    "ops",
                                    "ops.linalg",
                                    "runtime",
                                    "structured",
                                    "structured.data",
                                    "tensor")
                            .map("dev.deckle."::concat))
            .map("import %s.*;"::formatted)
            .collect(Collectors.joining());

    /** A declaration whose comment gives its value. */
    private static final Pattern RESULT = Pattern.compile("(?m)^\\s*\\S+ (\\w+) = .*; +// ([-\\d\\[(].*)$");

    static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.list(DOCS)) {
            return Stream.concat(Stream.of(DOCS.resolveSibling("README.md")), files.sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void itsPythonRunsFromTopToBottom(Path page) throws IOException {
        Interpreter session = new Interpreter(Library.standard());
        for (String code : blocks(page, "python")) {
            Evaluation.run(Limits.personal(), RandomState.seeded(0), () -> session.run("manual", code));
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void itsJavaRunsAndGivesWhatItsCommentsSay(Path page, @TempDir Path folder) throws Exception {
        String code = String.join("", blocks(page, "java"));
        if (code.isEmpty()) {
            return;
        }
        Path source = Files.writeString(
                folder.resolve("Page.java"),
                "%s public class Page { public static void run(Path folder) throws Exception {\n%s}}"
                        .formatted(
                                IMPORTS,
                                RESULT.matcher(code).replaceAll("$0\ndev.deckle.ManualTest.gives($1, \"$2\");")));
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, "-encoding", "UTF-8", "-proc:none", source.toString());
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
        try (var loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            loader.loadClass("Page").getMethod("run", Path.class).invoke(null, folder);
        }
    }

    /** An ellipsis stands for more digits. */
    public static void gives(Object value, String said) {
        assertThat(String.valueOf(
                        value instanceof TensorLike like ? like.toTensor().toList() : value))
                .matches(Pattern.quote(said).replace("…", "\\E\\d*\\Q"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void itsLinksLeadToFilesAndHeadings(Path page) throws IOException {
        String prose = Files.readString(page).replaceAll("(?s)```.*?```|`[^`\n]*`", "code");
        for (String link : found("\\]\\((?!https?:)([^)\\s]+)\\)", prose)) {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
            assertThat(target).exists();
            if (parts.length == 2) {
                assertThat(anchors(target)).as("%s in %s", link, page).contains(parts[1]);
            }
        }
    }

    private static Stream<String> anchors(Path page) throws IOException {
        return found("(?m)^#+ (.*)", Files.readString(page)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'));
    }

    private static List<String> blocks(Path page, String language) throws IOException {
        return found("(?ms)^```" + language + "\n(.*?)^```", Files.readString(page));
    }

    private static List<String> found(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
