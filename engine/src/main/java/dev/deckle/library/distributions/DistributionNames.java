package dev.deckle.library.distributions;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.INVALID_ARGUMENT;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static dev.deckle.tensor.DType.FLOAT64;
import static dev.deckle.tensor.DType.INT32;
import static dev.deckle.tensor.DType.INT64;

import dev.deckle.distributions.Checks;
import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Families;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.PlainNumbers;
import dev.deckle.distributions.composed.Independent;
import dev.deckle.distributions.composed.MixtureSameFamily;
import dev.deckle.distributions.joint.JointDistribution;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.library.random.RandomNames;
import dev.deckle.library.tensors.Literal;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.ops.Logic;
import dev.deckle.ops.Reshaping;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code tfd.Distribution} with its methods, every family, and {@code tfd.kl_divergence}. */
public final class DistributionNames {
    public static final String MODULE = "tfp.distributions";
    private static final String EXAMPLE = "tfd.Normal([0.0, 1.0], 2.0)";

    private DistributionNames() {}

    public static void declare(Names names) {
        TypeDeclaration<Distribution> type = names.type(MODULE + ".Distribution", Distribution.class)
                .help("A batch of probability distributions of one family.")
                .example("isinstance(" + EXAMPLE + ", tfd.Distribution)")
                .alsoInstance(JointDistribution.class::isInstance)
                .repr(Distribution::repr)
                .str(Distribution::toString)
                .getItem((self, key) -> self.get(Specifiers.indices(key)));
        declareProperties(type);
        declareFunctions(type);
        declareStatistics(type);
        declareDivergences(names, type);
        for (Family<? extends Distribution> family : Families.distributions()) {
            TypeDeclaration<?> declared = FamilyNames.declare(names, MODULE, "tfd", family);
            if (family.canFit()) {
                declareFit(declared, family);
            }
        }
        declareComposed(names);
        Reparameterization.declare(names);
        IncompleteNames.declare(names);
        BijectorNames.declare(names);
        TransformedVariableNames.declare(names);
        JointNames.declare(names);
        CoercionNames.declare(names);
    }

    private static void declareFit(TypeDeclaration<?> type, Family<? extends Distribution> family) {
        type.staticMethod("experimental_fit(value, sample_ndims=1, validate_args=False, *, axis=None, **init_kwargs)")
                .help(
                        "The batch under which the draws along the first dimensions are likeliest; axis=1 fits each row instead.")
                .example("tfd.%s.experimental_fit(%s.sample(20, seed=1))"
                        .formatted(family, FamilyNames.example("tfd", family)))
                .body(args -> {
                    Tensor value = Operands.tensor(args.get("value"));
                    int leading = Py.intIndex(args.get("sample_ndims"));
                    boolean byAxis = args.get("axis") != NONE;
                    if (!byAxis && (leading < 1 || leading > value.rank())) {
                        throw VALUE_ERROR.of(
                                "sample_ndims is %d, but must be from 1 to the rank of the value, whose shape is %s",
                                leading, value.shape());
                    }
                    int[] axes = byAxis
                            ? Specifiers.ints(args.get("axis"))
                            : IntStream.range(0, leading).toArray();
                    PyDict changes = args.keywords();
                    changes.put("validate_args", args.get("validate_args"));
                    return FamilyNames.copy(family.fit(value, byAxis, axes), changes);
                });
    }

    private static void declareComposed(Names names) {
        String mixture = FamilyNames.example("tfd", MixtureSameFamily.FAMILY);
        var type = names.type(MODULE + ".MixtureSameFamily", MixtureSameFamily.class);
        type.method("posterior_marginal(observations, name='posterior_marginal')")
                .help("The Categorical of which component gave each observation.")
                .example(mixture + ".posterior_marginal([0.0, 1.0])")
                .body((self, args) -> self.posteriorMarginal(args.get("observations", DistributionNames::value)));
        type.method("posterior_mode(observations, name='posterior_mode')")
                .help("The component that most likely gave each observation.")
                .example(mixture + ".posterior_mode([0.0, 1.0])")
                .body((self, args) -> Reshaping.cast(
                        self.posteriorMarginal(args.get("observations", DistributionNames::value))
                                .mode(),
                        INT64));
        names.type(MODULE + ".Independent", Independent.class)
                .property("reinterpreted_batch_ndims")
                .help("How many of the last batch dimensions have become event dimensions.")
                .example(FamilyNames.example("tfd", Independent.FAMILY) + ".reinterpreted_batch_ndims")
                .get(self -> Tensor.scalar(INT32, (long) self.partsRank()));
    }

    private static void declareProperties(TypeDeclaration<Distribution> type) {
        property(
                type,
                "batch_shape",
                "How its separate distributions are arranged.",
                self -> self.batchShape().toStatic());
        property(type, "event_shape", "The shape of one draw from one of them.", Distribution::declaredEventShape);
        property(type, "dtype", "The dtype of its samples.", Distribution::dtype);
        property(type, "name", "The name that it was given.", Distribution::name);
        property(
                type,
                "reparameterization_type",
                "Whether its draws have gradients in its parameters.",
                Reparameterization::of);
        FamilyNames.declareArguments(type, EXAMPLE);
        property(
                type,
                "allow_nan_stats",
                "Whether a statistic that is not defined is nan, and not an error.",
                self -> !Boolean.FALSE.equals(self.parameters().find(Parameter.ALLOW_NAN_STATS)));
        statistic(
                type,
                "batch_shape_tensor",
                "The batch shape as a tensor.",
                self -> self.batchShape().isRagged()
                        ? self.batchShape()
                        : Tensor.vector(self.batchShape().dims()));
        statistic(
                type,
                "event_shape_tensor",
                "The event shape as a tensor.",
                self -> Tensor.vector(self.eventShape().dims()));
        statistic(
                type,
                "is_scalar_batch",
                "Whether it is a single distribution.",
                self -> Tensor.scalar(self.batchShape().rank() == 0));
        statistic(
                type,
                "is_scalar_event",
                "Whether one draw is a single number.",
                self -> Tensor.scalar(self.eventShape().rank() == 0));
        type.method("copy(**override_parameters_kwargs)")
                .help("A distribution of the same family, with some arguments replaced.")
                .example(EXAMPLE + ".copy(scale=0.5)")
                .body((self, args) -> FamilyNames.copy(self.underlying(), args.keywords()));
    }

    private static void declareFunctions(TypeDeclaration<Distribution> type) {
        function(type, "log_prob", "The log of the density or mass at a value.", Distribution::logProb);
        function(type, "prob", "The density or mass at a value.", Distribution::prob);
        function(type, "cdf", "The probability of a draw at most this value.", Distribution::cdf);
        function(type, "log_cdf", "The log of the cdf, accurate far into both tails.", Distribution::logCdf);
        function(
                type,
                "survival_function",
                "The probability of a draw above this value.",
                Distribution::survivalFunction);
        function(
                type,
                "log_survival_function",
                "The log of the survival function, accurate far into both tails.",
                Distribution::logSurvivalFunction);
        function(type, "quantile", "The least value whose cdf is at least this probability.", Distribution::quantile);
        type.method("sample(sample_shape=(), seed=None, name='sample')")
                .help("Independent draws, of the shape sample_shape + batch_shape + event_shape.")
                .example(EXAMPLE + ".sample(3, seed=1)")
                .body((self, args) ->
                        self.sample(args.get("sample_shape", DistributionNames::sampleShape), RandomNames.seed(args)));
    }

    private static void declareStatistics(TypeDeclaration<Distribution> type) {
        statistic(type, "mean", "The expected value.", Distribution::mean);
        statistic(type, "variance", "The expected squared distance from the mean.", Distribution::variance);
        statistic(type, "stddev", "The standard deviation.", Distribution::stddev);
        statistic(type, "mode", "The value at which the density or mass is highest.", Distribution::mode);
        statistic(type, "entropy", "The expected value of -log_prob, in nats.", Distribution::entropy);
        type.method("covariance(name='covariance')")
                .help("The covariance matrix of a distribution over vectors.")
                .example("tfd.Dirichlet([1.0, 2.0, 3.0]).covariance()")
                .body((self, args) -> self.covariance());
    }

    private static void declareDivergences(Names names, TypeDeclaration<Distribution> type) {
        type.method("kl_divergence(other, name='kl_divergence')")
                .help("The Kullback-Leibler divergence KL(self || other).")
                .example(EXAMPLE + ".kl_divergence(tfd.Normal(0.0, 1.0))")
                .body((self, args) -> self.klDivergence(args.as("other", Distribution.class)));
        type.method("cross_entropy(other, name='cross_entropy')")
                .help("The expected value of -other.log_prob.")
                .example(EXAMPLE + ".cross_entropy(tfd.Normal(0.0, 1.0))")
                .body((self, args) -> self.crossEntropy(args.as("other", Distribution.class)));
        names.function(MODULE + ".kl_divergence(distribution_a, distribution_b, allow_nan_stats=True, name=None)")
                .help("The Kullback-Leibler divergence KL(a || b), where it has a closed form.")
                .example("tfd.kl_divergence(" + EXAMPLE + ", tfd.Normal(0.0, 1.0))")
                .body(DistributionNames::divergence);
    }

    private static Tensor divergence(Arguments args) {
        Tensor divergence = args.get("distribution_a") instanceof JointDistribution joint
                ? joint.klDivergence(args.as("distribution_b", JointDistribution.class))
                : args.as("distribution_a", Distribution.class)
                        .klDivergence(args.as("distribution_b", Distribution.class));
        int undefined = args.asBoolean("allow_nan_stats") ? -1 : Checks.firstTrue(Logic.isNan(divergence));
        if (undefined >= 0) {
            throw INVALID_ARGUMENT.of(
                    "%s is not defined for these distributions; with allow_nan_stats=True it is nan",
                    Checks.place("kl_divergence", divergence.shape(), undefined));
        }
        return divergence;
    }

    private static void property(
            TypeDeclaration<Distribution> type,
            String name,
            String help,
            Function<Distribution, ? extends @Nullable Object> read) {
        type.property(name).help(help).example(EXAMPLE + "." + name).get(read);
    }

    private static void function(
            TypeDeclaration<Distribution> type,
            String name,
            String help,
            BiFunction<Distribution, TensorLike, Tensor> method) {
        type.method(name + "(value, name='" + name + "')")
                .help(help)
                .example(EXAMPLE + "." + name + "(0.25)")
                .body((self, args) -> method.apply(self, args.get("value", DistributionNames::value)));
    }

    private static void statistic(
            TypeDeclaration<Distribution> type, String name, String help, Function<Distribution, Object> method) {
        type.method(name + "(name='" + name + "')")
                .help(help)
                .example(EXAMPLE + "." + name + "()")
                .body((self, args) -> method.apply(self));
    }

    /** A Python value with all its digits. The distribution decides what it is rounded to. */
    public static TensorLike value(Object value) {
        if (value instanceof TensorLike like) {
            return like;
        }
        return Operands.isFlexible(value) ? new PlainNumbers(literal(value)) : Operands.tensor(value);
    }

    private static Tensor literal(Object value) {
        if (value instanceof Long number) {
            return Tensor.scalar(INT64, (long) number);
        } else if (value instanceof Number) {
            return Tensor.scalar(FLOAT64, Py.toDouble(value));
        }
        Literal literal = new Literal(value);
        DType own = literal.dtype();
        return literal.toTensor(own == null || own.isFloating() ? FLOAT64 : own);
    }

    /** A size or a list of them. As in TensorFlow Probability, a whole float such as 1e4 will do. */
    public static Shape sampleShape(Object value) {
        return Specifiers.shape(
                value instanceof Double size && size == Math.rint(size) ? (Object) size.longValue() : value);
    }
}
