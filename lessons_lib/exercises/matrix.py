"""Exercises on the confusion matrix."""

import numpy as np

from lessons_lib.exercises.cases import COUNTS, DECISIONS
from lessons_lib.exercises.checker import Exercise


def my_false_alarms(has_cancer: np.ndarray, flagged: np.ndarray) -> int:
    return (~has_cancer & flagged).sum()


false_alarms_exercise = Exercise(
    my_false_alarms,
    clue="Two things are true of a false alarm: the patient is healthy, and was flagged.",
    cases=DECISIONS,
    mistakes={
        "Those are the false negatives: ill, and not flagged. In a false positive the model "
        "said positive, and was wrong.": lambda y, f: (y & ~f).sum(),
        "That is the count for the first patient alone. In a loop, `return` stops at once, so it "
        "belongs after the loop.": lambda y, f: my_false_alarms(y[:1], f[:1]),
        "That is the number of all the alarms. Some of them were right.": lambda y, f: f.sum(),
        "That is the number of both kinds of mistake. Leave out the misses.": (
            lambda y, f: (y != f).sum()
        ),
        "Those are the alarms that were right. A false alarm goes to someone healthy.": (
            lambda y, f: (y & f).sum()
        ),
        "That is the false alarms as a share of all the patients. The task asks how many.": (
            lambda y, f: (~y & f).mean()
        ),
    },
)


def my_four_counts(has_cancer: np.ndarray, flagged: np.ndarray) -> tuple[int, ...]:
    tp = (has_cancer & flagged).sum()
    fn = (has_cancer & ~flagged).sum()
    fp = (~has_cancer & flagged).sum()
    tn = (~has_cancer & ~flagged).sum()
    return tp, fn, fp, tn


four_counts_exercise = Exercise(
    my_four_counts,
    clue="Each count is `(truth & decision).sum()`, with a `~` on neither mask, one, or both.",
    cases=DECISIONS,
    mistakes={
        "FN and FP have changed places. The second word is what the model said: a false negative "
        "was not flagged. The order is TP, FN, FP, TN.": lambda y, f: my_four_counts(f, y),
        "Those are TN, FP, FN and TP, as in scikit-learn. Here the order is TP, FN, FP, TN.": (
            lambda y, f: my_four_counts(~y, ~f)
        ),
        "Those are TP, FP, TN and FN. Here the order is TP, FN, FP, TN.": (
            lambda y, f: np.take(my_four_counts(y, f), [0, 2, 3, 1])
        ),
        "Those are the counts for the first patient alone. In a loop, `return` stops at once, "
        "so it belongs after the loop.": lambda y, f: my_four_counts(y[:1], f[:1]),
        "TP and TN have changed places. Positive means has cancer, not good news.": (
            lambda y, f: my_four_counts(~f, ~y)
        ),
        "Your TN is too large: it counts everyone but the true positives. A true negative is "
        "healthy, and also not flagged.": lambda y, f: (
            *my_four_counts(y, f)[:3],
            (~(y & f)).sum(),
        ),
    },
)


def my_found_and_missed(matrix: np.ndarray) -> tuple[int, int]:
    tn, fp, fn, tp = matrix.ravel()
    return tp, fn


found_and_missed_exercise = Exercise(
    my_found_and_missed,
    clue="scikit-learn's rows are the truth, with class 0 first. Which row holds the cancers?",
    cases=[(np.array([[tn, fp], [fn, tp]]),) for tp, fn, fp, tn in COUNTS],
    mistakes={
        "Those two counts are the healthy patients. The table does not start with TP: "
        "scikit-learn puts class 0 first.": lambda m: (m[0, 0], m[0, 1]),
        "Your first count is TN. The table does not start with TP: scikit-learn puts class 0 "
        "first.": lambda m: (m[0, 0], m[1, 0]),
        "Your second count is the false alarms. The cancers share a row, not a column.": (
            lambda m: (m[1, 1], m[0, 1])
        ),
        "Those are the cancers missed, and then the cancers found. The task asks for the other "
        "order.": lambda m: (m[1, 0], m[1, 1]),
    },
)
