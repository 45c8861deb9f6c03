package dev.deckle.backend.notebooks;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.deckle.notebook.Param;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code #@param} line as it is answered. */
@Schema(name = "Param")
@JsonInclude(JsonInclude.Include.NON_NULL)
record ParamJson(
        String name,
        String control,
        String code,
        @JsonInclude @Nullable Object value,
        int line,
        int from,
        int to,
        @Nullable Double min,
        @Nullable Double max,
        @Nullable Double step,
        @Nullable List<Param.Option> options,
        @Nullable Boolean raw,
        @JsonProperty("allow_input") @Nullable Boolean allowInput) {

    static ParamJson of(Param param) {
        Param.Slider slider = param.control() instanceof Param.Slider control ? control : null;
        Param.Dropdown list = param.control() instanceof Param.Dropdown control ? control : null;
        return new ParamJson(
                param.name(),
                param.control() instanceof Param.Field field ? field.word() : slider != null ? "slider" : "dropdown",
                param.code(),
                param.value(),
                param.place().line(),
                param.place().from(),
                param.place().to(),
                slider == null ? null : slider.min(),
                slider == null ? null : slider.max(),
                slider == null ? null : slider.step(),
                list == null ? null : list.options(),
                list == null ? null : list.raw(),
                list == null ? null : list.allowInput());
    }
}
