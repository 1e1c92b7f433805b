"""Exercises on precision and recall."""

import numpy as np

from lessons_lib.exercises.cases import DECISIONS
from lessons_lib.exercises.checker import Exercise


def my_precision(is_spam: np.ndarray, flagged: np.ndarray) -> float:
    return (is_spam & flagged).sum() / flagged.sum()


precision_exercise = Exercise(
    my_precision,
    clue="Look only at the flagged messages. What share of them are spam?",
    cases=DECISIONS,
    mistakes={
        "That is recall, a share of the spam. Precision is a share of the alarms.": (
            lambda y, f: f[y].mean()
        ),
        "That is accuracy. Precision ignores the messages that were not flagged.": (
            lambda y, f: (y == f).mean()
        ),
        "That is the flagged spam as a share of all the messages. Which ones is precision "
        "about?": lambda y, f: (y & f).mean(),
        "That is the share of alarms that were wrong. Precision is the share that were right.": (
            lambda y, f: 1 - y[f].mean()
        ),
        "That is all the spam divided by the alarms. Not all the spam was flagged: count only "
        "the spam among the alarms.": lambda y, f: y.sum() / f.sum(),
    },
)


def my_recall(is_spam: np.ndarray, flagged: np.ndarray) -> float:
    return (is_spam & flagged).sum() / is_spam.sum()


recall_exercise = Exercise(
    my_recall,
    clue="Look only at the spam. What share of it was flagged?",
    cases=DECISIONS,
    mistakes={
        "That is precision, a share of the alarms. Recall is a share of the spam.": (
            lambda y, f: y[f].mean()
        ),
        "That is specificity, the share of good messages let through. Recall is about the "
        "other row.": lambda y, f: (~f[~y]).mean(),
        "That is the share of spam that was missed. Recall is the share that was found.": (
            lambda y, f: 1 - f[y].mean()
        ),
        "That is the flagged spam as a share of all the messages. Which ones is recall about?": (
            lambda y, f: (y & f).mean()
        ),
        "That is all the alarms divided by the spam. Some alarms are false: count only the "
        "flagged spam.": lambda y, f: f.sum() / y.sum(),
    },
)


def my_daily_mistakes(spams_per_day: int, precision: float, recall: float) -> tuple[float, float]:
    found = recall * spams_per_day
    alarms = found / precision
    return spams_per_day - found, alarms - found


daily_mistakes_exercise = Exercise(
    my_daily_mistakes,
    clue="Recall tells you how many are found. Since precision is found / alarms, "
    "that tells you how many alarms there are.",
    cases=[(100, 0.75, 0.9), (50, 0.2, 0.6), (400, 0.96, 0.6), (120, 0.5, 0.25), (75, 0.7, 0.5)],
    mistakes={
        "Your misses are right. Your second number is the spams times 1 minus precision. But "
        "precision is a share of the alarms, so work out the number of alarms first.": (
            lambda n, p, r: (n * (1 - r), n * (1 - p))
        ),
        "Your misses are right. Your second number is the spams found times 1 minus precision. "
        "But precision is a share of all the alarms, and they include the false ones.": (
            lambda n, p, r: (n * (1 - r), n * r * (1 - p))
        ),
        "Your misses are right. Your second number is all the alarms. Take away the ones that "
        "were right.": lambda n, p, r: (n * (1 - r), n * r / p),
        "Your misses are right. Your second number is the false alarms if every spam were "
        "found. Only the spams found are among the alarms.": (
            lambda n, p, r: (n * (1 - r), n / p - n)
        ),
        "Your first number is the spams found. The task asks for those missed.": (
            lambda n, p, r: (n * r, n * r / p - n * r)
        ),
        "That is what you get when precision and recall change places. Recall is the one that "
        "is a share of the spam.": lambda n, p, r: my_daily_mistakes(n, r, p),
    },
)
