package dev.deckle.ops.kernel;

import static dev.deckle.runtime.ErrorKind.LOOKUP_ERROR;

import dev.deckle.runtime.Census;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.Shape;
import dev.deckle.tensor.Tensor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An elementwise primitive: the dtypes that it takes, its function and its gradient, declared in one place. Broadcasting,
 * ragged shapes, threads and summing a gradient back to its operand's shape come with it.
 *
 * <pre>{@code
 * Elementwise SIN = Elementwise.named("sin").real(Math::sin).gradient((g, y, x) -> multiply(g, cos(x[0])));
 * }</pre>
 */
public final class Elementwise implements Census.Shared {
    private final String name;
    private final Map<DType, Kernel> kernels;
    private final Map<DType, Kernel> wideKernels = new ConcurrentHashMap<>();
    private final @Nullable DType yields;
    private final int conditions;
    private final boolean costly;
    private final @Nullable List<Derivative> derivatives;

    Elementwise(
            String name,
            Map<DType, Kernel> kernels,
            @Nullable DType yields,
            int conditions,
            boolean costly,
            @Nullable List<Derivative> derivatives) {
        this.name = name;
        this.kernels = kernels;
        this.yields = yields;
        this.conditions = conditions;
        this.costly = costly;
        this.derivatives = derivatives;
    }

    /** The gradient for one operand, at the result's shape. */
    public interface Derivative {
        /** For an operand with which the result does not vary smoothly; its gradient is None. */
        Derivative NONE = (g, y, x) -> null;

        /** Takes the upstream gradient, the result and the operands. */
        @Nullable
        Tensor apply(Tensor g, Tensor y, Tensor[] x);
    }

    public static ElementwiseBuilder named(String name) {
        return new ElementwiseBuilder(name);
    }

    public String name() {
        return name;
    }

    public boolean isDifferentiable() {
        return derivatives != null && !derivatives.isEmpty();
    }

    /** Applies it to operands of one dtype. */
    public Tensor apply(Tensor... operands) {
        DType dtype = operands[conditions].dtype();
        for (int k = 0; k < operands.length; k++) {
            if (k < conditions) {
                DTypes.requireBool("the condition of " + name, operands[k]);
            } else if (operands[k].dtype() != dtype) {
                throw DTypes.mixed("the operands of " + name, dtype, operands[k].dtype());
            }
        }
        return run(kernel(dtype), operands, yields == null ? dtype : yields, false);
    }

    /** Applies its function of doubles to numbers of any dtypes, and rounds only the result, to {@code dtype}. */
    public Tensor applyAs(DType dtype, Tensor... operands) {
        Kernel kernel = wideKernels.computeIfAbsent(
                operands[0].dtype(), first -> kernel(DType.FLOAT64).copy());
        return run(kernel, operands, dtype, true);
    }

    /** Whether it takes floats of {@code dtype} and gives the same. */
    boolean keepsFloats(DType dtype) {
        return dtype.isFloating() && kernels.containsKey(dtype) && yields == null && conditions == 0;
    }

    boolean isCostly() {
        return costly;
    }

    Kernel kernel(DType dtype) {
        Kernel kernel = kernels.get(dtype);
        if (kernel == null && kernels.keySet().stream().allMatch(DType::isFloating)) {
            throw new FloatsNeeded(name, dtype);
        } else if (kernel == null) {
            List<String> taken = kernels.keySet().stream().map(DType::toString).toList();
            String last = taken.get(taken.size() - 1);
            String others = String.join(", ", taken.subList(0, taken.size() - 1));
            throw DTypes.refuse(name, others.isEmpty() ? last : others + " or " + last, dtype);
        }
        return kernel;
    }

    private Tensor run(Kernel kernel, Tensor[] operands, DType dtype, boolean wide) {
        Shape shape = operands[0].shape();
        try {
            for (int k = 1; k < operands.length; k++) {
                shape = Broadcast.shape(shape, operands[k].shape());
            }
        } catch (BroadcastMismatch mismatch) {
            throw mismatch.between(operands);
        }
        Tensor result = Tensor.of(shape, kernel.run(operands, shape, dtype, costly));
        return Recording.record(name, result, new Applied(operands, result, wide), operands);
    }

    private final class Applied implements Rule {
        private final Tensor[] operands;
        private final Tensor result;
        private final boolean wide;

        Applied(Tensor[] operands, Tensor result, boolean wide) {
            this.operands = operands;
            this.result = result;
            this.wide = wide;
        }

        @Override
        public @Nullable Tensor gradient(int input, Tensor upstream) {
            if (derivatives == null) {
                throw LOOKUP_ERROR.of("%s has no gradient; wrap it in tf.stop_gradient to treat it as constant", name);
            } else if (derivatives.isEmpty()) {
                return null;
            }
            Tensor[] x = operands.clone();
            for (int k = conditions; k < x.length; k++) {
                x[k] = widened(x[k]);
            }
            Tensor full = derivatives.get(input).apply(widened(upstream), widened(result), x);
            Tensor operand = operands[input];
            return full == null
                    ? null
                    : Moves.cast(Reduction.sum(full, link(input).map(), operand.shape()), operand.dtype());
        }

        private Tensor widened(Tensor x) {
            return wide ? Moves.cast(x, DType.FLOAT64) : x;
        }

        @Override
        public Link link(int input) {
            return new Link(Link.Kind.READS, Broadcast.map(operands[input].shape(), result.shape()));
        }
    }
}
