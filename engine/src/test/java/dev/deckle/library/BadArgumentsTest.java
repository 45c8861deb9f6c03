package dev.deckle.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Calls every name as its example does, but with one argument at a time replaced by something wrong, empty or huge. Each
 * call must give a value or an error written for the user. {@code -Dsample=1} tries every replacement.
 */
class BadArgumentsTest {
    private static final int SAMPLE = Integer.getInteger("sample", 6);
    private static final Limits LIMITS = new Limits(Duration.ofSeconds(1), 4 << 20, 200, 100_000);
    private static final List<String> WRONG = List.of(
            "None",
            "0",
            "-1",
            "-7",
            "3",
            "2 ** 31",
            "2 ** 63 - 1",
            "-2 ** 63",
            "10 ** 30",
            "1_999_999_999",
            "0.5",
            "math.nan",
            "math.inf",
            "True",
            "''",
            "'x'",
            "b'\\xff'",
            "[]",
            "[[]]",
            "[None]",
            "[-1]",
            "[0, 0]",
            "[2 ** 40]",
            "[50_000, 50_000]",
            "[0, 1_999_999_999]",
            "[[1], [2, 3]]",
            "['a', 1]",
            "{}",
            "{'a': 1}",
            "()",
            "len",
            "tf.float32",
            "tf.string",
            "tf.variant",
            "tf.constant('a')",
            "tf.constant([True])",
            "tf.zeros([0])",
            "tf.zeros([0, 3], tf.int32)",
            "tf.zeros([2, 0])",
            "tf.ones([1] * 5, tf.int64)",
            "tf.ones([2, 2], tf.uint8)",
            "tf.ragged.constant([[], []])",
            "tf.ragged.constant([[[1], []], []])",
            "tf.ragged.constant([['a'], []])",
            "tf.ragged.constant([[1]])._to_variant()",
            "tf.SparseTensor([[1_999_999_998, 0]], [1], [1_999_999_999, 2 ** 40])",
            "tf.zeros([1_999_999_999, 0])",
            "tf.TensorShape(None)",
            "tf.shape(tf.ragged.constant([[1], []]))",
            "np.zeros(0)",
            "StructuredTensor.from_pyval([{}])",
            "tfd.Normal(0., 1.)");

    @TestFactory
    Stream<DynamicTest> nothingEndsInAnInternalError() {
        return Library.standard().entries().stream()
                .filter(entry -> !entry.isPython() && lastLine(entry).contains(entry.simpleName() + "("))
                .map(entry -> dynamicTest(
                        entry.name(), () -> assertThat(faults(entry)).isEmpty()));
    }

    private static String lastLine(Entry entry) {
        return entry.example().substring(entry.example().lastIndexOf('\n') + 1);
    }

    private static List<String> faults(Entry entry) {
        String line = lastLine(entry);
        int open =
                line.lastIndexOf(entry.simpleName() + "(") + entry.simpleName().length();
        String before = entry.example().substring(0, entry.example().length() - line.length());
        Interpreter session = new Interpreter(Library.standard());
        String capture = "f = " + line.substring(0, open) + "\nargs, kwargs = (lambda *a, **k: (list(a), k))"
                + line.substring(open);
        if (attempt(session, before + capture) != null) {
            // The call is not the whole of the example's last line.
            return List.of();
        }
        Random random = new Random(entry.name().hashCode());
        List<String> faults = new ArrayList<>();
        int given = ((List<?>) session.get("args")).size();
        List<String> calls = new ArrayList<>();
        for (int i = 0; i < given; i++) {
            calls.add("f(*args[:" + i + "], %s, *args[" + (i + 1) + ":], **kwargs)");
        }
        entry.parameters().stream()
                .skip(given)
                .filter(parameter -> !parameter.name().equals("name"))
                .forEach(parameter -> calls.add("f(*args, **{**kwargs, '" + parameter.name() + "': %s})"));
        for (String call : calls) {
            for (String wrong : WRONG) {
                DeckleException error =
                        random.nextInt(SAMPLE) == 0 ? attempt(session, "repr(" + call.formatted(wrong) + ")") : null;
                if (error != null && isFault(error)) {
                    faults.add(call.formatted(wrong) + ": " + error.getMessage());
                }
            }
        }
        return faults;
    }

    /** A full heap means that something was allocated before it was charged. */
    private static boolean isFault(DeckleException error) {
        return error.kind() == ErrorKind.INTERNAL_ERROR || error.getMessage().contains("server is out of memory");
    }

    private static DeckleException attempt(Interpreter session, String code) {
        try {
            Evaluation.run(LIMITS, RandomState.seeded(0), () -> session.run("call", code));
            return null;
        } catch (DeckleException e) {
            return e;
        }
    }
}
