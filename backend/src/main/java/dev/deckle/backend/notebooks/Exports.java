package dev.deckle.backend.notebooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deckle.backend.compute.LimitOptions;
import dev.deckle.backend.http.Refusal;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.None;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.format.IpynbWriter;
import dev.deckle.notebook.format.PackedFiles;
import dev.deckle.notebook.format.Results;
import dev.deckle.notebook.format.Script;
import dev.deckle.notebook.kernel.Output;
import dev.deckle.notebook.kernel.Pass;
import dev.deckle.notebook.view.Pictures;
import dev.deckle.runtime.DeckleException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.stereotype.Service;

/** Gathers what an exported notebook carries. A notebook that fails or never ends is still exported, with less. */
@Service
class Exports {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final int MAX_OUTPUT_CHARS = 1 << 20;

    private final Kernels kernels;
    private final LimitOptions limits;

    Exports(Kernels kernels, LimitOptions limits) {
        this.kernels = kernels;
        this.limits = limits;
    }

    byte[] ipynb(KernelId id, Notebook notebook) {
        return IpynbWriter.exported(notebook, gather(id, notebook, MAX_OUTPUT_CHARS));
    }

    byte[] script(KernelId id, Notebook notebook) {
        return Script.of(notebook, gather(id, notebook, 0).files()).getBytes(UTF_8);
    }

    private Results gather(KernelId id, Notebook notebook, int outputChars) {
        Gathering gathered = new Gathering(PackedFiles.namedIn(notebook), outputChars);
        try {
            // As an editor runs it, so that the cells of an open notebook need not run again.
            kernels.runFor(PATIENCE, id, kernels.plan(id, notebook).drawnBy(Pictures.INSTANCE), gathered);
        } catch (Refusal busy) {
            // The code matters more than its outputs.
        }
        Map<String, String> files = new TreeMap<>();
        long room = limits.body().toBytes();
        for (String name : gathered.files) {
            Optional<String> packed = pack(id, name, room);
            packed.ifPresent(data -> files.put(name, data));
            room -= packed.map(String::length).orElse(0);
        }
        return new Results(gathered.outputs, files);
    }

    private Optional<String> pack(KernelId id, String name, long maxBytes) {
        try {
            return kernels.blank(id).inspect("", nothing -> PackedFiles.pack(name, maxBytes));
        } catch (DeckleException tooLarge) {
            return Optional.empty();
        }
    }

    private static final class Gathering implements Pass.Listener {
        final Map<String, Results.Text> outputs = new HashMap<>();
        final Set<String> files;
        private int room;

        Gathering(Set<String> files, int room) {
            this.files = files;
            this.room = room;
        }

        @Override
        public void output(Output output, boolean ran, Pass.Inspector values) {
            files.addAll(values.files());
            if (output.failure() == null && room > 0) {
                Results.Text text = new Results.Text(output.stdout(), repr(values));
                int length = text.stdout().length() + text.value().length();
                if (length <= room) {
                    outputs.put(output.cell(), text);
                    room -= length;
                }
            }
        }

        private String repr(Pass.Inspector values) {
            try {
                return values.inspect(live -> live.value() == None.NONE ? "" : Py.repr(live.value(), room));
            } catch (DeckleException tooLarge) {
                return "";
            }
        }
    }
}
