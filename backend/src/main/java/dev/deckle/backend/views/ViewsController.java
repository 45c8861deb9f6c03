package dev.deckle.backend.views;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.springframework.http.HttpStatus.BAD_REQUEST;

import dev.deckle.backend.compute.Runner;
import dev.deckle.backend.http.Bodies;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.notebooks.LiveValues;
import dev.deckle.interpreter.Interpreter;
import dev.deckle.library.Library;
import dev.deckle.notebook.view.Explorer;
import dev.deckle.notebook.view.QuantileFit;
import dev.deckle.notebook.view.Views;
import dev.deckle.notebook.view.Window;
import dev.deckle.runtime.RandomState;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.util.unit.DataSize;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** These routes serve the pages alone, so the API's document leaves them out. */
@Hidden
@RestController
@RequestMapping("/api/v1")
class ViewsController {
    private static final DataSize MAX_BODY = DataSize.ofMegabytes(4);

    private final Runner runner;
    private final LiveValues liveValues;

    ViewsController(Runner runner, LiveValues liveValues) {
        this.runner = runner;
        this.liveValues = liveValues;
    }

    record FitRequest(
            @Nullable Map<String, Double> parameters,
            @Nullable List<String> free,
            @Nullable List<QuantileFit.Quantile> quantiles) {}

    @PostMapping("/notebooks/{id}/cells/{cell}/window")
    ResponseEntity<byte[]> window(
            Owner owner, @PathVariable String id, @PathVariable String cell, HttpServletRequest request)
            throws IOException {
        Window window = read(request, ViewRequest.class).window();
        return json(liveValues.look(owner, id, cell, subject -> Views.json(subject, window)));
    }

    @PostMapping("/views")
    ResponseEntity<byte[]> view(Owner owner, HttpServletRequest request) throws IOException {
        return evaluate(owner, request, Views::json);
    }

    @GetMapping("/views/distributions")
    ResponseEntity<byte[]> families() {
        return json(Explorer.families());
    }

    @PostMapping("/views/distributions")
    ResponseEntity<byte[]> compare(Owner owner, HttpServletRequest request) throws IOException {
        return evaluate(owner, request, Explorer::compare);
    }

    @PostMapping("/views/distributions/{family}/fit")
    Map<String, Double> fit(Owner owner, @PathVariable String family, HttpServletRequest request) throws IOException {
        FitRequest body = read(request, FitRequest.class);
        Map<String, Double> start = body.parameters() == null ? Map.of() : body.parameters();
        ViewRequest.checked("parameters", new ArrayList<>(start.values()));
        List<String> free = ViewRequest.checked("free", body.free());
        List<QuantileFit.Quantile> quantiles = ViewRequest.checked("quantiles", body.quantiles());
        return runner.run(owner, RandomState.seeded(0), () -> QuantileFit.solve(family, start, free, quantiles));
    }

    /** The seed is fixed, so that every window shows the same value. */
    private ResponseEntity<byte[]> evaluate(
            Owner owner, HttpServletRequest request, BiFunction<Object, Window, String> draw) throws IOException {
        ViewRequest body = read(request, ViewRequest.class);
        String code = body.requiredCode();
        Window window = body.window();
        return json(runner.run(
                owner,
                RandomState.seeded(0),
                () -> draw.apply(new Interpreter(Library.standard()).run("code", code), window)));
    }

    private static <T> T read(HttpServletRequest request, Class<T> type) throws IOException {
        try {
            T body = JsonMapper.shared().readValue(Bodies.read(request, MAX_BODY), type);
            if (body == null) {
                throw new Refusal(BAD_REQUEST, "the body is null; send a JSON object");
            }
            return body;
        } catch (JacksonException e) {
            String place =
                    e.getPath().isEmpty() ? "" : " at \"" + e.getPath().get(0).getPropertyName() + "\"";
            throw new Refusal(BAD_REQUEST, "the body is not the JSON object that this route takes%s", place);
        }
    }

    private static ResponseEntity<byte[]> json(String text) {
        return Bodies.json(text.getBytes(UTF_8));
    }
}
