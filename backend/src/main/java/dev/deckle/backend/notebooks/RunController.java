package dev.deckle.backend.notebooks;

import static dev.deckle.backend.http.Bodies.required;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;
import static org.springframework.http.HttpStatus.NOT_FOUND;
import static org.springframework.http.HttpStatus.NO_CONTENT;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.deckle.backend.compute.LimitOptions;
import dev.deckle.backend.compute.Runner;
import dev.deckle.backend.http.Body;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.json.JsonText;
import dev.deckle.json.ValueReader;
import dev.deckle.library.Library;
import dev.deckle.notebook.Cell;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.kernel.Plan;
import dev.deckle.notebook.view.Pictures;
import dev.deckle.runtime.RandomState;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Runs notebooks: to their end for programs, and as a stream of events for editors. */
@Tag(name = "notebooks")
@RestController
@RequestMapping("/api/v1/notebooks/{id}")
class RunController {
    record NotebookInputs(
            @Schema(implementation = Map.class) @Nullable ObjectNode inputs) implements Body {}

    @Schema(requiredProperties = "source")
    record CellEdit(@Nullable String source, @Nullable Long version) implements Body {}

    record Draft(
            @Nullable String client,
            @Nullable List<@Nullable CellJson> cells,
            @Nullable Long seed,
            @Schema(implementation = Map.class) @Nullable ObjectNode inputs,
            @Nullable Map<String, String> known,
            @Nullable Set<String> retry)
            implements Body {}

    record NotebookOutputs(long version, List<OutputJson> cells) {}

    private final NotebookStore store;
    private final Kernels kernels;
    private final Runner runner;
    private final LimitOptions limits;
    private final Executor streams = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("deckle-stream")
            .build());

    RunController(NotebookStore store, Kernels kernels, Runner runner, LimitOptions limits) {
        this.store = store;
        this.kernels = kernels;
        this.runner = runner;
        this.limits = limits;
    }

    @Operation(summary = "Gives every cell's output. `inputs` replace the `#@param` values of those names.")
    @PostMapping("/run")
    NotebookOutputs runNotebook(Owner owner, @PathVariable String id, @RequestBody NotebookInputs request) {
        Saved saved = store.get(owner, id);
        return answer(owner, saved, plan(new KernelId(owner, id), saved.notebook(), request.inputs), cell -> true);
    }

    @Operation(summary = "Saves one cell, and gives the outputs of the cells that ran again.")
    @PutMapping("/cells/{cell}")
    NotebookOutputs editCell(
            Owner owner, @PathVariable String id, @PathVariable String cell, @RequestBody CellEdit edit) {
        String source = required(edit.source, "source");
        Saved saved = store.update(
                owner,
                id,
                edit.version,
                notebook -> notebook.with(notebook.cell(cell)
                        .orElseThrow(() -> new Refusal(NOT_FOUND, "the notebook has no cell '%s'", cell))
                        .withSource(source)));
        return answer(owner, saved, kernels.plan(new KernelId(owner, id), saved.notebook()), cell::equals);
    }

    private NotebookOutputs answer(Owner owner, Saved saved, Plan plan, Predicate<String> wanted) {
        Set<String> retried =
                saved.notebook().cells().stream().map(Cell::id).filter(wanted).collect(Collectors.toSet());
        Answers answers = new Answers(wanted, limits.result().toBytes());
        kernels.run(new KernelId(owner, saved.summary().id()), plan.retrying(retried), answers);
        return new NotebookOutputs(saved.summary().version(), answers.inOrderOf(saved.notebook()));
    }

    @Operation(
            summary =
                    "Runs the saved cells, or others without saving them, and answers with a line of JSON for each event.")
    @ApiResponse(responseCode = "200", content = @Content(mediaType = "application/x-ndjson"))
    @PostMapping("/stream")
    void streamNotebook(Owner owner, @PathVariable String id, @RequestBody Draft draft, HttpServletResponse response)
            throws IOException {
        KernelId kernel = new KernelId(owner, id);
        Plan plan = plan(kernel, notebook(kernel, draft), draft.inputs)
                .drawnBy(Pictures.INSTANCE)
                .retrying(requireNonNullElse(draft.retry, Set.of()));
        response.setContentType(MediaType.APPLICATION_NDJSON_VALUE);
        // Or a proxy would hold the events back until the end.
        response.setHeader("X-Accel-Buffering", "no");
        OutputStream out = response.getOutputStream();
        EventStream events = new EventStream(requireNonNullElse(draft.known, Map.of()));
        Kernels.Job job = kernels.openDraft(kernel, requireNonNullElseGet(draft.client, Cell::newId), plan, events);
        streams.execute(() -> events.produce(() -> kernels.run(job)));
        events.send(job.pass(), out);
    }

    @Operation(summary = "Stops whatever the notebook is running.")
    @PostMapping("/stop")
    @ResponseStatus(NO_CONTENT)
    void stopNotebook(Owner owner, @PathVariable String id) {
        kernels.stop(KernelId.checked(owner, id, store));
    }

    private Notebook notebook(KernelId id, Draft draft) {
        long savedSeed =
                id.isScratch() ? 0 : store.summary(id.owner(), id.notebook()).seed();
        List<Cell> cells = draft.cells == null
                ? store.get(id.owner(), id.notebook()).notebook().cells()
                : CellJson.read(draft.cells, List.of());
        return Notebook.of(Notebook.UNTITLED, Changes.checkSeed(requireNonNullElse(draft.seed, savedSeed)), cells);
    }

    private Plan plan(KernelId id, Notebook notebook, @Nullable ObjectNode inputs) {
        Plan plan = kernels.plan(id, notebook);
        if (inputs == null || inputs.isEmpty()) {
            return plan;
        }
        return runner.run(RandomState.unseeded(), () -> {
            Library.standard().activate();
            JsonText text = JsonText.parse(JsonMapper.shared().writeValueAsBytes(inputs));
            return plan.withInputs(text.mapMembers(ValueReader::python));
        });
    }
}
