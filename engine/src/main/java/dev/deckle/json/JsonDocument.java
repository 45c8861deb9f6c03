package dev.deckle.json;

import dev.deckle.io.BoundedOutput;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Bytes;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import tools.jackson.core.exc.JacksonIOException;

/**
 * JSON that is ready to send. All that could fail was written within the budget, but the elements of large tensors
 * become text only as they are sent. So a large answer takes no memory of its own, and never fails half-way.
 */
public final class JsonDocument {
    private static final int LEAST_STREAMED = 4096;

    /** What a streamed number or row counts towards the limit, before its digits are known. */
    private static final int BYTES_PER_ITEM = 4;

    private record Gap(int position, Tensor tensor) {}

    private final BoundedOutput text;
    private final List<Gap> gaps = new ArrayList<>();

    private JsonDocument(long maxBytes) {
        this.text = new BoundedOutput(maxBytes);
    }

    /** What {@code content} writes, or LimitExceeded as soon as that passes {@code maxBytes}. */
    public static JsonDocument of(long maxBytes, Consumer<ValueWriter> content) {
        JsonDocument document = new JsonDocument(maxBytes);
        try (Budget.Hold ignored = Budget.current().hold(document)) {
            ValueWriter.write(document.text, document, content);
            return document;
        }
    }

    /** Leaves a gap for the tensor's elements if it is worth streaming, and tells whether it did. */
    boolean defer(Tensor tensor, ValueWriter out) {
        long items = 0;
        for (int depth = 1; depth <= tensor.rank(); depth++) {
            items += tensor.shape().count(depth);
        }
        if (items < LEAST_STREAMED || tensor.dtype() == DType.VARIANT) {
            return false;
        }
        out.json().writeRawValue("").flush();
        text.reserve(BYTES_PER_ITEM * items + stringBytes(tensor));
        // A tensor of its own, since later code may declare another shape for the one given.
        gaps.add(new Gap(text.size(), Tensor.of(tensor.shape(), tensor.buffer())));
        return true;
    }

    private static long stringBytes(Tensor tensor) {
        long bytes = 0;
        for (int i = 0; tensor.dtype() == DType.STRING && i < tensor.size(); i++) {
            bytes += ((Bytes) tensor.buffer().get(i)).length();
        }
        return bytes;
    }

    /** Its length in bytes, which is unknown when a part is streamed. */
    public OptionalInt length() {
        return gaps.isEmpty() ? OptionalInt.of(text.size()) : OptionalInt.empty();
    }

    /** Sends it. Call this outside the evaluation, so that a slow reader holds up no run. */
    public void writeTo(OutputStream target) throws IOException {
        int sent = 0;
        for (Gap gap : gaps) {
            text.copyTo(target, sent, gap.position);
            sent = gap.position;
            try {
                ValueWriter.write(target, null, out -> NestedData.write(gap.tensor, out));
            } catch (JacksonIOException e) {
                throw e.getCause();
            }
        }
        text.copyTo(target, sent, text.size());
    }
}
