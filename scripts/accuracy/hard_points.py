"""Prints conformance cases at hard points of the scalar families, with mpmath's answers.

python hard_points.py MEMBERS_PER_FAMILY [SEED] > points.jsonl
"""

import json
import math
import random
import sys
from collections.abc import Callable, Iterator

from mpmath import exp, inf, log, log1p, mpf

import families
from families import Law, Real

EPSILON = 2.0**-53
# The method, its argument if it has one, the answer, and how much the answer magnifies a relative error of its inputs.
Case = tuple[str, float | None, Real, Real]
Arguments = dict[str, float]


def between(low: float, high: float) -> float:
    return float(f"{math.exp(random.uniform(math.log(low), math.log(high))):.3g}")


def shape() -> float:
    return random.choice([between(1e-8, 0.1), between(0.1, 30), between(0.1, 30), between(30, 1e8)])


def size() -> float:
    return random.choice([between(1e-12, 1e12), between(0.01, 100)])


def location_and_scale() -> Arguments:
    scale = size()
    return {"loc": random.choice([0.0, float(f"{scale * random.uniform(-20, 20):.3g}")]), "scale": scale}


def location_and_scale_of_log() -> Arguments:
    return {"loc": round(random.uniform(-20, 20), 2), "scale": between(0.001, 12)}


def chance() -> Arguments:
    probs = random.choice([between(1e-14, 0.5), between(0.01, 0.99), 1 - between(1e-9, 0.5)])
    return random.choice([{"probs": probs}, {"logits": between(0.1, 40) * random.choice([-1, 1])}])


def interval() -> Arguments:
    width = size()
    low = random.choice([0.0, -width, width * random.uniform(-5, 5)])
    return {"low": low, "high": low + width}


def triangle() -> Arguments:
    ends = interval()
    share = random.choice([0, between(1e-9, 1), 1 - between(1e-9, 1)])
    return ends | {"peak": ends["low"] + share * (ends["high"] - ends["low"])}


def truncation() -> Arguments:
    normal = location_and_scale()
    low = normal["loc"] + normal["scale"] * between(0.1, 1000) * random.choice([-1, 1])
    return normal | {"low": low, "high": low + normal["scale"] * random.choice([between(1e-6, 100), math.inf])}


DRAWS: dict[str, Callable[[], Arguments]] = {
    **dict.fromkeys(["Normal", "Cauchy", "HalfCauchy", "Laplace", "Logistic", "Gumbel"], location_and_scale),
    "LogNormal": location_and_scale_of_log,
    "HalfNormal": lambda: {"scale": size()},
    "TruncatedNormal": truncation,
    "StudentT": lambda: {"df": shape()} | location_and_scale(),
    "Uniform": interval,
    "Triangular": triangle,
    "Exponential": lambda: {"rate": size()},
    "Gamma": lambda: {"concentration": shape(), "rate": size()},
    "InverseGamma": lambda: {"concentration": shape(), "scale": size()},
    "Chi2": lambda: {"df": shape()},
    "Beta": lambda: {"concentration1": shape(), "concentration0": shape()},
    "Kumaraswamy": lambda: {"concentration1": between(0.01, 1000), "concentration0": shape()},
    "Weibull": lambda: {"concentration": between(0.01, 1000), "scale": size()},
    "Pareto": lambda: {"concentration": shape(), "scale": size()},
    "Bernoulli": chance,
    "Binomial": lambda: {"total_count": float(round(between(1, 1e9)))} | chance(),
    "BetaBinomial": lambda: {
        "total_count": float(round(between(1, 3e4))),
        "concentration1": shape(),
        "concentration0": shape(),
    },
    "Geometric": chance,
    "NegativeBinomial": lambda: {"total_count": shape()} | chance(),
    "Poisson": lambda: {"rate": shape()},
    "LogLogistic": location_and_scale_of_log,
}


def law_of(family: str, arguments: Arguments) -> Law:
    exact = [mpf(value) for value in arguments.values()]
    if "probs" in arguments:
        exact.append(1 - exact[-1])
    elif "logits" in arguments:
        exact[-1:] = [1 / (1 + exp(-exact[-1])), 1 / (1 + exp(exact[-1]))]
    return getattr(families, family)(*exact)


def points(law: Law) -> list[float]:
    """Close to the centre, far from it, and close to each end."""
    offsets = [between(1e-6, 1), between(1, 6), between(6, 38), between(38, 700), between(700, 1e12)]
    near = [between(1e-3, 1), between(1e-14, 1e-3), between(1e-250, 1e-14)]
    chosen = [law.centre + sign * offset * law.spread for offset in offsets for sign in (-1, 1)]
    chosen += [end + (law.centre - end) * share for end in (law.low, law.high) if abs(end) < inf for share in near]
    if law.discrete:
        return sorted({float(int(x)) for x in [*chosen, 1, 2, law.high - 1] if 0 <= x <= min(law.high, 2**52)})
    return sorted({float(x) for x in chosen if law.low < float(x) < law.high and abs(x) > 1e-300})


def cases_at(law: Law, x: float) -> Iterator[Case]:
    log_prob = law.log_prob(mpf(x))
    # Rounding a count's parameters moves its law by about as much as rounding its mean would.
    reach = abs(x) + abs(law.centre) if law.discrete else abs(x)
    step = 0 if law.discrete else min(x - law.low, law.high - x, law.spread) * mpf(10) ** -15
    slope = abs(law.log_prob(x + step) - log_prob) / step if step else min(1, abs(x - law.centre) / law.spread**2)
    yield (
        "log_prob",
        x,
        log_prob,
        max(reach * slope, 10 if abs(log_prob) < 1 and not law.discrete else 0) / abs(log_prob or 1),
    )
    if x == law.high or log_prob < -1e15:
        return
    lower, upper = law.tails(mpf(x))
    density = exp(log_prob)
    for name, tail, other in [("cdf", lower, upper), ("survival_function", upper, lower)]:
        if tail > 0 and other > 0:
            log_tail = log(tail) if tail < 0.5 else log1p(-other)
            yield name, x, tail, reach * density / tail
            yield "log_" + name, x, log_tail, reach * density / tail / -log_tail
    yield from quantile_near(law, x, lower, upper, density)


def quantile_near(law: Law, x: float, lower: Real, upper: Real, density: Real) -> Iterator[Case]:
    p = float(lower - density / 2 if law.discrete else lower)
    if not 1e-300 < p < 1 - 1e-15:
        return
    if law.discrete:
        # A step of the cdf that is only a few doubles wide has no one right answer.
        if density > max(1e-9 * min(lower, upper), 8 * math.ulp(p)):
            yield "quantile", p, mpf(x), mpf(0)
        return
    root = mpf(x)
    for _ in range(12):
        move = (p - lower if p < 0.5 else upper - (1 - mpf(p))) / exp(law.log_prob(root))
        root += move
        if not law.low < root < law.high:
            return
        if abs(move) < 1e-20 * abs(root):
            yield "quantile", p, root, min(p, 1 - p) / density / abs(root)
            return
        lower, upper = law.tails(root)


def number(value: float) -> str:
    return f"np.float64({value!r})" if math.isfinite(value) else "np.inf"


def main(members: int, seed: int) -> None:
    random.seed(seed)
    for family, draw in DRAWS.items():
        count = 0
        for _ in range(members):
            arguments = draw()
            law = law_of(family, arguments)
            # A Bernoulli would round NumPy's numbers to float32.
            form = "{}=tf.constant({})" if family == "Bernoulli" else "{}={}"
            made = f"tfd.{family}({', '.join(form.format(name, number(value)) for name, value in arguments.items())})"
            cases: list[Case] = [(name, None, value, mpf(1e4)) for name, value in law.statistics.items()]
            cases += [case for x in points(law) for case in cases_at(law, x)]
            for method, x, value, condition in cases:
                if 1e-300 < abs(value) < 1e300 and condition * EPSILON < 1e-11 and float(value) != 1:
                    count += 1
                    case = {
                        "id": f"hard_points/{family}-{method}-{count}",
                        "code": f"{made}.{method}({'' if x is None else number(x)})",
                        "expect": {"dtype": "float64", "data": float(value)},
                        "rtol": 1e-12 if condition * EPSILON < 1e-13 else 1e-10,
                    }
                    print(json.dumps(case))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0)
