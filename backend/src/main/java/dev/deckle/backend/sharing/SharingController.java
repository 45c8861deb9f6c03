package dev.deckle.backend.sharing;

import static org.springframework.http.HttpStatus.CONFLICT;
import static org.springframework.http.HttpStatus.NOT_FOUND;
import static org.springframework.http.HttpStatus.NO_CONTENT;

import dev.deckle.backend.http.ClassroomOnly;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.http.Site;
import dev.deckle.backend.notebooks.NotebookStore;
import dev.deckle.backend.notebooks.Readings;
import dev.deckle.backend.notebooks.Saved;
import dev.deckle.notebook.grading.Lab;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Lets an owner share a notebook, and anyone with the link read it. */
@ClassroomOnly
@Tag(name = "sharing", description = "Read-only links to notebooks.")
@RestController
@RequestMapping("/api/v1")
class SharingController {
    record Share(@Nullable String link) {}

    private final SharedLinks links;
    private final NotebookStore notebooks;
    private final Readings readings;
    private final Site site;

    SharingController(SharedLinks links, NotebookStore notebooks, Readings readings, Site site) {
        this.links = links;
        this.notebooks = notebooks;
        this.readings = readings;
        this.site = site;
    }

    @Operation(summary = "Gives a notebook's read-only link, or null if it has none.")
    @GetMapping("/notebooks/{id}/share")
    Share getShare(Owner owner, @PathVariable String id, HttpServletRequest request) {
        notebooks.summary(owner, id);
        return new Share(links.secretOf(id)
                .map(secret -> site.addressForOthers(request) + "/shared/" + secret)
                .orElse(null));
    }

    @Operation(summary = "Makes a link at which anyone can read the notebook, as it is whenever they look.")
    @PostMapping("/notebooks/{id}/share")
    Share share(Owner owner, @PathVariable String id, HttpServletRequest request) {
        requireNoHiddenTests(notebooks.get(owner, id));
        links.share(owner, id);
        return getShare(owner, id, request);
    }

    @Operation(summary = "Revokes a notebook's link for good.")
    @DeleteMapping("/notebooks/{id}/share")
    @ResponseStatus(NO_CONTENT)
    void revokeShare(Owner owner, @PathVariable String id) {
        notebooks.summary(owner, id);
        links.revoke(id);
    }

    @Operation(summary = "Gives a shared notebook's cells and outputs. It needs no sign-in.")
    @GetMapping("/shared/{secret}")
    Readings.Reading readShared(@PathVariable String secret) {
        SharedLinks.Target target = links.targetOf(secret).orElseThrow(SharingController::notShared);
        Saved saved = notebooks.get(target.owner(), target.notebook());
        if (saved.summary().trashed()) {
            throw notShared();
        }
        // They may have been written since it was shared.
        requireNoHiddenTests(saved);
        return readings.of(target.owner(), saved);
    }

    private static void requireNoHiddenTests(Saved saved) {
        if (Lab.hasHiddenLines(saved.notebook())) {
            throw new Refusal(
                    CONFLICT,
                    "this notebook has hidden tests or a mark scheme, which no link shows; share a copy without them");
        }
    }

    private static Refusal notShared() {
        return new Refusal(NOT_FOUND, "nothing is shared at this link; its owner may have revoked it");
    }
}
