package dev.deckle.backend.notebooks;

import static dev.deckle.backend.http.Bodies.required;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.base.Suppliers;
import dev.deckle.backend.http.Body;
import dev.deckle.backend.http.Owner;
import dev.deckle.library.Library;
import dev.deckle.notebook.assist.Assistant;
import dev.deckle.notebook.assist.Cursor;
import dev.deckle.notebook.assist.Variables;
import dev.deckle.notebook.kernel.Inspection;
import dev.deckle.syntax.Parameter;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Answers what an editor asks while someone types. */
@Tag(name = "notebooks")
@RestController
@RequestMapping("/api/v1/notebooks/{id}")
class AssistController {
    @Schema(requiredProperties = "source")
    record Caret(
            @Nullable String cell,
            @Nullable String source,
            @Nullable Integer offset) implements Body {}

    record CaretHelp(@Nullable HelpTopic name, @Nullable HelpTopic call) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record HelpTopic(
            String name,
            String signature,
            List<String> parameters,
            String help,
            String example,
            @Nullable Integer active) {
        static @Nullable HelpTopic of(Assistant.@Nullable Topic topic, @Nullable Integer active) {
            if (topic == null) {
                return null;
            }
            List<String> parameters =
                    topic.parameters().stream().map(HelpTopic::text).toList();
            return new HelpTopic(topic.name(), topic.signature(), parameters, topic.help(), topic.example(), active);
        }

        private static String text(Parameter parameter) {
            String stars = parameter.kind() == Parameter.Kind.REST
                    ? "*"
                    : parameter.kind() == Parameter.Kind.KEYWORDS ? "**" : "";
            return stars + parameter.name() + (parameter.defaultText() == null ? "" : "=" + parameter.defaultText());
        }
    }

    record VariableList(List<Variables.Row> variables) {}

    private final NotebookStore store;
    private final Kernels kernels;
    private final LiveValues values;
    private final Supplier<Assistant> assistant = Suppliers.memoize(() -> new Assistant(Library.standard()));

    AssistController(NotebookStore store, Kernels kernels, LiveValues values) {
        this.store = store;
        this.kernels = kernels;
        this.values = values;
    }

    @Operation(summary = "Lists what could be typed at a place in a cell.")
    @PostMapping("/complete")
    Assistant.Completions complete(Owner owner, @PathVariable String id, @RequestBody Caret caret) {
        return ask(owner, id, caret, assistant.get()::complete);
    }

    @Operation(summary = "Explains the name at a place in a cell, and the call around it.")
    @PostMapping("/help")
    CaretHelp help(Owner owner, @PathVariable String id, @RequestBody Caret caret) {
        Assistant.Help help = ask(owner, id, caret, assistant.get()::help);
        return new CaretHelp(HelpTopic.of(help.name(), null), HelpTopic.of(help.call(), help.active()));
    }

    @Operation(summary = "Describes the variables as they are after the last cell.")
    @GetMapping("/variables")
    VariableList listVariables(Owner owner, @PathVariable String id) {
        return new VariableList(values.inspect(owner, id, "", Variables::of));
    }

    private <T> T ask(Owner owner, String id, Caret caret, BiFunction<Cursor, Inspection, T> question) {
        String source = required(caret.source, "source");
        String cell = requireNonNullElse(caret.cell, "");
        Function<Inspection, T> reader =
                live -> question.apply(new Cursor(source, requireNonNullElse(caret.offset, source.length())), live);
        return kernels.find(KernelId.checked(owner, id, store))
                .flatMap(kernel -> kernel.inspectIfIdle(cell, reader))
                .orElseGet(() -> kernels.blank(owner).inspect(cell, reader));
    }
}
