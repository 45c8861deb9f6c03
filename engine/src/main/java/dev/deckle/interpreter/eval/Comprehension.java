package dev.deckle.interpreter.eval;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.deckle.interpreter.value.PyDict;
import dev.deckle.interpreter.value.PyIterator;
import dev.deckle.interpreter.value.PyList;
import dev.deckle.interpreter.value.PySet;
import dev.deckle.syntax.Expr;
import dev.deckle.syntax.Expr.Container;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The {@code for} clauses of a comprehension or generator expression. Their iterators live in the frame. */
final class Comprehension {
    /** Where {@link #advance} starts the first time. */
    static final int OUTERMOST = 0;

    private record Clause(Node iterable, int iteratorSlot, Place target, List<Node> conditions) {}

    private final Clause[] clauses;
    private final int[] ownSlots;

    /** Opens a block of {@code compiler}'s scope, which the caller closes. */
    private Comprehension(Compiler compiler, Expr.Comprehension syntax, Node firstIterable) {
        List<String> names = new ArrayList<>();
        syntax.clauses().forEach(clause -> clause.names().forEach(name -> names.add(name.id())));
        List<Integer> slots = new ArrayList<>(compiler.scope().openBlock(names));
        clauses = new Clause[syntax.clauses().size()];
        for (int i = 0; i < clauses.length; i++) {
            Expr.Clause clause = syntax.clauses().get(i);
            clauses[i] = new Clause(
                    i == 0 ? firstIterable : compiler.expression(clause.iterable()),
                    compiler.scope().newSlot(),
                    compiler.place(clause.target()),
                    List.of(compiler.expressions(clause.conditions())));
            slots.add(clauses[i].iteratorSlot());
        }
        ownSlots = Ints.toArray(slots);
    }

    static Node compile(Compiler compiler, Expr.Comprehension syntax) {
        // The first iterable belongs to the code around the comprehension.
        Node first = compiler.expression(syntax.clauses().get(0).iterable());
        if (syntax.container() == Container.GENERATOR) {
            return generator(compiler.nested(Set.of(), Set.of()), syntax, first);
        }
        long before = compiler.work();
        Comprehension loops = new Comprehension(compiler, syntax, first);
        Container container = syntax.container();
        BiConsumer<Object, Frame> add = adder(compiler, syntax);
        long work = compiler.work() - before + 1;
        compiler.scope().closeBlock();
        return Node.of(
                syntax.span(),
                frame -> loops.collect(
                        frame,
                        container == Container.LIST
                                ? new PyList()
                                : container == Container.SET ? new PySet(false) : new PyDict(),
                        add,
                        work));
    }

    private static BiConsumer<Object, Frame> adder(Compiler compiler, Expr.Comprehension syntax) {
        if (syntax.container() == Container.DICT) {
            Displays.DictPart entry = Displays.DictPart.compile(compiler, syntax.element());
            return (dict, frame) -> entry.addTo((PyDict) dict, frame);
        }
        Node element = compiler.expression(syntax.element());
        return syntax.container() == Container.LIST
                ? (list, frame) -> ((PyList) list).add(element.eval(frame))
                : (set, frame) -> ((PySet) set).add(element.eval(frame));
    }

    private static Node generator(Compiler inner, Expr.Comprehension syntax, Node first) {
        Comprehension loops = new Comprehension(inner, syntax, first);
        Node element = inner.expression(syntax.element());
        Generator.Code code = new Generator.Code(loops, element, inner.work(), inner.levels());
        Layout layout = inner.scope().layout();
        return Node.of(syntax.span(), frame -> {
            @Nullable Object[] slots = layout.newSlots(layout.capture(frame));
            loops.begin(OUTERMOST, frame, slots);
            return new Generator(code, slots);
        });
    }

    private Object collect(Frame frame, Object result, BiConsumer<Object, Frame> add, long work) {
        frame.stack.push(result);
        try {
            begin(OUTERMOST, frame, frame.slots);
            for (int level = OUTERMOST; advance(frame, level, work); level = innermost()) {
                add.accept(result, frame);
            }
            return frame.stack.pop(1, result);
        } finally {
            // Closures made in this run keep their cells, and the next run has new ones.
            for (int slot : ownSlots) {
                frame.slots[slot] = null;
            }
        }
    }

    private void begin(int level, Frame frame, @Nullable Object[] slots) {
        slots[clauses[level].iteratorSlot()] = Loops.iterator(frame, clauses[level].iterable());
    }

    /** Where {@link #advance} starts after the first time. */
    int innermost() {
        return clauses.length - 1;
    }

    /** Binds the targets to their next values that pass every condition, and tells whether there were any. */
    boolean advance(Frame frame, int from, long work) {
        int level = from;
        while (level >= 0) {
            Clause clause = clauses[level];
            Object item = Loops.next(
                    frame, (PyIterator) requireNonNull(frame.slots[clause.iteratorSlot()]), clause.iterable(), work);
            if (item == null) {
                level--;
                continue;
            }
            clause.target().assign(frame, item);
            if (passes(frame, clause.conditions())) {
                if (level == innermost()) {
                    return true;
                }
                begin(++level, frame, frame.slots);
            }
        }
        return false;
    }

    private static boolean passes(Frame frame, List<Node> conditions) {
        for (int i = 0; i < conditions.size(); i++) {
            if (!conditions.get(i).test(frame)) {
                return false;
            }
        }
        return true;
    }
}
