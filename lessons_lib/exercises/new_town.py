"""The decision on using a model in another town."""

from collections.abc import Callable

import numpy as np

from lessons_lib.exercises.cases import DECISIONS, mask, with_each
from lessons_lib.exercises.running import Answer
from lessons_lib.exercises.stepwise import Decision, Steps, deciding


def my_new_town(
    is_positive: np.ndarray, flagged: np.ndarray, prevalence: float
) -> tuple[float, bool]:
    recall = flagged[is_positive].mean()
    false_positive_rate = flagged[~is_positive].mean()
    found = prevalence * recall
    false_alarms = (1 - prevalence) * false_positive_rate
    precision = found / (found + false_alarms)
    use_it = precision >= 0.2
    return precision, use_it


def carrying(recall: Answer, rate: Answer) -> Callable[..., Steps]:
    """The steps that follow when these are carried to the new town as its two rates."""

    def mistake(y: np.ndarray, f: np.ndarray, p: float) -> Steps:
        a, b = recall(y, f), rate(y, f)
        return {"recall": a, "false_positive_rate": b, "precision": p * a / (p * a + (1 - p) * b)}

    return mistake


def weighing(formula: Answer) -> Callable[..., Steps]:
    """The step that follows from a wrong formula on the prevalence and the right two rates."""
    return lambda y, f, p: {"precision": formula(p, f[y].mean(), f[~y].mean())}


def recall_of(y: np.ndarray, f: np.ndarray) -> float:
    return f[y].mean()


new_town_exercise = Decision(
    my_new_town,
    clue="Picture 1,000 people in the other town. How many are positive, and how many of those are "
    "found? How many are negative, and how many of those are flagged?",
    cases=[
        *with_each(DECISIONS[:8], 0.1, 0.3, 0.02, 0.15, 0.6),
        *((mask("111100"), mask("100011"), p) for p in (0.49, 0.5, 0.51)),  # Around 1 in 5.
    ],
    steps={
        "recall": "the share of the positives that are flagged",
        "false_positive_rate": "the share of the negatives that are flagged",
        "precision": "the share of the other town's alarms that will be right",
        "use_it": "True when that precision is at least 0.2, which is one in five",
    },
    mistakes={
        "Yours is what you get when precision is taken for recall.": (
            carrying(lambda y, f: y[f].mean(), lambda y, f: f[~y].mean())
        ),
        "Yours is what you get when the false alarms are a share of the alarms. The rate is a "
        "share of the negatives.": carrying(recall_of, lambda y, f: (~y[f]).mean()),
        "Yours is what you get when the false alarms are a share of everyone. The rate is a share "
        "of the negatives.": carrying(recall_of, lambda y, f: (~y & f).mean()),
        "Yours is what you get when the share of negatives cleared is taken for the share "
        "flagged.": carrying(recall_of, lambda y, f: (~f[~y]).mean()),
        "Yours is the precision on these rows. It will change with the prevalence.": (
            lambda y, f, p: {"precision": y[f].mean()}
        ),
        "Yours is the precision on these rows, scaled by the change in prevalence. Precision does "
        "not scale so simply: count the other town's two kinds of alarm.": (
            lambda y, f, p: {"precision": y[f].mean() * p / y.mean()}
        ),
        "Yours is the precision with equal classes. Weigh each rate by the size of its class.": (
            weighing(lambda p, a, b: a / (a + b))
        ),
        "Yours is what you get when the false-positive rate applies to everyone. It applies "
        "only to the negatives.": weighing(lambda p, a, b: p * a / (p * a + b)),
        "Yours is what you get when the two classes' sizes change places.": (
            weighing(lambda p, a, b: (1 - p) * a / ((1 - p) * a + p * b))
        ),
        "Yours is the right alarms divided by the false ones. Divide by all the alarms.": (
            weighing(lambda p, a, b: p * a / ((1 - p) * b))
        ),
        "Yours is False at exactly one in five, which is enough.": (
            deciding(my_new_town, "use_it", lambda precision: precision > 0.2)
        ),
    },
    limit=0.2,
    sentence="With a recall of {recall:.0%}, the other town would have a precision of {}.",
    verdicts=("Do not use it.", "Use it."),
)
