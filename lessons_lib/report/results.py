"""The numbers in a report on two classes."""

import math
from dataclasses import dataclass, field
from decimal import ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from itertools import product

import numpy as np

from lessons_lib.metrics.areas import AREAS, Pulls
from lessons_lib.metrics.calibration import bands, brier_score
from lessons_lib.metrics.confusion import Confusion, confusion
from lessons_lib.metrics.intervals import UNDEFINED, Interval, metric_interval
from lessons_lib.metrics.sweep import Sweep, in_type_of, sweep
from lessons_lib.metrics.thresholds import best_place
from lessons_lib.predictions import Output, Predictions
from lessons_lib.wording import exact, shortest

OF_DECISIONS = ("accuracy", "precision", "recall", "specificity", "npv", "f1")
LEVEL = 0.95
BANDS = 10


def trusted(given: Predictions, interval: Interval) -> Interval:
    """An interval counts each row as new evidence, which rows of one id are not."""
    return Interval(interval.estimate, math.nan, math.nan) if given.ids else interval


@dataclass
class Model:
    """One model's results. What its kind of output cannot give stays None, or is left out."""

    name: str
    values: np.ndarray
    sign: int = 1  # -1 if a low score means positive. Values and thresholds are multiplied by it.
    kind: str = "predictions"  # Or "probabilities", or "scores".
    threshold: float | None = None
    is_default: bool = False  # Whether nobody chose that threshold.
    flagged: np.ndarray | None = None
    counts: Confusion | None = None
    metrics: dict[str, Interval] = field(default_factory=dict)
    sweep: Sweep | None = None
    pulls: dict[str, Pulls] = field(default_factory=dict)
    suggestion: tuple[float, Confusion] | None = None
    brier: float | None = None
    bands: dict[str, np.ndarray] | None = None

    @property
    def readable_threshold(self) -> float | None:
        """The threshold with as few digits, from three up, as still flag the same rows."""
        if self.threshold is None or self.sweep is None:
            return None
        # It is often one of the scores, and then only rounding down keeps that row flagged.
        ways = product(range(3, 17), (ROUND_HALF_EVEN, ROUND_FLOOR))
        near = (float(Context(*way).plus(Decimal(repr(self.threshold)))) for way in ways)
        return next((t for t in near if self.sweep.at(t) == self.counts), self.threshold)

    def written(self, threshold: float | None) -> str:
        """A threshold on the scale of the user's own scores."""
        return "" if threshold is None else exact(self.sign * threshold + 0)


def check_options(scores: Output, threshold: float | None, sign: int) -> None:
    if sign < 0 and scores.is_turned:
        raise ValueError(
            f'The file shows which way "{scores.name}" runs, and it has been turned to match. '
            "Do not also say that low is positive."
        )
    is_outside = threshold is not None and math.isfinite(threshold) and not 0 <= threshold <= 1
    if threshold and is_outside and 0 <= scores.values.min() <= scores.values.max() <= 1:
        meant = f" For {threshold:g}%, write {threshold / 100:g}." * (1 < threshold <= 100)
        raise ValueError(
            f'"{scores.name}" lies from 0 to 1, so a threshold of {exact(threshold)} would flag '
            f"{'nobody' if sign * threshold > 0 else 'everyone'}.{meant}"
        )


def measure(given: Predictions, output: Output, threshold: float | None, sign: int) -> Model:
    """Only probabilities get a default threshold."""
    actual, values, areas = given.truth, output.values, {}
    if values.dtype == bool:
        model = Model(output.name, values, flagged=values)
    else:
        check_options(output, threshold, sign)
        if sign < 0:
            values, threshold = -1.0 * values, threshold and -threshold
        elif threshold is None:
            threshold = output.threshold
        model = Model(output.name, values, sign)
        counts = model.sweep = sweep(actual, values)
        model.kind, model.threshold = "scores", threshold
        if counts.of_probabilities and sign > 0:
            model.kind, model.is_default = "probabilities", threshold is None
            model.threshold = 0.5 if threshold is None else threshold
            model.brier = brier_score(actual, values)
            # The level is for all the bands at once, or one would often stray by luck.
            model.bands = bands(actual, values, BANDS, 1 - (1 - LEVEL) / BANDS / 2)
        if model.threshold is not None:
            model.flagged = values >= in_type_of(values, model.threshold)
        areas = dict.fromkeys(AREAS, UNDEFINED)
        if actual.any() and not actual.all():
            model.suggestion = suggest(counts)
            for metric, (pulls_of, interval_of) in AREAS.items():
                model.pulls[metric] = pulls = pulls_of(counts)
                areas[metric] = interval_of(pulls.area, pulls.variance, pulls.scarce, LEVEL)
    if model.flagged is not None:
        model.counts = confusion(actual, model.flagged)
        model.metrics = {metric: metric_interval(model.counts, metric) for metric in OF_DECISIONS}
    model.metrics = {k: trusted(given, found) for k, found in (model.metrics | areas).items()}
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


class Results:
    """Every model's results, and what they are to be set against."""

    def __init__(self, given: Predictions, threshold: float | None, low_is_positive: bool) -> None:
        self.given, self.actual, self.positives = given, given.truth, int(given.truth.sum())
        self.negatives = len(self.actual) - self.positives
        self.prevalence = self.positives / len(self.actual)
        sign = -1 if low_is_positive else 1
        self.models = [measure(given, output, threshold, sign) for output in given.models]

    @property
    def everyone(self) -> Confusion:
        return Confusion(tp=self.positives, fn=0, fp=self.negatives, tn=0)

    @property
    def idle(self) -> tuple[str, Confusion]:
        """With no model, the more accurate of flagging nobody and flagging everyone."""
        if self.positives > self.negatives:
            return "flagging everyone", self.everyone
        return "flagging nobody", Confusion(tp=0, fn=self.positives, fp=0, tn=self.negatives)

    @property
    def baselines(self) -> dict[str, float]:
        """What a model with no skill can score. Its recall is whatever share it flags."""
        p = self.prevalence
        return {
            "accuracy": self.idle[1].accuracy,
            "precision": p,
            "f1": self.everyone.f1,
            "roc_auc": 0.5,
            "average_precision": p,
            "brier_score": p * (1 - p),
        }
