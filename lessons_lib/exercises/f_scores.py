"""Exercises on F1 and F-beta."""

from collections.abc import Callable

from lessons_lib.exercises.cases import COUNTS
from lessons_lib.exercises.checker import Exercise


def my_f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall)


f1_exercise = Exercise(
    my_f1,
    clue="Twice the product, over the sum. When the two are equal, F1 should equal them.",
    cases=[(1.0, 0.25), (0.5, 0.5), (0.3, 0.9), (0.8, 0.6), (0.07, 0.64)],
    mistakes={
        "That is the plain average, which lets one high number hide a low one.": (
            lambda p, r: (p + r) / 2
        ),
        "That is half of F1: a perfect model would score 0.5. A factor is missing.": (
            lambda p, r: p * r / (p + r)
        ),
        "That is the geometric mean. F1 is the harmonic one, which is stricter.": (
            lambda p, r: (p * r) ** 0.5
        ),
        "That is always 2 times the recall, as when the bottom lacks parentheses and the top "
        "lacks a factor. Python divides before it adds.": lambda p, r: 2 * r,
        "That is always 3 times the recall, as when the bottom lacks parentheses. Python "
        "divides before it adds.": lambda p, r: 3 * r,
        "That is the lower of the two. F1 stays near it, but uses both.": lambda p, r: min(p, r),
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
        "That is what you get when a miss counts beta times. It counts beta squared times: 4 "
        "times, at beta 2.": lambda tp, fn, fp, b: my_fbeta(tp, fn, fp, b**0.5),
        "That is what you get when a miss counts 2 times beta. A square is written `beta ** "
        "2`.": lambda tp, fn, fp, b: my_fbeta(tp, fn, fp, (2 * b) ** 0.5),
        "That is what you get when the weight is on the false alarms. A larger beta makes "
        "misses count for more.": lambda tp, fn, fp, b: my_fbeta(tp, fp, fn, b),
        "That is F1 whatever beta is.": lambda tp, fn, fp, b: my_fbeta(tp, fn, fp, 1),
        "That is what you get when the misses have their weight, but TP is still doubled. That "
        "2 has to grow with the weight.": lambda tp, fn, fp, b: 2 * tp / (2 * tp + b**2 * fn + fp),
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
        "That is F1 minus the prevalence, which is the precision of flagging everyone. Its F1 "
        "also takes in the perfect recall.": margin_over(lambda p: p),
        "That is F1 minus the plain average of the precision and recall of flagging everyone. "
        "Use their F1.": margin_over(lambda p: (1 + p) / 2),
        "That is F1 minus the baseline for accuracy. F1 gives nothing for true negatives.": (
            margin_over(lambda p: max(p, 1 - p))
        ),
        "That is F1 minus 0.5. The F1 of flagging everyone depends on the prevalence.": (
            margin_over(lambda p: 0.5)
        ),
        "That is the model's own F1. Take the baseline away from it.": margin_over(lambda p: 0),
        "That is what you get when only the old TN become false alarms. The model's own false "
        "alarms are still flagged.": (
            lambda tp, fn, fp, tn: my_fbeta(tp, fn, fp, 1) - my_fbeta(tp + fn, 0, tn, 1)
        ),
        "That is what you get when flagging everyone finds only TP. It finds the model's "
        "misses too.": lambda tp, fn, fp, tn: my_fbeta(tp, fn, fp, 1) - my_fbeta(tp, 0, fp + tn, 1),
        "That is the baseline minus F1. A model that beats the baseline should be above 0.": (
            lambda tp, fn, fp, tn: -my_f1_margin(tp, fn, fp, tn)
        ),
    },
)
