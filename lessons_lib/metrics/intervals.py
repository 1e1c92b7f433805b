"""Intervals for shares: Wilson's, on which the intervals of all the other metrics are built.

Every interval in the library assumes that the cases are independent of one another.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np

from lessons_lib.metrics import inputs
from lessons_lib.metrics.formulas import Formulas, share
from lessons_lib.wording import apart


@dataclass(frozen=True, repr=False)
class Interval:
    """What was measured, and the range of true values that the data leave plausible."""

    estimate: float
    low: float
    high: float

    def __repr__(self) -> str:
        low, estimate, high = apart([self.low, self.estimate, self.high])
        if math.isnan(self.estimate):
            return estimate
        return f"{estimate} ({'no interval' if math.isnan(self.low) else f'{low} to {high}'})"


UNDEFINED = Interval(math.nan, math.nan, math.nan)


def z_for(level: float) -> float:
    """How many standard errors an interval reaches on each side: 1.96 for 95%."""
    return NormalDist().inv_cdf((1 + inputs.confidence(level)) / 2)


def wilson(p: Any, n: Any, level: float) -> tuple[Any, Any]:
    """The lowest and highest true shares within z standard errors of a share p of n cases."""
    z = z_for(level)
    centre, reach = n * p + z**2 / 2, z * np.sqrt(n * p * (1 - p) + z**2 / 4)
    low, high = (centre - reach) / (n + z**2), (centre + reach) / (n + z**2)
    return np.where(p == 0, 0, low), np.where(p == 1, 1, high)


def share_ends(successes: Any, n: Any, level: float) -> tuple[Any, Any]:
    """Wilson's ends, reaching further when there is just one success, or one failure.

    Wilson's method finds that one case too surprising, and can hold the truth only 84% of the
    time. So that end is the exact one: the share at which even one such case would be unlikely.
    """
    low, high = wilson(share(successes, n), n, level)
    none_at_all = level ** (1 / np.maximum(n, 1))
    low = np.where(successes == 1, np.minimum(low, 1 - none_at_all), low)
    return low, np.where(successes == n - 1, np.maximum(high, none_at_all), high)


def proportion_interval(
    successes: int, n: int, *, level: float = 0.95, method: str = "adjusted"
) -> Interval:
    """Wilson's interval for a share, such as recall: tp out of tp + fn. Undefined if n is 0.

    With one success or one failure it is wider than Wilson's, unless `method="wilson"`.
    """
    successes, n = inputs.whole(successes, "successes"), inputs.whole(n, "n")
    if successes > n:
        raise ValueError(f"successes ({successes}) is more than n ({n}). The total comes second.")
    plain = inputs.one_of(method, "method", ("adjusted", "wilson")) == "wilson"
    p = share(successes, n)
    return Interval(
        p, *map(float, wilson(p, n, level) if plain else share_ends(successes, n, level))
    )


def count_ends(counts: Formulas[Any], metric: str, level: float = 0.95) -> tuple[Any, Any]:
    """The ends of the interval for a metric of the four counts, which may be arrays."""
    if metric == "f1":
        # F1 is 2x / (1 + x), where x is the share of true positives among all but the cleared.
        low, high = share_ends(counts.tp, counts.total - counts.tn, level)
        return 2 * low / (1 + low), 2 * high / (1 + high)
    part, rest = {
        "accuracy": (counts.tp + counts.tn, counts.fp + counts.fn),
        "precision": (counts.tp, counts.fp),
        "recall": (counts.tp, counts.fn),
        "specificity": (counts.tn, counts.fp),
        "npv": (counts.tn, counts.fn),
        "false_positive_rate": (counts.fp, counts.tn),
    }[metric]
    return share_ends(part, part + rest, level)


def metric_interval(counts: Formulas[float], metric: str, level: float = 0.95) -> Interval:
    """F1, or a metric that is a share of some cases, with its interval."""
    return Interval(getattr(counts, metric), *map(float, count_ends(counts, metric, level)))


def as_if_a_share(estimate: float, variance: float, scarce: int, level: float) -> Interval:
    """Wilson's interval, on the number of cases at which a plain share would vary this much.

    A share p of n cases has variance p(1 - p) / n, so n is about p(1 - p) / variance. But a small
    sample from a very good model may hold none of its rare mistakes, and show no variance. The
    added terms then make n the number of `scarce` cases, and they fade as that number grows.
    """
    n = (estimate * (1 - estimate) + 1 / scarce) / (variance + 1 / scarce**2)
    return Interval(estimate, *map(float, wilson(estimate, n, level)))


def around_average_precision(p: float, variance: float, positives: int, level: float) -> Interval:
    """As as_if_a_share, for a metric that one case at the very top of the order can move far.

    With k positives, one unseen negative there would take about p log(k) / k off a value p.
    """
    unseen = p * math.log1p(positives) / positives**2
    n = (p * (1 - p) + p / positives) / (variance + unseen)
    return Interval(p, *map(float, wilson(p, n, level)))
