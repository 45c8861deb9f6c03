package dev.deckle.library.data;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.Members;
import dev.deckle.runtime.Budget;
import dev.deckle.structured.StructuredOps;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.Tensor;
import java.util.HashMap;
import java.util.Map;

/** A flat table as ragged groups of records. */
final class Groups {
    private Groups() {}

    /** Groups come in the order of their first records, and records keep their order. NaN is one key. */
    static StructuredTensor by(StructuredTensor table, Tensor keys) {
        if (table.shape().rank() != 1 || !keys.shape().sameRows(table.shape()) || keys.dtype() == DType.VARIANT) {
            throw VALUE_ERROR.of(
                    "grouping needs a vector of records and one number or text for each, but the records have the shape %s"
                            + " and the %s keys %s",
                    table.shape(), keys.dtype(), keys.shape());
        }
        int[] groups = Sizes.newInts(keys.size());
        Members members = Members.of(groups, number(keys.buffer(), groups));
        return StructuredOps.partitionOuterDimension(
                StructuredOps.gather(table, Tensor.of(table.shape(), Buffer.wrap(members.order()))), members.groups());
    }

    /** Gives each key its group's number, and counts the groups. */
    private static int number(Buffer keys, int[] groups) {
        Map<Object, Integer> numbers = new HashMap<>();
        Budget budget = Budget.current();
        try (Budget.Hold ignored = budget.hold(numbers)) {
            for (int i = 0; i < groups.length; i++) {
                budget.poll();
                // Adding zero makes -0.0 the same key as 0.0.
                Object key = keys.dtype().isFloating() ? (Object) (keys.getDouble(i) + 0.0) : keys.get(i);
                groups[i] = numbers.computeIfAbsent(key, unseen -> {
                    budget.charge(80);
                    return numbers.size();
                });
            }
            return numbers.size();
        }
    }
}
