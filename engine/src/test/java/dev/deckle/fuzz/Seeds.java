package dev.deckle.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;

/** The good inputs from which fuzzing starts. */
final class Seeds {
    private Seeds() {}

    /** Each begins with the target's mark. */
    static Stream<byte[]> of(Target target) {
        Stream<byte[]> inputs = switch (target) {
            case PARSER, CELL ->
                Stream.of("syntax", "statements", "functions", "values")
                        .flatMap(script ->
                                paragraphs("language/" + script + ".txt").limit(Long.getLong("fuzz.programs", 999)));
            case INPUT, ARGUMENT -> paragraphs("dev/deckle/fuzz/values.txt");
            case ARROW ->
                files(
                        "nested.arrow",
                        "nested-batches.arrows",
                        "nested-lz4.feather",
                        "nested-zstd.feather",
                        "long-lz4.feather",
                        "types.arrow");
            case CSV, TSV -> paragraphs("dev/deckle/fuzz/tables.txt");
            case JSON, JSONL -> paragraphs("dev/deckle/fuzz/records.txt");
            case NPY -> files("cube-fortran-big-endian.npy", "flags.npy", "scalar.npy", "words.npy");
            case IPYNB -> paragraphs("dev/deckle/fuzz/notebooks.txt");
        };
        return inputs.map(input -> Bytes.concat(new byte[] {target.mark}, input));
    }

    private static Stream<byte[]> paragraphs(String resource) {
        return Splitter.on("\n\n")
                .splitToStream(new String(read(resource), UTF_8))
                .map(text -> text.getBytes(UTF_8));
    }

    private static Stream<byte[]> files(String... names) {
        return Stream.of(names).map(name -> read("dev/deckle/io/" + name));
    }

    private static byte[] read(String resource) {
        try {
            return Resources.toByteArray(Resources.getResource(resource));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
