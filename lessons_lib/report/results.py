"""The numbers in a report."""

from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
import pandas as pd

from lessons_lib.metrics.areas import Comparison, auc_interval, compare_auc, pr_pulls
from lessons_lib.metrics.calibration import brier_score, calibration_table
from lessons_lib.metrics.confusion import Confusion, confusion
from lessons_lib.metrics.intervals import (
    UNDEFINED,
    Interval,
    around_average_precision,
    metric_interval,
)
from lessons_lib.metrics.sweep import Sweep, in_type_of, sweep
from lessons_lib.metrics.thresholds import best_place
from lessons_lib.plots.scale import are_probabilities, shortest


@dataclass
class Model:
    """One model's results. What its kind of output cannot give stays None, or is left out."""

    name: str
    values: np.ndarray
    kind: str = "predictions"  # Or "probabilities", or "scores".
    threshold: float | None = None
    flagged: np.ndarray | None = None
    counts: Confusion | None = None
    metrics: dict[str, Interval] = field(default_factory=dict)
    sweep: Sweep | None = None
    suggestion: tuple[float, Confusion] | None = None
    brier: float | None = None
    calibration: pd.DataFrame | None = None


@dataclass(frozen=True)
class Pair:
    """Model a minus model b, in "roc_auc" or, for hard predictions, "balanced_accuracy"."""

    a: str
    b: str
    metric: str
    difference: Comparison


def measure(actual: np.ndarray, name: str, values: np.ndarray, threshold: float | None) -> Model:
    """`values` holds Boolean flags, or scores. Only probabilities get a default threshold."""
    model = Model(name, values, flagged=values if values.dtype == bool else None)
    areas = {}
    if model.flagged is None:
        counts = model.sweep = sweep(actual, values)
        model.kind = "probabilities" if are_probabilities(counts) else "scores"
        model.threshold = 0.5 if threshold is None and are_probabilities(counts) else threshold
        if model.threshold is not None:
            model.flagged = values >= in_type_of(values, model.threshold)
        areas["roc_auc"] = auc_interval(actual, values)
        areas["average_precision"] = (
            around_average_precision(*pr_pulls(counts)[:3], 0.95) if actual.any() else UNDEFINED
        )
        if actual.any() and not actual.all():
            model.suggestion = suggest(counts)
        if model.kind == "probabilities":
            model.brier = brier_score(actual, values)
            model.calibration = calibration_table(actual, values)
    if model.flagged is not None:
        model.counts = confusion(actual, model.flagged)
        for metric in ("accuracy", "precision", "recall", "f1"):
            model.metrics[metric] = metric_interval(model.counts, metric)
    model.metrics |= areas
    return model


def suggest(counts: Sweep) -> tuple[float, Confusion]:
    """The threshold with the best F1, as a round number that flags the same rows."""
    best = best_place(counts.f1, counts)
    score = float(counts.thresholds[best])
    is_lowest = best + 1 == len(counts.thresholds)
    below = score - (abs(score) / 10 or 0.1) if is_lowest else float(counts.thresholds[best + 1])
    # Keep clear of the score below, which a float32 threshold might round down to.
    threshold = shortest(below + (score - below) * 0.51, score)
    return threshold, counts.at(threshold)


def compare(actual: np.ndarray, models: list[Model]) -> list[Pair]:
    pairs = []
    for a, b in combinations(models, 2):
        if a.sweep is not None and b.sweep is not None:
            pairs.append(Pair(a.name, b.name, "roc_auc", compare_auc(actual, a.values, b.values)))
        elif a.flagged is not None and b.flagged is not None:
            # The area under a ROC curve with one corner is the balanced accuracy.
            gap = compare_auc(actual, a.flagged, b.flagged)
            pairs.append(Pair(a.name, b.name, "balanced_accuracy", gap))
    return pairs


@dataclass(frozen=True)
class Results:
    """`classes` names the positive class and then the negative."""

    label: str
    classes: tuple[str, str]
    actual: np.ndarray
    models: list[Model]
    pairs: list[Pair]
    threshold_was_given: bool

    @property
    def positives(self) -> int:
        return int(self.actual.sum())

    @property
    def prevalence(self) -> float:
        return self.positives / len(self.actual)

    @property
    def baselines(self) -> dict[str, float]:
        """What a model with no skill can score. Its recall is whatever share it flags."""
        p = self.prevalence
        nobody = Confusion(tp=0, fn=self.positives, fp=0, tn=len(self.actual) - self.positives)
        everyone = Confusion(tp=nobody.fn, fn=0, fp=nobody.tn, tn=0)
        return {
            "accuracy": max(nobody.accuracy, everyone.accuracy),
            "precision": p,
            "f1": everyone.f1,
            "roc_auc": 0.5,
            "average_precision": p,
            "brier_score": p * (1 - p),
        }
