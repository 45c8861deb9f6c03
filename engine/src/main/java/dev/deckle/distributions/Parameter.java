package dev.deckle.distributions;

import static dev.deckle.tensor.DType.INT32;
import static java.lang.Double.NaN;

import dev.deckle.runtime.Census;
import org.jspecify.annotations.Nullable;

/**
 * One argument of a family's constructor. It is immutable: each method that adds to it returns a copy.
 *
 * <pre>{@code
 * Parameter SCALE = Parameter.tensor("scale", Range.POSITIVE).means("\\sigma", "the spread").example(1, 0.1, 5);
 * }</pre>
 */
public final class Parameter implements Census.Shared {
    public static final Parameter VALIDATE_ARGS = option("validate_args", Kind.FLAG, false);
    public static final Parameter ALLOW_NAN_STATS = option("allow_nan_stats", Kind.FLAG, true);
    /** Accepted for TensorFlow Probability's sake: probabilities outside the support are always 0. */
    public static final Parameter FORCE_ZERO = option("force_probs_to_zero_outside_support", Kind.FLAG, false);
    /** Accepted for TensorFlow Probability's sake: sums are always taken in float64. */
    public static final Parameter KAHAN_SUM = option("experimental_use_kahan_sum", Kind.FLAG, false);
    /** The name of a value whose default name follows from its parts. */
    public static final Parameter DERIVED_NAME = option("name", Kind.TEXT, null);
    /** The dtype of the samples of a family whose values are indices or bits. */
    public static final Parameter DTYPE = option("dtype", Kind.DTYPE, INT32);

    /** What a parameter holds. */
    public enum Kind {
        /** A {@code TensorLike} in the float dtype that all of a distribution's parameters share. */
        TENSOR,
        /** A {@code TensorLike} that may hold integers. */
        ANY_TENSOR,
        /** A {@link Parameterized} value: a distribution or a bijector. */
        NESTED,
        /** A {@code DType}. */
        DTYPE,
        /** A {@code Boolean}. */
        FLAG,
        /** A {@code String}. */
        TEXT,
        /** An {@code Integer}. */
        INTEGER,
        /** An {@code int[]}, such as a shape. */
        INTEGERS,
        /** Anything else, passed on as it was given. */
        OTHER
    }

    /** A value that shows the family well, and the span over which moving it is instructive. */
    public record Example(String code, double value, double from, double to) {}

    private final String name;
    private final Kind kind;
    private final Range range;
    private int eventRank;
    private boolean mayBeScalar;
    private boolean required = true;
    private @Nullable Object fallback;
    private String symbol = "";
    private String meaning = "";
    private @Nullable Example example;

    private Parameter(String name, Kind kind, Range range) {
        this.name = name;
        this.kind = kind;
        this.range = range;
    }

    public static Parameter tensor(String name, Range range) {
        return new Parameter(name, Kind.TENSOR, range);
    }

    public static Parameter of(String name, Kind kind) {
        return new Parameter(name, kind, Range.EXTENDED);
    }

    /** One that may be left out, and is then {@code fallback}. */
    public static Parameter option(String name, Kind kind, @Nullable Object fallback) {
        return of(name, kind).orElse(fallback);
    }

    /** It may be left out, and is then {@code value}: a {@code Double} for a tensor, or null for None. */
    public Parameter orElse(@Nullable Object value) {
        Parameter copy = copy();
        copy.required = false;
        copy.fallback = value;
        return copy;
    }

    public Parameter optional() {
        return orElse(null);
    }

    /** Its last {@code rank} dimensions describe one distribution; only those before them are batch dimensions. */
    public Parameter withEventRank(int rank) {
        Parameter copy = copy();
        copy.eventRank = rank;
        return copy;
    }

    /** Despite its event rank it may be one number, which stands for every element. */
    public Parameter orScalar() {
        Parameter copy = copy();
        copy.mayBeScalar = true;
        return copy;
    }

    /** Its symbol in the family's TeX formula, and a phrase on what it does. */
    public Parameter means(String tex, String phrase) {
        Parameter copy = copy();
        copy.symbol = tex;
        copy.meaning = phrase;
        return copy;
    }

    public Parameter example(double value, double from, double to) {
        return with(new Example(Double.toString(value), value, from, to));
    }

    /** An example that is not one number, as it is written in a cell. Its {@code value} is NaN. */
    public Parameter example(String code) {
        return with(new Example(code, NaN, NaN, NaN));
    }

    private Parameter with(Example shown) {
        Parameter copy = copy();
        copy.example = shown;
        return copy;
    }

    private Parameter copy() {
        Parameter copy = new Parameter(name, kind, range);
        copy.eventRank = eventRank;
        copy.mayBeScalar = mayBeScalar;
        copy.required = required;
        copy.fallback = fallback;
        copy.symbol = symbol;
        copy.meaning = meaning;
        copy.example = example;
        return copy;
    }

    public String name() {
        return name;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isTensor() {
        return kind == Kind.TENSOR || kind == Kind.ANY_TENSOR;
    }

    public Range range() {
        return range;
    }

    public int eventRank() {
        return eventRank;
    }

    boolean mayBeScalar() {
        return mayBeScalar;
    }

    public boolean isRequired() {
        return required;
    }

    public @Nullable Object fallback() {
        return fallback;
    }

    public String symbol() {
        return symbol;
    }

    public String meaning() {
        return meaning;
    }

    public @Nullable Example example() {
        return example;
    }

    @Override
    public String toString() {
        return name;
    }
}
