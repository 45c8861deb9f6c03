package dev.deckle.backend.notebooks;

import static dev.deckle.runtime.ErrorKind.OS_ERROR;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.None;
import dev.deckle.io.DataFiles;
import dev.deckle.io.FileSource;
import dev.deckle.io.Loaded;
import dev.deckle.json.JsonText;
import dev.deckle.json.MalformedJson;
import dev.deckle.json.ValueReader;
import dev.deckle.library.Library;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.format.Ipynb;
import dev.deckle.notebook.kernel.Evaluator;
import dev.deckle.notebook.kernel.Failure;
import dev.deckle.notebook.kernel.Kernel;
import dev.deckle.notebook.kernel.Output;
import dev.deckle.notebook.kernel.Pass;
import dev.deckle.notebook.kernel.Plan;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.Position;
import dev.deckle.runtime.RandomState;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** {@code deckle.jar run NOTEBOOK.ipynb [NAME=VALUE ...]}: runs a notebook once, with no server and no database. */
public final class RunCommand implements Pass.Listener {
    private static final String USAGE = "usage: deckle.jar run NOTEBOOK.ipynb [NAME=VALUE ...]";
    private static final long STACK_BYTES = 256L << 20;

    private final List<String> ids;
    private final PrintStream out;
    private final PrintStream err;
    private boolean failed;

    private RunCommand(Notebook notebook, PrintStream out, PrintStream err) {
        this.ids = notebook.cells().stream().map(Cell::id).toList();
        this.out = out;
        this.err = err;
    }

    /** Gives the exit status: 0, 1 if a cell failed, or 2 if the notebook could not be started. */
    public static int run(List<String> arguments, PrintStream out, PrintStream err) {
        if (arguments.isEmpty()
                || arguments.get(0).startsWith("-")
                || !arguments.stream().skip(1).allMatch(input -> input.contains("="))) {
            err.println(USAGE);
            return 2;
        }
        Supplier<Integer> command = () -> {
            try {
                return run(Path.of(arguments.get(0)), arguments.subList(1, arguments.size()), out, err);
            } catch (DeckleException e) {
                err.println(arguments.get(0) + ": " + e.getMessage());
                return 2;
            }
        };
        return CompletableFuture.supplyAsync(command, work -> new Thread(null, work, "deckle-run", STACK_BYTES).start())
                .join();
    }

    private static int run(Path file, List<String> assignments, PrintStream out, PrintStream err) {
        Notebook notebook = Ipynb.imported(read(file));
        Library.standard().activate();
        Map<String, Object> inputs = new LinkedHashMap<>();
        assignments.stream().map(text -> text.split("=", 2)).forEach(parts -> inputs.put(parts[0], input(parts[1])));
        FileSource files = new Folder(file.toAbsolutePath().resolveSibling("."));
        Evaluator evaluator = new Evaluator() {
            @Override
            public <T> T run(RandomState random, Supplier<T> body) {
                return Evaluation.run(Limits.personal(), random, () -> {
                    Evaluation.current().set(FileSource.UPLOADS, files);
                    return body.get();
                });
            }
        };
        RunCommand printer = new RunCommand(notebook, out, err);
        new Kernel(Library.standard(), evaluator).run(new Pass(Plan.of(notebook).withInputs(inputs), printer));
        return printer.failed ? 1 : 0;
    }

    /** JSON, or else the text itself. */
    private static Object input(String text) {
        try {
            return ValueReader.python(JsonText.parse(text.getBytes(UTF_8)));
        } catch (MalformedJson e) {
            return text;
        }
    }

    @Override
    public void output(Output output, boolean ran, Pass.Inspector values) {
        out.print(output.stdout());
        output.notices().forEach(notice -> err.println(name(output.cell()) + ": " + notice));
        Failure failure = output.failure();
        if (failure == null) {
            out.print(values.<String>inspect(live -> live.value() == None.NONE ? "" : Py.repr(live.value()) + "\n"));
            return;
        }
        failed = true;
        Position at = failure.position();
        String place = name(output.cell());
        if (at != null) {
            place += (at.source().equals(output.cell()) ? "" : ", in " + name(at.source())) + ", line " + at.line();
        }
        String waitsFor = failure.waitsFor();
        err.println(place + ": "
                + (waitsFor == null ? failure.error() + ": " + failure.detail() : "waits for " + name(waitsFor)));
    }

    private String name(String cell) {
        return "cell " + (ids.indexOf(cell) + 1);
    }

    private static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw OS_ERROR.of("%s", Files.exists(file) ? "the file cannot be read" : "there is no such file");
        }
    }

    /** The files that lie beside the notebook, and no others. */
    private record Folder(Path path) implements FileSource {
        @Override
        public Optional<Loaded> find(String name) {
            return names().contains(name)
                    ? Optional.of(DataFiles.read(name, read(path.resolve(name))))
                    : Optional.empty();
        }

        @Override
        public List<String> names() {
            try (Stream<Path> files = Files.list(path)) {
                return files.filter(Files::isRegularFile)
                        .map(file -> file.getFileName().toString())
                        .sorted()
                        .toList();
            } catch (IOException e) {
                throw OS_ERROR.of("the notebook's folder cannot be read");
            }
        }
    }
}
