package dev.deckle.library.distributions;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;
import static java.util.Objects.requireNonNull;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.joint.Coerced;
import dev.deckle.distributions.joint.CoercibleJoint;
import dev.deckle.distributions.joint.Dialect;
import dev.deckle.distributions.joint.Graph;
import dev.deckle.distributions.joint.JointDistribution;
import dev.deckle.distributions.joint.Maker;
import dev.deckle.distributions.joint.TensorTuple;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.builtins.CollectionsModule;
import dev.deckle.interpreter.eval.PyFunction;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Builtin;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.PyType;
import dev.deckle.interpreter.registry.Signature;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.random.RandomNames;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.ops.Analytic;
import dev.deckle.tensor.Tensor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code tfd.JointDistributionSequential} and {@code tfd.JointDistributionNamed}. */
public final class JointNames {
    private static final String MODULE = DistributionNames.MODULE;
    private static final String EXAMPLE =
            "tfd.JointDistributionSequential([tfd.Gamma(2.0, 0.5), lambda rate: tfd.Poisson(rate)])";
    private static final String APART = "tfd.JointDistributionSequential([tfd.Gamma(2.0, 0.5), tfd.Poisson(3.0)])";

    private JointNames() {}

    static void declare(Names names) {
        TypeDeclaration<JointDistribution> type = names.type(MODULE + ".JointDistribution", JointDistribution.class)
                .help("A distribution over several tensors, each of which may depend on others.")
                .example("isinstance(" + EXAMPLE + ", tfd.JointDistribution)")
                .getItem((self, key) -> self.get(Specifiers.indices(key)))
                .repr(self -> text(self, "<tfp.distributions.%s '%s' batch_shape=%s event_shape=%s dtype=%s>"))
                .str(self -> text(self, "tfp.distributions.%s(\"%s\", batch_shape=%s, event_shape=%s, dtype=%s)"));
        declareKind(names, "Sequential", false)
                .help("A list of distributions, or of functions that make one from the values before it, latest first.")
                .example(EXAMPLE);
        declareKind(names, "Named", true)
                .help(
                        "A dict of distributions, or of functions that make one from the values that their arguments name.")
                .example(
                        "tfd.JointDistributionNamed(dict(rate=tfd.Gamma(2.0, 0.5), n=lambda rate: tfd.Poisson(rate)))");
        declareProperties(type);
        declareDraws(type);
        declareProbabilities(type);
        declareStatistics(type);
    }

    private static TypeDeclaration<JointDistribution> declareKind(Names names, String kind, boolean named) {
        var type = names.type(MODULE + ".JointDistribution" + kind, JointDistribution.class)
                .when(self -> self.graph().named() == named && !(self instanceof Coerced));
        type.constructor("(model, validate_args=False, experimental_use_kahan_sum=False, name=None)")
                .body(args -> create(args.get("model"), named, args.orNull("name", Py::str)));
        return type;
    }

    /** The joint distribution of a Python model. */
    public static JointDistribution create(Object model, boolean named, @Nullable String name) {
        if (named && model instanceof PyDict byName) {
            Map<String, Maker> makers = new LinkedHashMap<>();
            byName.forEach((key, part) -> makers.put(Py.str(key), maker(part, true)));
            return CollectionsModule.isOrderedDict(model)
                    ? new JointDistribution(
                            Graph.named(makers),
                            new Dialect(items -> refilled(byName, items), DistributionNames::value),
                            name)
                    : new JointDistribution(
                            Graph.deepestFirst(makers), new Dialect(Py::of, DistributionNames::value), name);
        } else if (!named && model instanceof List<?> parts) {
            UnaryOperator<Object> container =
                    model instanceof PyTuple ? items -> PyTuple.from((List<?>) items) : Py::of;
            Graph graph = Graph.sequential(
                    parts.stream().map(part -> maker(part, false)).toList());
            return new JointDistribution(graph, new Dialect(container, DistributionNames::value), name);
        }
        throw TYPE_ERROR.of("the model must be a %s, not %s", named ? "dict" : "list or tuple", Py.describe(model));
    }

    private static PyDict refilled(PyDict model, Object items) {
        PyDict filled = model.emptyLike();
        filled.putAll((PyDict) Py.of(items));
        return filled;
    }

    private static Maker maker(Object part, boolean named) {
        if (part instanceof Distribution || part instanceof JointDistribution) {
            return Maker.of(part);
        }
        List<String> arguments = requiredArguments(part);
        String[] keywords = named ? arguments.toArray(String[]::new) : new String[0];
        return new Maker(arguments, values -> Py.call(part, values.toArray(), keywords), part);
    }

    private static List<String> requiredArguments(Object function) {
        Object callable = function instanceof PyType type ? type.constructor() : function;
        Signature signature = callable instanceof PyFunction own
                ? own.signature()
                : callable instanceof Builtin builtin ? builtin.signature() : null;
        if (signature != null) {
            return signature.parameters().stream()
                    .filter(each -> each.isRequired())
                    .map(each -> each.name())
                    .toList();
        }
        Object inner = Py.isCallable(function) ? Py.findAttribute(function, "func") : null;
        if (inner == null) {
            throw TYPE_ERROR.of(
                    "a part of a model is a distribution or a function that makes one, not %s", Py.describe(function));
        }
        // What functools.partial leaves open.
        Object keywords = Py.getAttribute(function, "keywords");
        return requiredArguments(inner).stream()
                .skip(Py.length(Py.getAttribute(function, "args")))
                .filter(argument -> !Py.contains(keywords, argument))
                .toList();
    }

    private static void declareProperties(TypeDeclaration<JointDistribution> type) {
        type.property("name")
                .help("The name that it was given.")
                .example(EXAMPLE + ".name")
                .get(JointDistribution::name);
        type.property("model")
                .help("The distributions and functions that it was made from.")
                .example(EXAMPLE + ".model")
                .get(JointDistribution::model);
        FamilyNames.declareVariables(type, EXAMPLE, JointDistribution::variables);
        type.property("reparameterization_type")
                .help("Each part's reparameterization_type.")
                .example(EXAMPLE + ".reparameterization_type")
                .get(self -> self.describe(Reparameterization::of));
        type.property("dtype")
                .help("Each part's dtype.")
                .example(EXAMPLE + ".dtype")
                .get(self -> self.describe(Distribution::dtype));
        type.property("batch_shape")
                .help("Each part's batch shape.")
                .example(EXAMPLE + ".batch_shape")
                .get(self -> self.describe(part -> part.batchShape().toStatic()));
        type.property("event_shape")
                .help("Each part's event shape.")
                .example(EXAMPLE + ".event_shape")
                .get(self -> self.describe(Distribution::declaredEventShape));
        for (String method :
                List.of("batch_shape_tensor", "event_shape_tensor", "is_scalar_batch", "is_scalar_event")) {
            type.method(method + "(name='" + method + "')")
                    .help("Each part's " + method + "().")
                    .example(EXAMPLE + "." + method + "()")
                    .body((self, args) -> self.describe(part -> Py.call(Py.getAttribute(part, method))));
        }
        type.method("resolve_graph()")
                .help("Each part's name, with the names of those that it depends on.")
                .example(EXAMPLE + ".resolve_graph()")
                .body((self, args) -> PyTuple.from(self.graph().nodes().stream()
                        .map(node -> PyTuple.of(
                                node.name(), PyTuple.from(node.maker().arguments())))
                        .toList()));
    }

    private static void declareDraws(TypeDeclaration<JointDistribution> type) {
        String parameters = "(sample_shape=(), seed=None, value=None, name='sample', **kwargs)";
        type.method("sample" + parameters)
                .help("A draw of every part, except those that are given in value or by name.")
                .example(EXAMPLE + ".sample(3, seed=1)")
                .body((self, args) -> self.pack(run(self, args).values()));
        type.method("sample_distributions" + parameters)
                .help("Each part's distribution given a draw of those before it, and that draw.")
                .example(EXAMPLE + ".sample_distributions(seed=1)")
                .body((self, args) -> {
                    JointDistribution.Run run = run(self, args);
                    return PyTuple.of(self.pack(run.distributions()), self.pack(run.values()));
                });
    }

    private static JointDistribution.Run run(JointDistribution joint, Arguments args) {
        if (!args.isNone("value") && !args.keywords().isEmpty()) {
            throw VALUE_ERROR.of("give parts either in value or by name, not both");
        }
        Object given = args.isNone("value") ? args.keywords() : args.get("value");
        return joint.run(
                args.get("sample_shape", DistributionNames::sampleShape), RandomNames.seed(args), withNulls(given));
    }

    /** None, which leaves a part to be drawn, as null. */
    private static @Nullable Object withNulls(Object given) {
        if (given instanceof Coerced coerced && coerced.value() instanceof TensorTuple tuple) {
            return tuple;
        } else if (given instanceof PyDict byName) {
            Map<Object, @Nullable Object> items = new LinkedHashMap<>();
            byName.forEach((name, item) -> items.put(name, withNulls(item)));
            return items;
        } else if (given instanceof List<?> items && items.stream().anyMatch(item -> item == NONE)) {
            return items.stream().map(item -> withNulls(item)).toList();
        }
        return given == NONE ? null : given;
    }

    private static void declareProbabilities(TypeDeclaration<JointDistribution> type) {
        function(type, "log_prob", "The log of the joint density: the sum of the parts'.", JointDistribution::logProb);
        function(type, "prob", "The joint density.", (self, value) -> Analytic.exp(self.logProb(value)));
        function(
                type,
                "log_prob_parts",
                "Each part's log_prob, given the values before it.",
                (self, value) -> self.logProbParts(value, UnaryOperator.identity()));
        function(
                type,
                "prob_parts",
                "Each part's prob, given the values before it.",
                (self, value) -> self.logProbParts(value, Analytic::exp));
    }

    private static void function(
            TypeDeclaration<JointDistribution> type,
            String name,
            String help,
            BiFunction<JointDistribution, Object, Object> method) {
        type.method(name + "(*args, **kwargs)")
                .help(help + " It takes a whole value, or the parts in order or by name.")
                .example(EXAMPLE + "." + name + "([1.5, 4.0])")
                .body((self, args) -> method.apply(self, requireNonNull(withNulls(value(self, args)))));
    }

    private static Object value(JointDistribution joint, Arguments args) {
        List<String> names = joint.graph().names();
        PyDict byName = PyDict.from(args.keywords());
        if (!names.contains("name")) {
            byName.remove("name");
        }
        List<Object> inOrder = args.rest();
        Object whole = inOrder.size() + byName.size() != 1
                ? null
                : !inOrder.isEmpty() ? inOrder.get(0) : names.contains("value") ? null : byName.get("value");
        boolean isWhole = whole instanceof PyDict
                || whole instanceof TensorTuple
                || whole instanceof CoercibleJoint
                || (whole instanceof List<?> items && (names.size() > 1 || items.size() == 1));
        if (whole != null && isWhole) {
            return whole;
        } else if (inOrder.isEmpty()) {
            return byName;
        } else if (joint.graph().named() && !CollectionsModule.isOrderedDict(joint.model())) {
            throw VALUE_ERROR.of("the parts %s have no order; give a dict, or give them by name", names);
        } else if ((byName.isEmpty() && !joint.graph().named()) || inOrder.size() > names.size()) {
            return inOrder;
        }
        for (int i = 0; i < inOrder.size(); i++) {
            if (byName.put(names.get(i), inOrder.get(i)) != null) {
                throw TYPE_ERROR.of("the part '%s' is given twice", names.get(i));
            }
        }
        return byName;
    }

    private static void declareStatistics(TypeDeclaration<JointDistribution> type) {
        statistic(type, "mean", Distribution::mean);
        statistic(type, "variance", Distribution::variance);
        statistic(type, "stddev", Distribution::stddev);
        statistic(type, "mode", Distribution::mode);
        type.method("entropy(name='entropy')")
                .help("The sum of the parts' entropies, when they are independent.")
                .example("tfd.JointDistributionSequential([tfd.Gamma(2.0, 0.5), tfd.Normal(0.0, 1.0)]).entropy()")
                .body((self, args) -> self.entropy());
        type.method("cross_entropy(other, name='cross_entropy')")
                .help("The expected value of -other.log_prob, when the parts are independent.")
                .example("j = tfd.JointDistributionSequential([tfd.Normal(0.0, 1.0)])\nj.cross_entropy(j)")
                .body((self, args) -> self.crossEntropy(args.as("other", JointDistribution.class)));
        type.method("kl_divergence(other, name='kl_divergence')")
                .help("The sum of the parts' KL divergences, when they are independent.")
                .example("j = tfd.JointDistributionSequential([tfd.Normal(0.0, 1.0)])\nj.kl_divergence(j)")
                .body((self, args) -> self.klDivergence(args.as("other", JointDistribution.class)));
    }

    private static void statistic(
            TypeDeclaration<JointDistribution> type, String name, Function<Distribution, Tensor> method) {
        type.method(name + "(name='" + name + "')")
                .help("Each part's " + name + ", when they are independent.")
                .example(APART + "." + name + "()")
                .body((self, args) -> self.statistic(name, method));
    }

    private static String text(JointDistribution joint, String format) {
        return String.format(
                Locale.ROOT,
                format,
                joint.family(),
                joint.name(),
                bare(joint.describe(part -> Distribution.bracketed(part.batchShape()))),
                bare(joint.describe(part -> Distribution.bracketed(part.eventShape()))),
                bare(joint.describe(part -> part.dtype().toString())));
    }

    /** Nested texts with no quotes, and a dict's in the order of its keys. */
    private static String bare(Object nest) {
        if (nest instanceof PyDict byName) {
            return byName.entrySet().stream()
                    .map(entry -> entry.getKey() + ": " + bare(entry.getValue()))
                    .sorted()
                    .collect(Collectors.joining(", ", "{", "}"));
        } else if (nest instanceof List<?> items) {
            boolean tuple = nest instanceof PyTuple;
            return items.stream()
                    .map(JointNames::bare)
                    .collect(Collectors.joining(", ", tuple ? "(" : "[", tuple ? ")" : "]"));
        }
        return nest.toString();
    }
}
