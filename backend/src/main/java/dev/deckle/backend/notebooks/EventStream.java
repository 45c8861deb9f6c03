package dev.deckle.backend.notebooks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.deckle.backend.http.Refusal;
import dev.deckle.notebook.kernel.Output;
import dev.deckle.notebook.kernel.Pass;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.json.JsonMapper;

/** Carries a pass's events to an editor. The pass has a thread of its own, so a slow reader never holds up a kernel. */
final class EventStream implements Pass.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(EventStream.class);
    private static final long PROGRESS_MILLIS = 200;
    private static final int PROGRESS_CHARS = 4000;
    private static final Duration LONGEST_BATCH = Duration.ofMillis(60);

    private record Progress(String event, @Nullable String id, long millis, String stdout, int done, int total) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record End(
            String event, String status, @Nullable String detail) {}

    private final Map<String, String> known;
    private final BlockingQueue<Object> events = new LinkedBlockingQueue<>();

    /** @param known the stamps of the outputs that the editor has, by cell */
    EventStream(Map<String, String> known) {
        this.known = new HashMap<>(known);
    }

    @Override
    public void output(Output output, boolean ran, Pass.Inspector values) {
        if (!output.stamp().equals(known.put(output.cell(), output.stamp()))) {
            events.add(OutputJson.asEvent(output));
        }
    }

    /** Runs the pass, on the thread that is its own. */
    void produce(Supplier<Pass.End> pass) {
        End end = new End("end", "failed", "this is a fault in Deckle; the server's log has the details");
        try {
            end = new End("end", pass.get().name().toLowerCase(Locale.ROOT), null);
        } catch (Refusal refusal) {
            end = new End("end", "failed", refusal.getMessage());
        } catch (RuntimeException e) {
            LOG.error("A notebook's run failed", e);
        } finally {
            events.add(end);
        }
    }

    /**
     * Writes events up to the last, or until the editor has gone. The editor draws once for each batch, so the first
     * event goes at once and later ones gather for longer and longer.
     */
    void send(Pass pass, OutputStream out) {
        try {
            Object event = next(pass);
            long start = System.nanoTime();
            while (!writeBatch(event, Math.min(System.nanoTime() - start, LONGEST_BATCH.toNanos()), out)) {
                out.flush();
                event = next(pass);
            }
        } catch (IOException e) {
            pass.abandon();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            pass.abandon();
        }
    }

    /** Writes an event and those that follow it within some time, and tells whether the last of all was among them. */
    private boolean writeBatch(Object first, long nanos, OutputStream out) throws IOException, InterruptedException {
        long until = System.nanoTime() + nanos;
        for (Object event = first; event != null; event = events.poll(until - System.nanoTime(), NANOSECONDS)) {
            out.write(JsonMapper.shared().writeValueAsBytes(event));
            out.write('\n');
            if (event instanceof End) {
                return true;
            }
        }
        return false;
    }

    private Object next(Pass pass) throws InterruptedException {
        Object event = events.poll(PROGRESS_MILLIS, MILLISECONDS);
        if (event != null) {
            return event;
        }
        Pass.Progress now = pass.progress();
        String stdout = now.stdout().substring(Math.max(0, now.stdout().length() - PROGRESS_CHARS));
        return new Progress("progress", now.cell(), now.millis(), stdout, now.done(), now.total());
    }
}
