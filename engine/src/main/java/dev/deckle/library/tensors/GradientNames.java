package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;
import static dev.deckle.runtime.ErrorKind.RUNTIME_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import dev.deckle.autodiff.GradientTape;
import dev.deckle.autodiff.Variable;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Arguments;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Reshaping;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import dev.deckle.tensor.TensorLike;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code tf.GradientTape}, and the functions that shape gradients. */
final class GradientNames {
    private static final String RECORDED =
            "x = tf.Variable([1., 3.])\nwith tf.GradientTape() as tape:\n    y = x * x\n";

    private GradientNames() {}

    /** The time during which a tape is off. */
    private record Pause(GradientTape tape) {}

    static void declare(Names names) {
        names.function("tf.stop_gradient(input, name=None)")
                .help("The same values, as a constant for every tape.")
                .example("tf.stop_gradient(tf.constant([1, 2]))")
                .body(args -> Dispatch.map(args.get("input"), Reshaping::stopGradient));
        names.module("tf.UnconnectedGradients")
                .help("What a gradient is when the target does not depend on the source.");
        names.constant("tf.UnconnectedGradients.NONE")
                .help("None.")
                .example("tf.UnconnectedGradients.NONE")
                .value("none");
        names.constant("tf.UnconnectedGradients.ZERO")
                .help("Zeros.")
                .example("tf.UnconnectedGradients.ZERO")
                .value("zero");

        var type = names.type("tf.GradientTape", GradientTape.class)
                .help("Records the ops in a with block, to find their gradients afterwards.")
                .example(RECORDED + "tape.gradient(y, x)");
        type.constructor("(persistent=False, watch_accessed_variables=True)")
                .body(args ->
                        new GradientTape(args.asBoolean("persistent"), args.asBoolean("watch_accessed_variables")));
        type.contextManager(
                tape -> {
                    tape.start();
                    return tape;
                },
                GradientTape::stop);
        type.method("watch(tensor)")
                .help("Records what is done from now on to a tensor, or to each in a nest.")
                .example(
                        "x = tf.constant(3.)\nwith tf.GradientTape() as tape:\n    tape.watch(x)\n    y = x * x\ntape.gradient(y, x)")
                .action((tape, args) -> tensorsIn(args, "tensor").forEach(tape::watch));
        type.method("gradient(target, sources, output_gradients=None, unconnected_gradients='none')")
                .help("The gradient of the sum of target for each source, in the nest of the sources.")
                .example(RECORDED + "tape.gradient(y, x)")
                .body(GradientNames::gradient);
        type.method(
                        "jacobian(target, sources, unconnected_gradients='none', parallel_iterations=None, experimental_use_pfor=True)")
                .help("The gradient of each element of target: its shape, followed by the source's.")
                .example(RECORDED + "tape.jacobian(y, x)")
                .body((tape, args) -> {
                    Tensor target = Operands.tensor(args, "target");
                    return inNest(args, target.shape(), () -> tape.jacobians(target, tensorsIn(args, "sources")));
                });
        type.method(
                        "batch_jacobian(target, source, unconnected_gradients='none', parallel_iterations=None, experimental_use_pfor=True)")
                .help("The Jacobian of each row of target in the same row of source, where the rows are independent.")
                .example(
                        "x = tf.Variable([[1., 2.], [3., 4.]])\nwith tf.GradientTape() as tape:\n    y = x * x\ntape.batch_jacobian(y, x)")
                .body(GradientNames::batchJacobian);
        type.method("watched_variables()")
                .help("The variables that it watches.")
                .example(RECORDED + "tape.watched_variables()")
                .body((tape, args) -> PyTuple.of(tape.watchedVariables().toArray()));
        type.method("reset()")
                .help("Forgets what it has recorded.")
                .example(RECORDED + "tape.reset()")
                .action((tape, args) -> tape.reset());
        type.method("stop_recording()")
                .help("For a with block in which the tape records nothing.")
                .example(RECORDED + "    with tape.stop_recording():\n        print(y + 1)")
                .body((tape, args) -> new Pause(tape));
        names.type("TapePause", Pause.class)
                .hidden()
                .contextManager(GradientNames::pause, pause -> pause.tape().start());
    }

    private static Object pause(Pause pause) {
        if (!pause.tape().isRecording()) {
            throw RUNTIME_ERROR.of("this tape is not recording, so it cannot be paused");
        }
        pause.tape().stop();
        return NONE;
    }

    private static List<TensorLike> tensorsIn(Arguments args, String name) {
        List<TensorLike> tensors = new ArrayList<>();
        for (Object leaf : Nests.flatten(args.get(name))) {
            if (!(leaf instanceof TensorLike like) || like.isFlexible()) {
                throw args.mismatch(name, "a tensor or variable, or a nest of them");
            }
            tensors.add(like);
        }
        return tensors;
    }

    private static Object gradient(GradientTape tape, Arguments args) {
        // What stands for a tensor may make a new one at each read, so it is read once.
        List<TensorLike> targets = tensorsIn(args, "target").stream()
                .map(target -> target instanceof Variable ? target : target.toTensor())
                .toList();
        List<Object> given = args.isNone("output_gradients")
                ? Collections.nCopies(targets.size(), NONE)
                : args.get("target") instanceof TensorLike && Operands.isFlexible(args.get("output_gradients"))
                        ? List.of(args.get("output_gradients"))
                        : Nests.flatten(args.get("output_gradients"));
        if (given.size() != targets.size()) {
            throw VALUE_ERROR.of("there are %d output_gradients for %d targets", given.size(), targets.size());
        }
        List<@Nullable Tensor> weights = new ArrayList<>();
        for (int i = 0; i < targets.size(); i++) {
            weights.add(
                    given.get(i) == NONE
                            ? null
                            : Operands.hinted(
                                    given.get(i), targets.get(i).toTensor().dtype()));
        }
        return inNest(args, Shape.SCALAR, () -> tape.gradients(targets, weights, tensorsIn(args, "sources")));
    }

    private static Object batchJacobian(GradientTape tape, Arguments args) {
        Tensor target = Operands.tensor(args, "target");
        if (!(args.get("source") instanceof TensorLike source) || source.isFlexible()) {
            throw args.mismatch("source", "a tensor or variable");
        }
        boolean zeros = wantsZeros(args);
        Tensor jacobian = tape.batchJacobian(target, source);
        if (jacobian != null || !zeros) {
            return Py.of(jacobian);
        }
        Tensor like = Reshaping.requireDense("batch_jacobian", source.toTensor());
        return Creation.zeros(
                target.shape().append(Arrays.copyOfRange(like.shape().dims(), 1, like.rank())), like.dtype());
    }

    private static boolean wantsZeros(Arguments args) {
        return args.oneOf("unconnected_gradients", "none", "zero").equals("zero");
    }

    /** Puts each gradient where its source is. Zeros for an unconnected one have the dimensions of {@code outer} first. */
    private static Object inNest(Arguments args, Shape outer, Supplier<List<@Nullable Tensor>> compute) {
        boolean zeros = wantsZeros(args);
        Iterator<@Nullable Tensor> gradients = compute.get().iterator();
        return Nests.map(args.get("sources"), source -> {
            Tensor gradient = gradients.next();
            if (gradient != null || !zeros) {
                return Py.of(gradient);
            }
            Tensor like = Operands.tensor(source);
            return Creation.zeros(
                    outer.rank() == 0 ? like.shape() : outer.append(like.shape().dims()), like.dtype());
        });
    }
}
