package dev.deckle.backend.notebooks;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Owner;
import dev.deckle.notebook.view.Pictures;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Service;

/** Shows a notebook with its outputs to someone who may only read it. The caller decides who may. */
@ClassroomOnly
@Service
public class Readings {
    /** A reader has no way to stop a run. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** A notebook's cells, and the outputs of those that ran, as an editor is sent them. */
    public record Reading(
            String title, @JsonProperty("saved_at") Instant savedAt, List<CellJson> cells, List<OutputJson> outputs) {}

    private final Kernels kernels;

    Readings(Kernels kernels) {
        this.kernels = kernels;
    }

    /** Runs it with its owner's files, in a kernel apart from the owner's own. */
    public Reading of(Owner owner, Saved saved) {
        KernelId kernel = KernelId.forReaders(owner, saved.summary().id());
        Instant deadline = Instant.now().plus(PATIENCE);
        Map<String, OutputJson> outputs = new ConcurrentHashMap<>();
        kernels.run(
                kernel, kernels.plan(kernel, saved.notebook()).drawnBy(Pictures.INSTANCE), (output, ran, values) -> {
                    outputs.put(output.cell(), OutputJson.asEvent(output));
                    if (Instant.now().isAfter(deadline)) {
                        kernels.stop(kernel);
                    }
                });
        NotebookJson notebook = NotebookJson.of(saved);
        return new Reading(notebook.title(), notebook.savedAt(), notebook.cells(), List.copyOf(outputs.values()));
    }
}
