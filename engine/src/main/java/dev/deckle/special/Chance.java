package dev.deckle.special;

/** A probability with its complement and their logs, each to full precision however close the other is to 1. */
public record Chance(double p, double q, double logP, double logQ) {
    public static Chance of(double p) {
        return new Chance(p, 1 - p, Math.log(p), Special.log1p(0 - p));
    }

    public static Chance ofLogit(double logit) {
        double excess = Special.softplusExcess(logit);
        double odds = Math.exp(-Math.abs(logit));
        return new Chance(
                (logit < 0 ? odds : 1) / (1 + odds),
                (logit > 0 ? odds : 1) / (1 + odds),
                Math.min(logit, 0) - excess,
                Math.min(0 - logit, 0) - excess);
    }

    /** The chance whose odds p / q are {@code odds}; their log stands in where they overflow or underflow. */
    public static Chance ofOdds(double odds, double logOdds) {
        double lesser = odds > 1 ? 1 / odds : odds;
        double logLarger = 0 - Special.log1p(lesser);
        Chance chance = new Chance(lesser / (1 + lesser), 1 / (1 + lesser), logLarger - Math.abs(logOdds), logLarger);
        return odds > 1 ? chance.complement() : chance;
    }

    public Chance complement() {
        return new Chance(q, p, logQ, logP);
    }
}
