package dev.deckle.json;

import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Sizes;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The forms of tensors and of their parts. */
final class TensorForms {
    static final String ROW_SPLITS_DTYPE = "row_splits_dtype";

    static final List<Form<?>> ALL = List.of(
            new Form<>(
                    "ragged",
                    TensorLike.class,
                    like -> like.toTensor().isRagged(),
                    (like, out) -> writeTensor(like.toTensor(), out),
                    TensorForms::readRagged),
            Form.of(
                    "tensor",
                    TensorLike.class,
                    (like, out) -> writeTensor(like.toTensor(), out),
                    text -> readTensor(text, 0)),
            Form.of("row_partition", RowPartition.class, TensorForms::writePartition, TensorForms::readPartition),
            Form.of("ragged_shape", Shape.class, TensorForms::writeExactShape, TensorForms::readExactShape),
            Form.of(
                    "shape",
                    StaticShape.class,
                    (shape, out) -> out.member("dims", dims(shape)),
                    text -> text.get("dims", TensorForms::readDims)),
            Form.of(
                    "dtype",
                    DType.class,
                    (dtype, out) -> out.member("name", dtype.toString()),
                    text -> text.get("name", TensorForms::readDType)));

    private TensorForms() {}

    private static void writeTensor(Tensor tensor, ValueWriter out) {
        out.member("dtype", tensor.dtype().toString());
        out.member("shape", dims(tensor.shape().toStatic()));
        writeRaggedness(tensor, out);
        writeData("data", tensor, out);
    }

    static void writeRaggedness(Tensor tensor, ValueWriter out) {
        if (tensor.isRagged()) {
            out.member("ragged_rank", tensor.raggedRank());
            out.member(ROW_SPLITS_DTYPE, tensor.shape().rowSplitsDType().toString());
        }
    }

    static void writeData(String name, Tensor tensor, ValueWriter out) {
        out.json().writeName(name);
        out.data(tensor);
    }

    private static Tensor readTensor(JsonText text, int raggedRank) {
        DType dtype = text.get("dtype", TensorForms::readDType);
        StaticShape shape = readShape(text);
        return text.get("data", data -> NestedData.read(data, dtype, shape, raggedRank));
    }

    private static Tensor readRagged(JsonText text) {
        int raggedRank = text.get("ragged_rank", TensorForms::readRank, -1);
        if (raggedRank == 0) {
            throw VALUE_ERROR.of("ragged_rank is 0, but a ragged tensor has 1 or more; use the kind \"tensor\"");
        }
        return readTensor(text, raggedRank).withRowSplitsDType(readRowSplitsDType(text));
    }

    private static void writePartition(RowPartition rows, ValueWriter out) {
        out.member("dtype", rows.dtype().toString());
        writeData("row_splits", rows.rowSplits(), out);
        if (rows.isUniform()) {
            out.member("uniform_row_length", rows.uniformLength());
        }
    }

    private static RowPartition readPartition(JsonText text) {
        Tensor splits = text.get("row_splits", data -> NestedData.read(data, DType.INT64, StaticShape.ofRank(1), 0));
        RowPartition rows = RowPartition.fromRowSplits(splits.toLongArray());
        if (text.has("uniform_row_length")) {
            rows = NestedData.uniform(rows, text.get("uniform_row_length", TensorForms::readSize));
        }
        return rows.withDType(text.get("dtype", TensorForms::readDType, DType.INT64));
    }

    private static void writeExactShape(Shape shape, ValueWriter out) {
        out.member("dtype", shape.rowSplitsDType().toString());
        out.member("row_partitions", shape.partitions());
        out.member("inner_shape", dims(shape.flat().toStatic()));
    }

    private static Shape readExactShape(JsonText text) {
        Shape shape = Shape.of(Ints.toArray(text.get("inner_shape", sizes -> sizes.mapItems(TensorForms::readSize))));
        for (RowPartition rows : Lists.reverse(readPartitions(text))) {
            shape = shape.partitionedBy(rows);
        }
        return shape.withRowSplitsDType(text.get("dtype", TensorForms::readDType, DType.INT64));
    }

    /** An object's {@code row_partitions}, which may be left out. */
    static List<RowPartition> readPartitions(JsonText text) {
        return text.get("row_partitions", all -> all.mapItems(TensorForms::readPartition), List.of());
    }

    static @Nullable List<@Nullable Integer> dims(StaticShape shape) {
        return shape.hasRank()
                ? Arrays.stream(shape.dims())
                        .<@Nullable Integer>mapToObj(dim -> dim == StaticShape.NONE ? null : dim)
                        .toList()
                : null;
    }

    /** An object's {@code shape}, which may be left out. */
    static StaticShape readShape(JsonText text) {
        return text.get("shape", TensorForms::readDims, StaticShape.UNKNOWN);
    }

    static StaticShape readDims(JsonText text) {
        return text.isNull()
                ? StaticShape.UNKNOWN
                : StaticShape.of(text.mapItems(dim -> dim.isNull() ? StaticShape.NONE : readSize(dim)).stream()
                        .mapToInt(Integer::intValue)
                        .toArray());
    }

    private static int readSize(JsonText text) {
        long size = text.asLong();
        if (size < 0) {
            throw VALUE_ERROR.of("%d is negative; it must be 0 or more", size);
        }
        return Sizes.checked(size);
    }

    static int readRank(JsonText text) {
        return Sizes.checkedRank(readSize(text));
    }

    static DType readRowSplitsDType(JsonText text) {
        return text.get(ROW_SPLITS_DTYPE, TensorForms::readDType, DType.INT64);
    }

    static DType readDType(JsonText text) {
        return DType.named(text.asString())
                .orElseThrow(() -> VALUE_ERROR.of("%s is not one of %s", text.describe(), List.of(DType.values())));
    }
}
