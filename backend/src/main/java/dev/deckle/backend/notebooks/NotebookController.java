package dev.deckle.backend.notebooks;

import static dev.deckle.backend.http.Bodies.required;
import static org.springframework.http.HttpStatus.NO_CONTENT;

import dev.deckle.backend.http.Owner;
import dev.deckle.notebook.Notebook;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Makes, saves, copies and deletes notebooks, and goes back to their earlier versions. Nothing here runs code. */
@Tag(name = "notebooks", description = "Notebooks: keeping them, running them, and getting them in and out.")
@RestController
@RequestMapping("/api/v1/notebooks")
class NotebookController {
    record NotebookList(List<Summary> notebooks) {}

    record VersionList(List<Summary> versions) {}

    private final NotebookStore store;
    private final Kernels kernels;

    NotebookController(NotebookStore store, Kernels kernels) {
        this.store = store;
        this.kernels = kernels;
    }

    @Operation(summary = "Lists your notebooks, or those in the trash, the latest first.")
    @GetMapping
    NotebookList listNotebooks(Owner owner, @RequestParam(defaultValue = "false") boolean trashed) {
        return new NotebookList(store.list(owner, trashed));
    }

    @Operation(summary = "Makes a notebook.")
    @PostMapping
    NotebookJson createNotebook(Owner owner, @RequestBody Changes content) {
        long seed = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
        return NotebookJson.of(store.create(owner, content.applyTo(Notebook.of(Notebook.UNTITLED, seed, List.of()))));
    }

    @Operation(summary = "Gives a notebook's latest version.")
    @GetMapping("/{id}")
    NotebookJson getNotebook(Owner owner, @PathVariable String id) {
        return NotebookJson.of(store.get(owner, id));
    }

    @Operation(
            summary = "Saves all of a notebook's cells, unless it has moved on from `version`.",
            description = "`version` and `cells` are required.")
    @PutMapping("/{id}")
    Summary saveNotebook(Owner owner, @PathVariable String id, @RequestBody Changes changes) {
        required(changes.cells(), "cells");
        return store.update(owner, id, required(changes.version(), "version"), changes::applyTo)
                .summary();
    }

    @Operation(summary = "Renames a notebook, or gives it a new seed.")
    @PatchMapping("/{id}")
    NotebookJson changeNotebook(Owner owner, @PathVariable String id, @RequestBody Changes changes) {
        if (changes.cells() != null) {
            required(changes.version(), "version");
        }
        return NotebookJson.of(store.update(owner, id, changes.version(), changes::applyTo));
    }

    @Operation(summary = "Makes a copy, which draws the same random numbers.")
    @PostMapping("/{id}/duplicate")
    NotebookJson duplicateNotebook(Owner owner, @PathVariable String id) {
        Notebook original = store.get(owner, id).notebook();
        return NotebookJson.of(store.create(owner, original.withTitle(Changes.tidy(original.title() + " (copy)"))));
    }

    @Operation(summary = "Puts a notebook in the trash, or deletes for ever one that is there.")
    @DeleteMapping("/{id}")
    @ResponseStatus(NO_CONTENT)
    void deleteNotebook(Owner owner, @PathVariable String id, @RequestParam(defaultValue = "false") boolean forever) {
        if (forever) {
            store.purge(owner, id);
        } else {
            store.setTrashed(owner, id, true);
        }
        kernels.drop(new KernelId(owner, id));
    }

    @Operation(summary = "Takes a notebook out of the trash.")
    @PostMapping("/{id}/restore")
    NotebookJson restoreNotebook(Owner owner, @PathVariable String id) {
        store.setTrashed(owner, id, false);
        return getNotebook(owner, id);
    }

    @Operation(summary = "Lists the versions that are kept, the latest first.")
    @GetMapping("/{id}/versions")
    VersionList listVersions(Owner owner, @PathVariable String id) {
        return new VersionList(store.versions(owner, id));
    }

    @Operation(summary = "Gives a notebook as it was.")
    @GetMapping("/{id}/versions/{version}")
    NotebookJson getVersion(Owner owner, @PathVariable String id, @PathVariable long version) {
        return NotebookJson.of(store.version(owner, id, version));
    }

    @Operation(summary = "Saves an earlier version again, as the latest.")
    @PostMapping("/{id}/versions/{version}/restore")
    NotebookJson restoreVersion(Owner owner, @PathVariable String id, @PathVariable long version) {
        return NotebookJson.of(store.restore(owner, id, version));
    }
}
