package dev.deckle.distributions.scalar;

import dev.deckle.special.Draws;
import dev.deckle.tensor.DType;

/** The one source of {@link Loops}, written for {@link dev.deckle.runtime.LoopCopies}. */
final class LawLoops implements Loops {
    @Override
    public double ask(Law law, Question question, double x) {
        if (question instanceof Question.OfTail side) {
            return law.cumulative(x, side.tail());
        } else if (question instanceof Question.OfQuantile given) {
            return law.quantile(x, given.dtype());
        }
        return question == Question.OfDensity.LOG_PROB ? law.logProb(x) : law.prob(x);
    }

    @Override
    public void askOne(Law law, Question question, double[] points, double[] results, int from, int to) {
        for (int i = from; i < to; i++) {
            results[i] = ask(law, question, points[i]);
        }
    }

    @Override
    public void askEach(Cursor<Law> laws, Question question, double[] points) {
        for (int i = 0, count = laws.count(); i < count; i++) {
            points[i] = ask(laws.at(i), question, points[i]);
        }
    }

    @Override
    public void askFresh(
            ScalarDistribution family, Values batch, Cursor<Law> members, Question question, double[] points) {
        for (int i = 0, count = members.count(); i < count; i++) {
            points[i] = ask(family.law(batch.ofMember(members.member(i))), question, points[i]);
        }
    }

    @Override
    public void drawOne(Law law, Draws draws, DType dtype, double[] results, int count) {
        if (!law.drawBlock(draws, results, count)) {
            for (int i = 0; i < count; i++) {
                results[i] = law.draw(draws);
            }
        }
        double least = law.inside(Double.NEGATIVE_INFINITY, dtype);
        double most = law.inside(Double.POSITIVE_INFINITY, dtype);
        for (int i = 0; i < count; i++) {
            if (!(results[i] >= least && results[i] <= most)) {
                results[i] = law.inside(results[i], dtype);
            }
        }
    }

    @Override
    public void drawEach(Cursor<Law> laws, Draws draws, DType dtype, double[] results) {
        for (int i = 0, count = laws.count(); i < count; i++) {
            Law law = laws.at(i);
            results[i] = law.inside(law.draw(draws), dtype);
        }
    }

    @Override
    public void drawFresh(
            ScalarDistribution family, Values batch, Cursor<Law> members, Draws draws, DType dtype, double[] results) {
        for (int i = 0, count = members.count(); i < count; i++) {
            Law law = family.law(batch.ofMember(members.member(i)));
            results[i] = law.inside(law.draw(draws), dtype);
        }
    }
}
