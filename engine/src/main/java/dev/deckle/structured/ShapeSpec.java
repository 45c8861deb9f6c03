package dev.deckle.structured;

import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.collect.Lists;
import dev.deckle.ops.Reshaping;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The spec of a {@link Shape} as a value. It batches as a ragged tensor of that shape would. How many of a shape's
 * dimensions are partitions is only how it is stored, so specs that differ in that alone are equal.
 */
public final class ShapeSpec extends TypeSpec {
    private final StaticShape shape;
    private final int partitionCount;
    private final DType dtype;

    public ShapeSpec(StaticShape shape, int partitionCount, DType dtype) {
        if (!shape.hasRank()) {
            throw TYPE_ERROR.of("the shape must have a known rank, such as [None] or [None, None]");
        }
        this.shape = shape;
        this.partitionCount = partitionCount;
        this.dtype = dtype;
    }

    /** The spec of a shape with a partition for each dimension after the first. */
    public static ShapeSpec partitioned(StaticShape shape, DType dtype) {
        return new ShapeSpec(shape, shape.hasRank() ? Math.max(shape.rank() - 1, 0) : 0, dtype);
    }

    public StaticShape shape() {
        return shape;
    }

    public int partitionCount() {
        return partitionCount;
    }

    public DType dtype() {
        return dtype;
    }

    private RaggedTensorSpec outlineSpec() {
        return new RaggedTensorSpec(shape.concat(StaticShape.of(0)), DType.BOOL, shape.rank() - 1, dtype);
    }

    private static Shape shapeOf(Object value) {
        if (value instanceof Shape own) {
            return own;
        }
        throw TYPE_ERROR.of("it is a %s, but a DynamicRaggedShape is needed", of(value));
    }

    private static Tensor outline(Object value) {
        Shape own = shapeOf(value);
        return RecordShapes.outline(own.withRaggedRank(Math.max(own.rank() - 1, 0)));
    }

    @Override
    public @Nullable String conflictWith(TypeSpec other) {
        if (!(other instanceof ShapeSpec that)) {
            return unlike(other);
        }
        return shape.isCompatibleWith(that.shape) ? null : differs("shape", that.shape, shape);
    }

    @Override
    public @Nullable TypeSpec commonSupertype(TypeSpec other) {
        return other instanceof ShapeSpec that && shape.rank() == that.shape.rank()
                ? new ShapeSpec(shape.commonWith(that.shape), Math.max(partitionCount, that.partitionCount), dtype)
                : null;
    }

    @Override
    public ShapeSpec withoutSizes() {
        return new ShapeSpec(unsized(shape), partitionCount, dtype);
    }

    @Override
    Object declare(Object value) {
        return shape.rank() <= 1 ? value : RecordShapes.ofOutline(outlineSpec().declare(outline(value)));
    }

    @Override
    public Object sample(int variation) {
        return RecordShapes.ofOutline((Tensor) outlineSpec().sample(variation));
    }

    @Override
    public List<TypeSpec> componentSpecs() {
        List<TypeSpec> specs = new ArrayList<>();
        specs.add(new TensorSpec(StaticShape.of(shape.rank() - partitionCount), dtype));
        specs.addAll(Collections.nCopies(partitionCount, new TensorSpec(StaticShape.ofRank(1), dtype)));
        return specs;
    }

    /** The dimensions under all partitions, then the row splits from the outside in. */
    @Override
    public List<Object> toComponents(Object value) {
        Shape own = shapeOf(conform(value)).withRaggedRank(partitionCount);
        List<Object> components = new ArrayList<>();
        components.add(Reshaping.cast(Tensor.vector(own.flat().dims()), dtype));
        own.partitions().forEach(rows -> components.add(rows.rowSplits()));
        return components;
    }

    @Override
    public Object fromComponents(List<?> components) {
        requireCount(components, partitionCount + 1);
        long[] inner = integers(components.get(0)).toLongArray();
        Shape result = Shape.of(Arrays.stream(inner)
                .mapToInt(size -> Sizes.checked(Math.max(size, -1)))
                .toArray());
        for (int level = partitionCount; level > 0; level--) {
            result = result.partitionedBy(partition(components.get(level)));
        }
        return RecordShapes.declared(result, shape);
    }

    static RowPartition partition(Object rowSplits) {
        Tensor splits = integers(rowSplits);
        return RowPartition.fromRowSplits(splits.toLongArray()).withDType(splits.dtype());
    }

    private static Tensor integers(Object component) {
        Tensor tensor = ArraySpec.tensor(component);
        if (tensor.rank() != 1 || !tensor.dtype().isInteger()) {
            throw VALUE_ERROR.of("row splits and sizes must be a vector of integers, not a %s", of(tensor));
        }
        return tensor;
    }

    @Override
    public ShapeSpec batch(int size) {
        return partitioned(batched(shape, size), dtype);
    }

    @Override
    public ShapeSpec unbatch() {
        return partitioned(unbatched(shape), dtype);
    }

    @Override
    public int nrows(Object value) {
        return nrowsOf(shapeOf(value));
    }

    @Override
    public Object select(Object batch, UnaryOperator<Tensor> pick) {
        return shape.rank() == 0 ? Shape.SCALAR : declare(RecordShapes.ofOutline(pick.apply(outline(batch))));
    }

    @Override
    public Object stack(List<?> elements) {
        return shape.rank() == 1
                ? Shape.of(elements.size())
                : RecordShapes.ofOutline((Tensor) outlineSpec().stack(Lists.transform(elements, ShapeSpec::outline)));
    }

    @Override
    public List<TensorSpec> flatTensorSpecs() {
        return outlineSpec().flatTensorSpecs();
    }

    @Override
    public List<String> fullTypes() {
        return outlineSpec().fullTypes();
    }

    @Override
    List<Tensor> encode(Object value, boolean batched) {
        return outlineSpec().encode(outline(value).withRowSplitsDType(dtype), batched);
    }

    @Override
    Object decode(Iterator<Tensor> tensors) {
        return RecordShapes.ofOutline((Tensor) outlineSpec().decode(tensors));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ShapeSpec that && shape.equals(that.shape);
    }

    @Override
    public int hashCode() {
        return shape.hashCode();
    }

    @Override
    public String toString() {
        return "DynamicRaggedShape.Spec(shape=" + shape + ", dtype=tf." + dtype + ")";
    }
}
