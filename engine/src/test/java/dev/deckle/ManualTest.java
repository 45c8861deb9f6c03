package dev.deckle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.deckle.autodiff.GradientTape;
import dev.deckle.autodiff.Variable;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.continuous.Normal;
import dev.deckle.interpreter.Interpreter;
import dev.deckle.library.Library;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Index;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Slicing;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Keeps the manual's examples working. */
class ManualTest {
    private static final Path DOCS = Path.of("..", "docs");

    private static List<String> blocks(Path page, String language) throws IOException {
        return Pattern.compile("^```" + language + "\n(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE)
                .matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    @TestFactory
    Stream<DynamicTest> eachPagesPythonRunsFromTopToBottom() throws IOException {
        List<Path> pages;
        try (Stream<Path> files = Files.list(DOCS)) {
            pages = files.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
        return Stream.concat(Stream.of(DOCS.resolveSibling("README.md")), pages.stream())
                .map(page -> dynamicTest(page.getFileName().toString(), () -> {
                    Interpreter session = new Interpreter(Library.standard());
                    for (String code : blocks(page, "python")) {
                        Evaluation.run(Limits.personal(), RandomState.seeded(0), () -> session.run("manual", code));
                    }
                }));
    }

    @Test
    void theJavaPageShowsTheCodeThatIsTestedHere() throws IOException {
        String source = Files.readString(Path.of("src/test/java/dev/deckle/ManualTest.java"));

        assertThat(blocks(DOCS.resolve("java.md"), "java"))
                .isNotEmpty()
                .allSatisfy(block -> assertThat(source).containsIgnoringWhitespaces(block.replaceAll("//.*", "")));
    }

    @Test
    void theJavaExamplesGiveWhatTheySay() {
        Tensor rain = Tensor.vector(3.0, 1.0, 4.0, 2.0, 6.0).partitionedBy(RowPartition.fromRowLengths(3, 0, 2));
        Tensor totals = Reductions.sum(rain, Axes.LAST);
        Tensor firstTwo = Slicing.get(rain, Index.ALL, Index.between(0, 2));

        Variable mean = new Variable(Tensor.scalar(DType.FLOAT64, 3.0));
        Distribution model = Normal.of(mean, Tensor.scalar(DType.FLOAT64, 1.0));
        GradientTape tape = new GradientTape();
        Tensor logLikelihood = tape.recording(() -> model.logProb(rain));
        Tensor slope = tape.gradient(logLikelihood, mean);

        Interpreter session = new Interpreter(Library.standard());
        session.set("rain", rain);
        Object longest = Evaluation.run(
                Limits.personal(), RandomState.seeded(7), () -> session.run("example", "max(len(r) for r in rain)"));

        assertThat(totals.toDoubleArray()).containsExactly(8, 0, 8);
        assertThat(firstTwo.toList()).isEqualTo(List.of(List.of(3.0, 1.0), List.of(), List.of(2.0, 6.0)));
        assertThat(slope.item()).isEqualTo(1.0);
        assertThat(longest).isEqualTo(3L);
    }
}
