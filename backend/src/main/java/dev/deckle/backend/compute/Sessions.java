package dev.deckle.backend.compute;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;
import static org.springframework.http.HttpStatus.GONE;
import static org.springframework.http.HttpStatus.NOT_FOUND;
import static org.springframework.http.HttpStatus.TOO_MANY_REQUESTS;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.backend.http.Secrets;
import dev.deckle.interpreter.Interpreter;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Limits;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.springframework.stereotype.Service;

/** The open sessions. Each person's get one run's memory between them, so that idle ones cannot fill the heap. */
@Service
class Sessions {
    private static final Pattern ID = Pattern.compile("s[0-9a-z]{32}");

    /** Enough to delete a name, however much the other sessions hold. */
    private static final long LEAST_MEMORY = 256 << 10;

    private static final long HEAP_SHARE = Runtime.getRuntime().maxMemory() / 8;

    private final Runner runner;
    private final Limits limits;
    private final int most;
    private final Cache<String, Session> open;

    Sessions(Runner runner, LimitOptions options) {
        this.runner = runner;
        this.limits = options.perRun();
        this.most = options.sessions();
        this.open = Caffeine.newBuilder()
                .expireAfterAccess(options.sessionIdle())
                .scheduler(Scheduler.systemScheduler())
                .build();
    }

    synchronized String create(Owner owner) {
        open.cleanUp();
        if (sessionsOf(owner).size() >= most) {
            throw new Refusal(TOO_MANY_REQUESTS, "%d sessions are open, which is the limit; delete one first", most);
        }
        String id = "s" + Secrets.newSecret();
        open.put(id, new Session(owner));
        return id;
    }

    void delete(Owner owner, String id) {
        find(owner, id).close();
        open.invalidate(id);
    }

    <T> T evaluate(Owner owner, String id, Function<Interpreter, T> body) {
        Session session = find(owner, id);
        long elsewhere = heldByOthers(session);
        Limits left = limits.withMemoryBytes(Math.max(LEAST_MEMORY, limits.memoryBytes() - elsewhere));
        try {
            return session.evaluate(run -> runner.run(owner, left, session.random(), run), body);
        } catch (DeckleException e) {
            boolean crowded = e.kind() == LIMIT_EXCEEDED && elsewhere > limits.memoryBytes() / 8;
            throw crowded ? e.within("while other sessions hold " + (elsewhere >> 20) + " MB") : e;
        } finally {
            // It is idle from the end of the run, not from its start.
            open.asMap().replace(id, session, session);
            makeRoom(owner);
        }
    }

    long count() {
        return open.estimatedSize();
    }

    private List<Session> sessionsOf(Owner owner) {
        return open.asMap().values().stream()
                .filter(session -> session.owner().equals(owner))
                .toList();
    }

    /** When other people's sessions fill their part of the heap, the largest of them ends. */
    private void makeRoom(Owner asker) {
        List<Session> others = open.asMap().values().stream()
                .filter(session -> !session.owner().equals(asker))
                .toList();
        if (others.stream().mapToLong(Session::bytes).sum() <= HEAP_SHARE) {
            return;
        }
        others.forEach(Session::recount);
        if (others.stream().mapToLong(Session::bytes).sum() > HEAP_SHARE) {
            Session largest = Collections.max(others, Comparator.comparingLong(Session::bytes));
            largest.close();
            open.asMap().values().remove(largest);
        }
    }

    private long heldByOthers(Session session) {
        Collection<Session> all = sessionsOf(session.owner());
        if (sum(all, session) > limits.memoryBytes() / 8) {
            all.stream().filter(other -> !other.equals(session)).forEach(Session::recount);
        }
        return sum(all, session);
    }

    private static long sum(Collection<Session> all, Session except) {
        long bytes = 0;
        for (Session other : all) {
            bytes += other.equals(except) ? 0 : other.bytes();
        }
        return bytes;
    }

    private Session find(Owner owner, String id) {
        Session session = open.getIfPresent(id);
        if (session == null && ID.matcher(id).matches()) {
            throw gone();
        } else if (session == null || !session.owner().equals(owner)) {
            throw new Refusal(NOT_FOUND, "there is no such session; POST /api/v1/sessions makes one");
        }
        return session;
    }

    static Refusal gone() {
        return new Refusal(
                GONE,
                "this session was deleted, idle for too long, ended to free memory, or is on a server that restarted; POST /api/v1/sessions makes another");
    }
}
