package dev.deckle.special;

/** A probability with its complement and their logs, each to full precision however close the other is to 1. */
public record Chance(double p, double q, double logP, double logQ) {
    public static Chance of(double p) {
        return new Chance(p, 1 - p, Math.log(p), Special.log1p(0 - p));
    }

    public static Chance ofLogit(double logit) {
        double odds = Math.exp(-Math.abs(logit));
        return smallerFirst(odds, -Math.abs(logit), logit > 0);
    }

    /** The chance whose odds p / q are {@code odds}; their log stands in where they overflow or underflow. */
    public static Chance ofOdds(double odds, double logOdds) {
        return smallerFirst(odds > 1 ? 1 / odds : odds, -Math.abs(logOdds), odds > 1);
    }

    private static Chance smallerFirst(double odds, double logOdds, boolean flip) {
        double logLarger = 0 - Special.log1p(odds);
        Chance chance = new Chance(odds / (1 + odds), 1 / (1 + odds), logOdds + logLarger, logLarger);
        return flip ? chance.complement() : chance;
    }

    public Chance complement() {
        return new Chance(q, p, logQ, logP);
    }
}
