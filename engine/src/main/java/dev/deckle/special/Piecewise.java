package dev.deckle.special;

import static java.lang.Double.NaN;

import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A costly function, made cheap by a polynomial on each short piece of its domain. Pieces shrink towards two anchors,
 * where it may be singular, so a point's piece is read off the leading bits of its distance from the nearer one.
 *
 * <p>A piece is fitted when it is first needed, and checked against the function. Where the check fails, or there is no
 * piece, the function itself answers. So a result never depends on what was asked before, or by which thread.
 */
@SuppressWarnings("ReferenceEquality")
public final class Piecewise implements DoubleUnaryOperator {
    /** Each doubling of the distance has 32 pieces. */
    private static final int PIECE_BITS = 5;

    private static final int SHIFT = 52 - PIECE_BITS;

    /** Chebyshev's extreme points, which include both ends, so that no jump can hide beyond the last. */
    private static final double[] NODES = {-1, 1, -0.2225, 0.2225, -0.6235, 0.6235, -0.901, 0.901};

    /** Near two peaks of the error, and not symmetric, so that neither an odd nor an even error passes. */
    private static final double[] CHECKS = {0.02, -0.78};

    /** A piece must vary by this many tolerances, so that its errors cannot carry it past a bound such as 1. */
    private static final double LEAST_VARIATION = 0x1p16;

    /** For the special functions themselves: a few roundings. */
    static final Tolerance ROUNDING = new Tolerance(0x1p-49, 0);

    private static final Piece UNFIT = new Piece(NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN);

    private final DoubleUnaryOperator exact;
    private final double low;
    private final double high;
    private final Tolerance tolerance;
    private final int firstKey;

    // Racy on purpose: pieces are immutable, and one that is lost is only fitted again.
    private final @Nullable Piece[] pieces;

    /** An error of {@code share} of a value is allowed, and values below {@code floor} count as that. */
    public record Tolerance(double share, double floor) {}

    /**
     * Covers the points above {@code low} or below {@code high}, either of which may be infinite, from a distance of
     * {@code reach} down through so many halvings. The function must have no narrow peak on a level background.
     */
    public Piecewise(
            DoubleUnaryOperator exact, double low, double high, double reach, int halvings, Tolerance tolerance) {
        this.exact = exact;
        this.low = low;
        this.high = high;
        this.tolerance = tolerance;
        pieces = new Piece[2 * (halvings << PIECE_BITS)];
        firstKey = Math.max(0, 2 * (step(reach) + 1) - pieces.length);
    }

    /** Covers the positive numbers up to {@code reach}, all but the least, to the last few bits. */
    static Piecewise upTo(double reach, DoubleUnaryOperator exact) {
        return new Piecewise(exact, 0, Double.POSITIVE_INFINITY, reach, 24, ROUNDING);
    }

    /** It rises with the distance, and is larger still for a negative one. */
    private static int step(double distance) {
        return (int) (Double.doubleToRawLongBits(distance) >>> SHIFT);
    }

    @Override
    public double applyAsDouble(double x) {
        int slot = Math.min(2 * step(x - low), 2 * step(high - x) + 1) - firstKey;
        Piece piece = slot >= 0 && slot < pieces.length ? pieces[slot] : UNFIT;
        return piece == null || piece == UNFIT ? withoutPiece(x, slot) : piece.at(x);
    }

    public void atEach(double[] points, double[] results, int from, int to) {
        for (int i = from; i < to; i++) {
            results[i] = applyAsDouble(points[i]);
        }
    }

    private double withoutPiece(double x, int slot) {
        Piece piece = slot >= 0 && slot < pieces.length ? pieces[slot] : UNFIT;
        if (piece == null) {
            piece = fit(slot + firstKey);
            pieces[slot] = piece;
        }
        return piece == UNFIT ? exact.applyAsDouble(x) : piece.at(x);
    }

    private Piece fit(int key) {
        double near = Double.longBitsToDouble((long) (key / 2) << SHIFT);
        double half = (Double.longBitsToDouble((key / 2 + 1L) << SHIFT) - near) / 2;
        double centre = key % 2 == 0 ? low + (near + half) : high - (near + half);
        double[] offsets = new double[NODES.length];
        double[] values = new double[NODES.length];
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < NODES.length; i++) {
            double x = centre + half * NODES[i];
            offsets[i] = x - centre;
            values[i] = exact.applyAsDouble(x);
            least = Math.min(least, values[i]);
            most = Math.max(most, values[i]);
        }
        double allowed = tolerance.share * Math.max(tolerance.floor, Math.max(least, -most));
        if (!(allowed >= Double.MIN_NORMAL && most - least > LEAST_VARIATION * allowed)) {
            return UNFIT;
        }
        Piece piece = Piece.through(centre, offsets, values);
        for (double check : CHECKS) {
            double x = centre + half * check;
            if (!(Math.abs(piece.at(x) - exact.applyAsDouble(x)) <= allowed)) {
                return UNFIT;
            }
        }
        return piece;
    }

    /** A polynomial in the distance from its centre. */
    private record Piece(
            double centre, double c0, double c1, double c2, double c3, double c4, double c5, double c6, double c7) {
        /** Newton's divided differences, multiplied out. It works in {@code c}, which holds the values at first. */
        static Piece through(double centre, double[] offsets, double[] c) {
            // Without the common part of the values, the differences are rounded at their own size.
            double level = c[2];
            for (int i = 0; i < c.length; i++) {
                c[i] -= level;
            }
            for (int order = 1; order < c.length; order++) {
                for (int i = c.length - 1; i >= order; i--) {
                    c[i] = (c[i] - c[i - 1]) / (offsets[i] - offsets[i - order]);
                }
            }
            for (int order = c.length - 2; order >= 0; order--) {
                for (int i = order; i < c.length - 1; i++) {
                    c[i] -= offsets[order] * c[i + 1];
                }
            }
            return new Piece(centre, level + c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]);
        }

        double at(double x) {
            double t = x - centre;
            double square = t * t;
            // In pairs, which a processor can work on side by side.
            double upper = (c4 + c5 * t) + square * (c6 + c7 * t);
            return c0 + ((c1 * t + square * (c2 + c3 * t)) + square * square * upper);
        }
    }
}
