package dev.deckle.ops.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Axes;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Reductions;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.nd4j.linalg.api.ndarray.INDArray;

/** Sizes on both sides of each threshold, so that the Java loops, ND4J and its tiling are all held to plain sums. */
class LinearAlgebraTest {
    private static Tensor random(DType dtype, int... dims) {
        Shape shape = Shape.of(dims);
        Random random = new Random(Arrays.hashCode(dims));
        double[] values = random.doubles(shape.size())
                .map(value -> Math.rint(value * 8 - 4))
                .toArray();
        return Tensor.of(shape, Buffer.wrap(values).as(dtype));
    }

    private static double distance(Tensor a, Tensor b) {
        return Reductions.max(Arithmetic.abs(Arithmetic.subtract(a, b)), Axes.ALL)
                .buffer()
                .getDouble(0);
    }

    @Test
    void productsEqualPlainSums() {
        int[][] sizes = {
            {1, 1, 1},
            {3, 0, 2},
            {5, 7, 9},
            {64, 50, 70},
            {1030, 9, 20},
            {9, 2100, 11},
            {10, 20, 1100},
            {1100, 1000, 1},
            {1, 1000, 1100},
            {1100, 1, 1000}
        };
        for (int[] size : sizes) {
            int m = size[0];
            int k = size[1];
            int n = size[2];
            double[] a = random(DType.FLOAT64, m, k).toDoubleArray();
            double[] b = random(DType.FLOAT64, k, n).toDoubleArray();
            double[] expected = new double[m * n];
            for (int i = 0; i < expected.length; i++) {
                for (int j = 0; j < k; j++) {
                    expected[i] += a[i / n * k + j] * b[j * n + i % n];
                }
            }
            for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64, DType.INT32)) {
                for (int form = 0; form < 4; form++) {
                    Tensor left = form % 2 == 1 ? Matrices.transpose(random(dtype, m, k)) : random(dtype, m, k);
                    Tensor right = form >= 2 ? Matrices.transpose(random(dtype, k, n)) : random(dtype, k, n);
                    double[] actual = Products.matmul(left, right, form % 2 == 1, form >= 2)
                            .toDoubleArray();
                    int wrong = IntStream.range(0, expected.length)
                            .filter(i -> actual[i] != expected[i])
                            .findFirst()
                            .orElse(-1);
                    assertThat(wrong)
                            .as("%s %s form %d", Arrays.toString(size), dtype, form)
                            .isEqualTo(-1);
                }
            }
        }
    }

    @Test
    void factorsAndSolutionsMultiplyBack() {
        for (int n : new int[] {1, 2, 9, 33, 210}) {
            Tensor eye = Creation.eye(n, n, DType.FLOAT64);
            Tensor general = Arithmetic.add(random(DType.FLOAT64, 2, n, n), Arithmetic.multiply(eye, eye.like(0.3)));
            Tensor definite = Arithmetic.add(Products.matmul(general, general, false, true), eye);
            Tensor rhs = random(DType.FLOAT64, n, 40);
            Tensor factor = Solvers.cholesky(definite);

            assertThat(distance(Products.matmul(factor, factor, false, true), definite))
                    .isLessThan(1e-9);
            assertThat(distance(Products.matmul(definite, Solvers.choleskySolve(factor, rhs)), rhs))
                    .isLessThan(1e-8);
            assertThat(distance(Products.matmul(general, Solvers.solve(general, rhs, true), true, false), rhs))
                    .isLessThan(1e-8);
            assertThat(distance(Products.matmul(general, Solvers.inverse(general, false)), eye))
                    .isLessThan(1e-8);
            assertThat(distance(Solvers.logDeterminant(definite).logAbs(), Solvers.logDeterminantOfDefinite(definite)))
                    .isLessThan(1e-8);
        }
    }

    @Test
    void aBatchOfVectorsSharesOneTriangle() {
        for (int n : new int[] {1, 3, 40}) {
            Tensor eye = Creation.eye(n, n, DType.FLOAT64);
            Tensor triangle = Matrices.bandPart(
                    Arithmetic.add(random(DType.FLOAT64, n, n), Arithmetic.multiply(eye, eye.like(20))), -1, 0);
            Tensor vectors = random(DType.FLOAT64, 1025, 2, n, 1);
            for (boolean adjoint : new boolean[] {false, true}) {
                Tensor x = Solvers.triangularSolve(triangle, vectors, true, adjoint);
                assertThat(distance(Products.matmul(triangle, x, adjoint, false), vectors))
                        .isLessThan(1e-10);
            }
        }
    }

    @Test
    void largeIntegersStayExact() {
        long value = (1L << 27) + 1;
        Tensor x = Creation.fill(Shape.of(64, 64), Tensor.scalar(DType.INT64, value));
        assertThat(Products.matmul(x, x).toLongArray()).containsOnly(64 * value * value);
    }

    @Test
    void namesTheMatrixThatHasNoFactor() {
        Tensor batch = Reshaping.reshape(Tensor.vector(1.0, 0, 0, 1, 1, 2, 2, 1), 2, 2, 2);
        assertThatThrownBy(() -> Solvers.cholesky(batch)).hasMessageContaining("matrix [1] has no Cholesky factor");
    }

    @Test
    void tensorsSurviveATripThroughNd4j() {
        for (DType dtype :
                List.of(DType.BOOL, DType.INT8, DType.UINT8, DType.INT32, DType.INT64, DType.FLOAT32, DType.FLOAT64)) {
            for (Tensor x : List.of(random(dtype), random(dtype, 2, 0), random(dtype, 2, 3, 4))) {
                Tensor back = Nd4jArrays.toTensor(Nd4jArrays.toArray(x));
                assertThat(back.dtype()).isEqualTo(dtype);
                assertThat(back.shape()).isEqualTo(x.shape());
                assertThat(back.toList()).isEqualTo(x.toList());
            }
        }
    }

    @Test
    void aViewOfAnArrayConvertsInItsOwnOrder() {
        Tensor x = random(DType.FLOAT32, 3, 5);
        INDArray array = Nd4jArrays.toArray(x);
        assertThat(Nd4jArrays.toTensor(array.transpose()).toList())
                .isEqualTo(Matrices.transpose(x).toList());
        assertThat(Nd4jArrays.toTensor(array.getRow(2)).toList())
                .isEqualTo(Slicing.row(x, 2).toList());
    }
}
