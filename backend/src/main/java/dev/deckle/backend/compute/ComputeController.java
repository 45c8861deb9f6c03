package dev.deckle.backend.compute;

import dev.deckle.backend.http.Owner;
import dev.deckle.interpreter.Interpreter;
import dev.deckle.library.Library;
import dev.deckle.runtime.RandomState;
import io.swagger.v3.oas.annotations.Hidden;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The routes that run code or call one name. {@link ApiDocument} describes them. */
@Hidden
@RestController
@RequestMapping("/api/v1")
class ComputeController {
    private final Runner runner;
    private final Sessions sessions;
    private final LimitOptions limits;

    ComputeController(Runner runner, Sessions sessions, LimitOptions limits) {
        this.runner = runner;
        this.sessions = sessions;
        this.limits = limits;
    }

    @PostMapping("/eval")
    void evaluate(Owner owner, HttpServletRequest request, HttpServletResponse response) throws IOException {
        answer(owner, request, response, call -> Code.run(new Interpreter(Library.standard()), call));
    }

    @PostMapping("/sessions")
    Map<String, String> createSession(Owner owner) {
        return Map.of("id", sessions.create(owner));
    }

    @PostMapping("/sessions/{id}/eval")
    void evaluateInSession(
            Owner owner, @PathVariable String id, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        Exchange exchange = new Exchange(request, limits);
        sessions.evaluate(owner, id, interpreter -> exchange.answer(call -> Code.run(interpreter, call)))
                .send(response);
    }

    @DeleteMapping("/sessions/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void deleteSession(Owner owner, @PathVariable String id) {
        sessions.delete(owner, id);
    }

    @PostMapping("/{group:tensors|ragged|structured}/{op}")
    void call(
            Owner owner,
            @PathVariable String group,
            @PathVariable String op,
            HttpServletRequest request,
            HttpServletResponse response)
            throws IOException {
        Group named = Group.valueOf(group.toUpperCase(Locale.ROOT));
        answer(owner, request, response, call -> Result.of(() -> Operations.call(named, op, call)));
    }

    @PostMapping("/distributions/{family}/{method}")
    void callDistribution(
            Owner owner,
            @PathVariable String family,
            @PathVariable String method,
            HttpServletRequest request,
            HttpServletResponse response)
            throws IOException {
        answer(owner, request, response, call -> Result.of(() -> Operations.callDistribution(family, method, call)));
    }

    private void answer(
            Owner owner, HttpServletRequest request, HttpServletResponse response, Function<Call, Result> work)
            throws IOException {
        Exchange exchange = new Exchange(request, limits);
        runner.run(owner, RandomState.unseeded(), () -> exchange.answer(work)).send(response);
    }
}
