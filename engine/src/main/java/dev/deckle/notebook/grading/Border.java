package dev.deckle.notebook.grading;

import static dev.deckle.runtime.ErrorKind.RUNTIME_ERROR;

import dev.deckle.autodiff.Variable;
import dev.deckle.distributions.Parameterized;
import dev.deckle.distributions.bijectors.TransformedVariable;
import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PyCallable;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PySet;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.library.tensors.NumpyArray;
import dev.deckle.notebook.kernel.Snapshot;
import dev.deckle.runtime.Budget;
import dev.deckle.runtime.Census;
import dev.deckle.runtime.DeckleException;
import dev.deckle.runtime.ErrorKind;
import dev.deckle.runtime.Evaluation;
import dev.deckle.runtime.RandomState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What stands between the teacher's code and an answer. Containers cross it as copies and functions behind a guard, so
 * an answer that is called cannot change what the tests will compare it with. Where the model answer changes its
 * arguments, as a training step does, the student's may too; the data that the teacher's cells made never changes.
 */
final class Border implements Census.Shared {
    /** The answers that have changed their arguments in the model. The model's border adds to it. */
    private final Set<String> inPlace;

    private final boolean ofModel;
    private final List<Object> data = new ArrayList<>();
    private final Set<Variable> lent = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Snapshot> calls = new ArrayDeque<>();
    private @Nullable String called;
    private long seed;
    private long reseedings;

    Border(Set<String> inPlace, boolean ofModel) {
        this.inPlace = inPlace;
        this.ofModel = ofModel;
    }

    /** Starts on another piece of the teacher's code. */
    void begin(long newSeed) {
        if (ofModel) {
            inPlace.clear();
        }
        data.clear();
        lent.clear();
        called = null;
        seed = newSeed;
        reseedings = 0;
    }

    /** From now on, whatever an answer does to this value is undone as it returns. */
    void protect(Object value) {
        data.add(value);
        calls.forEach(call -> call.add(value));
    }

    /** The answer that was called last, if any. */
    @Nullable
    String called() {
        return called;
    }

    /** The value of the answer {@code name}, or what it returned, as the teacher's code gets it. */
    Object admit(String name, Object value) {
        return cross(name, value, variables -> {});
    }

    private Object cross(String name, Object value, Consumer<List<Variable>> shared) {
        Budget budget = Budget.current();
        budget.enter();
        try {
            if (value instanceof PySequence items) {
                Object[] copy = PySequence.allocate(items.size());
                Arrays.setAll(copy, i -> cross(name, items.get(i), shared));
                return items.withItems(copy);
            } else if (value instanceof List<?> rows) {
                return cross(name, PyList.from(rows), shared);
            } else if (value instanceof PyDict entries) {
                PyDict copy = entries.emptyLike();
                entries.forEach((key, item) -> copy.put(key, cross(name, item, shared)));
                return copy;
            } else if (value instanceof PySet set) {
                return PySet.of(set, set.isFrozen());
            } else if (value instanceof NumpyArray array) {
                return new NumpyArray(array.toTensor(), array.isScalar(), array.isText());
            } else if (value instanceof PyCallable function && !(value instanceof Census.Shared)) {
                return Py.function(
                        name, (arguments, keywords) -> call(name, function, PyTuple.pair(arguments, keywords)));
            }
            shared.accept(variablesOf(value));
            return value;
        } finally {
            budget.leave();
        }
    }

    static List<Variable> variablesOf(Object value) {
        if (value instanceof Parameterized made) {
            return made.parameters().variables();
        } else if (value instanceof TransformedVariable transformed) {
            return transformed.variables();
        }
        return value instanceof Variable variable ? List.of(variable) : List.of();
    }

    /** @param arguments the positional ones, and a dict of the rest */
    private Object call(String name, PyCallable function, PyTuple arguments) {
        Snapshot kept = new Snapshot();
        Snapshot passed = new Snapshot();
        data.forEach(kept::add);
        passed.add(arguments);
        boolean mayChange = ofModel || inPlace.contains(name);
        PyTuple handed = mayChange ? arguments : (PyTuple) cross(name, arguments, lent::addAll);
        if (!mayChange) {
            // It may have kept one from an earlier call.
            lent.forEach(kept::add);
        }
        RandomState random = Evaluation.current().random();
        OptionalLong seeded = random.reseededTo();
        called = name;
        calls.push(kept);
        try {
            return admit(name, Py.call(function, (PyTuple) handed.get(0), (PyDict) handed.get(1)));
        } catch (DeckleException e) {
            throw e.kind() == ErrorKind.STOP_ITERATION ? notAnEnd(e) : e;
        } finally {
            calls.pop();
            if (!mayChange) {
                passed.restore();
            } else if (ofModel && passed.hasChanged()) {
                inPlace.add(name);
            }
            kept.restore();
            if (!random.reseededTo().equals(seeded)) {
                // Or the answer would choose what the tests draw next.
                random.reseed(RandomState.split(seed, ++reseedings));
            }
        }
    }

    /** A StopIteration would quietly end a loop of tests that calls the answer through {@code map}. */
    private static DeckleException notAnEnd(DeckleException stop) {
        DeckleException error = RUNTIME_ERROR.of("an answer raised StopIteration");
        return stop.position() == null ? error : error.at(stop.position());
    }
}
