package dev.deckle.library.tensors;

import static dev.deckle.interpreter.value.None.NONE;

import dev.deckle.autodiff.Variable;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.registry.TypeDeclaration;
import dev.deckle.ops.Arithmetic;
import dev.deckle.ops.Gathering;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Statistic;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A variable's {@code scatter_*} methods, and the {@code tf.IndexedSlices} that some of them take. */
final class ScatterNames {
    private static final String VARIABLE = "tf.Variable([1., 2., 3.])";
    private static final String SLICES = "tf.IndexedSlices(tf.constant([5., 0.5]), tf.constant([2, 0]))";

    private ScatterNames() {}

    private record Slices(Object values, Object indices, Object denseShape) {}

    /** How an update meets the value at its index. */
    private enum Way {
        UPDATE("put in place of the value", null),
        ADD("added to the value", Statistic.SUM),
        SUB("subtracted from the value", Statistic.SUM),
        MIN("put in place of a greater value", Statistic.MIN),
        MAX("put in place of a lesser value", Statistic.MAX);

        private final String effect;
        private final @Nullable Statistic statistic;

        Way(String effect, @Nullable Statistic statistic) {
            this.effect = effect;
            this.statistic = statistic;
        }

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        Tensor apply(Tensor x, Tensor indices, Tensor updates) {
            return Gathering.scatterInto(x, indices, this == SUB ? Arithmetic.negative(updates) : updates, statistic);
        }
    }

    static void declare(Names names, TypeDeclaration<Variable> variable) {
        declareSlices(names);
        for (Way way : Way.values()) {
            names.function("tf.tensor_scatter_nd_" + way.word() + "(tensor, indices, updates, name=None)")
                    .help("A copy of a tensor, with each update " + way.effect + " at its index.")
                    .exampleCall("[1., 2., 3.], [[2], [0]], [5., 0.5]")
                    .body(args -> {
                        List<Tensor> both = Operands.matched(args.get("tensor"), args.get("updates"));
                        return way.apply(both.get(0), args.get("indices", Operands::indices), both.get(1));
                    });
            variable.method("scatter_nd_" + way.word() + "(indices, updates, name=None)")
                    .help("Changes it, with each update " + way.effect + " at its index.")
                    .exampleCallOn(VARIABLE, "[[2], [0]], [5., 0.5]")
                    .body((self, args) -> change(
                            self,
                            way,
                            args.get("indices", Operands::indices),
                            Operands.tensor(args.get("updates"), self.dtype())));
            variable.method("scatter_" + way.word() + "(sparse_delta, use_locking=False, name=None)")
                    .help("Changes it, with each row of a tf.IndexedSlices " + way.effect + " at its index.")
                    .exampleCallOn(VARIABLE, SLICES)
                    .body((self, args) -> changeRows(self, way, args.as("sparse_delta", Slices.class)));
        }
    }

    private static void declareSlices(Names names) {
        var type = names.type("tf.IndexedSlices", Slices.class)
                .help("Some rows of a tensor with their indices, for a variable's scatter methods.")
                .example(VARIABLE + ".scatter_add(" + SLICES + ")")
                .repr(self -> "IndexedSlices(indices=%s, values=%s%s)"
                        .formatted(
                                Py.str(self.indices),
                                Py.str(self.values),
                                self.denseShape == NONE ? "" : ", dense_shape=" + Py.str(self.denseShape)));
        type.constructor("(values, indices, dense_shape=None)")
                .body(args -> new Slices(args.get("values"), args.get("indices"), args.get("dense_shape")));
        type.property("values").help("The rows.").example(SLICES + ".values").get(Slices::values);
        type.property("indices")
                .help("The place of each row.")
                .example(SLICES + ".indices")
                .get(Slices::indices);
        type.property("dense_shape")
                .help("The shape of the whole, if it was given.")
                .example(SLICES + ".dense_shape")
                .get(Slices::denseShape);
    }

    /** One number stands for every element of the rows. */
    private static Variable changeRows(Variable variable, Way way, Slices slices) {
        Tensor rows = Reshaping.expandDims(Operands.indices(slices.indices), -1);
        Tensor updates = Operands.tensor(slices.values, variable.dtype());
        return change(
                variable,
                way,
                rows,
                updates.rank() > 0
                        ? updates
                        : Recording.unrecorded(() -> Reshaping.broadcastTo(
                                updates,
                                Gathering.gatherNd(variable.value(), rows, 0).shape())));
    }

    private static Variable change(Variable variable, Way way, Tensor indices, Tensor updates) {
        variable.assign(Recording.unrecorded(() -> way.apply(variable.value(), indices, updates)));
        return variable;
    }
}
