package dev.deckle.library.distributions;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.joint.Coerced;
import dev.deckle.distributions.joint.Coercible;
import dev.deckle.distributions.joint.CoercibleJoint;
import dev.deckle.distributions.joint.JointDistribution;
import dev.deckle.distributions.joint.TensorTuple;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Builtin;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.runtime.DeckleException;
import dev.deckle.structured.Conversions;
import dev.deckle.syntax.Operator;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code dk.coercible_tensor}, {@code dk.TensorTuple} and {@code dk.convert_to_tensor_or_composite}. */
final class CoercionNames {
    private static final String COERCIBLE = "dk.coercible_tensor(tfd.Normal([0.0, 1.0], 2.0), 'mean')";
    private static final String JOINT = "dk.coercible_tensor(tfd.JointDistributionSequential([tfd.Normal(0.0, 1.0)]))";
    private static final String SOURCE = "_tfp_distribution";

    private CoercionNames() {}

    static void declare(Names names) {
        names.function("dk.coercible_tensor(d, convert_to_tensor_fn='sample', return_value=False)")
                .help(
                        "A distribution that is also a tensor: the result of one of its methods, or of any function of it.")
                .example(COERCIBLE + " + 1.0")
                .body(args -> {
                    Coerced coerced = coerce(args);
                    return args.asBoolean("return_value") ? PyTuple.of(coerced, coerced.value()) : coerced;
                });
        names.function("dk.convert_to_tensor_or_composite(value, dtype=None, name=None)")
                .help(
                        "A tensor or composite value as it is, and others converted; a tuple of unlike parts is a TensorTuple.")
                .example("dk.convert_to_tensor_or_composite((tf.zeros([2]), True))")
                .body(args -> convert(args.get("value"), Specifiers.dtype(args, "dtype")));
        declareTuple(names);
        declareCoercible(names);
        declareCoercibleJoint(names);
        names.type("TensorLike", TensorLike.class)
                .attributes(
                        (self, name) ->
                                name.equals(SOURCE) && self instanceof Tensor value && value.source() instanceof Coerced
                                        ? value.source()
                                        : null,
                        self -> List.of());
    }

    private static Coerced coerce(Arguments args) {
        Object function = args.get("convert_to_tensor_fn");
        boolean isDistribution = args.get("d") instanceof Distribution || args.get("d") instanceof JointDistribution;
        Object callable = function instanceof String name ? Py.findAttribute(args.get("d"), name) : function;
        if (isDistribution && (callable == null || !Py.isCallable(callable))) {
            throw args.mismatch("convert_to_tensor_fn", "the name of a method, such as 'mean', or a function");
        } else if (args.get("d") instanceof Distribution single) {
            return Coercible.of(single, self -> convert(apply(function, self), null));
        } else if (args.get("d") instanceof JointDistribution joint) {
            return CoercibleJoint.of(joint, self -> inParts(apply(function, self)));
        }
        throw args.mismatch("d", "a distribution");
    }

    private static Object apply(Object function, Object distribution) {
        // tfd.Distribution.mean serves a joint distribution too, which has a method of that name of its own.
        Object method = function instanceof Builtin builtin
                        && distribution instanceof JointDistribution
                        && Py.findAttribute(distribution, builtin.name()) != null
                ? builtin.name()
                : function;
        return method instanceof String name
                ? Py.call(Py.getAttribute(distribution, name))
                : Py.call(method, distribution);
    }

    /** A joint value stays in its parts, even if they are alike enough to stack. */
    private static Object inParts(Object value) {
        Object parts = value instanceof PyDict byName ? List.copyOf(byName.values()) : value;
        return parts instanceof List<?> items
                ? TensorTuple.of(items.stream().map(CoercionNames::inParts).toList())
                : convert(value, null);
    }

    private static Object convert(Object value, @Nullable DType dtype) {
        Object found = value instanceof Coerced coerced
                ? coerced.value()
                : value instanceof TensorLike ? null : Conversions.find(value);
        if (found != null && !(found instanceof Tensor)) {
            return found;
        } else if (dtype != null || !(value instanceof List<?> items) || !mayBeUnlike(items)) {
            return Operands.tensor(found != null ? found : value, dtype);
        }
        try {
            return Operands.tensor(value);
        } catch (DeckleException unlike) {
            if (!unlike.kind().isCatchable()) {
                throw unlike;
            }
            return tuple(Py.items(value));
        }
    }

    /** Lists of plain numbers that do not stack are a slip, not a tuple. */
    private static boolean mayBeUnlike(List<?> items) {
        return items instanceof PyTuple || items.stream().anyMatch(item -> Conversions.find(item) != null);
    }

    private static TensorTuple tuple(List<?> items) {
        return TensorTuple.of(items.stream().map(item -> convert(item, null)).toList());
    }

    private static void declareTuple(Names names) {
        names.type("dk.TensorTuple", TensorTuple.class)
                .help("Tensors that may differ in shape and dtype, held as one composite value.")
                .example("dk.TensorTuple([tf.zeros([2]), 3])")
                .length(self -> self.parts().size())
                .getItem((self, key) -> Py.getItem(PyTuple.from(self.parts()), key))
                .iterator(self -> self.parts().iterator())
                .repr(self -> Py.repr(PyTuple.from(self.parts())))
                .attributes((self, name) -> name.equals(SOURCE) ? self.source() : null, self -> List.of())
                .constructor("(sequence)")
                .body(args -> tuple(args.asList("sequence")));
    }

    private static void declareCoercible(Names names) {
        var type = names.type("CoercibleTensor", Coercible.class).hidden();
        declareValue(type, COERCIBLE);
        type.attributes(
                        (self, name) -> Py.findAttribute(self.underlying(), name),
                        self -> Py.attributeNames(self.underlying()))
                .repr(Distribution::repr)
                .str(Distribution::toString)
                .hash(self -> 0);
        // Beside another distribution it is a distribution, and equal only to itself.
        type.binary(
                Operator.EQUAL,
                (self, other) -> other instanceof Distribution
                        ? (Object) self.equals(other)
                        : Py.binary(Operator.EQUAL, self.value(), other));
        type.property("dtype")
                .help("The dtype of its samples.")
                .example(COERCIBLE + ".dtype")
                .get(Distribution::dtype);
        type.property("tensor_distribution")
                .help("The distribution that it wraps.")
                .example(COERCIBLE + ".tensor_distribution")
                .get(Distribution::underlying);
    }

    private static void declareCoercibleJoint(Names names) {
        var type = names.type("CoercibleJoint", CoercibleJoint.class).hidden();
        declareValue(type, JOINT);
        type.length(self -> Py.length(self.value())).pyIterator(self -> Py.iterator(self.value()));
        type.property("dtype")
                .help("The dtype of its last part.")
                .example(JOINT + ".dtype")
                .get(self -> TensorTuple.lastOf(self.value()).dtype());
    }

    private static <T extends Coerced> void declareValue(TypeDeclaration<T> type, String example) {
        type.getItem((self, key) -> Py.getItem(self.value(), key));
        type.property("shape")
                .help("The shape of its value, or of that value's last part.")
                .example(example + ".shape")
                .get(self -> TensorTuple.lastOf(self.value()).shape().toStatic());
    }
}
