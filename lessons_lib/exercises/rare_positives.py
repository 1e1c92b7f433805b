"""Exercises on prevalence and average precision."""

import numpy as np

from lessons_lib.exercises.cases import UNTIED, mask
from lessons_lib.exercises.checker import Exercise
from lessons_lib.metrics.sweep import sweep


def my_lift(is_fraud: np.ndarray, pr_auc: float) -> float:
    return pr_auc / is_fraud.mean()


lift_exercise = Exercise(
    my_lift,
    clue="A model that flags at random has the same precision at every recall. What is it?",
    cases=[
        (mask("01001"), 0.5),
        (mask("00010000"), 0.125),
        (mask("1000000000"), 0.3),
        (mask("1101"), 0.9),
    ],
    mistakes={
        "That is PR-AUC divided by 0.5, which is ROC-AUC's baseline. PR-AUC's depends on the "
        "data.": lambda y, area: area / 0.5,
        "That is PR-AUC divided by the share of honest payments. Random alarms are right as "
        "often as fraud occurs.": lambda y, area: area / (1 - y.mean()),
        "That is PR-AUC divided by the number of frauds. The baseline is their share.": (
            lambda y, area: area / y.sum()
        ),
        "That is PR-AUC minus the baseline. The task asks how many times larger it is.": (
            lambda y, area: area - y.mean()
        ),
        "That is PR-AUC times the baseline. To find how many times larger it is, divide.": (
            lambda y, area: area * y.mean()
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
    cases=[(0.2, 0.5), (0.01, 0.8), (0.1, 0.9), (0.4, 0.3)],
    mistakes={
        "That is the recall. It would do if the classes were the same size. Scale each rate by "
        "the size of its class.": lambda p, r: r,
        "Those are the false alarms as a share of all payments. The rate is a share of the "
        "honest ones.": lambda p, r: p * r,
        "That is always 0.5. Half of the alarms may be false, but the false-positive rate is a "
        "share of the honest payments.": lambda p, r: 0.5,
        "That allows a false alarm for every fraud, including those that are never found.": (
            lambda p, r: p / (1 - p)
        ),
        "That is half of the answer. Half of the alarms are right when the false ones are as "
        "many as the right ones.": lambda p, r: my_allowed_rate(p, r) / 2,
        "That is what you get when the two classes' sizes change places. The frauds are the "
        "`prevalence`.": lambda p, r: my_allowed_rate(1 - p, r),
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
    cases=UNTIED,
    mistakes={
        "That is the area under straight lines between the points, as in the trapezoid rule. "
        "Average precision is the area under steps.": lambda y, s: trapezoid(y, s, 0),
        "That is the trapezoid rule, starting from the first point. Average precision is the "
        "area under steps, starting from recall 0.": lambda y, s: trapezoid(y, s, 1),
        "That is the mean precision at every score. Use only the frauds' scores, where recall "
        "steps up.": lambda y, s: sweep(y, s).precision.mean(),
        "That is what you get from the payments in the order given. They have to be taken by "
        "score.": lambda y, s: my_average_precision(y, -np.arange(len(y))),
        "That is what you get by going up from the lowest score. The alarms start from the "
        "highest.": lambda y, s: my_average_precision(y, -s),
        "That is what you get when a fraud's own score does not flag it. A score at or above "
        "the threshold is flagged.": lambda y, s: np.mean([y[s > t].mean() for t in s[y]]),
        "That is the mean of the recalls. Take the precision at each threshold.": (
            lambda y, s: np.mean([(s[y] >= t).mean() for t in s[y]])
        ),
        "That is the sum of the precisions. Take their mean.": (
            lambda y, s: my_average_precision(y, s) * y.sum()
        ),
        "That is the sum of the precisions, divided by all the payments. There is one for each "
        "fraud.": lambda y, s: my_average_precision(y, s) * y.mean(),
    },
    banned=["average_precision", "average_precision_score"],
)
