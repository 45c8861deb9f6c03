package dev.deckle.tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class JavaRowsTest {
    @Test
    void raggedRowsKeepTheirLengths() {
        assertThat(Tensor.ragged(new long[] {3, 1}, new long[0], new long[] {4}))
                .hasToString("<tf.RaggedTensor [[3, 1], [], [4]]>");
        assertThat(Tensor.ragged(new String[0], new String[] {"a"})).hasToString("<tf.RaggedTensor [[], [b'a']]>");
    }

    @Test
    void aMatrixNeedsEqualRows() {
        assertThat(Tensor.matrix(new double[] {1, 2, 3}, new double[] {4, 5, 6}).shape())
                .isEqualTo(Shape.of(2, 3));
        assertThatThrownBy(() -> Tensor.matrix(new double[] {1, 2}, new double[] {3}))
                .hasMessageContaining("row 1 has 1 values, but row 0 has 2");
    }
}
