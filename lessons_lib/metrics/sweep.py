"""The four counts at every threshold, from sorting the scores."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.metrics import inputs
from lessons_lib.metrics.confusion import Confusion
from lessons_lib.metrics.formulas import FROM_COUNTS, Formulas

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Formulas[np.ndarray]):
    """Counts and metrics as arrays, with one entry for each threshold, highest first."""

    thresholds: np.ndarray
    tp: np.ndarray
    fp: np.ndarray

    @property
    def fn(self) -> np.ndarray:
        return self.tp[-1] - self.tp  # The lowest threshold flags every case.

    @property
    def tn(self) -> np.ndarray:
        return self.fp[-1] - self.fp

    @property
    def of_probabilities(self) -> bool:
        """Whether every score lies from 0 to 1."""
        return bool(self.thresholds[-1] >= 0 and self.thresholds[0] <= 1)

    def at(self, threshold: float) -> Confusion:
        """The counts when every score of `threshold` or more is flagged."""
        cut = in_type_of(self.thresholds, inputs.number(threshold, "threshold"))
        passed = len(self.thresholds) - bisect_left(self.thresholds[::-1], cut)
        tp, fp = (self.tp[passed - 1], self.fp[passed - 1]) if passed else (0, 0)
        return Confusion(tp=tp, fn=self.tp[-1] - tp, fp=fp, tn=self.fp[-1] - fp)

    def to_frame(self) -> "pd.DataFrame":
        """A table with a row for each threshold."""
        import pandas as pd

        columns = {name: getattr(self, name) for name in ("tp", "fn", "fp", "tn", *FROM_COUNTS)}
        return pd.DataFrame({"threshold": self.thresholds, **columns})

    def __repr__(self) -> str:
        cases, positives = self.tp[-1] + self.fp[-1], self.tp[-1]
        return f"<Sweep: {len(self.tp):,} thresholds, {cases:,} cases, {positives:,} positive>"


def in_type_of(scores: np.ndarray, threshold: float) -> Any:
    """The threshold as `scores >= threshold` sees it, so that a float32 0.7 is flagged at 0.7."""
    with np.errstate(over="ignore"):
        return scores.dtype.type(threshold) if scores.dtype.kind == "f" else threshold


def sweep(y_true: ArrayLike, y_score: ArrayLike, *, positive: Any = None) -> Sweep:
    """Try every distinct score as the threshold. Tied cases are flagged together."""
    is_positive, scores = inputs.labels_and_scores(y_true, y_score, positive)

    # Each distinct score, rising, and how many cases have it. Then the same for the positives.
    thresholds, cases = np.unique(scores, return_counts=True)
    positives_score, how_many = np.unique(scores.compress(is_positive), return_counts=True)
    positives = np.zeros_like(cases)
    positives[np.searchsorted(thresholds, positives_score)] = how_many

    # Lower the threshold one score at a time, and keep a running total of what it flags.
    flagged, found = cases[::-1].cumsum(), positives[::-1].cumsum()
    return Sweep(thresholds[::-1], tp=found, fp=flagged - found)
