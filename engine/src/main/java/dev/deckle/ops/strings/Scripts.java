package dev.deckle.ops.strings;

import com.google.common.collect.Maps;
import com.google.common.io.Resources;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;

/** The writing systems that characters belong to, by the numbers that ICU gives them. */
public final class Scripts {
    private static final Map<Character.UnicodeScript, Long> NUMBERS = numbers();
    private static final Elementwise SCRIPT = Elementwise.named("unicode_script")
            .integer(point -> point < 0 || point > Character.MAX_CODE_POINT
                    ? -1
                    : NUMBERS.getOrDefault(Character.UnicodeScript.of((int) point), -1L))
            .withoutGradient();

    private Scripts() {}

    /** The script of each code point as int32, or -1 for a number that is none. */
    public static Tensor of(Tensor points) {
        return Reshaping.cast(SCRIPT.apply(Reshaping.cast(points, DType.INT64)), DType.INT32);
    }

    private static Map<Character.UnicodeScript, Long> numbers() {
        Properties numbers = new Properties();
        try (InputStream table =
                Resources.getResource(Scripts.class, "scripts.properties").openStream()) {
            numbers.load(table);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Maps.toMap(
                Arrays.asList(Character.UnicodeScript.values()),
                script -> Long.parseLong(numbers.getProperty(script.name(), numbers.getProperty("UNKNOWN"))));
    }
}
