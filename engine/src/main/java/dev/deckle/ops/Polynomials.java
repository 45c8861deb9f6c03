package dev.deckle.ops;

import dev.deckle.tensor.Tensor;
import java.util.List;

/** Polynomials, whose coefficients begin with that of the highest power. */
public final class Polynomials {
    private Polynomials() {}

    public static Tensor evaluate(List<Tensor> coefficients, Tensor x) {
        return coefficients.stream()
                .reduce((total, next) -> Arithmetic.add(Arithmetic.multiply(total, x), next))
                .map(total -> Reshaping.broadcastAll(List.of(total, x)).get(0))
                .orElseGet(() -> Creation.zerosLike(x));
    }
}
