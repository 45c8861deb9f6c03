package dev.deckle.structured.data;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.ops.Padding;
import dev.deckle.structured.NestSpec;
import dev.deckle.structured.RaggedTensorSpec;
import dev.deckle.structured.TensorSpec;
import dev.deckle.structured.TypeSpec;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** A way to make one batch of several elements. */
interface Stacking {
    Stacking PLAIN = new Stacking() {
        @Override
        public TypeSpec rowSpec(TypeSpec given) {
            return given;
        }

        @Override
        public Object stack(TypeSpec given, List<?> elements) {
            return given.batch(StaticShape.NONE).stack(elements);
        }
    };

    /** The spec of a row of the batches of elements whose spec is {@code given}. */
    TypeSpec rowSpec(TypeSpec given);

    Object stack(TypeSpec given, List<?> elements);

    /** Dense tensors become ragged down to the last size that their spec leaves open. */
    record Ragged(DType rowSplitsDType) implements Stacking {
        @Override
        public TypeSpec rowSpec(TypeSpec given) {
            return NestSpec.mapLeaves(given, this::leafSpec);
        }

        private TypeSpec leafSpec(TypeSpec leaf) {
            if (!(leaf instanceof TensorSpec dense)
                    || !dense.shape().hasRank()
                    || dense.shape().isFullyDefined()) {
                return leaf;
            }
            int lastOpen = dense.shape().rank() - 1;
            while (dense.shape().dim(lastOpen) != StaticShape.NONE) {
                lastOpen--;
            }
            return new RaggedTensorSpec(dense.shape(), dense.dtype(), lastOpen, rowSplitsDType);
        }

        @Override
        public Object stack(TypeSpec given, List<?> elements) {
            return PLAIN.stack(rowSpec(given), elements);
        }
    }

    /** Dense tensors are padded to one shape. */
    record Padded(List<Dataset.Pad> pads) implements Stacking {
        @Override
        public TypeSpec rowSpec(TypeSpec given) {
            int count = NestSpec.leaves(given).size();
            if (count != pads.size()) {
                throw VALUE_ERROR.of("an element has %d tensors, but padding is given for %d", count, pads.size());
            }
            Iterator<Dataset.Pad> each = pads.iterator();
            return NestSpec.mapLeaves(given, leaf -> leafSpec(leaf, each.next()));
        }

        private static TypeSpec leafSpec(TypeSpec leaf, Dataset.Pad pad) {
            if (!(leaf instanceof TensorSpec dense)) {
                throw TYPE_ERROR.of(
                        "padded_batch pads dense tensors, not a %s; batch it, or pad it with to_tensor()", leaf);
            }
            StaticShape shape = pad.shape().hasRank() ? pad.shape() : dense.shape();
            boolean fits = shape.hasRank()
                    && (!dense.shape().hasRank() || dense.shape().rank() == shape.rank());
            for (int axis = 0; fits && axis < shape.rank(); axis++) {
                fits = shape.dim(axis) == StaticShape.NONE
                        || shape.dim(axis) >= dense.shape().dim(axis);
            }
            Tensor value = pad.value();
            if (!fits) {
                throw VALUE_ERROR.of(
                        "tensors of the shape %s cannot be padded to %s; give padded_shapes of their rank, and no smaller",
                        dense.shape(), shape);
            } else if (value != null && (value.rank() != 0 || value.dtype() != dense.dtype())) {
                throw TYPE_ERROR.of("a padding value must be a %s scalar, not a %s", dense.dtype(), TypeSpec.of(value));
            }
            return dense.withShape(shape);
        }

        @Override
        public Object stack(TypeSpec given, List<?> elements) {
            TypeSpec ragged = NestSpec.mapLeaves(rowSpec(given), leaf -> {
                TensorSpec dense = (TensorSpec) leaf;
                return new RaggedTensorSpec(
                        dense.withoutSizes().shape(),
                        dense.dtype(),
                        dense.shape().rank() - 1);
            });
            Iterator<Dataset.Pad> each = pads.iterator();
            Object stacked = PLAIN.stack(ragged, elements);
            Iterator<int[]> sizes = longest(ragged, elements).iterator();
            return NestSpec.mapLeaves(ragged, stacked, rows -> padded((Tensor) rows, sizes.next(), each.next()));
        }

        /** Each leaf's greatest sizes. The stacked rows would not show those below a dimension of size 0. */
        private static List<int[]> longest(TypeSpec spec, List<?> elements) {
            List<int[]> longest = NestSpec.leaves(spec).stream()
                    .map(leaf -> new int[((RaggedTensorSpec) leaf).shape().rank()])
                    .toList();
            for (Object element : elements) {
                Iterator<int[]> each = longest.iterator();
                Object unused = NestSpec.mapLeaves(spec, element, leaf -> {
                    int[] sizes = each.next();
                    Arrays.setAll(
                            sizes,
                            axis -> Math.max(
                                    sizes[axis], ((Tensor) leaf).shape().dim(axis)));
                    return leaf;
                });
            }
            return longest;
        }

        private static Tensor padded(Tensor rows, int[] longest, Dataset.Pad pad) {
            int[] sizes = new int[longest.length];
            for (int axis = 0; axis < longest.length; axis++) {
                int wanted = pad.shape().dim(axis);
                if (wanted != StaticShape.NONE && wanted < longest[axis]) {
                    throw INVALID_ARGUMENT.of(
                            "an element has size %d in dimension %d, so it does not fit padded_shapes = %s; use None to"
                                    + " pad to the longest",
                            longest[axis], axis, pad.shape());
                }
                sizes[axis] = wanted == StaticShape.NONE ? longest[axis] : wanted;
            }
            return rows.isRagged()
                    ? Padding.toTensor(rows, pad.value(), StaticShape.ofRank(1).concat(StaticShape.of(sizes)))
                    : rows;
        }
    }
}
