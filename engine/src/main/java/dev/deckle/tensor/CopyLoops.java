package dev.deckle.tensor;

/** The loops of a {@link Copier}. In each copy the JIT sees one pair of dtypes, and reduces a move to a load and store. */
final class CopyLoops extends Copier {
    private static final int REAL = 0;
    private static final int INTEGER = 1;
    private static final int OBJECT = 2;

    /** From this length on, a value is repeated sooner by a few copies that double than one at a time. */
    private static final int LONG_RUN = 128;

    @Override
    void convert(Buffer source, int from, Buffer target, int at, int count) {
        int kind = kindOf(source);
        if (kind == REAL) {
            // A move that cuts a float to an integer compiles too large for the JIT to inline.
            for (int i = 0; i < count; i++) {
                target.setDouble(at + i, source.getDouble(from + i));
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            move(kind, source, from + i, target, at + i);
        }
    }

    @Override
    void gather(Buffer source, Spans spans, Buffer target, int at) {
        int kind = kindOf(source);
        int[] starts = spans.targets();
        int[] ends = spans.ends();
        int count = spans.count();
        int step = spans.step();
        if (!spans.areShort()) {
            for (int span = 0, begin = 0; span < count; begin = ends[span++]) {
                copy(kind, source, starts[span], step, target, at + begin, 1, ends[span] - begin);
            }
            return;
        }
        // With no branch between them, the reads of scattered spans wait for memory together and not in turn.
        for (int span = 0, begin = 0; span < count; begin = ends[span++]) {
            move(kind, source, starts[span], target, at + begin);
        }
        if (count < spans.size()) {
            gatherShort(kind, source, spans, target, at);
        }
    }

    private static void gatherShort(int kind, Buffer source, Spans spans, Buffer target, int at) {
        int[] starts = spans.targets();
        int[] ends = spans.ends();
        int step = spans.step();
        for (int i = 0, span = 0, end = 0, from = 0, size = spans.size(); i < size; i++, from += step) {
            if (i == end) {
                from = starts[span];
                end = ends[span++];
            }
            move(kind, source, from, target, at + i);
        }
    }

    @Override
    void place(Buffer source, Spans spans, Buffer target) {
        int kind = kindOf(source);
        int[] starts = spans.targets();
        int[] ends = spans.ends();
        int step = spans.step();
        int base = spans.from();
        if (!spans.areShort()) {
            for (int span = 0, begin = 0; span < spans.count(); begin = ends[span++]) {
                copy(kind, source, base + begin, 1, target, starts[span], step, ends[span] - begin);
            }
            return;
        }
        for (int i = 0, span = 0, end = 0, at = 0, size = spans.size(); i < size; i++, at += step) {
            if (i == end) {
                at = starts[span];
                end = ends[span++];
            }
            move(kind, source, base + i, target, at);
        }
    }

    private static void copy(
            int kind, Buffer source, int from, int sourceStep, Buffer target, int at, int targetStep, int length) {
        if (sourceStep == 1 && targetStep == 1) {
            source.copyTo(from, target, at, length);
            return;
        } else if (sourceStep == 0 && targetStep == 1 && length >= LONG_RUN) {
            move(kind, source, from, target, at);
            target.repeat(at, length);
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
