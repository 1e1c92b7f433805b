"""Exercises on prevalence and average precision."""

import numpy as np

from lessons_lib.exercises.cases import mask
from lessons_lib.exercises.checker import Exercise
from lessons_lib.metrics.sweep import sweep


def my_lift(is_fraud: np.ndarray, pr_auc: float) -> float:
    return pr_auc / is_fraud.mean()


lift_exercise = Exercise(
    my_lift,
    clue="A model that flags at random has the same precision at every recall. What is it?",
    cases=[(mask("1000000000"), 0.3), (mask("01001"), 0.5), (mask("00010000"), 0.125)],
    mistakes={
        "You used 0.5 as the baseline. That is ROC-AUC's; PR-AUC's depends on the data.": (
            lambda y, area: area / 0.5
        ),
        "You used the baseline for accuracy. Random alarms are right as often as fraud occurs.": (
            lambda y, area: area / (1 - y.mean())
        ),
        "The baseline is right, but that is a difference. The task asks how many times larger.": (
            lambda y, area: area - y.mean()
        ),
    },
)


def my_allowed_rate(prevalence: float, recall: float) -> float:
    # Half of the alarms are right when the false ones are as many as the frauds found.
    found = prevalence * recall
    return found / (1 - prevalence)


allowed_rate_exercise = Exercise(
    my_allowed_rate,
    clue="Picture 1,000 payments. How many frauds are found? You may raise that many false "
    "alarms. What share of the honest payments is that?",
    cases=[(0.2, 0.5), (0.01, 0.8), (0.1, 0.9)],
    mistakes={
        "That would do if the classes were the same size. Scale each rate by the size of its "
        "class.": lambda p, r: r,
        "Those are the false alarms as a share of all payments. The rate is a share of the honest "
        "ones.": lambda p, r: p * r,
        "Half of the alarms may be false, but that is not the false-positive rate, which is a "
        "share of the honest payments.": lambda p, r: 0.5,
        "You allowed a false alarm for every fraud, including those that are never found.": (
            lambda p, r: p / (1 - p)
        ),
    },
)


def my_average_precision(is_fraud: np.ndarray, score: np.ndarray) -> float:
    precisions = []
    for threshold in score[is_fraud]:
        precisions.append(is_fraud[score >= threshold].mean())
    return sum(precisions) / len(precisions)


def trapezoid(is_fraud: np.ndarray, score: np.ndarray, start: int) -> float:
    """The area under straight lines, from precision 1 at recall 0 or from the first point."""
    counts = sweep(is_fraud, score)
    precision, recall = np.append(1, counts.precision), np.append(0, counts.recall)
    return float(np.trapezoid(precision[start:], recall[start:]))


average_precision_exercise = Exercise(
    my_average_precision,
    clue="Use each fraud's own score as a threshold, and find the precision there.",
    cases=[
        (mask("101100"), np.array([0.9, 0.8, 0.6, 0.4, 0.3, 0.1])),
        (mask("01001010"), np.array([0.2, 0.7, 0.95, 0.3, 0.55, 0.1, 0.25, 0.6])),
        (mask("0010010"), np.array([0.35, 0.05, 0.45, 0.85, 0.75, 0.8, 0.65])),
    ],
    mistakes={
        "You joined the points with straight lines, as the trapezoid rule does. Average precision "
        "is the area under steps.": lambda y, s: trapezoid(y, s, 0),
        "That is the trapezoid rule, starting from the first point. Average precision is the area "
        "under steps, starting from recall 0.": lambda y, s: trapezoid(y, s, 1),
        "You averaged the precision at every score. Use only the frauds' scores, where recall "
        "steps up.": lambda y, s: sweep(y, s).precision.mean(),
        "You took the payments in the order given. They have to be taken by score.": (
            lambda y, s: my_average_precision(y, -np.arange(len(y)))
        ),
        "You went up from the lowest score. The alarms start from the highest.": (
            lambda y, s: my_average_precision(y, -s)
        ),
        "Each fraud's own score must flag that fraud: use `>=`.": (
            lambda y, s: np.mean([y[s > t].mean() for t in s[y]])
        ),
    },
    banned=["average_precision", "average_precision_score"],
)
