"""Intervals for ROC-AUC and PR-AUC, and for the gap between two models on the same rows.

Each case pulls an area up or down a little. The sum of the squared pulls is the area's variance.
For a gap, each case's two pulls are subtracted first, so the luck that the models share cancels.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.metrics import inputs
from lessons_lib.metrics.intervals import (
    UNDEFINED,
    Interval,
    around_average_precision,
    as_if_a_share,
    z_for,
)
from lessons_lib.metrics.sweep import Sweep, sweep
from lessons_lib.wording import apart

METHODS = ("adjusted", "delong")
UNSEEN = 0.5  # A gap's variance gains UNSEEN / k**2, for mistakes that k cases did not reveal.


@dataclass(frozen=True, repr=False)
class Comparison(Interval):
    """A difference, and how often chance alone would give one so large if the truth were 0."""

    p_value: float

    def __repr__(self) -> str:
        written = apart([self.p_value, 0.05])[0]  # So that 0.0499 does not show as 0.050.
        chance = "p < 0.001" if self.p_value < 0.001 else f"p = {written}"
        return super().__repr__() + ("" if math.isnan(self.p_value) else f", {chance}")


class Pulls(NamedTuple):
    """An area; and at each threshold of a sweep, the pull of a positive and of a negative."""

    area: float
    variance: float
    scarce: int  # How many cases the area mostly rests on.
    positive: np.ndarray
    negative: np.ndarray

    def by_case(self, is_positive: np.ndarray, place: np.ndarray) -> np.ndarray:
        """Each case's own pull, given its `place` among the thresholds."""
        return np.where(is_positive, self.positive.take(place), self.negative.take(place))


def at_each_score(counts: Sweep) -> tuple[np.ndarray, np.ndarray]:
    """How many positives, and how many negatives, have each of a sweep's scores."""
    return np.diff(counts.tp, prepend=0), np.diff(counts.fp, prepend=0)


def squared(cases: np.ndarray, pull: np.ndarray) -> float:
    return float(np.einsum("i,i,i", cases, pull, pull))


def roc_pulls(counts: Sweep) -> Pulls:
    """DeLong's method: a case pulls by how much more than the others it gets its pairs right."""
    (positives, negatives), m, n = at_each_score(counts), int(counts.tp[-1]), int(counts.fp[-1])
    won, lost = 1 - (counts.fp - negatives / 2) / n, (counts.tp - positives / 2) / m
    area = float((positives * won).sum() / m)
    up = (won - area) / math.sqrt(m * max(m - 1, 1))
    down = (lost - area) / math.sqrt(n * max(n - 1, 1))
    return Pulls(area, squared(positives, up) + squared(negatives, down), min(m, n), up, down)


def pr_pulls(counts: Sweep) -> Pulls:
    """The jackknife: a case pulls by how far average precision would fall without it."""
    (positives, negatives), m = at_each_score(counts), int(counts.tp[-1])
    alarms = counts.tp + counts.fp
    precision, fewer = counts.tp / alarms, np.maximum(alarms - 1, 1)
    area = float((positives * precision).sum() / m)

    def onwards(new_precision: np.ndarray) -> np.ndarray:
        """What the sum of precisions loses, if they change from each score down."""
        return (positives * (precision - new_precision))[::-1].cumsum()[::-1]

    # Without a case, each threshold that flagged it has one alarm fewer.
    down = onwards(counts.tp / fewer) / m
    without = (counts.tp - 1) / fewer
    up = (onwards(without) + without - area) / max(m - 1, 1)
    return Pulls(area, squared(positives, up) + squared(negatives, down), m, up, down)


# For each area: how to find its pulls, and how to make an interval from the first three fields.
AREAS = {
    "roc_auc": (roc_pulls, as_if_a_share),
    "average_precision": (pr_pulls, around_average_precision),
}


def places(scores: np.ndarray) -> np.ndarray:
    """Where each case's score is among the thresholds of its sweep."""
    distinct, rising = np.unique(scores, return_inverse=True)
    return len(distinct) - 1 - rising


def normal(estimate: float, variance: float, level: float, lowest: float = -1) -> Comparison:
    """The estimate, give or take z standard errors; and the p-value that goes with that."""
    error = math.sqrt(variance)
    if error < 1e-14:  # Only the plain published method can get here.
        inputs.warn("These rows show no variation, so DeLong's interval has no width.")
        return Comparison(estimate, estimate, estimate, float(estimate == 0))
    reach, p_value = z_for(level) * error, 2 * NormalDist().cdf(-abs(estimate) / error)
    return Comparison(estimate, max(estimate - reach, lowest), min(estimate + reach, 1.0), p_value)


def gap(a: Pulls, b: Pulls, by_case: np.ndarray, level: float, plain: bool = False) -> Comparison:
    """Area a minus area b. `by_case` is each case's pull on a minus its pull on b.

    If the models were equal, the gap itself would be luck too, so the scarce cases share it.
    Otherwise a few cases that all favour one model would look like proof.
    """
    estimate = a.area - b.area
    unseen = 0 if plain else UNSEEN / a.scarce**2 + estimate**2 / a.scarce
    return normal(estimate, float(np.square(by_case).sum()) + unseen, level)


def auc_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    level: float = 0.95,
    method: str = "adjusted",
    positive: Any = None,
) -> Interval:
    """ROC-AUC, with an interval that holds even for a nearly perfect model and few positives.

    `method="delong"` gives the published interval, which runs narrow there.
    """
    level, method = inputs.confidence(level), inputs.one_of(method, "method", METHODS)
    counts = sweep(y_true, y_score, positive=positive)
    if not (counts.tp[-1] and counts.fp[-1]):
        return UNDEFINED
    area, variance, scarce, *_ = roc_pulls(counts)
    if method == "adjusted":
        return as_if_a_share(area, variance, scarce, level)
    if scarce < 2:
        return Interval(area, math.nan, math.nan)
    plain = normal(area, variance, level, lowest=0.0)
    return Interval(area, plain.low, plain.high)


def compare_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    level: float = 0.95,
    method: str = "adjusted",
    positive: Any = None,
) -> Comparison:
    """ROC-AUC of a minus ROC-AUC of b, on the same rows. `method` is as in auc_interval."""
    level, method = inputs.confidence(level), inputs.one_of(method, "method", METHODS)
    inputs.check_order({"score_a": score_a, "score_b": score_b})
    found, by_case = [], []
    for name, given in (("score_a", score_a), ("score_b", score_b)):
        actual, scores = inputs.labels_and_scores(y_true, given, positive, name)
        if actual.any() and not actual.all():
            found.append(roc_pulls(sweep(actual, scores)))
            by_case.append(found[-1].by_case(actual, places(scores)))
    if not found:
        return Comparison(math.nan, math.nan, math.nan, math.nan)
    a, b = found
    if method == "delong" and a.scarce < 2:
        return Comparison(a.area - b.area, math.nan, math.nan, math.nan)
    return gap(a, b, by_case[0] - by_case[1], level, plain=method == "delong")
