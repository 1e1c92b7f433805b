"""Exercises on calibration."""

import numpy as np

from lessons_lib.exercises.cases import SCORED
from lessons_lib.exercises.checker import Exercise


def my_observed(defaulted: np.ndarray, probability: np.ndarray, low: float, high: float) -> float:
    in_band = (probability >= low) & (probability < high)
    return defaulted[in_band].mean()


observed_exercise = Exercise(
    my_observed,
    clue="Make a mask for the band from two comparisons, each in parentheses. "
    "Then look at what happened to those people.",
    cases=[(*case, *band) for case in SCORED for band in ((0.4, 0.9), (0.1, 0.7))],
    mistakes={
        "That is what the model said about the band. The task asks what happened.": (
            lambda y, p, a, b: p[(p >= a) & (p < b)].mean()
        ),
        "You divided by everyone. Divide by the people in the band.": (
            lambda y, p, a, b: (y & (p >= a) & (p < b)).mean()
        ),
        "A probability equal to `high` belongs to the next band.": (
            lambda y, p, a, b: y[(p >= a) & (p <= b)].mean()
        ),
        "That is the precision at `low`. A band has an upper end too.": (
            lambda y, p, a, b: y[p >= a].mean()
        ),
    },
)


def my_brier(defaulted: np.ndarray, probability: np.ndarray) -> float:
    return ((probability - defaulted) ** 2).mean()


brier_exercise = Exercise(
    my_brier,
    clue="In arithmetic, True is 1 and False is 0. Take each gap, square it, then average.",
    cases=SCORED,
    mistakes={
        "You averaged the sizes of the gaps. The Brier score squares each gap "
        "first.": lambda y, p: abs(p - y).mean(),
        "You averaged before squaring, so gaps up and down cancelled out.": (
            lambda y, p: (p - y).mean() ** 2
        ),
        "That is the total, which grows with the number of people. Take the mean.": (
            lambda y, p: ((p - y) ** 2).sum()
        ),
        "The Brier score has no square root.": lambda y, p: my_brier(y, p) ** 0.5,
    },
    banned=["brier_score", "brier_score_loss", "mean_squared_error"],
)


def my_unweighted(probability: float, weight: float) -> float:
    odds = probability / (1 - probability) / weight
    return odds / (1 + odds)


unweighted_exercise = Exercise(
    my_unweighted,
    clue="Three steps: probability to odds, undo the weight, and odds back to probability.",
    cases=[(0.9, 9), (0.5, 3), (0.99, 600), (0.2, 1)],
    mistakes={
        "You divided the probability. The weight multiplied the odds.": lambda p, w: p / w,
        "Those are the corrected odds. Turn them back into a probability.": (
            lambda p, w: p / (1 - p) / w
        ),
        "You applied the weight a second time. Undo it instead.": (
            lambda p, w: my_unweighted(p, 1 / w)
        ),
    },
)
