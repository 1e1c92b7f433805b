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
        "You used all the cases as n. Recall learns nothing from the negatives.": (
            lambda tp, fn, fp, tn: ends(tp, tp + fn + fp + tn)
        ),
        "That is the interval for precision.": lambda tp, fn, fp, tn: ends(tp, tp + fp),
        "That is the interval for accuracy.": lambda tp, fn, fp, tn: ends(
            tp + tn, tp + fn + fp + tn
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
        (*DECISIONS[0], np.array([3, 3, 0, 5, 9, 3, 1, 4, 4, 8])),
        (*DECISIONS[1], np.array([1, 1, 1, 2, 7, 0, 4, 9, 3, 3])),
        (*DECISIONS[2], np.array([3, 3, 3, 0, 5, 1, 2, 2, 8, 13, 15, 14, 6, 6, 7, 3])),
    ],
    mistakes={
        "That is the recall of the original patients. Use `rows`.": lambda y, f, r: f[y].mean(),
        "You resampled the truth but not the flags, so patients have other people's flags.": (
            lambda y, f, r: f[y[r]].mean()
        ),
        "You resampled the flags but not the truth, so patients have other people's flags.": (
            lambda y, f, r: f[r][y].mean()
        ),
        "A patient who is drawn three times must count three times.": (
            lambda y, f, r: my_resampled_recall(y, f, np.unique(r))
        ),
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
        "You made two intervals and subtracted their ends, which forgets the pairing.": (
            lambda a, b: middle(a) - middle(b)
        ),
        "You set one model's worst resample against the other's best. In any one resample they "
        "face the same rows.": lambda a, b: middle(a) - middle(b)[::-1],
        "That is b minus a.": lambda a, b: middle(b - a),
        "Cutting 5% off each end leaves the middle 90%.": (
            lambda a, b: np.quantile(a - b, [0.05, 0.95])
        ),
        "Both of your ends lie near the lowest gap. `np.percentile` counts from 0 to 100, and "
        "`np.quantile` from 0 to 1.": (lambda a, b: np.percentile(a - b, [0.025, 0.975])),
    },
)
