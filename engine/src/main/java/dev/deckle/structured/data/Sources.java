package dev.deckle.structured.data;

import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;

import dev.deckle.ops.Gathering;
import dev.deckle.ops.Index;
import dev.deckle.ops.Ranges;
import dev.deckle.ops.Slicing;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.DeckleException;
import dev.deckle.structured.TensorSpec;
import dev.deckle.structured.TypeSpec;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The datasets that read no other. */
final class Sources {
    private Sources() {}

    /** A pass over elements that can be reached by their positions. */
    abstract static class Indexed extends Cursor {
        private final long count;
        private long position;

        Indexed(long count) {
            this.count = count;
        }

        abstract Object at(long index);

        final long remaining() {
            return count - position;
        }

        /** Steps over up to {@code size} elements, and gives the position of the first. */
        final long advance(long size) {
            long from = position;
            position += Math.min(size, remaining());
            return from;
        }

        @Override
        public final @Nullable Object next() {
            return position < count ? at(position++) : null;
        }

        @Override
        final void skip(long size) {
            advance(size);
        }
    }

    /** A pass over the rows of one value. */
    static final class Rows extends Indexed {
        private final Object value;
        private final TypeSpec rowSpec;

        /** A row that has passed a filter is asked for again at once. */
        private @Nullable Object latest;

        private long latestIndex;

        Rows(Object value, TypeSpec rowSpec) {
            super(rowSpec.nrows(value));
            this.value = value;
            this.rowSpec = rowSpec;
        }

        @Override
        Object at(long index) {
            if (latest == null || index != latestIndex) {
                latest = rowSpec.row(value, index);
                latestIndex = index;
            }
            return latest;
        }

        /** The rows at these positions, as one value of {@code batchSpec}. */
        Object at(Tensor positions, TypeSpec batchSpec) {
            return batchSpec.select(value, tensor -> Gathering.gather(tensor, positions));
        }

        @Override
        boolean canSlice() {
            return true;
        }

        @Override
        @Nullable
        Object nextSlice(long size, TypeSpec batchSpec) {
            long length = Math.min(size, remaining());
            long from = advance(length);
            return length == 0
                    ? null
                    : batchSpec.select(value, tensor -> Slicing.get(tensor, Index.between(from, from + length)));
        }
    }

    /** A source whose spec and length are known from the start. */
    private abstract static class Source extends Dataset {
        private final TypeSpec spec;
        private final long cardinality;

        Source(String step, TypeSpec spec, long cardinality) {
            super(step, List.of());
            this.spec = spec;
            this.cardinality = cardinality;
        }

        @Override
        public final TypeSpec elementSpec() {
            return spec;
        }

        @Override
        public final long cardinality() {
            return cardinality;
        }
    }

    static final class Single extends Source {
        private final Object element;

        Single(Object element) {
            super("from_tensors", TypeSpec.of(element), 1);
            this.element = elementSpec().conform(element);
        }

        @Override
        public Cursor open() {
            return new Indexed(1) {
                @Override
                Object at(long index) {
                    return element;
                }
            };
        }
    }

    static final class Slices extends Source {
        private final Object value;

        Slices(Object value) {
            this(value, TypeSpec.of(value));
        }

        private Slices(Object value, TypeSpec spec) {
            super("from_tensor_slices", spec.unbatch(), spec.nrows(value));
            this.value = spec.conform(value);
        }

        @Override
        public Cursor open() {
            return new Rows(value, elementSpec());
        }
    }

    static final class Range extends Source {
        private final long start;
        private final long step;
        private final DType dtype;

        Range(long start, long stop, long step, DType dtype) {
            super("range", new TensorSpec(StaticShape.of(), dtype), length(start, stop, step));
            if (!dtype.isNumeric()) {
                throw TYPE_ERROR.of("a range holds numbers, so its dtype cannot be %s", dtype);
            }
            long last = start + (cardinality() - 1) * step;
            if (dtype.isInteger()
                    && cardinality() > 0
                    && (Math.min(start, last) < dtype.minInteger() || Math.max(start, last) > dtype.maxInteger())) {
                throw INVALID_ARGUMENT.of(
                        "the numbers from %d to %d do not fit %s; use a wider dtype", start, last, dtype);
            }
            this.start = start;
            this.step = step;
            this.dtype = dtype;
        }

        private static long length(long start, long stop, long step) {
            if (step == 0) {
                throw INVALID_ARGUMENT.of("a range's step must not be 0");
            }
            return Ranges.count(start, stop, step);
        }

        @Override
        public Cursor open() {
            return new Indexed(cardinality()) {
                @Override
                Object at(long index) {
                    return Tensor.scalar(dtype, start + index * step);
                }

                @Override
                boolean canSlice() {
                    return true;
                }

                @Override
                @Nullable
                Object nextSlice(long size, TypeSpec batchSpec) {
                    Buffer numbers = Buffer.allocate(dtype, Sizes.checked(Math.min(size, remaining())));
                    long from = advance(size);
                    for (int i = 0; i < numbers.size(); i++) {
                        numbers.setLong(i, start + (from + i) * step);
                    }
                    return numbers.size() == 0 ? null : Tensor.of(Shape.of(numbers.size()), numbers);
                }
            };
        }
    }

    static final class Generated extends Source {
        private final Supplier<Cursor> generator;

        Generated(Supplier<Cursor> generator, TypeSpec spec) {
            super("from_generator", spec, UNKNOWN);
            this.generator = generator;
        }

        @Override
        boolean isRepeatable() {
            return false;
        }

        @Override
        public Cursor open() {
            Cursor elements = Budget.deeper(generator);
            return new Cursor() {
                private long position;

                @Override
                public @Nullable Object next() {
                    // A generator may read its own dataset.
                    Object element = Budget.<@Nullable Object>deeper(elements::next);
                    if (element == null) {
                        return null;
                    }
                    position++;
                    try {
                        return elementSpec().conform(element);
                    } catch (DeckleException e) {
                        throw e.kind().isCatchable()
                                ? INVALID_ARGUMENT.of(
                                        "the generator's element %d does not fit output_signature: %s",
                                        position - 1, e.getMessage())
                                : e;
                    }
                }
            };
        }
    }
}
