"""Exercises on intervals."""

import numpy as np

from lessons_lib.exercises.cases import COUNTS, DECISIONS
from lessons_lib.exercises.checker import Exercise
from lessons_lib.metrics.intervals import proportion_interval


def ends(successes: int, n: int) -> tuple[float, float]:
    interval = proportion_interval(successes, n)
    return interval.low, interval.high


def my_recall_interval(tp: int, fn: int, fp: int, tn: int) -> tuple[float, float]:
    interval = proportion_interval(tp, tp + fn)
    return interval.low, interval.high


recall_interval_exercise = Exercise(
    my_recall_interval,
    clue="`proportion_interval` takes the top and the bottom of the fraction. "
    "Its result has a `.low` and a `.high`.",
    cases=COUNTS,
    mistakes={
        "That is the interval for TP out of all the cases. Recall learns nothing from the "
        "negatives.": lambda tp, fn, fp, tn: ends(tp, tp + fn + fp + tn),
        "That is the interval for precision.": lambda tp, fn, fp, tn: ends(tp, tp + fp),
        "That is the interval for accuracy.": (
            lambda tp, fn, fp, tn: ends(tp + tn, tp + fn + fp + tn)
        ),
        "That is the interval for TP out of FN. The second input is the whole bottom of the "
        "fraction.": lambda tp, fn, fp, tn: ends(tp, fn),
        "That is the interval for the share that is missed. Recall is the share that is found.": (
            lambda tp, fn, fp, tn: ends(fn, tp + fn)
        ),
    },
)


def my_resampled_recall(has_cancer: np.ndarray, flagged: np.ndarray, rows: np.ndarray) -> float:
    return flagged[rows][has_cancer[rows]].mean()


resampled_recall_exercise = Exercise(
    my_resampled_recall,
    clue="`has_cancer[rows]` picks those rows, repeats and all. A patient's flag must travel "
    "with them.",
    cases=[
        (*DECISIONS[0], np.array([2, 0, 0, 5, 0, 3])),
        (*DECISIONS[1], np.array([2, 2, 0, 6, 4, 2, 4])),
        (*DECISIONS[3], np.array([3, 3, 0, 5, 9, 3, 1, 4, 4, 8])),
        (*DECISIONS[4], np.array([1, 1, 1, 2, 7, 0, 4, 9, 3, 3])),
        (*DECISIONS[-1], np.random.RandomState(0).randint(40, size=40)),
    ],
    mistakes={
        "That is the recall of the original patients, not of those in `rows`.": (
            lambda y, f, r: f[y].mean()
        ),
        "That is what you get when the truth is resampled and the flags are not. Patients then "
        "have other people's flags.": lambda y, f, r: f[y[r]].mean(),
        "That is what you get when the flags are resampled and the truth is not. Patients then "
        "have other people's flags.": lambda y, f, r: f[r][y].mean(),
        "That is the recall when each patient counts only once. One who is drawn three times "
        "must count three times.": lambda y, f, r: my_resampled_recall(y, f, np.unique(r)),
        "That is the resample's precision. Recall is a share of the cancers.": (
            lambda y, f, r: my_resampled_recall(f, y, r)
        ),
        "That is the cancers found in the resample, divided by the original number of cancers. "
        "A resample has its own number.": lambda y, f, r: (y & f)[r].sum() / y.sum(),
    },
)


def middle(values: np.ndarray) -> np.ndarray:
    return np.quantile(values, [0.025, 0.975])


def my_paired_gap(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.quantile(a - b, [0.025, 0.975])


paired_gap_exercise = Exercise(
    my_paired_gap,
    clue="Subtract first, resample by resample. Then use `np.quantile` to cut 2.5% off each end.",
    cases=[
        (np.array([0.9, 0.8, 0.85, 0.95, 0.7]), np.array([0.86, 0.79, 0.8, 0.93, 0.67])),
        (np.array([0.6, 0.7, 0.65, 0.75, 0.8, 0.62]), np.array([0.7, 0.66, 0.72, 0.7, 0.81, 0.6])),
    ],
    mistakes={
        "That is the ends of a's own interval minus the ends of b's, which forgets the "
        "pairing.": lambda a, b: middle(a) - middle(b),
        "That sets one model's low end against the other's high end. In any one resample they "
        "face the same rows.": lambda a, b: middle(a) - middle(b)[::-1],
        "That is the interval for b minus a.": lambda a, b: middle(b - a),
        "That is the interval for the size of the gap, without its sign. It could never show "
        "that b is better.": lambda a, b: middle(abs(a - b)),
        "That is the middle 90%, with 5% cut off each end. Cut 5% off in all.": (
            lambda a, b: np.quantile(a - b, [0.05, 0.95])
        ),
        "Those are the lowest gap and the highest. Cut 2.5% off each end.": (
            lambda a, b: np.quantile(a - b, [0, 1])
        ),
        "Those ends are 0.025% and 0.975% of the way up. `np.percentile` counts from 0 to 100, "
        "and `np.quantile` from 0 to 1.": lambda a, b: np.percentile(a - b, [0.025, 0.975]),
    },
)
