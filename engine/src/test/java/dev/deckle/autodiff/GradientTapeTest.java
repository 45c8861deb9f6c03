package dev.deckle.autodiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Slicing;
import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.time.Duration;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class GradientTapeTest {
    private static Tensor slope(UnaryOperator<Tensor> function, Tensor x) {
        GradientTape tape = new GradientTape();
        tape.watch(x);
        return tape.gradient(tape.recording(() -> function.apply(x)), x);
    }

    @Test
    void nestedTapesGiveAnyOrder() {
        UnaryOperator<Tensor> function = x -> Arithmetic.pow(x, x.like(5));
        for (int order = 0; order < 4; order++) {
            UnaryOperator<Tensor> previous = function;
            function = x -> slope(previous, x);
        }

        assertThat(function.apply(Tensor.vector(0.0, 2.0)).toDoubleArray()).containsExactly(0, 240);
    }

    @Test
    void anOpWithoutAGradientSaysSo() {
        Elementwise mystery = Elementwise.named("mystery").real(Math::cbrt).withoutGradient();

        assertThatThrownBy(() -> slope(mystery::apply, Tensor.vector(8.0)))
                .hasMessageContaining("mystery has no gradient");
    }

    @Test
    void aLoopOverRowsAllocatesInProportionToTheirTotal() {
        Tensor x = Creation.ones(Shape.of(4000, 10), DType.FLOAT64);
        long charged = Evaluation.run(Limits.NONE, RandomState.seeded(0), () -> {
            Tensor gradient = slope(rows -> Arithmetic.addN(Slicing.unstack(rows, 0)), x);
            assertThat(gradient.toDoubleArray()).containsOnly(1);
            return Budget.current().bytesCharged();
        });

        // A full-size gradient for each row would come to 1,280 MB.
        assertThat(charged).isLessThan(20 << 20);
    }

    @Test
    void whatATapeKeepsCountsAsLiveMemory() {
        Limits limits = new Limits(Duration.ofMinutes(1), 8 << 20, 100, 100);
        UnaryOperator<Tensor> chain = x -> {
            Tensor y = x;
            for (int i = 0; i < 1000; i++) {
                y = Arithmetic.negative(y);
            }
            return y;
        };
        Tensor x = Creation.ones(Shape.of(10_000), DType.FLOAT64);

        assertThat(Evaluation.run(limits, RandomState.seeded(0), () -> chain.apply(x))
                        .toDoubleArray())
                .containsOnly(1);
        assertThatThrownBy(() -> Evaluation.run(limits, RandomState.seeded(0), () -> slope(chain, x)))
                .hasMessageContaining("memory limit");
    }
}
