package dev.deckle.autodiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.deckle.interpreter.Interpreter;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.Library;
import dev.deckle.library.tensors.Nests;
import dev.deckle.library.tensors.Operands;
import dev.deckle.ops.Reshaping;
import dev.deckle.ops.Trigonometry;
import dev.deckle.ops.kernel.Elementwise;
import dev.deckle.ops.kernel.Recording;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.Limits;
import dev.deckle.runtime.RandomState;
import dev.deckle.tensor.Buffer;
import dev.deckle.tensor.DType;
import dev.deckle.tensor.RowPartition;
import dev.deckle.tensor.Tensor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Walks the registry. Each example runs with its call intercepted, and the gradient for every float argument is checked
 * as given, and again with the argument cut into ragged rows, an empty one among them. So a new op is checked as soon as
 * it has an example, which ExamplesTest demands.
 */
class RegistryGradientsTest {
    /** TensorFlow defines these to have no gradient, or one for a symmetric argument, where a slope can be measured. */
    private static final Set<String> BY_DEFINITION = Set.of(
            "tf.stop_gradient",
            "tf.range",
            "tf.ragged.range",
            "tf.ragged.constant",
            "tf.linalg.cholesky",
            "tf.linalg.logdet");

    private final Set<String> primitivesSeen = new TreeSet<>();
    private final Set<String> checkedRagged = new TreeSet<>();

    @TestFactory
    Stream<DynamicTest> gradientsMatchFiniteDifferences() {
        Stream<DynamicTest> walk = Library.standard().entries().stream()
                .filter(entry -> entry.name().matches("(tf|tfp\\.math|dk)\\..*"))
                .filter(entry ->
                        !BY_DEFINITION.contains(entry.name()) && !entry.name().startsWith("tf.random."))
                .filter(entry -> !intercepted(entry).equals(entry.example()))
                .map(entry -> dynamicTest(entry.name(), () -> run(entry)));
        return Stream.concat(
                walk,
                Stream.of(
                        dynamicTest("hypot, which only NumPy names", this::checkHypot),
                        dynamicTest("no primitive was missed", this::requireFullCoverage)));
    }

    private void checkHypot() {
        check(
                "hypot",
                at -> List.of(Trigonometry.hypot(at.get(0), at.get(1))),
                List.of(Tensor.vector(3.0, -0.5), Tensor.vector(4.0, 1.2)));
    }

    private static String intercepted(Entry entry) {
        String code = entry.example();
        if (entry.kind() == Entry.Kind.METHOD) {
            int call = code.lastIndexOf("." + entry.simpleName() + "(");
            boolean onTensor = call > 0 && code.startsWith("tf.ragged.constant(") && !code.contains("\n");
            return onTensor
                    ? "probe(lambda self: self" + code.substring(call) + ")(" + code.substring(0, call) + ")"
                    : code;
        } else if (entry.kind() == Entry.Kind.FUNCTION || entry.kind() == Entry.Kind.STATIC_METHOD) {
            return code.replaceAll("([\\w.]+\\." + entry.simpleName() + ")\\(", "probe($1)(");
        }
        return code;
    }

    private void run(Entry entry) {
        Evaluation.run(Limits.personal(), RandomState.seeded(0), () -> {
            Interpreter session = new Interpreter(Library.standard());
            session.set(
                    "probe",
                    Py.function(
                            "probe",
                            (wrapped, none) -> Py.function("call", (arguments, keywords) -> {
                                probe(entry.name(), wrapped.get(0), arguments, keywords);
                                return Py.call(wrapped.get(0), arguments, keywords);
                            })));
            return session.run(entry.name(), intercepted(entry));
        });
    }

    private void probe(String name, Object function, PyTuple arguments, PyDict keywords) {
        for (Reading reading : Reading.values()) {
            List<Tensor> inputs = new ArrayList<>();
            List<?> holes = arguments.stream()
                    .map(argument -> withHoles(argument, reading, inputs))
                    .toList();
            Function<List<Tensor>, List<Tensor>> call = at -> {
                Iterator<Tensor> next = at.iterator();
                Object filled = Nests.map(PyTuple.from(holes), leaf -> leaf == Hole.HOLE ? next.next() : leaf);
                return floatsIn(Py.call(function, (PyTuple) filled, keywords));
            };
            if (isDefinedAt(call, inputs)) {
                check(name, call, inputs);
            }
            for (int k = 0; k < inputs.size(); k++) {
                List<Tensor> ragged = new ArrayList<>(inputs);
                ragged.set(k, withEmptyRow(inputs.get(k)));
                if (ragged.get(k).isRagged() && isDefinedAt(call, ragged)) {
                    check(name + " on ragged rows", call, ragged);
                    checkedRagged.add(name);
                }
            }
        }
    }

    /** Only the function knows whether a list is one tensor or several, and whether its integers could be floats. */
    private enum Reading {
        TENSORS,
        LISTS_OF_TENSORS,
        INTEGERS_AS_FLOATS
    }

    private enum Hole {
        HOLE
    }

    private static Object withHoles(Object argument, Reading reading, List<Tensor> inputs) {
        if (reading == Reading.LISTS_OF_TENSORS && argument instanceof PyList items) {
            return PyList.from(items.stream()
                    .map(item -> withHoles(item, Reading.TENSORS, inputs))
                    .toList());
        }
        try {
            Tensor tensor = Operands.tensor(argument);
            if (reading == Reading.INTEGERS_AS_FLOATS && tensor.dtype().isInteger() && tensor.rank() > 0) {
                // Off the whole numbers and apart, since ties and steps have no slope.
                double[] values = tensor.toDoubleArray();
                Arrays.setAll(values, i -> values[i] + 0.1 + 0.013 * i + 0.007 * inputs.size());
                tensor = Tensor.of(tensor.shape(), Buffer.wrap(values));
            }
            if (!tensor.dtype().isFloating() || tensor.size() == 0) {
                return argument;
            }
            inputs.add(Reshaping.stopGradient(Reshaping.cast(tensor, DType.FLOAT64)));
            return Hole.HOLE;
        } catch (DeckleException notATensor) {
            return argument;
        }
    }

    private static Tensor withEmptyRow(Tensor x) {
        if (x.rank() == 0 || x.isRagged()) {
            return x;
        }
        return x.rank() == 1
                ? x.partitionedBy(RowPartition.fromRowLengths(1, 0, x.size() - 1))
                : x.partitionedBy(RowPartition.fromRowLengths(0, x.shape().nrows()));
    }

    private static List<Tensor> floatsIn(Object result) {
        return Nests.flatten(result).stream()
                .filter(leaf -> leaf instanceof Tensor tensor && tensor.dtype().isFloating())
                .map(Tensor.class::cast)
                .toList();
    }

    private static boolean isDefinedAt(Function<List<Tensor>, List<Tensor>> call, List<Tensor> inputs) {
        try {
            return !inputs.isEmpty() && !call.apply(inputs).isEmpty();
        } catch (DeckleException refused) {
            return false;
        }
    }

    private void check(String what, Function<List<Tensor>, List<Tensor>> call, List<Tensor> inputs) {
        Recording.Recorder witness = step -> primitivesSeen.add(step.op());
        Recording.start(witness);
        assertThat(call.apply(inputs)).isNotEmpty();
        Recording.stop(witness);
        FiniteDifferences.check(what, call, inputs);
    }

    private void requireFullCoverage() throws ReflectiveOperationException {
        Set<String> primitives =
                new TreeSet<>(Set.of("take", "place", "reshape", "cast", "sum", "prod", "min", "max", "scan"));
        for (var type : new ClassFileImporter().importPackages("dev.deckle.ops")) {
            for (Field field : type.reflect().getDeclaredFields()) {
                if (field.getType() == Elementwise.class && Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    Elementwise primitive = (Elementwise) field.get(null);
                    if (primitive.isDifferentiable()) {
                        primitives.add(primitive.name());
                    }
                }
            }
        }
        assertThat(primitivesSeen).containsAll(primitives);
        assertThat(checkedRagged)
                .contains("tf.math.exp", "tf.math.multiply", "tf.math.reduce_prod", "tf.concat", "tf.gather");
    }
}
