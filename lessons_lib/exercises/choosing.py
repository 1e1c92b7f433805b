"""Exercises on choosing and reporting metrics."""

from collections.abc import Callable

import numpy as np

from lessons_lib.exercises.cases import COUNTS, DECISIONS, SCORED, with_each
from lessons_lib.exercises.checker import Exercise
from lessons_lib.metrics.sweep import sweep


def my_scorecard(tp: int, fn: int, fp: int, tn: int) -> tuple[float, ...]:
    accuracy = (tp + tn) / (tp + fn + fp + tn)
    precision = tp / (tp + fp)
    recall = tp / (tp + fn)
    f1 = 2 * tp / (2 * tp + fn + fp)
    return accuracy, precision, recall, f1


def with_f1(wrong: Callable[[float, float], float]) -> Callable[..., tuple[float, ...]]:
    def scorecard(*counts: int) -> tuple[float, ...]:
        accuracy, precision, recall, _ = my_scorecard(*counts)
        return accuracy, precision, recall, wrong(precision, recall)

    return scorecard


scorecard_exercise = Exercise(
    my_scorecard,
    clue="Precision divides by the flagged column, and recall by the positive row.",
    cases=COUNTS,
    mistakes={
        "Precision and recall have changed places. Precision is the one that false alarms "
        "lower.": lambda tp, fn, fp, tn: my_scorecard(tp, fp, fn, tn),
        "Three are right. Your F1 is the plain average of precision and recall.": (
            with_f1(lambda precision, recall: (precision + recall) / 2)
        ),
        "Three are right. Your F1 is half of what it should be.": (
            with_f1(lambda precision, recall: precision * recall / (precision + recall))
        ),
    },
)


def my_per_thousand(is_positive: np.ndarray, flagged: np.ndarray) -> tuple[float, float]:
    missed = (is_positive & ~flagged).mean()
    false_alarms = (~is_positive & flagged).mean()
    return 1000 * missed, 1000 * false_alarms


per_thousand_exercise = Exercise(
    my_per_thousand,
    clue="Find each kind of mistake as a share of all the cases, then scale it up.",
    cases=DECISIONS,
    mistakes={
        "Those are per 1,000 positives and per 1,000 negatives. The task asks for every 1,000 "
        "cases of any kind.": lambda y, f: (1000 * (~f[y]).mean(), 1000 * f[~y].mean()),
        "Those are the counts in this sample. Scale them to 1,000 cases.": (
            lambda y, f: ((y & ~f).sum(), (~y & f).sum())
        ),
        "Those are the false alarms and then the misses. The misses come first: positives that "
        "were not flagged.": lambda y, f: my_per_thousand(f, y),
        "Those are the counts divided by 1,000. Divide by the number of cases, then scale up.": (
            lambda y, f: ((y & ~f).sum() / 1000, (~y & f).sum() / 1000)
        ),
        "Those are for every 100 cases. The task asks for every 1,000.": (
            lambda y, f: np.divide(my_per_thousand(y, f), 10)
        ),
        "Those are shares. Scale them to 1,000 cases.": (
            lambda y, f: ((y & ~f).mean(), (~y & f).mean())
        ),
    },
)


def my_best_recall(is_positive: np.ndarray, score: np.ndarray, max_alarms: int) -> float:
    counts = sweep(is_positive, score)
    alarms = counts.tp + counts.fp
    return counts.recall[alarms <= max_alarms].max()


best_recall_exercise = Exercise(
    my_best_recall,
    clue="`sweep` gives `.tp`, `.fp` and `.recall` at every threshold. "
    "Make a mask for the thresholds that you can afford.",
    cases=with_each(SCORED, 2, 4, 3),
    mistakes={
        "That is always 1, the recall of flagging everyone. Keep only the thresholds that you "
        "can afford.": lambda y, s, most: 1,
        "That is the best recall when only the false alarms are limited. A right alarm uses up "
        "a test too.": lambda y, s, most: sweep(y, s).recall[sweep(y, s).fp <= most].max(),
        "That is the best recall when only the right alarms are limited. A false alarm uses up "
        "a test too.": lambda y, s, most: sweep(y, s).recall[sweep(y, s).tp <= most].max(),
        "That is the best recall with fewer than `max_alarms` alarms. Exactly that many is "
        "allowed.": lambda y, s, most: my_best_recall(y, s, most - 1),
        "That is the recall of the top few cases, even where that splits a tie. A threshold "
        "flags tied cases together or not at all.": (
            lambda y, s, most: y[np.argsort(-s, kind="stable")[:most]].sum() / y.sum()
        ),
        "That is the recall of the last few cases in rising order, even where that splits a "
        "tie. A threshold flags tied cases together or not at all.": (
            lambda y, s, most: y[np.argsort(s, kind="stable")[-most:]].sum() / y.sum()
        ),
        "That is the recall at the highest score. Lower the threshold for as long as you can "
        "afford it.": lambda y, s, most: sweep(y, s).recall[0],
        "That is the threshold. Return the recall that it reaches.": (
            lambda y, s, most: min(t for t in s if (s >= t).sum() <= most)
        ),
    },
)
