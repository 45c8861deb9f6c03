package dev.deckle.ops;

import static dev.deckle.tensor.DType.FLOAT64;

import dev.deckle.ops.kernel.Grouping;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.tensor.Tensor;
import java.util.function.UnaryOperator;

/** Measures huge or tiny values in other units, in which their squares neither overflow nor vanish. */
public final class Magnitudes {
    private static final double EXTREME = 0x1p400;

    /** A power of two, so dividing by it loses no digit. */
    private static final double UNIT = 0x1p600;

    private Magnitudes() {}

    /** Gives {@code deviation}, which scales as its float64 argument does, for each group of {@code x}; as float64. */
    public static Tensor deviations(Tensor x, Grouping groups, UnaryOperator<Tensor> deviation) {
        Tensor wide = Reshaping.cast(x, FLOAT64);
        Tensor plain = deviation.apply(wide);
        if (x.dtype() != FLOAT64 || areModerate(plain)) {
            return plain;
        }
        Tensor units = units(wide, groups);
        // An empty or constant group is no reason to compute them all again.
        return Logic.allTrue(Logic.equal(units, units.like(1)))
                ? plain
                : Arithmetic.multiply(units, deviation.apply(Arithmetic.divide(wide, groups.spread(units))));
    }

    private static boolean areModerate(Tensor sizes) {
        return Logic.allTrue(Logic.and(Logic.isFinite(sizes), Logic.greater(sizes, sizes.like(1 / EXTREME))));
    }

    /** The unit for each group of float64 values, going by its finite ones. It is 1 for all but extreme groups. */
    public static Tensor units(Tensor x, Grouping groups) {
        return Recording.unrecorded(() -> {
            Tensor greatest = Statistic.MAX.of(Logic.where(Logic.isFinite(x), Arithmetic.abs(x), x.like(0)), groups);
            Tensor isTiny = Logic.and(Logic.greater(greatest, x.like(0)), Logic.less(greatest, x.like(1 / EXTREME)));
            Tensor tiny = Logic.where(isTiny, x.like(1 / UNIT), x.like(1));
            return Logic.where(Logic.greater(greatest, x.like(EXTREME)), x.like(UNIT), tiny);
        });
    }
}
