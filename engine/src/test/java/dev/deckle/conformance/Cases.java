package dev.deckle.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.io.CharSource;
import com.google.common.io.MoreFiles;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The conformance cases as tests, for the engine and for the server alike.
 *
 * <p>It takes the files named in {@code conformance/suites.txt}, or in {@code -Dconformance=ragged,dense}, where a
 * name that ends in {@code .jsonl} is the path of any file; {@code -Dcase=REGEX} keeps only the cases whose id it finds.
 */
public final class Cases {
    /** A case that must raise does not pass because the feature is missing. */
    private static final Set<String> NOT_A_REFUSAL =
            Set.of("", "NameError", "AttributeError", "SyntaxError", "NotSupported", "LimitExceeded", "InternalError");

    private Cases() {}

    /** {@code evaluate} takes code to the body of its answer: {@code value}, or {@code error detail line}. */
    public static Stream<DynamicNode> against(Function<String, JsonNode> evaluate) {
        Pattern wanted = Pattern.compile(System.getProperty("case", ""));
        return suites().map(suite -> dynamicContainer(
                suite,
                of(suite)
                        .filter(c -> wanted.matcher(c.get("id").asString()).find())
                        .map(c -> dynamicTest(c.get("id").asString(), () -> check(c, evaluate)))));
    }

    public static Stream<String> suites() {
        String chosen = System.getProperty("conformance");
        return chosen != null
                ? Arrays.stream(chosen.split(","))
                : lines(resource("suites.txt")).stream()
                        .filter(line -> !line.isBlank() && !line.startsWith("#"))
                        .distinct();
    }

    public static Stream<JsonNode> of(String suite) {
        return lines(suite.endsWith(".jsonl") ? source(Path.of(suite)) : resource(suite + ".jsonl")).stream()
                .filter(line -> !line.isBlank())
                .map(JsonMapper.shared()::readTree);
    }

    private static CharSource source(Path file) {
        return MoreFiles.asCharSource(file, UTF_8);
    }

    private static CharSource resource(String name) {
        return Resources.asCharSource(Resources.getResource("conformance/" + name), UTF_8);
    }

    private static List<String> lines(CharSource source) {
        try {
            return source.readLines();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void check(JsonNode testCase, Function<String, JsonNode> evaluate) {
        String code = testCase.get("code").asString();
        failure(testCase, evaluate.apply(code)).ifPresent(why -> fail(code.replace("\n", " \\n ") + "\n  -> " + why));
    }

    static Optional<String> failure(JsonNode testCase, JsonNode answer) {
        String error = answer.path("error").asString("");
        String detail = answer.path("detail").asString("");
        int line = answer.path("line").asInt(0);
        String got = answer.has("value")
                ? Comparison.brief(answer.get("value"))
                : error + " at line " + line + ": " + detail;
        if (testCase.has("raises")) {
            boolean refused = !NOT_A_REFUSAL.contains(error) && !detail.isEmpty() && line > 0;
            return refused
                    ? Optional.empty()
                    : Optional.of("expected a refusal with error, detail and line; got " + got);
        }
        return answer.has("value")
                ? Comparison.forCase(testCase).difference(testCase.get("expect"), answer.get("value"))
                : Optional.of(got + "; expected " + Comparison.brief(testCase.get("expect")));
    }
}
