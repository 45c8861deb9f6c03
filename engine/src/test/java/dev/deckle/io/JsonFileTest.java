package dev.deckle.io;

import static dev.deckle.io.Samples.data;
import static dev.deckle.io.Samples.load;
import static dev.deckle.io.Samples.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.runtime.DeckleException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonFileTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            t.json  | [[1, 2], [3, 4]]                | int64(2, 2)                  | [[1,2],[3,4]]
            t.json  | [[1, 2.5], []]                  | float64(2, None)             | [[1.0,2.5],[]]
            t.json  | [9007199254740993]              | int64(1,)                    | [9007199254740993]
            t.json  | ["NaN", 1, Infinity]            | float64(3,)                  | ['NaN',1.0,'Infinity']
            t.json  | ["NaN", "x"]                    | string(2,)                   | ['NaN','x']
            t.json  | {"a": [1, 2]}                   | (){a:int64(2,)}              | {a:[1,2]}
            t.json  | [{"a": [1]}, {"a": [2]}]        | (2,){a:int64(2, None)}       | [{a:[1]},{a:[2]}]
            t.json  | [[{}], []]                      | (2, None){}                  | [[{}],[]]
            t.jsonl | {"a": 1}~~  ~{"a": 2}~          | (2,){a:int64(2,)}            | [{a:1},{a:2}]
            t.jsonl | {"a": 1}                        | (1,){a:int64(1,)}            | [{a:1}]
            t.jsonl | [1]~[2, 3]                      | int64(2, None)               | [[1],[2,3]]
            t.jsonl | [{"a": 1}, {"a": 2}]            | (2,){a:int64(2,)}            | [{a:1},{a:2}]
            """)
    void loads(String name, String text, String type, String data) {
        Loaded loaded = load(name, text);
        assertThat(type(loaded.value())).isEqualTo(type);
        assertThat(data(loaded.value())).isEqualTo(data);
        assertThat(loaded.notices()).isEmpty();
    }

    @Test
    void fillsGapsAndNamesTheirFields() {
        Loaded loaded = load("t.json", """
                [{"n": null}, {"n": 1, "s": "x", "in": {"l": [2]}, "full": 1}]""".replace("null}", "null, \"full\": 0}"));
        assertThat(data(loaded.value())).isEqualTo("[{n:'NaN',full:0,s:'',in:{l:[]}},{n:1.0,full:1,s:'x',in:{l:[2]}}]");
        assertThat(String.join("\n", loaded.notices()))
                .contains("'n'", "'s'", "'in'", "'in.l'")
                .doesNotContain("full");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            t.json  | [{"a": 1},~ {"a": "x"}]         | line 2, column 8: at [1].a: found the text "x"
            t.json  | [[1], 2]                        | where earlier values are lists
            t.json  | [9007199254740993, 0.5]         | would change the digits of 9007199254740993
            t.json  | [123456789012345678901234]      | too large for int64
            t.json  | [1e999]                         | too large for float64
            t.json  | [1, 2,]                         | if a comma ends the list
            t.json  | {"a": 1,}                       | if a comma ends the list
            t.json  | {"a": 1, "a": 2}                | twice
            t.json  | [1, 2                           | ends in the middle
            t.json  | {"a": 1}~{"a": 2}               | name it .jsonl
            t.jsonl | {"a": 1}~{"a": 2}~{"a": [3]}    | line 3, column 7: at a: found a list
            t.xlsx  | 1                               | must end in one of .json
            """)
    void refusesWithThePlace(String name, String text, String cause) {
        assertThatThrownBy(() -> load(name, text))
                .isInstanceOf(DeckleException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void refusesATableThatWouldBeAllGaps() {
        String text =
                IntStream.range(0, 20_000).mapToObj(i -> "{\"k" + i + "\": 1}").collect(Collectors.joining("~"));
        assertThatThrownBy(() -> load("t.jsonl", text)).hasMessageContaining("share so few keys");
    }

    @Test
    void theExamplesLoad() {
        Loaded quakes = FileSource.examples().find("earthquakes.json").orElseThrow();
        assertThat(type(quakes.value()))
                .contains("mag:float64(1707,)", "time:int64(1707,)", "coordinates:float64(1707, None)");
        assertThat(quakes.notices()).anyMatch(notice -> notice.contains("'features.properties.felt'"));
        assertThat(type(FileSource.examples()
                        .find("seattle-weather.csv")
                        .orElseThrow()
                        .value()))
                .startsWith("(1461,){date:string(1461,) precipitation:float64(1461,)");
    }
}
