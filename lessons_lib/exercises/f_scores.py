"""Exercises on F1 and F-beta."""

from collections.abc import Callable

from lessons_lib.exercises.cases import COUNTS
from lessons_lib.exercises.checker import Exercise


def my_f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall)


f1_exercise = Exercise(
    my_f1,
    clue="Twice the product, over the sum. When the two are equal, F1 should equal them.",
    cases=[(1.0, 0.25), (0.5, 0.5), (0.3, 0.9), (0.8, 0.6)],
    mistakes={
        "That is the plain average, which lets one high number hide a low one.": (
            lambda p, r: (p + r) / 2
        ),
        "Yours is half of F1: a perfect model would score 0.5. A factor is missing.": (
            lambda p, r: p * r / (p + r)
        ),
        "That is the geometric mean. F1 is the harmonic one, which is stricter.": (
            lambda p, r: (p * r) ** 0.5
        ),
        "Two things: Python divides before it adds, so the bottom needs parentheses; and the top "
        "lacks a factor.": lambda p, r: 2 * r,
        "Python divides before it adds. Put the bottom of the fraction in parentheses.": (
            lambda p, r: 3 * r
        ),
    },
    banned=["harmonic_mean", "hmean"],
)


def my_fbeta(tp: int, fn: int, fp: int, beta: float) -> float:
    weight = beta**2
    return (1 + weight) * tp / ((1 + weight) * tp + weight * fn + fp)


fbeta_exercise = Exercise(
    my_fbeta,
    clue="Start from 2·TP / (2·TP + FN + FP). Each miss now counts beta squared times, "
    "and the 2 becomes 1 plus that weight.",
    cases=[(3, 1, 2, 2), (45, 5, 10, 0.5), (20, 30, 4, 3), (45, 5, 10, 1)],
    mistakes={
        "Beta is not squared in yours. At beta 2, FN is multiplied by 4.": (
            lambda tp, fn, fp, b: my_fbeta(tp, fn, fp, b**0.5)
        ),
        "Your weight is on the false alarms. A larger beta makes misses count for more.": (
            lambda tp, fn, fp, b: my_fbeta(tp, fp, fn, b)
        ),
        "That is F1 whatever beta is.": lambda tp, fn, fp, b: my_fbeta(tp, fn, fp, 1),
        "The misses have their weight, but the 2 beside TP has to grow with it.": (
            lambda tp, fn, fp, b: 2 * tp / (2 * tp + b**2 * fn + fp)
        ),
    },
)


def my_f1_margin(tp: int, fn: int, fp: int, tn: int) -> float:
    f1 = 2 * tp / (2 * tp + fn + fp)
    # Flagging everyone finds all the positives, and makes every negative a false alarm.
    positives, negatives = tp + fn, fp + tn
    baseline = 2 * positives / (2 * positives + negatives)
    return f1 - baseline


def margin_over(baseline: Callable[[float], float]) -> Callable[..., float]:
    """The answer that follows from a wrong idea of the baseline at each prevalence."""
    return lambda tp, fn, fp, tn: (
        my_fbeta(tp, fn, fp, 1) - baseline((tp + fn) / (tp + fn + fp + tn))
    )


f1_margin_exercise = Exercise(
    my_f1_margin,
    clue="If everyone is flagged, where do the cases in FN go? And those in TN?",
    cases=COUNTS,
    mistakes={
        "Your baseline is the prevalence, which is the precision of flagging everyone. Its F1 "
        "also takes in the perfect recall.": margin_over(lambda p: p),
        "Your baseline is the plain average of that precision and recall.": (
            margin_over(lambda p: (1 + p) / 2)
        ),
        "That is the baseline for accuracy. F1 gives nothing for true negatives.": (
            margin_over(lambda p: max(p, 1 - p))
        ),
        "That is the model's own F1. Take the baseline away from it.": margin_over(lambda p: 0),
        "The sign is the wrong way round: a model that beats the baseline should be above 0.": (
            lambda tp, fn, fp, tn: -my_f1_margin(tp, fn, fp, tn)
        ),
    },
)
