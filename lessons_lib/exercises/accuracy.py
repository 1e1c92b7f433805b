"""Exercises on accuracy and its baseline."""

import numpy as np

from lessons_lib.exercises.cases import COUNTS, DECISIONS, mask
from lessons_lib.exercises.checker import Exercise


def my_accuracy(tp: int, fn: int, fp: int, tn: int) -> float:
    return (tp + tn) / (tp + fn + fp + tn)


accuracy_exercise = Exercise(
    my_accuracy,
    clue="Two of the four cells are right decisions. All four together are everyone.",
    cases=COUNTS,
    mistakes={
        "That is the share of wrong decisions. Accuracy counts the right ones.": (
            lambda tp, fn, fp, tn: (fn + fp) / (tp + fn + fp + tn)
        ),
        "That is TP alone, as a share of everyone. Clearing a healthy patient is a right "
        "decision too.": lambda tp, fn, fp, tn: tp / (tp + fn + fp + tn),
        "That is how many were right. Turn it into a share of all the patients.": (
            lambda tp, fn, fp, tn: tp + tn
        ),
        "That is what you get when only TN is divided by the total. Python divides before it "
        "adds, so check your parentheses.": lambda tp, fn, fp, tn: tp + tn / (tp + fn + fp + tn),
        "That is what you get when only TN is divided, and only by TP. Python divides before "
        "it adds, so check your parentheses.": lambda tp, fn, fp, tn: tp + tn / tp + fn + fp + tn,
        "That is the right decisions divided by the wrong ones. Divide by all of them.": (
            lambda tp, fn, fp, tn: (tp + tn) / (fn + fp)
        ),
        "That is the plain average of the share of the ill who are found and the share of the "
        "healthy who are cleared. Accuracy counts each patient equally.": (
            lambda tp, fn, fp, tn: (tp / (tp + fn) + tn / (tn + fp)) / 2
        ),
    },
)


def my_baseline(is_ill: np.ndarray) -> float:
    prevalence = is_ill.mean()
    return max(prevalence, 1 - prevalence)


baseline_exercise = Exercise(
    my_baseline,
    clue="Always saying ill scores the prevalence. What does always saying healthy score? "
    "The baseline is the better of the two.",
    cases=[(mask("1000"),), (mask("0110"),), *((y,) for y, _ in DECISIONS)],
    mistakes={
        "That is the accuracy of always saying ill. It is the baseline only when most people "
        "are ill.": lambda y: y.mean(),
        "That is the accuracy of always saying healthy. On a ward where most are ill, the "
        "common answer is the other one.": lambda y: 1 - y.mean(),
        "That is always 0.5, as a coin would score. Always naming the larger class can do "
        "better.": lambda y: 0.5,
        "That is the share of the smaller class. The baseline names the larger one.": (
            lambda y: min(y.mean(), 1 - y.mean())
        ),
        "That is the size of the larger class. The baseline is an accuracy, so it is a share.": (
            lambda y: max(y.sum(), (~y).sum())
        ),
        "That is the accuracy of guessing at random, with ill as often as it occurs. The "
        "baseline always gives the same answer.": lambda y: y.mean() ** 2 + (1 - y.mean()) ** 2,
    },
)


def my_accuracy_at(prevalence: float, finds: float, clears: float) -> float:
    return prevalence * finds + (1 - prevalence) * clears


accuracy_at_exercise = Exercise(
    my_accuracy_at,
    clue="Picture 1,000 patients. How many are ill, and how many of those are found? "
    "Do the same for the healthy, add, and divide by 1,000.",
    cases=[
        (0.1, 0.9, 0.8),
        (0.5, 0.9, 0.8),
        (0.05, 0.0, 1.0),
        (0.7, 0.6, 0.95),
        (0.013, 0.77, 0.42),
    ],
    mistakes={
        "That is the plain average of the two rates, as if the ill and the healthy were equal "
        "in number. Weigh each rate by the size of its class.": lambda p, a, b: (a + b) / 2,
        "That is what you get when the weights change places. `prevalence` is the share who "
        "are ill, so it goes with `finds`.": lambda p, a, b: (1 - p) * a + p * b,
        "That is only the ill who are found. The healthy who are cleared are right too.": (
            lambda p, a, b: p * a
        ),
        "That is what you get when `clears` applies to everyone. It applies only to the "
        "healthy.": lambda p, a, b: p * a + b,
        "That is the share who are flagged. The healthy are right when they are cleared.": (
            lambda p, a, b: p * a + (1 - p) * (1 - b)
        ),
        "That is what you get when both rates are weighed by `prevalence`. The healthy are the "
        "rest.": lambda p, a, b: p * (a + b),
    },
)
