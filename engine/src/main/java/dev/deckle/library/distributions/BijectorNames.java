package dev.deckle.library.distributions;

import dev.deckle.distributions.Distribution;
import dev.deckle.distributions.Families;
import dev.deckle.distributions.Family;
import dev.deckle.distributions.bijectors.Bijector;
import dev.deckle.distributions.bijectors.Chain;
import dev.deckle.distributions.composed.TransformedDistribution;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.library.PlainValues;
import dev.deckle.library.tensors.Operands;
import dev.deckle.library.tensors.Specifiers;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.StaticShape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** {@code tfb.Bijector} with its methods, and every family of them. */
final class BijectorNames {
    private static final String MODULE = "tfp.bijectors";
    private static final String EXAMPLE = "tfb.Exp()";

    private BijectorNames() {}

    static void declare(Names names) {
        TypeDeclaration<Bijector> type = names.type(MODULE + ".Bijector", Bijector.class)
                .help("An invertible function that knows how much it stretches space.")
                .example("isinstance(" + EXAMPLE + ", tfb.Bijector)")
                .repr(Bijector::repr)
                .str(Bijector::toString);
        declareProperties(type);
        declareFunctions(type);
        declareShapes(type, "forward", "input_shape", Bijector::forwardMinEventRank, Bijector::forwardEventShape);
        declareShapes(type, "inverse", "output_shape", Bijector::inverseMinEventRank, Bijector::inverseEventShape);
        for (Family<? extends Bijector> family : Families.bijectors()) {
            FamilyNames.declare(names, MODULE, "tfb", family);
        }
    }

    private static void declareProperties(TypeDeclaration<Bijector> type) {
        type.property("name")
                .help("The name that it was given.")
                .example(EXAMPLE + ".name")
                .get(Bijector::name);
        type.property("dtype")
                .help("The dtype of its parameters, or None if it has none.")
                .example(EXAMPLE + ".dtype")
                .get(Bijector::dtype);
        type.property("forward_min_event_ndims")
                .help("How many of an input's last dimensions it acts on together.")
                .example(EXAMPLE + ".forward_min_event_ndims")
                .get(Bijector::forwardMinEventRank);
        type.property("inverse_min_event_ndims")
                .help("How many of a result's last dimensions its inverse acts on together.")
                .example(EXAMPLE + ".inverse_min_event_ndims")
                .get(Bijector::inverseMinEventRank);
        type.property("is_constant_jacobian")
                .help("Whether it stretches space alike everywhere.")
                .example(EXAMPLE + ".is_constant_jacobian")
                .get(self -> self.is(Bijector.Trait.AFFINE));
        type.method("experimental_batch_shape(x_event_ndims=None)")
                .help("How its separate functions are arranged, for inputs whose events have this rank.")
                .example("tfb.Shift([1.0, 2.0]).experimental_batch_shape()")
                .body((self, args) -> self.batchShape(
                                args.isNone("x_event_ndims") ? self.forwardMinEventRank() : args.asInt("x_event_ndims"))
                        .toStatic());
        FamilyNames.declareArguments(type, EXAMPLE);
        type.method("copy(**override_parameters_kwargs)")
                .help("A bijector of the same family, with some arguments replaced.")
                .example("tfb.Shift(1.0).copy(shift=2.0)")
                .body((self, args) -> FamilyNames.copy(self, args.keywords()));
    }

    private static void declareFunctions(TypeDeclaration<Bijector> type) {
        type.method("forward(x, name='forward')")
                .help("Applies it.")
                .example(EXAMPLE + ".forward([0.0, 1.0])")
                .body((self, args) -> self.forward(value(self, args.get("x"))));
        type.method("inverse(y, name='inverse')")
                .help("Undoes it.")
                .example(EXAMPLE + ".inverse([1.0, 2.0])")
                .body((self, args) -> self.inverse(value(self, args.get("y"))));
        type.method("forward_log_det_jacobian(x, event_ndims=None, name='forward_log_det_jacobian')")
                .help("The log of how much it stretches volume at x, whose last event_ndims dimensions are one event.")
                .example(EXAMPLE + ".forward_log_det_jacobian([0.0, 1.0], 1)")
                .body((self, args) -> self.forwardLogDetJacobian(
                        value(self, args.get("x")), eventRank(args, self.forwardMinEventRank())));
        type.method("inverse_log_det_jacobian(y, event_ndims=None, name='inverse_log_det_jacobian')")
                .help("The log of how much its inverse stretches volume at y.")
                .example(EXAMPLE + ".inverse_log_det_jacobian([1.0, 2.0], 1)")
                .body((self, args) -> self.inverseLogDetJacobian(
                        value(self, args.get("y")), eventRank(args, self.inverseMinEventRank())));
        type.method("__call__(value, name=None)")
                .help("Transforms a distribution, chains onto a bijector, or applies it to a tensor.")
                .example(EXAMPLE + "(tfd.Normal(0.0, 1.0))")
                .body((self, args) -> call(self, args.get("value"), args.orNull("name", Py::str)));
    }

    /** As in TensorFlow Probability, calls upon calls make one flat chain. */
    private static Object call(Bijector bijector, Object value, @Nullable String name) {
        if (value instanceof TransformedDistribution inner) {
            Bijector both = Chain.joining(bijector, inner.bijector(), null);
            return TransformedDistribution.FAMILY.create(inner.distribution(), both, null, name);
        } else if (value instanceof Distribution distribution) {
            return TransformedDistribution.FAMILY.create(distribution, bijector, null, name);
        }
        return value instanceof Bijector first
                ? Chain.joining(bijector, first, name)
                : bijector.forward(value(bijector, value));
    }

    private static void declareShapes(
            TypeDeclaration<Bijector> type,
            String way,
            String argument,
            ToIntFunction<Bijector> leastRank,
            BiFunction<Bijector, Shape, Shape> shape) {
        String given = "forward".equals(way) ? "[6]" : "[2, 3]";
        type.method(way + "_event_shape(" + argument + ")")
                .help("The event shape that " + way + " makes of this one.")
                .example("tfb.Reshape([2, 3])." + way + "_event_shape(" + given + ")")
                .body((self, args) -> {
                    // The dimensions that it does not act on need no size.
                    StaticShape whole = args.get(argument, Specifiers::staticShape);
                    if (!whole.hasRank()) {
                        return whole;
                    }
                    int kept = Math.max(whole.rank() - leastRank.applyAsInt(self), 0);
                    StaticShape last = whole.slice(kept, whole.rank());
                    return whole.slice(0, kept)
                            .concat(shape.apply(self, last.toShape()).toStatic());
                });
        type.method(way + "_event_shape_tensor(" + argument + ", name=None)")
                .help("As " + way + "_event_shape, as a tensor.")
                .example("tfb.Reshape([2, 3])." + way + "_event_shape_tensor(" + given + ")")
                .body((self, args) -> Tensor.vector(
                        shape.apply(self, args.get(argument, Specifiers::shape)).dims()));
    }

    private static int eventRank(Arguments args, int least) {
        return args.isNone("event_ndims") ? least : args.asInt("event_ndims");
    }

    /** Python's numbers take the bijector's dtype; if it has none, the one that they would have as a tensor. */
    private static TensorLike value(Bijector bijector, Object value) {
        if (value instanceof TensorLike like) {
            return like;
        }
        DType own = bijector.dtype();
        return Operands.hinted(
                value, own != null || bijector.is(Bijector.Trait.REARRANGES) ? own : PlainValues.floatDType());
    }
}
