"""Exercises on scores that are too good to be true."""

import numpy as np

from lessons_lib.exercises.cases import DECISIONS, mask
from lessons_lib.exercises.checker import Exercise
from lessons_lib.exercises.models import Neighbours
from lessons_lib.exercises.running import Answer
from lessons_lib.metrics.ranking import roc_auc


def my_shared_people(person: np.ndarray, is_test: np.ndarray) -> int:
    return len(set(person[is_test]) & set(person[~is_test]))


shared_people_exercise = Exercise(
    my_shared_people,
    clue="`set(...)` keeps each value once, and `a & b` gives what two sets have in common.",
    cases=[
        (np.array([7, 7, 8, 8, 9, 9]), mask("110000")),
        (np.array([1, 1, 2, 3, 3, 3, 4, 5]), mask("01001101")),
        *((np.random.RandomState(1).randint(len(y) // 2, size=len(y)), y) for y, _ in DECISIONS),
    ],
    mistakes={
        "That is the number of test rows of such people. Count each person once.": (
            lambda person, test: np.isin(person[test], person[~test]).sum()
        ),
        "That is the number of training rows of such people. Count each person once.": (
            lambda person, test: np.isin(person[~test], person[test]).sum()
        ),
        "That is everyone in the test rows. Keep only those who are in the training rows too.": (
            lambda person, test: len(set(person[test]))
        ),
        "That is everyone on either side. Keep only those who are on both.": (
            lambda person, test: len(set(person))
        ),
        "That is everyone with more than one row. Some of them are on one side only.": (
            lambda person, test: (np.bincount(person) > 1).sum()
        ),
    },
)


def my_sizes(y: np.ndarray, is_test: np.ndarray) -> tuple[int, int]:
    training_negatives = (~y & ~is_test).sum()
    return 2 * training_negatives, is_test.sum()


sizes_exercise = Exercise(
    my_sizes,
    clue="Which rows may be copied? After the copying, how do the two classes compare in size?",
    cases=[
        (mask("100001"), mask("000011")),
        (mask("1000010000"), mask("0000011100")),
        (mask("1001010010000100"), mask("1100000000001111")),
        (mask("0001000100000110010000011"), mask("1011011101100010110100111")),
    ],
    mistakes={
        "Your second number is the test rows after balancing them too. They must keep the real "
        "prevalence.": lambda y, test: (2 * (~y & ~test).sum(), 2 * (~y & test).sum()),
        "Those are the sizes before any copying.": lambda y, test: ((~test).sum(), test.sum()),
        "Your first number is twice all the negatives, those in the test rows too. Only "
        "training rows count.": lambda y, test: (2 * (~y).sum(), test.sum()),
        "Your first number is twice the training positives, as if negatives were deleted. Here "
        "positives are copied.": lambda y, test: (2 * (y & ~test).sum(), test.sum()),
        "Your first number is the training rows with each positive copied once. Copy until the "
        "classes are equal.": lambda y, test: ((~test).sum() + (y & ~test).sum(), test.sum()),
        "Your first number is the training rows plus a copy for every negative. The original "
        "positives count towards the balance.": (
            lambda y, test: ((~test).sum() + (~y & ~test).sum(), test.sum())
        ),
    },
)


def tests_by_day(rows: int) -> tuple[Neighbours, np.ndarray, np.ndarray, np.ndarray]:
    """Half of the days are before day 50, and each half has both classes."""
    rng = np.random.RandomState(rows)
    order = rng.permutation(rows)
    y, day = order % 3 == 0, order + 50 - rows // 2
    features = rng.normal(size=(rows, 3)) + np.outer(y, [0.7, 0.3, 2.5])
    return Neighbours(), features.round(1), y, day


def my_honest_auc(model: Neighbours, X: np.ndarray, y: np.ndarray, day: np.ndarray) -> float:
    is_later = day >= 50
    X = X[:, :-1]
    model.fit(X[~is_later], y[~is_later])
    score = model.predict_proba(X[is_later])[:, 1]
    return roc_auc(y[is_later], score)


def leaky(last_day_seen: float, sees_the_reading: bool) -> Answer:
    def measure(model: Neighbours, X: np.ndarray, y: np.ndarray, day: np.ndarray) -> float:
        X, later = X if sees_the_reading else X[:, :-1], day >= 50
        rows = day <= last_day_seen
        return roc_auc(y[later], model.fit(X[rows], y[rows]).predict_proba(X[later])[:, 1])

    return measure


honest_auc_exercise = Exercise(
    my_honest_auc,
    clue="Ask two things of the line with `.fit`: which rows does it see, and which columns? "
    "`X[:, :-1]` is every column but the last.",
    cases=[tests_by_day(rows) for rows in (8, 12, 20, 40, 50, 60)],
    mistakes={
        "That is the AUC when the model learns from day 50, and is scored on it too.": leaky(
            50, False
        ),
        "That is the AUC with both leaks still there.": leaky(np.inf, True),
        "That is the AUC with one leak gone, when the model still learns from the rows that it "
        "is scored on.": leaky(np.inf, False),
        "That is the AUC with one leak gone, when the model still sees a column that gives the "
        "answer away.": leaky(49, True),
    },
)
