package dev.deckle.distributions.scalar;

import dev.deckle.special.Draws;
import dev.deckle.tensor.DType;

/** The inner loops over laws. Each family has copies of its own, into which the JIT can inline its law. */
interface Loops {
    double ask(Law law, Question question, double x);

    void askOne(Law law, Question question, double[] points, double[] results, int from, int to);

    /** Replaces each point by its member's answer. */
    void askEach(Cursor<Law> laws, Question question, double[] points);

    /** As {@link #askEach}, with a new law for each point, which never escapes and so is never allocated. */
    void askFresh(ScalarDistribution family, Values batch, Cursor<Law> members, Question question, double[] points);

    void drawOne(Law law, Draws draws, DType dtype, double[] results, int count);

    void drawEach(Cursor<Law> laws, Draws draws, DType dtype, double[] results);

    void drawFresh(
            ScalarDistribution family, Values batch, Cursor<Law> members, Draws draws, DType dtype, double[] results);
}
