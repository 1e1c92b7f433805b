"""Every metric that can be read off the four counts, each written once.

The counts are single numbers in a Confusion, and arrays in a Sweep or in Counts.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lessons_lib.metrics import inputs
from lessons_lib.metrics.catalogue import METRICS


def share(part: Any, whole: Any) -> Any:
    """part / whole, where 0 / 0 is NaN: undefined, which is not the same as zero."""
    with np.errstate(invalid="ignore"):
        result = np.divide(part, whole)
    return result if np.ndim(result) else float(result)


class Formulas[Value: (float, np.ndarray)]:
    tp: Any
    fp: Any
    fn: Any
    tn: Any

    @property
    def total(self) -> Any:
        """The number of cases."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def prevalence(self) -> Value:
        """The share of cases that are positive."""
        return share(self.tp + self.fn, self.total)

    @property
    def accuracy(self) -> Value:
        """The share of all decisions that were right."""
        return share(self.tp + self.tn, self.total)

    @property
    def precision(self) -> Value:
        """The share of alarms that were right; NaN if there were none."""
        return share(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Value:
        """The share of positives that were found; NaN if there were none."""
        return share(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Value:
        """The share of negatives that were cleared; NaN if there were none."""
        return share(self.tn, self.tn + self.fp)

    @property
    def npv(self) -> Value:
        """Negative predictive value: the share of those cleared who are negative; NaN if none."""
        return share(self.tn, self.tn + self.fn)

    @property
    def false_positive_rate(self) -> Value:
        """The share of negatives that were flagged; NaN if there were none."""
        return share(self.fp, self.tn + self.fp)

    @property
    def balanced_accuracy(self) -> Value:
        """The mean of recall and specificity; NaN if a class is absent."""
        return (self.recall + self.specificity) / 2

    @property
    def f1(self) -> Value:
        """The harmonic mean of precision and recall; NaN with no positives and no alarms."""
        return self.fbeta(1)

    def fbeta(self, beta: float) -> Value:
        """Like F1, but a miss weighs beta squared times as much as a false alarm."""
        weight = inputs.amount(beta, "beta") ** 2
        found = (1 + weight) * self.tp
        return share(found, found + weight * self.fn + self.fp)

    @property
    def mcc(self) -> Value:
        """The correlation of truth and prediction, -1 to 1; NaN if a row or column is empty."""
        # As floats: the product of four large counts overflows an integer.
        tp, fp, fn, tn = (1.0 * count for count in (self.tp, self.fp, self.fn, self.tn))
        return share(tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))


@dataclass(frozen=True)
class Counts(Formulas[np.ndarray]):
    """The four counts of several groups, classes or resamples at once."""

    tp: np.ndarray
    fn: np.ndarray
    fp: np.ndarray
    tn: np.ndarray


FROM_COUNTS = [name for name in METRICS if hasattr(Formulas, name)]
