package dev.deckle.autodiff;

import static dev.deckle.ops.Arithmetic.add;
import static dev.deckle.ops.Arithmetic.divide;
import static dev.deckle.ops.Arithmetic.multiply;
import static dev.deckle.ops.Arithmetic.square;
import static dev.deckle.ops.Arithmetic.subtract;
import static dev.deckle.runtime.ErrorKind.TYPE_ERROR;
import static dev.deckle.runtime.ErrorKind.VALUE_ERROR;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.deckle.ops.Analytic;
import dev.deckle.ops.Creation;
import dev.deckle.ops.Joining;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.kernel.DTypes;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Trial;
import dev.deckle.tensor.Tensor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Moves variables downhill along their gradients, and remembers what it needs of the steps so far. */
public abstract class Optimizer {
    private final double learningRate;
    /** Replaced whole at each step, so that a step is made entirely or not at all. */
    private Map<Variable, Step> latest = Map.of();

    private long iterations;

    /** A change to one variable, with the running means of its gradients and of their squares. */
    record Step(Tensor change, Tensor mean, Tensor meanSquare) {}

    private Optimizer(double learningRate) {
        if (!(learningRate >= 0 && Double.isFinite(learningRate))) {
            throw VALUE_ERROR.of("learning_rate is %s, but it must be finite and not negative", learningRate);
        }
        this.learningRate = learningRate;
    }

    /** Gradient descent, with momentum. */
    public static final class Sgd extends Optimizer {
        private final double momentum;
        private final boolean nesterov;

        public Sgd(double learningRate) {
            this(learningRate, 0, false);
        }

        public Sgd(double learningRate, double momentum, boolean nesterov) {
            super(learningRate);
            if (!(momentum >= 0 && momentum <= 1)) {
                throw VALUE_ERROR.of("momentum is %s, but it must be from 0 to 1", momentum);
            }
            this.momentum = momentum;
            this.nesterov = nesterov;
        }

        @Override
        Step next(Step last, Tensor gradient) {
            Tensor push = scaled(gradient, -learningRate());
            Tensor velocity = momentum == 0 ? push : add(scaled(last.mean, momentum), push);
            return new Step(nesterov ? add(scaled(velocity, momentum), push) : velocity, velocity, last.meanSquare);
        }
    }

    /** Adam, with epsilon added before the correction for bias, as in Keras. */
    public static final class Adam extends Optimizer {
        private final double beta1;
        private final double beta2;
        private final double epsilon;

        /** With Keras's defaults. */
        public Adam(double learningRate) {
            this(learningRate, 0.9, 0.999, 1e-7);
        }

        public Adam(double learningRate, double beta1, double beta2, double epsilon) {
            super(learningRate);
            if (!(beta1 >= 0 && beta1 < 1 && beta2 >= 0 && beta2 < 1 && epsilon >= 0)) {
                throw VALUE_ERROR.of(
                        "beta_1 and beta_2 must be at least 0 and below 1, and epsilon at least 0, but they are %s, %s and %s",
                        beta1, beta2, epsilon);
            }
            this.beta1 = beta1;
            this.beta2 = beta2;
            this.epsilon = epsilon;
        }

        @Override
        Step next(Step last, Tensor gradient) {
            Tensor mean = add(last.mean, scaled(subtract(gradient, last.mean), 1 - beta1));
            Tensor meanSquare = add(last.meanSquare, scaled(subtract(square(gradient), last.meanSquare), 1 - beta2));
            double count = iterations() + 1.0;
            double rate = learningRate() * Math.sqrt(1 - Math.pow(beta2, count)) / (1 - Math.pow(beta1, count));
            Tensor spread = add(Analytic.sqrt(meanSquare), Tensor.scalar(gradient.dtype(), epsilon));
            return new Step(divide(scaled(mean, -rate), spread), mean, meanSquare);
        }
    }

    abstract Step next(Step last, Tensor gradient);

    public final double learningRate() {
        return learningRate;
    }

    public final long iterations() {
        return iterations;
    }

    /** Takes steps down {@code loss}, in the trainable variables that it reads, and gives its value before each. */
    @CanIgnoreReturnValue
    public final Tensor minimize(Supplier<Tensor> loss, int steps) {
        return minimize(loss, steps, null);
    }

    /** As {@link #minimize(Supplier, int)}, in the {@code chosen} variables unless that is null. */
    @CanIgnoreReturnValue
    public final Tensor minimize(Supplier<Tensor> loss, int steps, @Nullable List<Variable> chosen) {
        if (steps < 1) {
            throw VALUE_ERROR.of("num_steps is %d, but it must be at least 1", steps);
        }
        List<Tensor> losses = new ArrayList<>();
        try (Budget.Hold ignored = Budget.current().hold(losses)) {
            while (losses.size() < steps) {
                GradientTape tape = new GradientTape(false, chosen == null);
                if (chosen != null) {
                    chosen.forEach(tape::watch);
                }
                Tensor value = tape.recording(loss);
                List<Variable> variables = chosen == null ? tape.watchedVariables() : chosen;
                apply(
                        tape.gradients(List.of(value), Collections.<@Nullable Tensor>singletonList(null), variables),
                        variables);
                losses.add(Reshaping.stopGradient(value));
            }
            return Joining.stack(losses, 0);
        }
    }

    /** Takes one step. A variable whose gradient is null stays as it is. */
    public final void apply(List<@Nullable Tensor> gradients, List<Variable> variables) {
        if (gradients.size() != variables.size()) {
            throw VALUE_ERROR.of("there are %d gradients for %d variables", gradients.size(), variables.size());
        } else if (gradients.stream().allMatch(Objects::isNull)) {
            throw VALUE_ERROR.of("no variable has a gradient; compute the loss from the variables, inside the tape");
        }
        Map<Variable, Step> steps = new LinkedHashMap<>(latest);
        Map<Variable, Tensor> values = new LinkedHashMap<>();
        for (int i = 0; i < variables.size(); i++) {
            Variable variable = variables.get(i);
            Tensor gradient = gradients.get(i);
            if (gradient != null) {
                Step step = Recording.unrecorded(() -> step(variable, steps.get(variable), gradient));
                Tensor before = values.getOrDefault(variable, variable.value());
                steps.put(variable, step);
                values.put(variable, Recording.unrecorded(() -> add(before, step.change)));
            }
        }
        Map<Variable, Step> earlier = latest;
        Trial.undoBy(() -> {
            latest = earlier;
            iterations--;
        });
        latest = steps;
        iterations++;
        values.forEach(Variable::assign);
    }

    private Step step(Variable variable, @Nullable Step last, Tensor gradient) {
        if (!variable.dtype().isFloating()) {
            throw TYPE_ERROR.of("only a float variable can be optimized, but this one is %s", variable.dtype());
        }
        DTypes.common("a variable and its gradient", List.of(variable.value(), gradient));
        variable.requireShape(gradient.shape());
        if (last != null) {
            return next(last, gradient);
        }
        Tensor zeros = Creation.zerosLike(gradient);
        return next(new Step(zeros, zeros, zeros), gradient);
    }

    private static Tensor scaled(Tensor x, double factor) {
        return multiply(x, Tensor.scalar(x.dtype(), factor));
    }
}
