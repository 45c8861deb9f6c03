package dev.deckle.backend.notebooks;

import static org.springframework.http.HttpStatus.NOT_FOUND;

import dev.deckle.backend.compute.LimitOptions;
import dev.deckle.backend.http.Bodies;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.interpreter.value.None;
import dev.deckle.json.Export;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.format.Ipynb;
import dev.deckle.notebook.kernel.Inspection;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Takes notebooks in from files, and gives them and their values out as files. */
@Tag(name = "notebooks")
@RestController
@RequestMapping("/api/v1/notebooks")
class TransferController {
    private final NotebookStore store;
    private final LiveValues values;
    private final Exports exports;
    private final LimitOptions limits;

    TransferController(NotebookStore store, LiveValues values, Exports exports, LimitOptions limits) {
        this.store = store;
        this.values = values;
        this.exports = exports;
        this.limits = limits;
    }

    @Operation(
            summary = "Makes a notebook of an .ipynb file, with a cell for each of the file's.",
            requestBody =
                    @RequestBody(
                            content =
                                    @Content(
                                            mediaType = "application/json",
                                            schema =
                                                    @Schema(
                                                            types = "object",
                                                            additionalProperties =
                                                                    Schema.AdditionalPropertiesValue.TRUE))))
    @Parameter(name = "title", in = ParameterIn.QUERY, description = "In place of the title that the file gives.")
    @PostMapping("/import")
    NotebookJson importNotebook(Owner owner, HttpServletRequest request) throws IOException {
        // The body first: asking for a parameter would use up one that was sent as a form.
        byte[] content = Bodies.read(request, limits.body());
        Notebook notebook = Ipynb.imported(content);
        String title = Objects.requireNonNullElse(request.getParameter("title"), notebook.title());
        return NotebookJson.of(store.create(owner, notebook.withTitle(Changes.tidy(title))));
    }

    @Operation(summary = "Gives a notebook as a file for Jupyter, with its text outputs and the data that it loads.")
    @ApiResponse(responseCode = "200", content = @Content(mediaType = "application/x-ipynb+json"))
    @GetMapping("/{id}/export.ipynb")
    ResponseEntity<byte[]> exportIpynb(Owner owner, @PathVariable String id) {
        Notebook notebook = store.get(owner, id).notebook();
        return Bodies.file(
                notebook.title() + ".ipynb",
                "application/x-ipynb+json",
                exports.ipynb(new KernelId(owner, id), notebook));
    }

    @Operation(summary = "Gives a notebook as a Python script.")
    @ApiResponse(responseCode = "200", content = @Content(mediaType = "text/x-python"))
    @GetMapping("/{id}/export.py")
    ResponseEntity<byte[]> exportScript(Owner owner, @PathVariable String id) {
        Notebook notebook = store.get(owner, id).notebook();
        return Bodies.file(
                notebook.title() + ".py",
                "text/x-python;charset=UTF-8",
                exports.script(new KernelId(owner, id), notebook));
    }

    @Operation(summary = "Gives a cell's value, or a variable as it is after that cell, as a json, csv or arrow file.")
    @ApiResponse(
            responseCode = "200",
            content = {
                @Content(mediaType = "application/json"),
                @Content(mediaType = "text/csv"),
                @Content(mediaType = "application/vnd.apache.arrow.file")
            })
    @GetMapping("/{id}/cells/{cell}/value.{format}")
    ResponseEntity<byte[]> exportValue(
            Owner owner,
            @PathVariable String id,
            @PathVariable String cell,
            @PathVariable @Schema(allowableValues = {"json", "csv", "arrow"}) String format,
            @RequestParam(required = false) @Nullable String name) {
        Export export = Export.of(format);
        byte[] content = values.inspect(owner, id, cell, live -> export.write(value(live, cell, name)));
        return Bodies.file(Objects.requireNonNullElse(name, "value") + "." + format, export.mediaType(), content);
    }

    private static Object value(Inspection live, String cell, @Nullable String name) {
        if (name == null) {
            if (live.value() == None.NONE) {
                throw new Refusal(NOT_FOUND, "the notebook has no cell '%s' that ends in a value", cell);
            }
            return live.value();
        }
        Inspection.Variable variable = live.variables().get(name);
        if (variable == null) {
            throw new Refusal(NOT_FOUND, "no variable '%s' has a value after cell '%s'", name, cell);
        }
        return live.use(variable.value());
    }
}
