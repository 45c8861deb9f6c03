package dev.deckle.ops.linalg;

import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Parallel;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.cpu.nativecpu.blas.CpuLevel3;
import org.nd4j.linalg.factory.Nd4j;

/**
 * Runs large products on ND4J's BLAS, a tile at a time. A native call cannot be stopped, and a bad one ends the JVM, so
 * each is short and sees only a full tile in memory that was set aside for it. The tiles depend on the sizes alone and
 * each runs on one thread, so the bits do not depend on the number of cores.
 */
final class NativeProduct {
    private static final int TILE_ROWS = 512;
    private static final int TILE_SIDE = 1024;

    /** With a workspace of 16 MB, or 8 MB for float32, for each permit, this bounds the native memory. */
    private static final Semaphore PERMITS = new Semaphore(Runtime.getRuntime().availableProcessors());

    private static final Queue<Workspace> IDLE_FLOATS = new ConcurrentLinkedQueue<>();
    private static final Queue<Workspace> IDLE_DOUBLES = new ConcurrentLinkedQueue<>();

    private NativeProduct() {}

    /** As {@link Product#add}, where {@code c} is row-major and nothing is empty. */
    static void add(int sign, Matrix a, Matrix b, Matrix c, boolean blank) {
        Nd4jArrays.load();
        Budget.current().poll(Product.LARGE);
        int height = tileHeight(c.rows(), (long) a.columns() * c.columns());
        int across = (c.columns() - 1) / TILE_SIDE + 1;
        int down = (c.rows() - 1) / height + 1;
        Parallel.forChunks(down * across, 1, (tile, next) -> {
            int row = tile / across * height;
            int column = tile % across * TILE_SIDE;
            int rows = Math.min(height, c.rows() - row);
            int columns = Math.min(TILE_SIDE, c.columns() - column);
            Matrix right = b.block(0, column, b.rows(), columns);
            addTile(sign, a.rowRange(row, rows), right, c.block(row, column, rows, columns), blank);
        });
    }

    /** Tiles of even height, and two of them as soon as that is worth a second thread. */
    private static int tileHeight(int rows, long stepsInRow) {
        int tiles = Math.max((rows - 1) / TILE_ROWS + 1, rows * stepsInRow >= 8 * Product.LARGE ? 2 : 1);
        return (rows - 1) / tiles + 1;
    }

    private static void addTile(int sign, Matrix a, Matrix b, Matrix c, boolean blank) {
        DType dtype = c.data().dtype();
        Queue<Workspace> idle = dtype == DType.FLOAT32 ? IDLE_FLOATS : IDLE_DOUBLES;
        PERMITS.acquireUninterruptibly();
        try {
            Workspace workspace = idle.poll();
            workspace = workspace != null ? workspace : new Workspace(dtype);
            workspace.add(sign, a, b, c, blank);
            idle.add(workspace);
        } finally {
            PERMITS.release();
        }
    }

    /**
     * Room for one tile's operands. It calls the routines under {@code Nd4j.gemm}, which take sizes: that method takes
     * an array of each shape, and ND4J keeps every shape that it has seen for good.
     */
    private static final class Workspace extends CpuLevel3 {
        private final Panel left;
        private final Panel right;
        private final Panel result;

        Workspace(DType dtype) {
            left = new Panel(dtype, TILE_ROWS * TILE_SIDE);
            right = new Panel(dtype, TILE_SIDE * TILE_SIDE);
            result = new Panel(dtype, TILE_ROWS * TILE_SIDE);
        }

        void add(int sign, Matrix a, Matrix b, Matrix c, boolean blank) {
            if (!blank) {
                result.load(c);
            }
            int m = c.rows();
            int n = c.columns();
            for (int from = 0; from < a.columns(); from += TILE_SIDE) {
                int k = Math.min(TILE_SIDE, a.columns() - from);
                left.load(a.block(0, from, m, k));
                right.load(b.rowRange(from, k));
                // BLAS is column-major, so it is asked for the transpose of c: that of b times that of a.
                char formA = a.isRowMajor() ? 'N' : 'T';
                char formB = b.isRowMajor() ? 'N' : 'T';
                int strideA = a.isRowMajor() ? k : m;
                int strideB = b.isRowMajor() ? n : k;
                int kept = blank && from == 0 ? 0 : 1;
                if (c.data().dtype() == DType.FLOAT32) {
                    sgemm(
                            'f',
                            formB,
                            formA,
                            n,
                            m,
                            k,
                            sign,
                            right.array,
                            strideB,
                            left.array,
                            strideA,
                            kept,
                            result.array,
                            n);
                } else {
                    dgemm(
                            'f',
                            formB,
                            formA,
                            n,
                            m,
                            k,
                            sign,
                            right.array,
                            strideB,
                            left.array,
                            strideA,
                            kept,
                            result.array,
                            n);
                }
            }
            result.store(c);
        }
    }

    /** A flat native array that holds a window's rows, or its columns if those are adjacent, with no gaps. */
    private static final class Panel {
        private final INDArray array;
        private final FloatBuffer floats;
        private final DoubleBuffer doubles;

        Panel(DType dtype, int size) {
            array = Nd4j.createUninitializedDetached(Nd4jArrays.dataType(dtype), size);
            floats = Nd4jArrays.memory(array).asFloatBuffer();
            doubles = Nd4jArrays.memory(array).asDoubleBuffer();
        }

        void load(Matrix window) {
            copy(window.transposedIf(!window.isRowMajor()), true);
        }

        void store(Matrix window) {
            copy(window, false);
        }

        private void copy(Matrix window, boolean in) {
            Buffer data = window.data();
            boolean whole = window.rowStride() == window.columns();
            int length = whole ? window.rows() * window.columns() : window.columns();
            for (int row = 0; row < (whole ? 1 : window.rows()); row++) {
                int at = window.index(row, 0);
                if (data.dtype() == DType.FLOAT32 && in) {
                    floats.put(row * length, data.floats(), at, length);
                } else if (data.dtype() == DType.FLOAT32) {
                    floats.get(row * length, data.floats(), at, length);
                } else if (in) {
                    doubles.put(row * length, data.doubles(), at, length);
                } else {
                    doubles.get(row * length, data.doubles(), at, length);
                }
            }
        }
    }
}
