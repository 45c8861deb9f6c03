package dev.deckle.io;

import static dev.deckle.io.Samples.data;
import static dev.deckle.io.Samples.load;
import static dev.deckle.io.Samples.type;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.interpreter.Py;
import dev.deckle.json.Export;
import dev.deckle.json.JsonText;
import dev.deckle.json.ValueReader;
import dev.deckle.json.ValueWriter;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** What Deckle writes, it reads back. */
class RoundTripTest {
    private static void assertLosesNothing(UnaryOperator<Object> trip) {
        for (long seed = 0; seed < 500; seed++) {
            Object value = new RandomValues(seed).next();
            Object back = trip.apply(value);
            assertThat(type(back)).as("seed %d", seed).isEqualTo(type(value));
            assertThat(data(back)).as("seed %d", seed).isEqualTo(data(value));
        }
    }

    private static Object saveAndLoad(Export format, Object value) {
        return DataFiles.read("t." + format.extension(), format.write(value)).value();
    }

    @Test
    void theJsonFormLosesNothing() {
        assertLosesNothing(
                value -> ValueReader.input(JsonText.parse(ValueWriter.write(Long.MAX_VALUE, out -> out.value(value)))));
    }

    @Test
    void arrowLosesNothing() {
        assertLosesNothing(value -> saveAndLoad(Export.ARROW, value));
    }

    @Test
    void theExamplesComeBackFromJsonAndCsv() {
        Object quakes =
                FileSource.examples().find("earthquakes.json").orElseThrow().value();
        Object weather =
                FileSource.examples().find("seattle-weather.csv").orElseThrow().value();
        assertThat(Export.ARROW.write(saveAndLoad(Export.JSON, quakes))).isEqualTo(Export.ARROW.write(quakes));
        assertThat(Export.ARROW.write(saveAndLoad(Export.CSV, weather))).isEqualTo(Export.ARROW.write(weather));
    }

    @Test
    void csvRunsNoFormula() {
        Object table = load("t.json", """
                [{"=a": "=1+1", "n": -1.5, "in": {"t": "@x;=y"}}, {"=a": "'+b", "n": 2, "in": {"t": "\\t\\"q\\""}}]""").value();
        assertThat(new String(Export.CSV.write(table), UTF_8))
                .isEqualTo(
                        "\ufeff\"'=a\",\"n\",\"in.t\"\r\n\"'=1+1\",-1.5,\"'@x;=y\"\r\n\"''+b\",2.0,\"'\t\"\"q\"\"\"\r\n");
        assertThat(data(saveAndLoad(Export.CSV, table))).isEqualTo(data(table).replaceAll("in:\\{t:(.*?)}", "in.t:$1"));
    }

    @Test
    void csvIsForFlatValues() {
        Object matrix = load("t.json", "[[1, 2], [3, 4]]").value();
        Object nested = load("t.json", "[{\"a\": {\"b\": [1]}}]").value();
        assertThat(data(saveAndLoad(Export.CSV, matrix))).isEqualTo("[[1,2],[3,4]]");
        assertThatThrownBy(() -> Export.CSV.write(nested)).hasMessageContaining("field 'a.b' holds lists");
    }

    @Test
    void pythonValuesAreSavedToo() {
        Object columns = Py.of(Map.of("x", Tensor.vector(0.1f, 2f)));
        assertThat(data(saveAndLoad(Export.CSV, columns))).isEqualTo("[{x:0.1},{x:2.0}]");
        assertThat(type(saveAndLoad(Export.ARROW, Py.of(List.of(List.of(1), List.of())))))
                .isEqualTo("int64(2, None)");
        assertThatThrownBy(() -> Export.ARROW.write(Py.of(List.of(1, "x"))))
                .hasMessageContaining("only JSON can hold this");
    }
}
