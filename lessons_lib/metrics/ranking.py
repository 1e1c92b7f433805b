"""How well scores put positives above negatives, before any threshold is chosen.

`scores.compress(mask)` is a faster `scores[mask]`. Given sorted values,
`np.searchsorted(values, x)` counts those below x, and with side="right", those at x too.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.metrics import inputs
from lessons_lib.metrics.formulas import share


def roc_auc(y_true: ArrayLike, y_score: ArrayLike, *, positive: Any = None) -> float:
    """The chance that a random positive outscores a random negative; NaN with one class."""
    is_positive, scores = inputs.labels_and_scores(y_true, y_score, positive)
    negatives = np.sort(scores.compress(~is_positive))
    # Each score that a positive has, and how many positives have it.
    score, positives = np.unique(scores.compress(is_positive), return_counts=True)

    negatives_below = np.searchsorted(negatives, score)
    negatives_tied = np.searchsorted(negatives, score, side="right") - negatives_below

    wins = (positives * negatives_below).sum()
    ties = (positives * negatives_tied).sum()
    pairs = positives.sum() * len(negatives)
    return share(wins + ties / 2, pairs)


def average_precision(y_true: ArrayLike, y_score: ArrayLike, *, positive: Any = None) -> float:
    """The precision at each positive's score, averaged over the positives; NaN with none.

    This is PR-AUC by steps. Joining the curve's points with straight lines can flatter it.
    """
    is_positive, scores = inputs.labels_and_scores(y_true, y_score, positive)
    negatives = np.sort(scores.compress(~is_positive))
    # Each score that a positive has, and how many positives have it.
    score, positives = np.unique(scores.compress(is_positive), return_counts=True)

    # With that score as the threshold, everything at it or above is flagged.
    found = positives[::-1].cumsum()[::-1]
    false_alarms = len(negatives) - np.searchsorted(negatives, score)
    precision = found / (found + false_alarms)

    return share((positives * precision).sum(), positives.sum())
