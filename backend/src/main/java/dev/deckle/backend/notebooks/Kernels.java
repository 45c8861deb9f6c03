package dev.deckle.backend.notebooks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.springframework.http.HttpStatus.TOO_MANY_REQUESTS;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.backend.compute.Runner;
import dev.deckle.backend.compute.Uploads;
import dev.deckle.backend.http.Owner;
import dev.deckle.backend.http.Refusal;
import dev.deckle.io.FileSource;
import dev.deckle.library.Library;
import dev.deckle.notebook.Notebook;
import dev.deckle.notebook.kernel.Evaluator;
import dev.deckle.notebook.kernel.Kernel;
import dev.deckle.notebook.kernel.Pass;
import dev.deckle.notebook.kernel.Plan;
import dev.deckle.runtime.Census;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.RandomState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Service;
import org.springframework.util.unit.DataSize;

/** The kernels of the notebooks in use, and the passes under way in them. The idle and the excess are dropped. */
@Service
class Kernels {
    private static final int KILOBYTE = 1024;
    /** Each holds a request's thread, and one slow notebook must not take them all. */
    private static final int MAX_QUEUED = 64;

    /** A pass that has been asked for and has not ended. */
    record Job(KernelId id, @Nullable String client, Kernel kernel, Pass pass) {}

    private final Runner runner;
    private final Uploads uploads;
    private final NotebookRules rules;
    private final Cache<KernelId, Kernel> kernels;
    /** What editors last ran. It is small beside a kernel, and outlasts one in order to rebuild it. */
    private final Cache<KernelId, Plan> drafts;

    private final List<Job> jobs = new ArrayList<>();

    Kernels(
            Runner runner,
            Uploads uploads,
            Optional<NotebookRules> rules,
            @Value("${deckle.limits.kernels:#{null}}") @Nullable DataSize limit) {
        this.runner = runner;
        this.uploads = uploads;
        this.rules = rules.orElse(NotebookRules.NONE);
        long bytes = limit == null ? Runtime.getRuntime().maxMemory() / 4 : limit.toBytes();
        this.kernels = cache(bytes, Duration.ofHours(1), Kernel::retainedBytes);
        this.drafts = cache(Runtime.getRuntime().maxMemory() / 32, Duration.ofDays(1), Census::measure);
    }

    private static <V> Cache<KernelId, V> cache(long bytes, Duration idle, ToLongFunction<V> size) {
        long capacity = bytes / KILOBYTE;
        // One kernel that is too large alone still stays, or each edit would run all of its notebook.
        long heaviest = Math.min(Integer.MAX_VALUE - 1, capacity * 3 / 4);
        return Caffeine.newBuilder()
                .maximumWeight(capacity)
                .weigher((KernelId id, V value) -> 1 + (int) Math.min(heaviest, size.applyAsLong(value) / KILOBYTE))
                .expireAfterAccess(idle)
                .executor(Runnable::run)
                .build();
    }

    Plan plan(KernelId id, Notebook notebook) {
        return Plan.of(notebook).withFiles(rules.hashes(id.subject(), uploads.hashes(id.owner())));
    }

    /** A kernel of no notebook, with nothing in it. */
    Kernel blank(Owner owner) {
        return blank(new KernelId(owner, ""));
    }

    /** An empty kernel with the notebook's files. */
    Kernel blank(KernelId id) {
        return new Kernel(Library.standard(), new Evaluator() {
            @Override
            public <T> T run(RandomState random, Supplier<T> body) {
                return runner.run(id.owner(), random, () -> {
                    Evaluation.current().set(FileSource.UPLOADS, rules.files(id.subject(), uploads.of(id.owner())));
                    return body.get();
                });
            }
        });
    }

    /** Nothing if it has not run, or has been dropped. */
    synchronized Optional<Kernel> find(KernelId id) {
        return jobs(id).map(Job::kernel).findFirst().or(() -> Optional.ofNullable(kernels.getIfPresent(id)));
    }

    /** What an editor last ran, unless a program has run the notebook since. */
    Optional<Plan> draft(KernelId id) {
        return Optional.ofNullable(drafts.getIfPresent(id));
    }

    /** Opens an editor's pass, which supersedes the same client's earlier ones. {@link #run} must follow. */
    synchronized Job openDraft(KernelId id, String client, Plan plan, Pass.Listener listener) {
        jobs(id).filter(job -> client.equals(job.client)).forEach(job -> job.pass.supersede(plan));
        drafts.put(id, plan);
        return open(id, client, plan, listener);
    }

    /** Runs a pass that nothing supersedes. */
    @CanIgnoreReturnValue
    Kernel run(KernelId id, Plan plan, Pass.Listener listener) {
        Job job = openForProgram(id, plan, listener);
        run(job);
        return job.kernel;
    }

    /** Runs as much of a pass as it can in that time, waiting for others included. */
    void runFor(Duration time, KernelId id, Plan plan, Pass.Listener listener) {
        Job job = openForProgram(id, plan, listener);
        CompletableFuture.delayedExecutor(time.toMillis(), MILLISECONDS, Runnable::run)
                .execute(job.pass::abandon);
        run(job);
    }

    private Job openForProgram(KernelId id, Plan plan, Pass.Listener listener) {
        drafts.asMap().computeIfPresent(id, (key, draft) -> draft.equals(plan) ? draft : null);
        return open(id, null, plan, listener);
    }

    private synchronized Job open(KernelId id, @Nullable String client, Plan plan, Pass.Listener listener) {
        if (jobs(id).count() >= MAX_QUEUED) {
            throw new Refusal(
                    TOO_MANY_REQUESTS, "%d runs of this notebook are waiting; stop them, or try again", MAX_QUEUED);
        }
        Job job = new Job(id, client, find(id).orElseGet(() -> blank(id)), new Pass(plan, listener));
        jobs.add(job);
        return job;
    }

    @CanIgnoreReturnValue
    Pass.End run(Job job) {
        try {
            return job.kernel.run(job.pass);
        } finally {
            synchronized (this) {
                jobs.remove(job);
                // Putting it back weighs it anew.
                kernels.put(job.id, job.kernel);
            }
        }
    }

    synchronized void stop(KernelId id) {
        jobs(id).forEach(job -> job.pass.stop());
    }

    void drop(KernelId id) {
        stop(id);
        kernels.invalidate(id);
    }

    private Stream<Job> jobs(KernelId id) {
        return jobs.stream().filter(job -> job.id.equals(id));
    }
}
