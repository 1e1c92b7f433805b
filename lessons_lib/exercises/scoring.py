"""Exercises on telling scikit-learn what to score."""

import numpy as np

from lessons_lib.exercises.cases import DECISIONS, SCORED
from lessons_lib.exercises.checker import Exercise


class WordModel:
    """A fitted classifier whose classes are words. Its one feature is the last class's chance."""

    def __init__(self, *classes: str) -> None:
        self.classes_ = np.array(classes)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return np.column_stack([1 - X[:, 0], X[:, 0]])

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.classes_[self.predict_proba(X).argmax(axis=1)]

    def __repr__(self) -> str:
        return f"a model with classes_ {self.classes_.tolist()}"


def my_scores_for(model: WordModel, X: np.ndarray, positive: str) -> np.ndarray:
    column = list(model.classes_).index(positive)
    return model.predict_proba(X)[:, column]


scores_for_exercise = Exercise(
    my_scores_for,
    clue="The columns of `predict_proba` are in the order of `model.classes_`. A list's "
    "`.index(...)` gives the position of a value in it.",
    cases=[
        (WordModel("fraud", "honest"), SCORED[0][1][:, None], "fraud"),
        (WordModel("benign", "malignant"), SCORED[1][1][:, None], "malignant"),
        (WordModel("cracked", "whole"), SCORED[2][1][:, None], "cracked"),
    ],
    mistakes={
        "You always took column 1. The classes are in alphabetical order, so the positive one can "
        "come first.": lambda model, x, positive: model.predict_proba(x)[:, 1],
        "You always took column 0. The positive class can also come second.": (
            lambda model, x, positive: model.predict_proba(x)[:, 0]
        ),
        "Those are decisions. The task asks for the probabilities behind them.": (
            lambda model, x, positive: model.predict(x) == positive
        ),
    },
)


def my_floor_score(y: np.ndarray, flagged: np.ndarray, min_recall: float) -> float:
    precision, recall = y[flagged].mean(), flagged[y].mean()
    return precision if recall >= min_recall else 0


floor_score_exercise = Exercise(
    my_floor_score,
    clue="Work out both numbers. One of them only decides whether the other counts.",
    cases=[(*case, floor) for case in DECISIONS for floor in (0.75, 0.5)],
    mistakes={
        "That is the best recall with a floor under precision. This task is the other way "
        "round.": lambda y, f, floor: my_floor_score(f, y, floor),
        "That is the precision, whether or not the floor is met.": lambda y, f, floor: y[f].mean(),
        "A recall exactly equal to `min_recall` is enough.": (
            lambda y, f, floor: my_floor_score(y, f, floor + 1e-9)
        ),
    },
)


def my_fold_gap(a: np.ndarray, b: np.ndarray) -> tuple[float, int]:
    return (a - b).mean(), (a > b).sum()


fold_gap_exercise = Exercise(
    my_fold_gap,
    clue="The two models faced the same folds, so compare them fold by fold.",
    cases=[
        (np.array([0.3, 0.2, 0.4, 0.25, 0.35]), np.array([0.28, 0.21, 0.3, 0.25, 0.26])),
        (np.array([0.6, 0.7, 0.5, 0.9]), np.array([0.65, 0.6, 0.55, 0.95])),
        (np.array([0.11, 0.5, 0.32, 0.2, 0.41, 0.3]), np.array([0.1, 0.45, 0.3, 0.18, 0.4, 0.4])),
    ],
    mistakes={
        "That is b against a.": lambda a, b: my_fold_gap(b, a),
        "A fold in which the two are equal is not a win.": lambda a, b: (
            (a - b).mean(),
            (a >= b).sum(),
        ),
        "You compared each of a's folds with b's average. Compare it with the same fold of b.": (
            lambda a, b: ((a - b).mean(), (a > b.mean()).sum())
        ),
    },
)
