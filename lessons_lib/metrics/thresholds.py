"""Choosing a threshold. Choose on validation rows, and report the result on others."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.metrics import inputs
from lessons_lib.metrics.formulas import FROM_COUNTS
from lessons_lib.metrics.sweep import Sweep, sweep
from lessons_lib.wording import percent

ROUNDING = 1e-12


def best_place(values: np.ndarray, counts: Sweep) -> int:
    """Where the largest value is. Among equals, the fewest false alarms win, then the most found.

    So no other of the equals is better at one mistake and as good at the other.
    """
    best = np.nanmax(values)
    equals = np.flatnonzero(values >= best - ROUNDING * abs(best))
    quietest = equals[counts.fp[equals] == counts.fp[equals].min()]
    return int(quietest[counts.tp[quietest].argmax()])


def best_threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    metric: str,
    *,
    min_recall: float | None = None,
    min_precision: float | None = None,
    positive: Any = None,
) -> float:
    """The threshold at which a metric, such as "f1", is largest.

    The result is one of the scores, or inf when flagging nobody beats them all. Among equals, it
    is the one with the fewest false alarms, and then the fewest misses.
    """
    inputs.one_of(metric, "metric", [name for name in FROM_COUNTS if name != "false_positive_rate"])
    counts = with_nobody_flagged(sweep(y_true, y_score, positive=positive))
    if counts.tp[-1] == 0:
        raise ValueError("y_true has no positives, so there is nothing for a threshold to find.")
    allowed = np.ones(len(counts.thresholds), dtype=bool)
    for name, floor in (("recall", min_recall), ("precision", min_precision)):
        if floor is not None:
            reached = np.where(allowed, getattr(counts, name), np.nan)
            allowed = reached >= inputs.number(floor, f"min_{name}", 0, 1) - ROUNDING
            if not allowed.any():
                also = " with that recall" if name == "precision" and min_recall else ""
                raise ValueError(
                    f"No threshold gives a {name} of {percent(floor)}{also}: the most is "
                    f"{percent(np.fmax.reduce(reached))}. Lower min_{name}, or improve the model."
                )
    values = np.where(allowed, getattr(counts, metric), np.nan)
    if np.isnan(values).all():
        raise ValueError(
            f"{metric} is undefined at every threshold. "
            "Check that y_true holds both classes and that the scores vary."
        )
    return float(counts.thresholds[best_place(values, counts)])


def cheapest_threshold(
    y_true: ArrayLike, y_score: ArrayLike, *, fp_cost: float, fn_cost: float, positive: Any = None
) -> float:
    """The threshold at which the mistakes cost least; inf when flagging nobody is cheapest."""
    fp_cost, fn_cost = inputs.amount(fp_cost, "fp_cost"), inputs.amount(fn_cost, "fn_cost")
    counts = with_nobody_flagged(sweep(y_true, y_score, positive=positive))
    cost = fp_cost * counts.fp + fn_cost * counts.fn
    return float(counts.thresholds[best_place(-cost, counts)])


def with_nobody_flagged(counts: Sweep) -> Sweep:
    """The same sweep, starting from a threshold that no score reaches."""
    return Sweep(
        np.append(np.inf, counts.thresholds), np.append(0, counts.tp), np.append(0, counts.fp)
    )
