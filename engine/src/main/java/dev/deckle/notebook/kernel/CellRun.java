package dev.deckle.notebook.kernel;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a cell: what it depended on and what it did, so that it can stand in for the next.
 *
 * @param reads the names that it read, with null where one was not bound
 * @param reached the objects that those led to and that can change
 * @param versions which changes had been made to them
 * @param subject what its picture kept
 * @param charged an upper bound on the memory that it added
 */
record CellRun(
        Plan.Step step,
        Bindings reads,
        List<Object> reached,
        Map<Integer, Long> versions,
        Bindings writes,
        Heap.Edit edit,
        Output output,
        Object value,
        boolean drawn,
        @Nullable Object subject,
        long charged) {

    /** Whether running {@code wanted} now would do just what this did. */
    boolean standsFor(Plan.Step wanted, Plan plan, Scope scope, Heap heap) {
        Failure failure = output.failure();
        return step.equals(wanted)
                && (drawn || plan.display() == null)
                && !(failure != null && failure.isAccident() && plan.retries(step.id()))
                && reads.holdIn(scope)
                && heap.versions(reached).equals(versions);
    }

    void replay(Scope scope, Heap heap) {
        heap.redo(edit);
        scope.bind(step.id(), writes);
    }
}
