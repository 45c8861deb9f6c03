package dev.deckle.notebook.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OptimizerStateTest {
    @Test
    void anEditTakesBackAnOptimizersStepsAndItsMomentum() {
        Bench bench = Bench.of(
                "x = tf.Variable(0.)\noptimizer = tf.optimizers.SGD(1., momentum=0.5)",
                "optimizer.apply_gradients([(8., x)])",
                "optimizer.apply_gradients([(0., x)])\nfloat(x), int(optimizer.iterations)");

        assertThat(bench.shown()).endsWith("(-12.0, 2)");
        assertThat(bench.edit("b", "optimizer.apply_gradients([(2., x)])")).endsWith("(-3.0, 2)");
        assertThat(bench.delete("b")).endsWith("(0.0, 1)");
    }
}
