package dev.deckle.library.data;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.Distinct;
import dev.deckle.ops.Members;
import dev.deckle.structured.StructuredOps;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;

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
        Members members = Distinct.of(keys, true).members();
        return StructuredOps.partitionOuterDimension(
                StructuredOps.gather(table, Tensor.of(table.shape(), Buffer.wrap(members.order()))), members.groups());
    }
}
