"""Exercises on scores that are too good to be true."""

import numpy as np

from lessons_lib.exercises.cases import DECISIONS, mask
from lessons_lib.exercises.checker import Answer, Exercise
from lessons_lib.metrics.ranking import roc_auc


def my_shared_people(person: np.ndarray, is_test: np.ndarray) -> int:
    return len(set(person[is_test]) & set(person[~is_test]))


shared_people_exercise = Exercise(
    my_shared_people,
    clue="`set(...)` keeps each value once, and `a & b` gives what two sets have in common.",
    cases=[
        (np.array([1, 1, 2, 3, 3, 3, 4, 5]), mask("01001101")),
        (np.array([7, 7, 8, 8, 9, 9]), mask("110000")),
        (np.array([4, 2, 4, 6, 2, 4, 9, 6, 6, 1, 4]), mask("10111001000")),
    ],
    mistakes={
        "That is the test rows of such people. Count each person once.": (
            lambda person, test: np.isin(person[test], person[~test]).sum()
        ),
        "That is everyone in the test rows. Keep only those who are in the training rows too.": (
            lambda person, test: len(set(person[test]))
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
        (mask("1000010000"), mask("0000011100")),
        (DECISIONS[2][0], mask("1100000000001111")),
        (DECISIONS[4][0], DECISIONS[4][1]),
    ],
    mistakes={
        "You balanced the test rows too. They must keep the real prevalence.": (
            lambda y, test: (2 * (~y & ~test).sum(), 2 * (~y & test).sum())
        ),
        "Those are the sizes before any copying.": lambda y, test: ((~test).sum(), test.sum()),
        "You counted the test rows' negatives in training.": lambda y, test: (
            2 * (~y).sum(),
            test.sum(),
        ),
    },
)


class Neighbours:
    """A classifier that remembers its training rows, and gives nearer ones a larger vote."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> "Neighbours":
        self.X, self.y = np.asarray(X), np.asarray(y)
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        votes = 1 / (0.5 + ((np.asarray(X)[:, None] - self.X) ** 2).sum(axis=2))
        probability = votes @ self.y / votes.sum(axis=1)
        return np.column_stack([1 - probability, probability])

    def __repr__(self) -> str:
        return "a model, not yet fitted"


def tests_by_day(seed: int) -> tuple[Neighbours, np.ndarray, np.ndarray, np.ndarray]:
    rng = np.random.RandomState(seed)
    y, day = rng.random_sample(60) < 0.35, rng.permutation(60) + 20
    features = rng.normal(size=(60, 3)) + np.outer(y, [0.7, 0.3, 2.5])
    return Neighbours(), features.round(1), y, day


def my_honest_auc(model: Neighbours, X: np.ndarray, y: np.ndarray, day: np.ndarray) -> float:
    is_later = day >= 50
    X = X[:, :-1]
    model.fit(X[~is_later], y[~is_later])
    score = model.predict_proba(X[is_later])[:, 1]
    return roc_auc(y[is_later], score)


def leaky(sees_test_rows: bool, sees_the_reading: bool) -> Answer:
    def measure(model: Neighbours, X: np.ndarray, y: np.ndarray, day: np.ndarray) -> float:
        X, later = X if sees_the_reading else X[:, :-1], day >= 50
        rows = ~later | sees_test_rows
        return roc_auc(y[later], model.fit(X[rows], y[rows]).predict_proba(X[later])[:, 1])

    return measure


honest_auc_exercise = Exercise(
    my_honest_auc,
    clue="Ask two things of the line with `.fit`: which rows does it see, and which columns? "
    "`X[:, :-1]` is every column but the last.",
    cases=[tests_by_day(seed) for seed in (1, 2, 3)],
    mistakes={
        "Both leaks are still there.": leaky(True, True),
        "One leak is gone. The model still learns from the rows that it is scored on.": leaky(
            True, False
        ),
        "One leak is gone. The model still sees a column that gives the answer away.": leaky(
            False, True
        ),
    },
)
