"""Intervals by resampling the rows.

A metric cannot tell apart two negatives with no positive between them, or two tied positives.
So the rows are sorted once and merged into such cells, and a resample is only a new count for
each cell. Rows are drawn without regard to class, so the prevalence varies as it does in life.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.metrics import inputs
from lessons_lib.metrics.confusion import Confusion, confusion
from lessons_lib.metrics.formulas import Counts, share
from lessons_lib.metrics.intervals import (
    UNDEFINED,
    Interval,
    around_average_precision,
    as_if_a_share,
)
from lessons_lib.metrics.sweep import in_type_of

LARGE_CELL = 16  # From this size, one draw for the whole cell is faster than one for each case.
CACHED_NUMBERS = 30_000  # A batch of resamples this large stays in the processor's cache.
MOST_AT_ONCE = 500  # Resamples.
MOST_BATCHES = 50  # Whose large cells are drawn in one go.

# The sizes of the positive cells, those of the negative cells, and the metric of such sizes.
# The metric works along the last axis, so that it can be given a row for each resample.
Cells = tuple[np.ndarray, np.ndarray, Callable[[np.ndarray, np.ndarray], Any]]


def bootstrap_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    metric: str,
    *,
    threshold: float | None = None,
    resamples: int = 2000,
    seed: int = 0,
    level: float = 0.95,
    positive: Any = None,
) -> Interval:
    """An interval for "roc_auc", "average_precision", or "f1" at a threshold.

    The resamples measure how much the metric varies. Their middle 95% alone would be too narrow
    for a nearly perfect model, since no resample holds a mistake that the rows lack.
    """
    inputs.one_of(metric, "metric", ("roc_auc", "average_precision", "f1"))
    if (metric == "f1") != (threshold is not None):
        cure = "needs a threshold" if metric == "f1" else "covers all thresholds: leave that out"
        raise ValueError(f"{metric} {cure}.")
    resamples, level = inputs.whole(resamples, "resamples", 100), inputs.confidence(level)
    seed = inputs.whole(seed, "seed")
    actual, scores = inputs.labels_and_scores(y_true, y_score, positive)
    if threshold is None:
        cells = ranking_cells(actual, scores, metric)
    else:
        flagged = scores >= in_type_of(scores, inputs.number(threshold, "threshold"))
        cells = f1_cells(confusion(actual, flagged))
    positives, negatives, measure = cells
    if not actual.any():
        return UNDEFINED
    estimate = measure(positives, negatives)
    if actual.all():
        return Interval(estimate, math.nan, math.nan)
    variance = float(resampled(cells, resamples, seed).var(ddof=1))
    if metric == "average_precision":
        return around_average_precision(estimate, variance, int(positives.sum()), level)
    # F1 rests on all but the cleared cases, and ROC-AUC on the smaller class.
    sizes = positives.sum(), negatives.sum()
    scarce = sizes[0] + negatives[0] if metric == "f1" else min(sizes)
    return as_if_a_share(estimate, variance, int(scarce), level)


def f1_cells(counts: Confusion) -> Cells:
    def f1(positives: np.ndarray, negatives: np.ndarray) -> Any:
        return Counts(*positives.T, *negatives.T).f1

    return np.array([counts.tp, counts.fn]), np.array([counts.fp, counts.tn]), f1


def ranking_cells(actual: np.ndarray, scores: np.ndarray, metric: str) -> Cells:
    score, positives = np.unique(scores.compress(actual), return_counts=True)
    negatives = np.sort(scores.compress(~actual))
    # The negatives are cut into cells just below each positive's score, and just above it.
    under, over = np.searchsorted(negatives, score), np.searchsorted(negatives, score, "right")
    edges = np.unique(np.concatenate([[0, len(negatives)], under, over]))
    under, over = np.searchsorted(edges, under), np.searchsorted(edges, over)

    def measure(positives: np.ndarray, negatives: np.ndarray) -> Any:
        so_far = negatives.cumsum(axis=-1)
        below = so_far.take(under, axis=-1)
        if metric == "roc_auc":
            # A win is counted twice and a tie once, so a tie is worth half.
            points = np.vecdot(positives, below + so_far.take(over, axis=-1))
            return share(points, 2 * positives.sum(axis=-1) * so_far[..., -1])
        found = positives[..., ::-1].cumsum(axis=-1)[..., ::-1]
        # A resample can leave the top cells empty. They have no positives, so they add nothing.
        precision = found / np.maximum(found + so_far[..., -1:] - below, 1)
        return share((positives * precision).sum(axis=-1), positives.sum(axis=-1))

    # An empty first cell makes the running total start at 0.
    return positives, np.diff(edges, prepend=0), measure


def resampled(cells: Cells, resamples: int, seed: int) -> np.ndarray:
    """The metric in each resample. One that lacks a class is drawn again."""
    positives, negatives, measure = cells
    batches = redraw(np.concatenate([positives, negatives]), np.random.default_rng(seed))
    values: list[float] = []
    while len(values) < resamples:
        by_class = np.split(next(batches), [len(positives)], axis=1)
        values += measure(*by_class)[by_class[0].any(axis=1) & by_class[1].any(axis=1)].tolist()
    return np.array(values[:resamples])


def redraw(sizes: np.ndarray, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """Batches of resamples, one to a row: as many cases as there are, counted by cell."""
    large = np.flatnonzero(sizes >= LARGE_CELL)
    cell_of_case = np.repeat(np.arange(len(sizes)), np.where(sizes < LARGE_CELL, sizes, 0))
    pooled = np.append(len(cell_of_case), sizes[large])
    batch = min(MOST_AT_ONCE, 1 + CACHED_NUMBERS // (len(cell_of_case) + len(sizes)))
    batches = min(MOST_BATCHES, MOST_AT_ONCE // batch)
    frozen = np.random.RandomState(rng.bit_generator)
    while True:
        for drawn in np.split(multinomial(pooled, batches * batch, frozen), batches):
            cells = cell_of_case.take(rng.integers(len(cell_of_case), size=drawn[:, 0].sum()))
            cells += np.repeat(len(sizes) * np.arange(batch), drawn[:, 0])
            counts = np.bincount(cells, minlength=batch * len(sizes)).reshape(batch, -1)
            counts[:, large] = drawn[:, 1:]
            yield counts


def multinomial(sizes: np.ndarray, times: int, rng: np.random.RandomState) -> np.ndarray:
    """Share all the cases out among the cells, `times` over: first to pairs, then within each.

    NumPy's own multinomial changes its draws between versions, and with them a seeded interval.
    RandomState's binomial does not.
    """
    if len(sizes) == 1:
        return np.full((times, 1), sizes[0])
    pairs = np.add.reduceat(sizes, np.arange(0, len(sizes), 2))
    both = multinomial(pairs, times, rng)
    first = rng.binomial(both, sizes[::2] / np.maximum(pairs, 1))
    return np.stack([first, both - first], axis=-1).reshape(times, -1)[:, : len(sizes)]
