package dev.deckle.runtime;

import static dev.deckle.runtime.ErrorKind.LIMIT_EXCEEDED;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The memory of one {@link Budget}, where memory means live memory. Every allocation is charged first and nothing is
 * ever refunded; when the charges pass the limit, a {@link Census} of all that is held replaces them with what is really
 * still in use.
 *
 * <p>The JVM's own count of what the thread has allocated calls for a census too, so what no code charged for is found.
 */
final class MemoryAccount {
    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    /** Most of what a thread allocates is garbage at once, so audits get no more than one part in this of its time. */
    private static final int AUDIT_SHARE = 10;

    private final long limit;
    private final Headroom.@Nullable Claim claim;
    private final List<Object> roots = new ArrayList<>();
    private final long allocatedAtStart = THREADS.getCurrentThreadAllocatedBytes();

    /** All that this run has been charged. */
    private long spent;

    /** What was live at the last census, or at the start. */
    private long live;

    /** That, and the charges since. */
    private long charged;

    private long allocatedAtCensus = allocatedAtStart;
    private long nextCensus;
    private long nextClaim = Headroom.STEP;
    private long nextAuditNanos;

    MemoryAccount(long limit, Headroom.@Nullable Claim claim) {
        this.limit = limit;
        this.claim = claim;
        this.nextCensus = limit;
    }

    void charge(long bytes) {
        if (bytes < 0 || bytes > limit) {
            throw exceeded(bytes < 0 ? Long.MAX_VALUE : bytes, 0);
        }
        spent += bytes;
        charged += bytes;
        if (charged > nextCensus) {
            recount(bytes);
        }
    }

    /** Makes sure that the heap, which other runs share, has room for what has just been charged. */
    void claimHeap(long wanted) {
        if (spent > nextClaim) {
            nextClaim = spent + Headroom.STEP;
            if (claim != null && !claim.tryGrow(charged, wanted)) {
                recount(wanted);
                claim.growRecounted(charged, wanted);
            }
        }
    }

    /** Says that what has been charged has by now been allocated. */
    void settle() {
        if (claim != null) {
            claim.settle();
        }
    }

    /** Takes a census if the thread has allocated enough to have passed the limit, whatever it was charged. */
    void audit(long cpuNanosUsed) {
        if (cpuNanosUsed >= nextAuditNanos && live + allocatedSince(allocatedAtCensus) > nextCensus) {
            long start = Budget.threadCpuNanos();
            takeCensus();
            // A charge polls before its allocation is made, so the charges must stand.
            charged = Math.max(charged, live);
            require(0);
            nextAuditNanos = cpuNanosUsed + AUDIT_SHARE * (Budget.threadCpuNanos() - start);
        }
    }

    private void recount(long wanted) {
        takeCensus();
        charged = live + wanted;
        require(wanted);
        // Near the limit, a census for every allocation would make the run quadratic.
        nextCensus = Math.max(limit, charged + (charged > limit ? grace() : limit / 8));
    }

    private void takeCensus() {
        // The census polls, which must not start another.
        long due = nextAuditNanos;
        nextAuditNanos = Long.MAX_VALUE;
        live = Census.measureWithCensus(roots);
        nextAuditNanos = due;
        allocatedAtCensus = THREADS.getCurrentThreadAllocatedBytes();
    }

    private void require(long wanted) {
        boolean tidying = spent <= grace() && live <= limit + limit / 2;
        if (live + wanted > limit && !tidying) {
            throw exceeded(wanted, live);
        }
    }

    /** What a run may spend in a session that is full already: enough to look at its values and delete some. */
    private long grace() {
        return limit / 64;
    }

    private DeckleException exceeded(long wanted, long held) {
        String need =
                wanted == 0 ? size(held) : size(wanted) + (held == 0 ? "" : " beside the " + size(held) + " in use");
        return LIMIT_EXCEEDED.of(
                "this needs %s, past the memory limit of %s; use smaller values, or del those you no longer need",
                need, size(limit));
    }

    private static String size(long bytes) {
        if (bytes < 1 << 20) {
            return bytes + " bytes";
        }
        return String.format(Locale.ROOT, "%,.0f MB", bytes / (double) (1 << 20));
    }

    void inherit(long bytes) {
        live = Math.max(live, bytes);
        charged = Math.max(charged, bytes);
    }

    long inUse() {
        return Math.max(charged, live + allocatedSince(allocatedAtCensus));
    }

    long added() {
        return Math.min(inUse(), Math.max(spent, allocatedSince(allocatedAtStart)));
    }

    private static long allocatedSince(long earlier) {
        return THREADS.getCurrentThreadAllocatedBytes() - earlier;
    }

    Budget.Hold hold(Object root) {
        int mark = roots.size();
        roots.add(root);
        return () -> {
            while (roots.size() > mark) {
                roots.remove(roots.size() - 1);
            }
        };
    }
}
