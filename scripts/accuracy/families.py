"""Each scalar family in mpmath: its log density, both tails and its moments, straight from the definitions."""

from collections.abc import Callable
from dataclasses import dataclass, field

import mpmath as mp
from mpmath import atan, digamma, erf, erfc, euler, exp, expm1, inf, log, log1p, loggamma, mpf, pi, sqrt

Real = mp.mpf
Tails = tuple[Real, Real]
mp.mp.dps = 70


@dataclass
class Law:
    log_prob: Callable[[Real], Real]
    tails: Callable[[Real], Tails]
    centre: Real
    spread: Real
    low: Real = -inf
    high: Real = inf
    discrete: bool = False
    statistics: dict[str, Real] = field(default_factory=dict)


def from_lower(lower: Real) -> Tails:
    return lower, 1 - lower


def from_hazard(hazard: Real) -> Tails:
    hazard = min(hazard, mpf(10) ** 400)
    return -expm1(-hazard), exp(-hazard)


def fraction(first: Real, term: Callable[[int], tuple[Real, Real]]) -> Real:
    """first + a1 / (b1 + a2 / (b2 + ...))."""
    value, above, below, n = first, first, mpf(0), 0
    while abs(above * below - 1) > mpf(10) ** -55 or n < 4:
        n += 1
        a, b = term(n)
        above, below = b + a / above, 1 / (b + a * below)
        value *= above * below
    return value


def log_beta(a: Real, b: Real) -> Real:
    return loggamma(a) + loggamma(b) - loggamma(a + b)


def gamma_tails(a: Real, x: Real) -> Tails:
    kernel = exp(a * log(x) - x - loggamma(a))
    if x > a + 1:
        return from_lower(kernel / fraction(x + 1 - a, lambda n: (n * (a - n), x + 2 * n + 1 - a)))[::-1]
    return from_lower(kernel / fraction(a, lambda n: (-(a + n // 2) * x if n % 2 else n // 2 * x, a + n)))


def beta_tails(a: Real, b: Real, p: Real, q: Real) -> Tails:
    if p * (b + 1) > q * (a + 1):
        return beta_tails(b, a, q, p)[::-1]

    def term(n: int) -> tuple[Real, Real]:
        m = n // 2
        return (-(a + m) * (a + b + m) if n % 2 else m * (b - m)) * p / ((a + n - 1) * (a + n)), mpf(1)

    return from_lower(exp(a * log(p) + b * log(q) - log_beta(a, b)) / a / fraction(mpf(1), term))


def normal_above(z: Real) -> Real:
    return erfc(z / sqrt(2)) / 2 if abs(z) < 1e100 else mpf(z < 0)


def normal_log_prob(z: Real) -> Real:
    return -z * z / 2 - log(2 * pi) / 2


def symmetric(above: Callable[[Real], Real]) -> Callable[[Real], Tails]:
    return lambda z: from_lower(above(-z)) if z < 0 else from_lower(above(z))[::-1]


def shifted(
    loc: Real, scale: Real, log_prob: Callable[[Real], Real], tails: Callable[[Real], Tails], low: Real = -inf
) -> Law:
    return Law(lambda x: log_prob((x - loc) / scale) - log(scale), lambda x: tails((x - loc) / scale), loc, scale, low)


def with_moments(law: Law, mean: Real, variance: Real, entropy: Real | None = None) -> Law:
    law.centre, law.spread = mean, sqrt(variance)
    law.statistics = {"mean": mean, "variance": variance} | ({} if entropy is None else {"entropy": entropy})
    return law


def Normal(loc: Real, scale: Real) -> Law:
    return shifted(loc, scale, normal_log_prob, symmetric(normal_above))


def HalfNormal(scale: Real) -> Law:
    return shifted(
        mpf(0), scale, lambda z: normal_log_prob(z) + log(2), lambda z: (erf(z / sqrt(2)), 2 * normal_above(z)), mpf(0)
    )


def exponentiated(of_log: Law) -> Law:
    median = exp(of_log.centre)
    return Law(
        lambda x: of_log.log_prob(log(x)) - log(x),
        lambda x: of_log.tails(log(x)),
        median,
        median * of_log.spread,
        mpf(0),
    )


def LogNormal(loc: Real, scale: Real) -> Law:
    law = exponentiated(Normal(loc, scale))
    law.statistics = {"variance": expm1(scale**2) * exp(2 * loc + scale**2)}
    return law


def LogLogistic(loc: Real, scale: Real) -> Law:
    law = exponentiated(Logistic(loc, scale))
    mean, square = (exp(order * loc) / mp.sincpi(order * scale) if order * scale < 1 else inf for order in (1, 2))
    return with_moments(law, mean, square - mean**2) if square < inf else law


def TruncatedNormal(loc: Real, scale: Real, low: Real, high: Real) -> Law:
    def mass(a: Real, b: Real) -> Real:
        if a < 0 < b:
            return (erf(b / sqrt(2)) - erf(a / sqrt(2))) / 2
        return normal_above(a) - normal_above(b) if a >= 0 else mass(-b, -a)

    a, b = (low - loc) / scale, (high - loc) / scale
    total = mass(a, b)
    law = shifted(
        loc, scale, lambda z: normal_log_prob(z) - log(total), lambda z: (mass(a, z) / total, mass(z, b) / total), low
    )
    law.high = high
    at_a, at_b = exp(normal_log_prob(a)) / total, exp(normal_log_prob(b)) / total
    square = 1 + (a * at_a if at_a else 0) - (b * at_b if at_b else 0)
    entropy = log(scale * total * sqrt(2 * pi)) + square / 2
    return with_moments(law, loc + scale * (at_a - at_b), scale**2 * (square - (at_a - at_b) ** 2), entropy)


def StudentT(df: Real, loc: Real, scale: Real) -> Law:
    peak = -log_beta(df / 2, mpf(0.5)) - log(df) / 2

    def above(z: Real) -> Real:
        return beta_tails(df / 2, mpf(0.5), df / (df + z * z), z * z / (df + z * z))[0] / 2 if z else mpf(0.5)

    law = shifted(loc, scale, lambda z: peak - (df + 1) / 2 * log1p(z * z / df), symmetric(above))
    law.statistics = {"entropy": (df + 1) / 2 * (digamma((df + 1) / 2) - digamma(df / 2)) - peak + log(scale)}
    return law


def Cauchy(loc: Real, scale: Real) -> Law:
    return shifted(loc, scale, lambda z: -log(pi * (1 + z * z)), symmetric(lambda z: mp.atan2(1, z) / pi))


def HalfCauchy(loc: Real, scale: Real) -> Law:
    return shifted(
        loc, scale, lambda z: -log(pi / 2 * (1 + z * z)), lambda z: (2 * atan(z) / pi, 2 * atan(1 / z) / pi), loc
    )


def Laplace(loc: Real, scale: Real) -> Law:
    return shifted(loc, scale, lambda z: -abs(z) - log(2), symmetric(lambda z: exp(-z) / 2))


def Logistic(loc: Real, scale: Real) -> Law:
    return shifted(loc, scale, lambda z: -abs(z) - 2 * log1p(exp(-abs(z))), symmetric(lambda z: 1 / (1 + exp(z))))


def Gumbel(loc: Real, scale: Real) -> Law:
    return shifted(loc, scale, lambda z: -z - exp(min(-z, 1000)), lambda z: from_hazard(exp(-z))[::-1])


def Uniform(low: Real, high: Real) -> Law:
    width = high - low
    law = Law(lambda x: -log(width), lambda x: ((x - low) / width, (high - x) / width), low, width, low, high)
    return with_moments(law, (low + high) / 2, width**2 / 12)


def Triangular(low: Real, high: Real, peak: Real) -> Law:
    width = high - low

    def height(x: Real) -> Real:
        return (x - low) / (peak - low) if x < peak else (high - x) / (high - peak)

    def tails(x: Real) -> Tails:
        with mp.workdps(700):
            near = height(x) * (x - low if x < peak else high - x) / width
            return from_lower(near) if x < peak else from_lower(near)[::-1]

    variance = (low**2 + high**2 + peak**2 - low * high - low * peak - high * peak) / 18
    return with_moments(
        Law(lambda x: log(2 * height(x) / width), tails, peak, width, low, high), (low + high + peak) / 3, variance
    )


def Gamma(a: Real, rate: Real) -> Law:
    law = Law(
        lambda x: a * log(rate * x) - rate * x - loggamma(a) - log(x), lambda x: gamma_tails(a, rate * x), a, a, mpf(0)
    )
    return with_moments(law, a / rate, a / rate**2, a - log(rate) + loggamma(a) + (1 - a) * digamma(a))


def Exponential(rate: Real) -> Law:
    return Law(lambda x: log(rate) - rate * x, lambda x: from_hazard(rate * x), 1 / rate, 1 / rate, mpf(0))


def Chi2(df: Real) -> Law:
    return Gamma(df / 2, mpf(0.5))


def InverseGamma(a: Real, scale: Real) -> Law:
    gamma = Gamma(a, scale)
    law = Law(
        lambda x: gamma.log_prob(1 / x) - 2 * log(x),
        lambda x: gamma.tails(1 / x)[::-1],
        scale / a,
        scale / a**1.5,
        mpf(0),
    )
    law.statistics = {"entropy": a + log(scale) + loggamma(a) - (1 + a) * digamma(a)}
    return law


def Beta(a: Real, b: Real) -> Law:
    n = a + b
    law = Law(
        lambda x: (a - 1) * log(x) + (b - 1) * log1p(-x) - log_beta(a, b),
        lambda x: beta_tails(a, b, x, 1 - x),
        a,
        a,
        mpf(0),
        mpf(1),
    )
    entropy = log_beta(a, b) - (a - 1) * digamma(a) - (b - 1) * digamma(b) + (n - 2) * digamma(n)
    return with_moments(law, a / n, a * b / (n * n * (n + 1)), entropy)


def Kumaraswamy(a: Real, b: Real) -> Law:
    law = Law(
        lambda x: log(a * b) + (a - 1) * log(x) + (b - 1) * log1p(-(x**a)),
        lambda x: from_hazard(-b * log1p(-(x**a))),
        a,
        a,
        mpf(0),
        mpf(1),
    )
    mean, square = (b * exp(log_beta(1 + order / a, b)) for order in (1, 2))
    return with_moments(law, mean, square - mean**2, 1 - 1 / b + (1 - 1 / a) * (digamma(b + 1) + euler) - log(a * b))


def Weibull(k: Real, scale: Real) -> Law:
    law = shifted(mpf(0), scale, lambda z: log(k) + (k - 1) * log(z) - z**k, lambda z: from_hazard(z**k), mpf(0))
    mean, square = (scale**order * mp.gamma(1 + order / k) for order in (1, 2))
    return with_moments(law, mean, square - mean**2, euler * (1 - 1 / k) + log(scale / k) + 1)


def Pareto(a: Real, scale: Real) -> Law:
    return Law(
        lambda x: log(a / x) - a * log(x / scale), lambda x: from_hazard(a * log(x / scale)), scale, scale / a, scale
    )


def counts(
    log_prob: Callable[[Real], Real], tails: Callable[[Real], Tails], high: Real, mean: Real, variance: Real
) -> Law:
    entropy = None
    if min(high, mean + 60 * sqrt(variance) + 60 * variance / mean) < 12000:
        logs = [
            log_prob(mpf(k)) for k in range(int(min(high, mean + 60 * sqrt(variance) + 60 * variance / mean + 30)) + 1)
        ]
        entropy = -mp.fsum(exp(value) * value for value in logs)
    return with_moments(Law(log_prob, tails, mean, mean, mpf(0), high, True), mean, variance, entropy)


def log_choose(n: Real, k: Real) -> Real:
    return loggamma(n + 1) - loggamma(k + 1) - loggamma(n - k + 1) if 0 < k < n else mpf(0)


def logs_of(p: Real, q: Real) -> tuple[Real, Real]:
    return (log(p), log1p(-p)) if p < q else (log1p(-q), log(q))


def Binomial(n: Real, p: Real, q: Real) -> Law:
    log_p, log_q = logs_of(p, q)
    return counts(
        lambda k: log_choose(n, k) + k * log_p + (n - k) * log_q,
        lambda k: beta_tails(n - k, k + 1, q, p),
        n,
        n * p,
        n * p * q,
    )


def Bernoulli(p: Real, q: Real) -> Law:
    return counts(lambda k: logs_of(p, q)[k == 0], lambda k: (q, p), mpf(1), p, p * q)


def Geometric(p: Real, q: Real) -> Law:
    log_p, log_q = logs_of(p, q)
    return counts(lambda k: log_p + k * log_q, lambda k: from_hazard(-(k + 1) * log_q), inf, q / p, q / p**2)


def NegativeBinomial(r: Real, p: Real, q: Real) -> Law:
    log_p, log_q = logs_of(p, q)

    def log_prob(k: Real) -> Real:
        with mp.workdps(70 + int(mp.log10(k + 1))):
            return r * log_q + (k * log_p - log(k) - log_beta(k, r) if k else 0)

    return counts(log_prob, lambda k: beta_tails(r, k + 1, q, p), inf, r * p / q, r * p / q**2)


def Poisson(rate: Real) -> Law:
    return counts(
        lambda k: k * log(rate) - rate - loggamma(k + 1), lambda k: gamma_tails(k + 1, rate)[::-1], inf, rate, rate
    )


def BetaBinomial(n: Real, a: Real, b: Real) -> Law:
    masses = [exp(log_beta(a, n + b) - log_beta(a, b))]
    for k in range(int(n)):
        masses.append(masses[-1] * (n - k) * (k + a) / ((k + 1) * (n - k - 1 + b)))
    mean = n * a / (a + b)
    return counts(
        lambda k: log(masses[int(k)]),
        lambda k: (mp.fsum(masses[: int(k) + 1]), mp.fsum(masses[int(k) + 1 :])),
        n,
        mean,
        mean * b * (a + b + n) / ((a + b) * (a + b + 1)),
    )
