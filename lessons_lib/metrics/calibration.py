"""Whether probabilities mean what they say."""

from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.metrics import inputs
from lessons_lib.metrics.formulas import share
from lessons_lib.metrics.intervals import share_ends

if TYPE_CHECKING:
    import pandas as pd


def brier_score(y_true: ArrayLike, y_score: ArrayLike, *, positive: Any = None) -> float:
    """The mean squared gap between the probability and what happened (1 or 0). Lower is better."""
    actual, probability = inputs.labels_and_probabilities(y_true, y_score, positive)
    return float(np.mean((probability.astype(float, copy=False) - actual) ** 2))


def bands(
    actual: np.ndarray, probability: np.ndarray, bins: int = 10, level: float = 0.95
) -> dict[str, np.ndarray]:
    """The columns of calibration_table."""
    # In the scores' own type, so that a float32 0.7 falls in the band that starts at 0.7.
    inner = (np.arange(1, bins) / bins).astype(np.result_type(probability, 0.5))

    def in_each_band(ordered: np.ndarray) -> np.ndarray:
        below = np.concatenate([[0], np.searchsorted(ordered, inner), [len(ordered)]])
        return below[1:] - below[:-1]

    ordered = np.sort(probability)
    cases, positives = in_each_band(ordered), in_each_band(np.sort(probability.compress(actual)))
    totals, used = np.zeros(bins), cases > 0
    totals[used] = np.add.reduceat(ordered, (cases.cumsum() - cases)[used], dtype=float)
    low, high = share_ends(positives, cases, level)
    found = {"cases": cases, "positives": positives, "predicted": share(totals, cases)}
    return found | {"observed": share(positives, cases), "low": low, "high": high}


@cache
def band_names(bins: int) -> "pd.Index":
    from pandas import Index

    edges = np.arange(bins + 1) / bins
    return Index([f"{a:.3g} to {b:.3g}" for a, b in pairwise(edges)], name="score")


def calibration_table(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    bins: int = 10,
    level: float = 0.95,
    positive: Any = None,
) -> "pd.DataFrame":
    """For each band of scores, the mean probability `predicted` and the share `observed` positive.

    `low` and `high` are proportion_interval for `observed`. Bands have equal width and include
    their lower edge; the last also includes 1. An empty band stays in the table, undefined.
    """
    from lessons_lib.metrics.table import Table

    actual, probability = inputs.labels_and_probabilities(y_true, y_score, positive)
    bins = inputs.whole(inputs.number(bins, "bins", 1, 1000), "bins")
    return Table(bands(actual, probability, bins, level), band_names(bins).copy(), copy=False)
