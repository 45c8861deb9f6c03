package dev.deckle.distributions.bijectors;

import static dev.deckle.distributions.Term.where;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static dev.deckle.tensor.DType.FLOAT32;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.deckle.distributions.Batches;
import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameterized;
import dev.deckle.distributions.Parameters;
import dev.deckle.distributions.Term;
import dev.deckle.ops.Index;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Slicing;
import dev.deckle.runtime.Budget;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An invertible function of events, or a batch of them. It acts on the last {@link #forwardMinEventRank} dimensions of its
 * input together, and on the others one by one.
 *
 * <p>The methods on tensors convert, check and round. Those on {@link Term}s are the float64 formulas behind them.
 */
public abstract class Bijector implements Parameterized {
    /** What may be known of a bijector. A chain has the traits that all its links have. */
    public enum Trait {
        /** It is linear, apart from a shift. */
        AFFINE,
        /** Each element of the result depends on one element of the input. */
        UNMIXED,
        /** It changes no value, so it keeps their dtype. */
        REARRANGES
    }

    /** A point in the domain of every elementwise bijector that is not made of others. */
    private static final double INSIDE = 0.5;

    private final Parameters parameters;

    Bijector(Parameters parameters) {
        this.parameters = parameters;
    }

    /** Starts the declaration of a bijector whose default name is its family's, in snake case. */
    static <T extends Bijector> Family.Builder<T> declare(
            Class<T> type, Function<Parameters, T> factory, String purpose, String formula, Parameter... own) {
        return Family.named(type.getSimpleName(), type, factory)
                .models(purpose)
                .formula(formula)
                .parameters(own)
                .parameters(Parameter.VALIDATE_ARGS, Parameter.DERIVED_NAME);
    }

    @Override
    public final Parameters parameters() {
        return parameters;
    }

    public final String name() {
        return parameters.find(Parameter.DERIVED_NAME) instanceof String given ? given : defaultName();
    }

    String defaultName() {
        return parameters
                .family()
                .name()
                .replace("TriL", "Tril")
                .replaceAll("(?<=.)([A-Z])", "_$1")
                .toLowerCase(Locale.ROOT);
    }

    public final Tensor forward(TensorLike x) {
        return applied(x, this::forward);
    }

    public final Tensor inverse(TensorLike y) {
        return applied(y, this::inverse);
    }

    /** The log of how much it stretches volume at {@code x}, whose last {@code eventRank} dimensions are one event. */
    public final Tensor forwardLogDetJacobian(TensorLike x, int eventRank) {
        Tensor point = floats(x);
        checkEventRank(point, eventRank, forwardMinEventRank());
        return forwardLogDet(Term.of(point), eventRank).as(point.dtype());
    }

    public final Tensor inverseLogDetJacobian(TensorLike y, int eventRank) {
        Tensor point = floats(y);
        checkEventRank(point, eventRank, inverseMinEventRank());
        return preimage(Term.of(point), eventRank).logDet().as(point.dtype());
    }

    private Tensor applied(TensorLike value, UnaryOperator<Term> formula) {
        Tensor x = is(Trait.REARRANGES) ? value.toTensor() : floats(value);
        return Reshaping.identity(
                formula.apply(new Term(is(Trait.REARRANGES) ? x : Term.of(x).tensor()))
                        .as(x.dtype()));
    }

    /** A value in the dtype of the parameters; without any, in its own float dtype or else float32. */
    private Tensor floats(TensorLike value) {
        Tensor x = value.toTensor();
        if (!x.dtype().isNumeric()) {
            throw TYPE_ERROR.of("the bijector %s takes numbers, but the value's dtype is %s", name(), x.dtype());
        }
        DType own = dtype();
        DType wanted = own != null ? own : x.dtype().isFloating() ? x.dtype() : FLOAT32;
        return value.isFlexible() ? Reshaping.cast(x, wanted) : Checks.exactly(x, wanted, "the value");
    }

    private void checkEventRank(Tensor value, int eventRank, int least) {
        if (eventRank < least || eventRank > value.rank()) {
            throw VALUE_ERROR.of(
                    "event_ndims is %d, but the bijector %s needs at least %d, and a value of the shape %s has only %d",
                    eventRank, name(), least, value.shape(), value.rank());
        }
    }

    /** NaN outside its domain. */
    public abstract Term forward(Term x);

    /** NaN outside its image. */
    public abstract Term inverse(Term y);

    /** The log-determinant for the smallest event. A constant one need not have the shape of {@code x}. */
    abstract Term logSlope(Term x);

    /** As {@link #logSlope} for the inverse, which takes {@code y} to {@code x}. */
    Term inverseLogSlope(Term y, Term x) {
        return Term.of(0).minus(logSlope(x));
    }

    public Term forwardLogDet(Term x, int eventRank) {
        return summed(logSlope(x), x, eventRank, forwardMinEventRank());
    }

    /**
     * The inverse of a value, and the inverse's log-determinant there; then the last link that led to it, with its own
     * part of that.
     */
    public record Preimage(Term x, Term logDet, Bijector link, Term linkLogDet) {
        Preimage(Term x, Term logDet, Bijector link) {
            this(x, logDet, link, logDet);
        }
    }

    /** Whether its inverse nears the ends of its image exponentially fast, and so soon rounds onto them. */
    public boolean saturates() {
        return false;
    }

    public Preimage preimage(Term y, int eventRank) {
        Term x = inverse(y);
        return new Preimage(x, summed(inverseLogSlope(y, x), y, eventRank, inverseMinEventRank()), this);
    }

    private static Term summed(Term logs, Term value, int eventRank, int least) {
        int extra = eventRank - least;
        if (extra == 0) {
            return logs;
        }
        Shape outer = Batches.without(value.tensor().shape(), least);
        Shape events = outer.isRagged()
                ? outer
                : Shape.of(Arrays.copyOfRange(outer.dims(), Math.max(outer.rank() - extra, 0), outer.rank()));
        return logs.map(each -> Batches.sumLast(Batches.widened(each, events), extra));
    }

    /** For an elementwise bijector: 1 where it rises, and -1 where it falls. */
    public Term direction() {
        return Term.of(1);
    }

    /** As {@link #forward(Term)} for an elementwise bijector, but infinite on either side of its domain. */
    public Term forwardOrEnd(Term x) {
        return orEnd(forward(x), x.minus(INSIDE));
    }

    /** As {@link #inverse(Term)} for an elementwise bijector, but infinite on either side of its image. */
    public Term inverseOrEnd(Term y) {
        Term x = inverse(y);
        return Checks.firstTrue(Logic.isNan(x.tensor())) < 0 ? x : orEnd(x, y.minus(forward(Term.of(INSIDE))));
    }

    private Term orEnd(Term result, Term side) {
        Term end = side.times(direction()).times(POSITIVE_INFINITY).map(Reshaping::stopGradient);
        return where(Logic.isNan(result.tensor()), end, result);
    }

    public boolean is(Trait trait) {
        return trait == Trait.UNMIXED;
    }

    public final boolean isElementwise() {
        return forwardMinEventRank() == 0 && rankChange() == 0;
    }

    /** The linear part of an affine bijector. */
    public Bijector withoutShift() {
        return this;
    }

    public int forwardMinEventRank() {
        return 0;
    }

    public int inverseMinEventRank() {
        return forwardMinEventRank();
    }

    /** How many more dimensions its results have than its inputs. */
    public final int rankChange() {
        return inverseMinEventRank() - forwardMinEventRank();
    }

    public Shape forwardEventShape(Shape input) {
        return input;
    }

    public Shape inverseEventShape(Shape output) {
        return output;
    }

    /** Refuses events that its parameters do not fit. Widening one would not be invertible, and would have no density. */
    public void checkEvent(Shape event) {
        for (Parameter parameter : parameters.family().parameters()) {
            if (parameter.isTensor() && parameters.has(parameter)) {
                int[] sizes = parameters.shapeOf(parameter).boundingDims();
                int end = sizes.length - (parameter.eventRank() - forwardMinEventRank());
                for (int back = 1; back <= Math.min(end, event.rank()); back++) {
                    if (sizes[end - back] != 1 && sizes[end - back] != event.dim(event.rank() - back)) {
                        throw VALUE_ERROR.of(
                                "%s's %s has the shape %s, which does not fit the event shape %s",
                                parameters.family(),
                                parameter,
                                Distribution.bracketed(parameters.shapeOf(parameter)),
                                Distribution.bracketed(event));
                    }
                }
            }
        }
    }

    /** The dtype of its parameters, or null if it has none and takes any. */
    public @Nullable DType dtype() {
        boolean any = parameters.family().parameters().stream()
                .anyMatch(parameter -> parameter.isTensor() && parameters.has(parameter));
        return any ? parameters.floatDType() : null;
    }

    /** How its separate functions are arranged, when its inputs' events have this rank. */
    public Shape batchShape(int eventRank) {
        return Batches.without(parameters.batchShape(), eventRank - forwardMinEventRank());
    }

    /** The functions at these indices of {@code batch}, to which its own batch broadcasts. */
    public Bijector slice(Shape batch, List<Index> indices, int eventRank) {
        return (Bijector) parameters.read().rebuild((parameter, value) -> {
            int inner = parameter.eventRank() + eventRank - forwardMinEventRank();
            return value instanceof Tensor tensor && tensor.rank() > inner
                    ? Slicing.get(tensor, Batches.indicesOf(Batches.without(tensor.shape(), inner), batch, indices))
                    : value;
        });
    }

    /** Whether it is of the same family as {@code other}, with the same parameters. */
    public final boolean actsLike(Bijector other) {
        Budget.current().poll();
        return getClass() == other.getClass()
                && parameters.family().parameters().stream()
                        .filter(parameter -> !parameter.meaning().isEmpty())
                        .allMatch(parameter -> alike(parameters.find(parameter), other.parameters.find(parameter)));
    }

    private static boolean alike(@Nullable Object one, @Nullable Object other) {
        if (one instanceof Bijector left && other instanceof Bijector right) {
            return left.actsLike(right);
        } else if (one instanceof List<?> left && other instanceof List<?> right) {
            return left.size() == right.size()
                    && IntStream.range(0, left.size()).allMatch(i -> alike(left.get(i), right.get(i)));
        } else if (one instanceof Tensor left && other instanceof Tensor right) {
            return left.shape().equals(right.shape()) && Arrays.equals(left.toDoubleArray(), right.toDoubleArray());
        }
        return Objects.deepEquals(one, other);
    }

    /** As TensorFlow Probability's {@code repr}. */
    public final String repr() {
        return String.format(
                Locale.ROOT,
                "<tfp.bijectors.%s '%s' batch_shape=%s forward_min_event_ndims=%d inverse_min_event_ndims=%d dtype_x=%6$s dtype_y=%6$s%7$s>",
                parameters.family(),
                name(),
                Distribution.bracketed(batchShape(forwardMinEventRank())),
                forwardMinEventRank(),
                inverseMinEventRank(),
                dtype() == null ? "?" : dtype(),
                held(" ", Bijector::repr));
    }

    @Override
    public final String toString() {
        String ranks = rankChange() == 0
                ? "min_event_ndims=" + forwardMinEventRank()
                : "forward_min_event_ndims=" + forwardMinEventRank() + ", inverse_min_event_ndims="
                        + inverseMinEventRank();
        return "tfp.bijectors.%s(\"%s\", batch_shape=%s, %s%s%s)"
                .formatted(
                        parameters.family(),
                        name(),
                        Distribution.bracketed(batchShape(forwardMinEventRank())),
                        ranks,
                        dtype() == null ? "" : ", dtype=" + dtype(),
                        held(
                                ", ",
                                part -> parameters.has(Chain.BIJECTORS)
                                        ? part.outline()
                                        : part.parameters.family().name()));
    }

    /** Its family's name around those of the bijectors in it, as in {@code Chain([Exp, Invert(Scale)])}. */
    private String outline() {
        String inner = held("", Bijector::outline);
        return parameters.family().name()
                + (inner.isEmpty() ? "" : "(" + inner.substring(inner.indexOf('=') + 1) + ")");
    }

    /** The argument that holds other bijectors, if it has one, as {@code name=text}. */
    private String held(String separator, Function<Bijector, String> text) {
        if (parameters.find(Invert.BIJECTOR) instanceof Bijector inner) {
            return separator + "bijector=" + text.apply(inner);
        } else if (parameters.find(Chain.BIJECTORS) instanceof List<?> links) {
            String joined =
                    links.stream().map(link -> text.apply((Bijector) link)).collect(Collectors.joining(", ", "[", "]"));
            Budget.current().charge(2L * joined.length());
            return separator + "bijectors=" + joined;
        }
        return "";
    }
}
