package dev.deckle.library.checks;

import static dev.deckle.interpreter.value.None.NONE;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.Parameter;
import dev.deckle.distributions.Parameterized;
import dev.deckle.distributions.joint.JointDistribution;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.ops.sparse.SparseTensor;
import dev.deckle.runtime.Budget;
import dev.deckle.structured.StructuredTensor;
import dev.deckle.structured.TypeSpec;
import dev.deckle.structured.data.Dataset;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the first way in which a value differs from the expected one. The expected one's type says how to compare. */
public final class Comparison {
    private static final int JOINT_DRAWS = 8;

    private final Tolerance tolerance;

    public Comparison(Tolerance tolerance) {
        this.tolerance = tolerance;
    }

    /** Null if they match. */
    public @Nullable Mismatch of(Object value, Object expected) {
        Budget budget = Budget.current();
        budget.enter();
        try {
            return byType(value, expected);
        } finally {
            budget.leave();
        }
    }

    private @Nullable Mismatch byType(Object value, Object expected) {
        if (expected instanceof Distribution wanted) {
            return value instanceof Distribution given
                    ? new DistributionComparison(this).of(given, wanted)
                    : wrongType(value, expected);
        } else if (expected instanceof JointDistribution wanted) {
            return value instanceof JointDistribution given ? joints(given, wanted) : wrongType(value, expected);
        } else if (expected instanceof Parameterized wanted) {
            return value instanceof Parameterized given ? bijectors(given, wanted) : wrongType(value, expected);
        } else if (expected instanceof StructuredTensor wanted) {
            return value instanceof StructuredTensor given ? records(given, wanted) : wrongType(value, expected);
        } else if (expected instanceof RowPartition wanted) {
            return value instanceof RowPartition given ? partitions(given, wanted) : wrongType(value, expected);
        } else if (expected instanceof SparseTensor wanted) {
            return value instanceof SparseTensor given
                    ? entries(parts(given), parts(wanted), "part")
                    : wrongType(value, expected);
        } else if (expected instanceof Dataset wanted) {
            return value instanceof Dataset given
                    ? items(given.iterator(), wanted.iterator(), "element")
                    : wrongType(value, expected);
        } else if (expected instanceof PyDict wanted) {
            return value instanceof PyDict given ? entries(given, wanted, "key") : wrongType(value, expected);
        }
        TensorComparison tensors = TensorComparison.between(value, expected, tolerance);
        if (tensors != null) {
            return tensors.find();
        } else if (value instanceof List<?> given && expected instanceof List<?> wanted) {
            return items(given.iterator(), wanted.iterator(), "item");
        }
        return others(value, expected);
    }

    private static @Nullable Mismatch others(Object value, Object expected) {
        if (value instanceof TensorLike || expected instanceof TensorLike) {
            return wrongType(value, expected);
        } else if (Py.equal(value, expected)) {
            return null;
        } else if (value instanceof TypeSpec && expected instanceof TypeSpec) {
            return differ(Mistake.SPEC, Py.repr(value), Py.repr(expected));
        } else if (value instanceof StaticShape || (expected instanceof StaticShape && value instanceof List)) {
            return differ(Mistake.SHAPE, Py.str(value), Py.str(expected));
        } else if (value instanceof DType && expected instanceof DType) {
            return differ(Mistake.DTYPE, value, expected);
        }
        return Py.typeOf(value).equals(Py.typeOf(expected))
                ? differ(Mistake.VALUES, Py.brief(value), Py.brief(expected))
                : wrongType(value, expected);
    }

    static Mismatch differ(Mistake mistake, Object value, Object expected) {
        return mistake.of("got %s, expected %s", value, expected);
    }

    static Mismatch wrongType(Object value, Object expected) {
        return differ(value == NONE ? Mistake.NO_VALUE : Mistake.TYPE, Py.describe(value), Py.describe(expected));
    }

    /** Part by part, given the same draws of the parts before. */
    private @Nullable Mismatch joints(JointDistribution value, JointDistribution expected) {
        Mismatch found = of(
                Py.of(value.describe(part -> part.family().name())),
                Py.of(expected.describe(part -> part.family().name())));
        if (found != null) {
            return found.as(Mistake.FAMILY);
        }
        for (long seed = 0; found == null && seed < JOINT_DRAWS; seed++) {
            Object draw = expected.sample(Shape.SCALAR, seed);
            found = of(
                    Py.of(value.pack(value.run(Shape.SCALAR, seed, draw).distributions())),
                    Py.of(expected.pack(expected.run(Shape.SCALAR, seed, draw).distributions())));
        }
        return found;
    }

    private @Nullable Mismatch bijectors(Parameterized value, Parameterized expected) {
        Family<?> family = expected.parameters().family();
        return value.parameters().family().equals(family)
                ? entries(arguments(value), arguments(expected), "parameter")
                : differ(Mistake.FAMILY, value.parameters().family().name(), family.name());
    }

    private static Map<String, Object> arguments(Parameterized made) {
        Map<String, Object> arguments = new LinkedHashMap<>();
        for (Parameter parameter : meaningful(made.parameters().family())) {
            arguments.put(parameter.name(), Py.of(made.parameters().find(parameter)));
        }
        return arguments;
    }

    /** Names and flags change no probability. */
    static List<Parameter> meaningful(Family<?> family) {
        return family.parameters().stream()
                .filter(parameter -> parameter.kind() != Parameter.Kind.TEXT && parameter.kind() != Parameter.Kind.FLAG)
                .toList();
    }

    private @Nullable Mismatch records(StructuredTensor value, StructuredTensor expected) {
        // The fields come first, since their values tell a wrong partition from a wrong answer.
        Mismatch inFields = entries(value.fields(), expected.fields(), "field");
        if (inFields != null || value.shape().sameRows(expected.shape())) {
            return inFields;
        }
        return TensorComparison.shapes(value.shape(), expected.shape(), true).inside("the records' own shape");
    }

    private static @Nullable Mismatch partitions(RowPartition value, RowPartition expected) {
        return value.sameRows(expected)
                ? null
                : TensorComparison.shapes(
                        Shape.of(value.nvals()).partitionedBy(value),
                        Shape.of(expected.nvals()).partitionedBy(expected),
                        false);
    }

    private static Map<String, Tensor> parts(SparseTensor sparse) {
        SparseTensor ordered = sparse.reordered();
        return new TreeMap<>(
                Map.of("dense_shape", ordered.denseShape(), "indices", ordered.indices(), "values", ordered.values()));
    }

    private @Nullable Mismatch entries(Map<?, ?> value, Map<?, ?> expected, String noun) {
        for (Object key : expected.keySet()) {
            if (!value.containsKey(key)) {
                return Mistake.MISSING_FIELD.of("there is no %s %s", noun, Py.brief(key));
            }
        }
        for (Object key : value.keySet()) {
            if (!expected.containsKey(key)) {
                return Mistake.EXTRA_FIELD.of("the %s %s is not expected", noun, Py.brief(key));
            }
        }
        for (Map.Entry<?, ?> entry : expected.entrySet()) {
            Mismatch found = of(Objects.requireNonNull(value.get(entry.getKey())), entry.getValue());
            if (found != null) {
                return found.inside(noun + " " + Py.brief(entry.getKey()));
            }
        }
        return null;
    }

    private @Nullable Mismatch items(Iterator<?> value, Iterator<?> expected, String noun) {
        long index = 0;
        for (; value.hasNext() && expected.hasNext(); index++) {
            Mismatch found = of(Py.of(value.next()), Py.of(expected.next()));
            if (found != null) {
                return found.inside(noun + " " + index);
            }
        }
        if (value.hasNext()) {
            return Mistake.LENGTH.of("got more than the %d expected", index);
        }
        return expected.hasNext() ? Mistake.LENGTH.of("got %d, expected more", index) : null;
    }
}
