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
    cases=[
        *((y, p, 0.2, 0.7) for y, p in SCORED),
        *((y, p, *np.sort(p)[[1, -1]].tolist()) for y, p in SCORED),  # Scores on both edges.
    ],
    mistakes={
        "That is what the model said about the band, on average. The task asks what happened.": (
            lambda y, p, a, b: p[(p >= a) & (p < b)].mean()
        ),
        "That is the band's defaulters as a share of everyone. Divide by the people in the "
        "band.": lambda y, p, a, b: (y & (p >= a) & (p < b)).mean(),
        "That is the band's defaulters as a share of all defaulters. Divide by the people in "
        "the band.": lambda y, p, a, b: ((p >= a) & (p < b))[y].mean(),
        "That is the share when the band includes `high`. A probability equal to it belongs to "
        "the next band.": lambda y, p, a, b: y[(p >= a) & (p <= b)].mean(),
        "That is the share when the band leaves out `low`. A probability equal to it is in the "
        "band.": lambda y, p, a, b: y[(p > a) & (p < b)].mean(),
        "That is the precision at `low`. A band has an upper end too.": (
            lambda y, p, a, b: y[p >= a].mean()
        ),
        "That is the share among everyone. A person is in the band only if both limits hold.": (
            lambda y, p, a, b: y.mean()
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
        "That is the mean size of the gaps. The Brier score squares each gap first.": (
            lambda y, p: abs(p - y).mean()
        ),
        "That is the mean gap, in which gaps up and down cancel out. Square each one first.": (
            lambda y, p: (p - y).mean()
        ),
        "That is the square of the mean gap, in which gaps up and down cancel out. Square each "
        "one first.": lambda y, p: (p - y).mean() ** 2,
        "That is the total, which grows with the number of people. Take the mean.": (
            lambda y, p: ((p - y) ** 2).sum()
        ),
        "That is the square root of the Brier score. Do not take the root.": (
            lambda y, p: my_brier(y, p) ** 0.5
        ),
        "That is the share of wrong decisions at 0.5. The Brier score uses the probabilities "
        "themselves.": lambda y, p: ((p >= 0.5) != y).mean(),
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
        "That is the probability divided by the weight. The weight multiplied the odds.": (
            lambda p, w: p / w
        ),
        "Those are the corrected odds. Turn them back into a probability.": (
            lambda p, w: p / (1 - p) / w
        ),
        "That is the probability with the weight applied a second time. Undo it instead.": (
            lambda p, w: my_unweighted(p, 1 / w)
        ),
        "That is what you get when the probability is taken for the odds. The odds are p / (1 "
        "- p).": lambda p, w: p / (w + p),
    },
)
