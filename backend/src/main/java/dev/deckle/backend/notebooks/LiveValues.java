package dev.deckle.backend.notebooks;

import static org.springframework.http.HttpStatus.NOT_FOUND;

import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.notebook.kernel.Inspection;
import dev.deckle.notebook.kernel.Kernel;
import dev.deckle.notebook.kernel.Plan;
import dev.deckle.notebook.view.Pictures;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.stereotype.Service;

/** The values of a notebook: those that its editor shows or, when it has none, those of its saved version. */
@Service
public class LiveValues {
    private final NotebookStore store;
    private final Kernels kernels;

    LiveValues(NotebookStore store, Kernels kernels) {
        this.store = store;
        this.kernels = kernels;
    }

    /** Runs {@code reader}, as one evaluation, on what a cell's picture was drawn from, as it was then. */
    public <T> T look(Owner owner, String notebook, String cell, Function<Object, T> reader) {
        Kernel kernel = kernel(owner, notebook);
        Optional<Object> settled = kernel.settledSubject(cell);
        if (settled.isPresent()) {
            // So a large value can be scrolled while a long cell runs.
            return kernels.blank(owner).inspect(cell, nothing -> reader.apply(settled.get()));
        }
        return kernel.inspect(cell, live -> {
            Object subject = live.subject();
            if (subject == null) {
                throw new Refusal(NOT_FOUND, "the notebook has no cell '%s' with a picture", cell);
            }
            return reader.apply(subject);
        });
    }

    <T> T inspect(Owner owner, String notebook, String cell, Function<Inspection, T> reader) {
        return kernel(owner, notebook).inspect(cell, reader);
    }

    private Kernel kernel(Owner owner, String notebook) {
        KernelId id = KernelId.checked(owner, notebook, store);
        Optional<Plan> draft = kernels.draft(id);
        return draft.flatMap(plan -> kernels.find(id))
                .orElseGet(() -> kernels.run(id, draft.orElseGet(() -> saved(id)), (output, ran, values) -> {}));
    }

    private Plan saved(KernelId id) {
        return kernels.plan(id, store.get(id.owner(), id.notebook()).notebook()).drawnBy(Pictures.INSTANCE);
    }
}
