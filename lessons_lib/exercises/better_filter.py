"""The decision on whether a new filter catches more."""

from collections.abc import Callable

import numpy as np

from lessons_lib.exercises.cases import mask
from lessons_lib.exercises.running import Answer, Case
from lessons_lib.exercises.stepwise import Decision, Steps, deciding
from lessons_lib.metrics.intervals import proportion_interval


def my_better_filter(is_spam: np.ndarray, old: np.ndarray, new: np.ndarray) -> tuple[float, bool]:
    only_new = (is_spam & new & ~old).sum()
    only_old = (is_spam & old & ~new).sum()
    low = proportion_interval(only_new, only_new + only_old).low
    is_better = low > 0.5
    return low, is_better


def filters(only_new: int, only_old: int, both: int, neither: int) -> Case:
    """So many spams of each kind, then three good messages on which the filters disagree."""
    old = "0" * only_new + "1" * only_old + "1" * both + "0" * neither
    new = "1" * only_new + "0" * only_old + "1" * both + "0" * neither
    return mask("1" * len(old) + "000"), mask(old + "100"), mask(new + "011")


def counting(wins: Answer) -> Callable[..., Steps]:
    """The steps that follow from a wrong count of the messages that one filter wins."""

    def mistake(y: np.ndarray, old: np.ndarray, new: np.ndarray) -> Steps:
        a, b = wins(y, new, old).sum(), wins(y, old, new).sum()
        return {"only_new": a, "only_old": b, "low": proportion_interval(a, a + b).low}

    return mistake


def interval_for(end: str, wins: Answer, among: Answer) -> Callable[..., Steps]:
    """One end of the interval for the spams that `wins` marks, out of those that `among` does."""
    return lambda y, old, new: {
        "low": getattr(proportion_interval(wins(old, new)[y].sum(), among(old, new)[y].sum()), end)
    }


def new_wins(old: np.ndarray, new: np.ndarray) -> np.ndarray:
    return new & ~old


better_filter_exercise = Decision(
    my_better_filter,
    clue="Count the spams that only the new filter catches, and those that only the old one does. "
    "The first count is your successes, and their sum is n.",
    cases=[
        filters(*counts)
        for counts in [
            *((2, 1, 1, 0), (3, 0, 1, 1), (6, 0, 0, 1), (1, 3, 2, 0), (2, 2, 0, 3)),
            *((0, 5, 1, 1), (8, 2, 3, 1), (11, 4, 2, 2), (12, 3, 6, 3)),
        ]
    ],
    steps={
        "only_new": "the number of spams that the new filter flags and the old one does not",
        "only_old": "the number of spams that the old filter flags and the new one does not",
        "low": "the low end of the interval for `only_new` out of the two counts together",
        "is_better": "True when that low end is above one half",
    },
    mistakes={
        "Yours is what you get when good messages are counted too. Recall is about the spams.": (
            counting(lambda y, one, other: one & ~other)
        ),
        "Yours is what you get when spams that both filters catch are counted too. Those cannot "
        "show which is better.": counting(lambda y, one, other: y & one),
        "Yours is what you get when the two filters change places.": (
            counting(lambda y, one, other: y & other & ~one)
        ),
        "Yours is the low end for the new filter's own recall. Use only the spams on which the two "
        "disagree.": interval_for("low", lambda a, b: b, lambda a, b: a | ~a),
        "Yours is the low end for the new filter's wins out of all the spams. Count them out of "
        "the disagreements.": interval_for("low", new_wins, lambda a, b: a | ~a),
        "Yours is the high end of the interval.": interval_for("high", new_wins, np.not_equal),
        "Yours is the share itself, not the low end of its interval.": (
            interval_for("estimate", new_wins, np.not_equal)
        ),
        "Yours is True for low ends that are well below one half. Equal filters would each win "
        "half.": deciding(my_better_filter, "is_better", lambda low: low > 0),
        "Yours is True whenever the new filter wins more than it loses. That may be luck.": (
            lambda y, a, b: {"is_better": b[y].sum() > a[y].sum()}
        ),
    },
    limit=0.5,
    sentence="The new filter's share of the disagreements may be as low as {}.",
    verdicts=("It is not clearly better.", "It is clearly better."),
)
