package dev.deckle.backend.compute;

import static dev.deckle.io.JsonSyntax.brief;
import static org.springframework.http.HttpStatus.BAD_REQUEST;

import dev.deckle.backend.http.Refusal;
import dev.deckle.interpreter.Interpreter;
import dev.deckle.json.JsonText;
import dev.deckle.json.ValueReader;
import dev.deckle.library.Library;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Evaluation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs the body of an {@code /eval} request, within the current evaluation. */
final class Code {
    private static final List<String> MEMBERS = List.of("code", "inputs", "seed");
    private static final Pattern NAME = Pattern.compile("[_\\p{L}][_\\p{L}\\p{M}\\p{Nd}]*");

    private Code() {}

    /** The whole request is checked before anything is set, so a refused one leaves a session as it was. */
    static Result run(Interpreter interpreter, Call request) {
        for (String name : request.members().keySet()) {
            if (!MEMBERS.contains(name)) {
                throw new Refusal(
                        BAD_REQUEST, "the body has \"%s\", but this route takes only %s", brief(name), MEMBERS);
            }
        }
        JsonText code = request.optional("code")
                .orElseThrow(() -> new Refusal(BAD_REQUEST, "the body needs \"code\", as in {\"code\": \"1 + 1\"}"));
        Call.require(code.isString(), "code", "text in quotes", code);
        request.optional("seed").ifPresent(seed -> Call.require(seed.isLong(), "seed", "a 64-bit integer", seed));
        try (Budget.Hold ignored = Budget.current().hold(interpreter)) {
            inputs(request).forEach(interpreter::set);
            request.optional("seed")
                    .ifPresent(seed -> Evaluation.current().random().reseed(seed.asLong()));
            Object value = interpreter.run("<code>", code.asString());
            return new Result(value, interpreter.stdout(), interpreter.notices());
        }
    }

    private static Map<String, Object> inputs(Call request) {
        Map<String, Object> inputs = new LinkedHashMap<>(request.columns());
        request.object("inputs").ifPresent(text -> {
            Library.standard().activate();
            text.readAs("inputs", all -> all.mapMembers(ValueReader::input))
                    .forEach((name, value) -> Call.requireOnce(inputs.put(name, value) == null, name));
        });
        for (String name : inputs.keySet()) {
            if (!NAME.matcher(name).matches()) {
                throw new Refusal(
                        BAD_REQUEST, "code cannot name the input \"%s\"; use letters, digits and _", brief(name));
            }
        }
        return inputs;
    }
}
