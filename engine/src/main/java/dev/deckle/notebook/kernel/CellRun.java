package dev.deckle.notebook.kernel;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a cell: what it depended on and what it did, so that it can stand in for the next.
 *
 * @param subject what its picture kept
 * @param charged an upper bound on the memory that it added
 */
record CellRun(
        Plan.Step step,
        Reads reads,
        Bindings writes,
        Heap.Edit edit,
        Output output,
        Object value,
        boolean drawn,
        @Nullable Object subject,
        long charged) {

    /**
     * All that a run could see.
     *
     * @param names null where a name was not bound
     * @param objects those that the names led to and that can change
     * @param versions which changes had been made to them
     */
    record Reads(Bindings names, List<Object> objects, Map<Integer, Long> versions) {
        boolean holdIn(Scope scope, Heap heap) {
            return names.holdIn(scope) && heap.versions(objects).equals(versions);
        }
    }

    /** Whether running {@code wanted} now would do just what this did. */
    boolean standsFor(Plan.Step wanted, Plan plan, Scope scope, Heap heap) {
        Failure failure = output.failure();
        return step.equals(wanted)
                && (drawn || plan.display() == null)
                && !(failure != null && failure.isAccident() && plan.retries(step.id()))
                && reads.holdIn(scope, heap);
    }

    void replay(Scope scope, Heap heap) {
        heap.redo(edit);
        scope.bind(step.id(), writes);
    }
}
