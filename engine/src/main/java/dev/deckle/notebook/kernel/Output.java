package dev.deckle.notebook.kernel;

import dev.deckle.notebook.Param;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a code cell shows. Its value is had through an {@link Inspection}, since later cells may change it.
 *
 * @param stamp differs for every run of this cell
 * @param picture the JSON that the plan's {@link Display} made, if any
 */
public record Output(
        String cell,
        String stamp,
        @Nullable Failure failure,
        String stdout,
        List<String> notices,
        List<Param> params,
        @Nullable PackedText picture,
        double millis) {
    /** The picture, unpacked anew for each call. */
    public @Nullable String view() {
        return picture == null ? null : picture.toString();
    }
}
