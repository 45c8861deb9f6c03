package dev.deckle.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deckle.interpreter.Interpreter;
import dev.deckle.io.ArrowFile;
import dev.deckle.io.ArrowWriter;
import dev.deckle.io.DataFiles;
import dev.deckle.json.JsonText;
import dev.deckle.json.ValueReader;
import dev.deckle.json.ValueWriter;
import dev.deckle.library.Library;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.Params;
import dev.deckle.notebook.format.Ipynb;
import dev.deckle.notebook.format.IpynbWriter;
import dev.deckle.notebook.format.Results;
import dev.deckle.notebook.format.Script;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Limits;
import dev.deckle.structured.TypeSpec;
import dev.deckle.syntax.Program;
import dev.deckle.syntax.Source;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** A way in for a user's bytes, with what must hold of whatever it accepts. */
enum Target {
    PARSER('p', bytes -> Program.parse(new Source("cell", new String(bytes, UTF_8)))),
    CELL('c', bytes -> new Interpreter(Library.standard()).run("cell", new String(bytes, UTF_8))),
    INPUT('i', bytes -> readValue(bytes, ValueReader::input)),
    ARGUMENT('g', bytes -> readValue(bytes, ValueReader::arguments)),
    ARROW(
            'a',
            bytes -> ArrowFile.readAll(bytes)
                    .forEach(table -> checkTensor(table.loaded().value()))),
    CSV('s', bytes -> readFile("file.csv", bytes)),
    TSV('t', bytes -> readFile("file.tsv", bytes)),
    JSON('j', bytes -> readFile("file.json", bytes)),
    JSONL('l', bytes -> readFile("file.jsonl", bytes)),
    NPY('n', bytes -> readFile("file.npy", bytes)),
    IPYNB('b', Target::readNotebook);

    private static final long MOST_TEXT = 1 << 20;

    /** The first byte of its inputs. */
    final byte mark;

    @SuppressWarnings("ImmutableEnumChecker")
    final Consumer<byte[]> reader;

    Target(char mark, Consumer<byte[]> reader) {
        this.mark = (byte) mark;
        this.reader = reader;
    }

    /** Code may loop for ever, so it gets little time. Nothing else may run out of it. */
    Limits limits() {
        return new Limits(Duration.ofMillis(this == CELL ? 100 : 10_000), 4 << 20, 300, 10_000);
    }

    private static void readFile(String name, byte[] bytes) {
        checkTensor(DataFiles.read(name, bytes).value());
    }

    private static void readValue(byte[] bytes, Function<JsonText, Object> reader) {
        json(reader.apply(JsonText.parse(bytes)));
    }

    /** It has a spec, and comes back unchanged from JSON and from Arrow. */
    private static void checkTensor(Object value) {
        json(TypeSpec.of(value));
        String json = json(value);
        byte[] arrow = new ArrowWriter(value, Map.of()).stream(MOST_TEXT);
        try {
            assertThat(json(ValueReader.input(JsonText.parse(json.getBytes(UTF_8)))))
                    .isEqualTo(json);
            assertThat(json(ArrowFile.readAll(arrow).get(0).loaded().value())).isEqualTo(json);
        } catch (DeckleException e) {
            assertThat(e.kind().isCatchable()).as("refused: %s", e.getMessage()).isFalse();
        }
    }

    private static String json(Object value) {
        return new String(ValueWriter.write(MOST_TEXT, out -> out.value(value)), UTF_8);
    }

    private static void readNotebook(byte[] bytes) {
        Notebook notebook = Ipynb.imported(bytes);
        String stored = IpynbWriter.stored(notebook);
        assertThat(Ipynb.read(stored.getBytes(UTF_8)).cells()).hasSameSizeAs(notebook.cells());
        notebook.cells().forEach(cell -> Params.of(cell.source()));
        Ipynb.read(IpynbWriter.exported(notebook, new Results(Map.of(), Map.of())));
        Script.of(notebook, Map.of());
    }
}
