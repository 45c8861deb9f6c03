package dev.deckle.ops.linalg;

import dev.deckle.tensor.Buffer;

/** A window on a buffer, through which the kernels read and write one matrix in place. */
record Matrix(Buffer data, int offset, int rows, int columns, int rowStride, int columnStride) {
    static Matrix rowMajor(Buffer data, int offset, int rows, int columns) {
        return new Matrix(data, offset, rows, columns, columns, 1);
    }

    Matrix transposed() {
        return new Matrix(data, offset, columns, rows, columnStride, rowStride);
    }

    Matrix transposedIf(boolean transpose) {
        return transpose ? transposed() : this;
    }

    Matrix block(int row, int column, int height, int width) {
        return new Matrix(data, index(row, column), height, width, rowStride, columnStride);
    }

    Matrix rowRange(int from, int count) {
        return block(from, 0, count, columns);
    }

    int index(int row, int column) {
        return offset + row * rowStride + column * columnStride;
    }

    /** Whether the elements of a row are adjacent. If not, those of a column are. */
    boolean isRowMajor() {
        return columnStride == 1;
    }
}
