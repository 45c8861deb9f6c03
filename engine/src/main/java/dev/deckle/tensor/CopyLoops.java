package dev.deckle.tensor;

/** The loops of a {@link Copier}. In each copy the JIT sees one pair of dtypes, and reduces a move to a load and store. */
final class CopyLoops extends Copier {
    /** Below this length a plain loop beats the call to arraycopy. */
    private static final int SHORT_SPAN = 24;

    private static final int REAL = 0;
    private static final int INTEGER = 1;
    private static final int OBJECT = 2;

    @Override
    void convert(Buffer source, int from, Buffer target, int at, int count) {
        int kind = kindOf(source);
        for (int i = 0; i < count; i++) {
            move(kind, source, from + i, target, at + i);
        }
    }

    @Override
    void gather(Buffer source, Spans spans, Buffer target, int at) {
        int kind = kindOf(source);
        int[] starts = spans.targets();
        int count = spans.count();
        if (count == spans.size()) {
            for (int i = 0; i < count; i++) {
                move(kind, source, starts[i], target, at + i);
            }
            return;
        }
        int[] ends = spans.ends();
        int step = spans.step();
        for (int span = 0, begin = 0; span < count; begin = ends[span++]) {
            copy(kind, source, starts[span], step, target, at + begin, 1, ends[span] - begin);
        }
    }

    @Override
    void place(Buffer source, Spans spans, Buffer target) {
        int kind = kindOf(source);
        int[] starts = spans.targets();
        int[] ends = spans.ends();
        for (int span = 0, begin = 0; span < spans.count(); begin = ends[span++]) {
            copy(kind, source, spans.from() + begin, 1, target, starts[span], spans.step(), ends[span] - begin);
        }
    }

    private static void copy(
            int kind, Buffer source, int from, int sourceStep, Buffer target, int at, int targetStep, int length) {
        if (length > SHORT_SPAN && sourceStep == 1 && targetStep == 1) {
            source.copyTo(from, target, at, length);
            return;
        }
        for (int i = 0; i < length; i++) {
            move(kind, source, from + i * sourceStep, target, at + i * targetStep);
        }
    }

    private static int kindOf(Buffer source) {
        return source.dtype().isFloating() ? REAL : source.dtype().isObject() ? OBJECT : INTEGER;
    }

    private static void move(int kind, Buffer source, int from, Buffer target, int at) {
        if (kind == REAL) {
            target.setDouble(at, source.getDouble(from));
        } else if (kind == INTEGER) {
            target.setLong(at, source.getLong(from));
        } else {
            target.set(at, source.get(from));
        }
    }
}
