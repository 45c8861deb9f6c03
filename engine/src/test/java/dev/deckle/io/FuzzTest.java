package dev.deckle.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.deckle.json.Export;
import dev.deckle.json.JsonText;
import dev.deckle.json.MalformedJson;
import dev.deckle.json.ValueReader;
import dev.deckle.json.ValueWriter;
import dev.deckle.library.Library;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Damages good input at random. Each result must be a sound value or a refusal for the user, within a small budget.
 * {@code -Dfuzz=100000} tries more seeds.
 */
class FuzzTest {
    private static final int SEEDS = Integer.getInteger("fuzz", 600);
    private static final Limits LIMITS = new Limits(Duration.ofSeconds(10), 4 << 20, 1000, 1000);
    private static final List<String> PIECES = List.of(
            "[",
            "]",
            "{",
            "}",
            "[]",
            "{}",
            "\"",
            ",",
            ";",
            ":",
            "\n",
            "\r",
            "\t",
            "'",
            "-",
            ".",
            "e",
            "0",
            "1",
            "-1",
            "null",
            "true",
            "NaN",
            "\"NaN\"",
            "1e999",
            "2147483647",
            "9223372036854775808",
            "1,234",
            "\\ud800",
            "\ufeff",
            "\u00a0",
            "\u2212",
            "\"kind\":\"ragged\",",
            "\"shape\":null,",
            "\"ragged_rank\":2,",
            "{\"base64\":\"*\"}",
            "\"variant\"");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nested.arrow",
                "nested-batches.arrows",
                "nested-lz4.feather",
                "nested-zstd.feather",
                "long-lz4.feather",
                "types.arrow",
                "cube-fortran-big-endian.npy",
                "words.npy"
            })
    void binaryFiles(String name) {
        byte[] good = Samples.bytes(name);
        fuzz(seed -> good, true, bytes -> DataFiles.read(name, bytes).value());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            t.csv   | Title~a,b,c~1,"x, y",2.5~02,NA,-1e3~9007199254740993,true,~
            t.csv   | a;b~1.234,5;+7~-0,5;1 234,0~
            t.tsv   | 1\t2.5~3\tinf~
            t.json  | [{"a": 1, "b": [[1.5], []], "c": {"d": "x"}}, {"a": null, "c": {"d": "NaN", "e": true}}]
            t.jsonl | {"a": [{"b": 1}]}~{"a": []}~{"c": "é"}
            """)
    void textFiles(String name, String text) {
        fuzz(
                seed -> text.replace('~', '\n').getBytes(UTF_8),
                false,
                bytes -> DataFiles.read(name, bytes).value());
    }

    @Test
    void theValueCodec() {
        List<Function<JsonText, Object>> readers =
                List.of(ValueReader::input, ValueReader::argument, ValueReader::python);
        for (Function<JsonText, Object> reader : readers) {
            fuzz(seed -> write(new RandomValues(seed).next()), false, bytes -> reader.apply(JsonText.parse(bytes)));
            fuzz(
                    seed -> Export.JSON.write(new RandomValues(seed).next()),
                    false,
                    bytes -> reader.apply(JsonText.parse(bytes)));
        }
    }

    private static byte[] write(Object value) {
        return ValueWriter.write(1 << 20, out -> out.value(value));
    }

    private static void fuzz(LongFunction<byte[]> good, boolean binary, Function<byte[], Object> read) {
        int accepted = 0;
        for (long seed = 0; seed < SEEDS; seed++) {
            byte[] bytes = damage(good.apply(seed), binary, new Random(RandomState.split(seed, 0)));
            try {
                Evaluation.run(LIMITS, RandomState.seeded(0), () -> {
                    Library.standard().activate();
                    return write(read.apply(bytes));
                });
                accepted++;
            } catch (DeckleException | MalformedJson refusal) {
                assertThat(refusal.getMessage())
                        .as("seed %d", seed)
                        .doesNotContain("Exception", "java.", "jackson", "server is out of memory", "time limit");
            } catch (RuntimeException crash) {
                throw new AssertionError(
                        "seed " + seed + ": " + Base64.getEncoder().encodeToString(bytes), crash);
            }
        }
        assertThat(accepted).as("inputs that were still read").isBetween(1, SEEDS - 1);
    }

    private static byte[] damage(byte[] good, boolean binary, Random random) {
        byte[] bytes = good.clone();
        for (int edits = 1 + random.nextInt(3); edits > 0 && bytes.length > 0; edits--) {
            int at = random.nextInt(bytes.length);
            int end = Math.min(bytes.length, at + random.nextInt(5));
            int kind = random.nextInt(8);
            if (kind == 0 || (binary && kind < 6)) {
                bytes[at] = (byte) (random.nextBoolean() ? random.nextInt(256) : random.nextInt(4) - 1);
            } else if (binary && kind == 6) {
                Arrays.fill(bytes, at, end, (byte) 0x7F);
            } else {
                byte[] piece = PIECES.get(random.nextInt(PIECES.size())).getBytes(UTF_8);
                bytes = Bytes.concat(Arrays.copyOf(bytes, at), piece, Arrays.copyOfRange(bytes, end, bytes.length));
            }
        }
        return bytes;
    }
}
