package dev.deckle.json;

import static dev.deckle.tensor.DType.FLOAT32;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Families;
import dev.deckle.interpreter.Interpreter;
import dev.deckle.library.Library;
import dev.deckle.library.distributions.FamilyNames;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DistributionFormsTest {
    static Stream<String> calls() {
        return Stream.concat(
                Families.distributions().stream().map(family -> FamilyNames.example("tfd", family)),
                Stream.of(
                        "tfd.Gamma(np.array([0.1, 2.5]), log_rate=-1, allow_nan_stats=False, name='wait')",
                        "tfd.Bernoulli(logits=tf.ragged.constant([[-np.inf], [], [0.3, 1.0]]), dtype=tf.bool)",
                        "tfd.Deterministic(tf.constant([3, 4]), atol=np.float64(1))",
                        "tfd.Uniform(np.float64(0))"));
    }

    private static String write(Object value) {
        return new String(ValueWriter.write(1 << 20, out -> out.value(value)), UTF_8);
    }

    private static Distribution read(String json) {
        return (Distribution) ValueReader.input(JsonText.parse(json.getBytes(UTF_8)));
    }

    @ParameterizedTest
    @MethodSource("calls")
    void comesBackWithNothingLost(String call) {
        Distribution original = (Distribution) new Interpreter(Library.standard()).run("cell", call);
        Distribution back = read(write(original));
        assertThat(write(back)).isEqualTo(write(original));
        assertThat(back.repr()).isEqualTo(original.repr());
        Tensor draws = original.sample(Shape.of(3), 1);
        assertThat(write(back.logProb(draws))).isEqualTo(write(original.logProb(draws)));
    }

    @Test
    void plainNumbersAreFloat64UnlessATensorIsBesideThem() {
        String start = "{\"kind\": \"distribution\", \"family\": \"Normal\", \"parameters\": {\"loc\": [[1], [2, 3]], ";
        assertThat(read(start + "\"scale\": 0.1}}").repr())
                .endsWith("batch_shape=[2, None] event_shape=[] dtype=float64>");
        assertThat(read(start + "\"scale\": {\"kind\": \"tensor\", \"dtype\": \"float32\", \"data\": 2}}}")
                        .dtype())
                .isEqualTo(FLOAT32);
        assertThatThrownBy(() -> read(start + "\"sigma\": 1}}")).hasMessageContaining("no parameter 'sigma'");
    }
}
