package dev.deckle.backend.notebooks;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.deckle.notebook.kernel.Failure;
import dev.deckle.notebook.kernel.Output;
import dev.deckle.runtime.Position;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A cell's output as it is answered: with its value for a program, or as an event with its view for an editor. */
@Schema(name = "CellOutput")
@JsonInclude(JsonInclude.Include.NON_NULL)
record OutputJson(
        @Schema(hidden = true) @Nullable String event,
        String id,
        @Schema(allowableValues = {"ok", "error"}) String status,

        @Schema(implementation = Object.class) @JsonRawValue @Nullable
        String value,

        @Schema(hidden = true) @JsonRawValue @Nullable String view,
        String stdout,
        List<String> notices,
        @Nullable CellError error,
        List<ParamJson> params,
        double millis,
        String stamp) {

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record CellError(
            String error,
            String detail,
            @Nullable String cell,
            @Nullable Integer line,
            @Nullable Integer column,
            @JsonProperty("end_line") @Nullable Integer endLine,
            @JsonProperty("end_column") @Nullable Integer endColumn,
            @JsonProperty("waits_for") @Nullable String waitsFor) {
        static CellError of(Failure failure) {
            Position at = failure.position();
            return at == null
                    ? new CellError(failure.error(), failure.detail(), null, null, null, null, null, failure.waitsFor())
                    : new CellError(
                            failure.error(),
                            failure.detail(),
                            at.source(),
                            at.line(),
                            at.column(),
                            at.endLine(),
                            at.endColumn(),
                            failure.waitsFor());
        }
    }

    static OutputJson withValue(Output output, String value) {
        return of(null, output, value, null);
    }

    static OutputJson asEvent(Output output) {
        return of("output", output, null, Objects.requireNonNullElse(output.view(), "null"));
    }

    static OutputJson ofMarkdown(String cell) {
        return withValue(new Output(cell, "", null, "", List.of(), List.of(), null, 0), "null");
    }

    private static OutputJson of(@Nullable String event, Output output, @Nullable String value, @Nullable String view) {
        Failure failure = output.failure();
        return new OutputJson(
                event,
                output.cell(),
                failure == null ? "ok" : "error",
                value,
                view,
                output.stdout(),
                output.notices(),
                failure == null ? null : CellError.of(failure),
                output.params().stream().map(ParamJson::of).toList(),
                Math.round(output.millis() * 100) / 100.0,
                output.stamp());
    }
}
