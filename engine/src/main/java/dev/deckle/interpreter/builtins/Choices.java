package dev.deckle.interpreter.builtins;

import dev.deckle.interpreter.Py;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySequence;
import dev.deckle.interpreter.value.PyTuple;
import dev.deckle.runtime.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The combinatoric iterators: tuples of one item from each of some pools, with their indices counting up in order. */
final class Choices extends PyIterator {
    /** Gives the least index that a place may take from {@code from} on, given those before it. One too large means none. */
    private interface Rule {
        int least(int[] indices, int place, int from);
    }

    private final List<Object> pools;
    private final Rule rule;
    private final int[] indices;
    private boolean started;
    private boolean done;

    private Choices(String name, List<Object> pools, Rule rule, boolean possible) {
        super(name);
        this.pools = pools;
        this.rule = rule;
        this.indices = new int[pools.size()];
        this.done = !possible;
    }

    /** Each pool is a list. */
    static PyIterator product(List<Object> pools) {
        return new Choices(
                "product", pools, (indices, place, from) -> from, pools.stream().allMatch(Py::truth));
    }

    static PyIterator permutations(PyList pool, int count) {
        return of("permutations", pool, count, count <= pool.size(), (indices, place, from) -> {
            Budget.current().poll(place);
            BitSet used = new BitSet();
            Arrays.stream(indices, 0, place).forEach(used::set);
            return used.nextClearBit(from);
        });
    }

    static PyIterator combinations(PyList pool, int count, boolean again) {
        int gap = again ? 0 : 1;
        return of(
                again ? "combinations_with_replacement" : "combinations",
                pool,
                count,
                again ? count == 0 || !pool.isEmpty() : count <= pool.size(),
                (indices, place, from) -> {
                    int index = Math.max(from, place == 0 ? 0 : indices[place - 1] + gap);
                    // It must leave an item for each place after it.
                    return index + gap * (count - 1 - place) < pool.size() ? index : pool.size();
                });
    }

    private static PyIterator of(String name, PyList pool, int count, boolean possible, Rule rule) {
        return new Choices(name, PyTuple.of(pool).repeat(possible ? count : 0), rule, possible);
    }

    private PyList pool(int place) {
        return (PyList) pools.get(place);
    }

    @Override
    public @Nullable Object next() {
        int moved = started ? indices.length - 1 : -1;
        for (; !done && moved >= 0; moved--) {
            indices[moved] = rule.least(indices, moved, indices[moved] + 1);
            if (indices[moved] < pool(moved).size()) {
                break;
            }
        }
        done |= started && moved < 0;
        started = true;
        if (done) {
            return null;
        }
        Object[] items = PySequence.allocate(indices.length);
        for (int place = 0; place < items.length; place++) {
            indices[place] = place > moved ? rule.least(indices, place, 0) : indices[place];
            items[place] = pool(place).get(indices[place]);
        }
        return PyTuple.wrap(items);
    }
}
