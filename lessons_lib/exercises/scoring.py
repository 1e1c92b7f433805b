"""Exercises on telling scikit-learn what to score."""

import numpy as np

from lessons_lib.exercises.cases import DECISIONS, UNTIED, with_each
from lessons_lib.exercises.checker import Exercise
from lessons_lib.exercises.models import Fitted, features_for


def my_scores_for(model: Fitted, X: np.ndarray, positive: str) -> np.ndarray:
    column = list(model.classes_).index(positive)
    return model.predict_proba(X)[:, column]


scores_for_exercise = Exercise(
    my_scores_for,
    clue="The columns of `predict_proba` are in the order of `model.classes_`. A list's "
    "`.index(...)` gives the position of a value in it.",
    cases=[
        (Fitted("fraud", "honest"), features_for(UNTIED[0][1]), "fraud"),
        (Fitted("benign", "malignant"), features_for(UNTIED[1][1]), "malignant"),
        (Fitted("cracked", "whole"), features_for(UNTIED[2][1]), "cracked"),
        (Fitted("good", "spam"), features_for(UNTIED[3][1]), "spam"),
    ],
    mistakes={
        "That is always column 1. The classes are in alphabetical order, so the positive one "
        "can come first.": lambda model, x, positive: model.predict_proba(x)[:, 1],
        "That is always column 0. The positive class can also come second.": (
            lambda model, x, positive: model.predict_proba(x)[:, 0]
        ),
        "That is one row of the probabilities. A column is written `[:, column]`.": (
            lambda model, x, positive: model.predict_proba(x)[list(model.classes_).index(positive)]
        ),
        "That is the probability of whichever class is likelier. The task asks for that of "
        "`positive`.": lambda model, x, positive: model.predict_proba(x).max(axis=1),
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
    cases=with_each(DECISIONS, 0.25, 0.75, 0.5, 1.0, 0.35),
    mistakes={
        "That is the recall, with a floor under precision. This task is the other way round.": (
            lambda y, f, floor: my_floor_score(f, y, floor)
        ),
        "That is the precision, whether or not the floor is met.": lambda y, f, floor: y[f].mean(),
        "That is the precision, with the floor under precision itself. The floor is for "
        "recall.": lambda y, f, floor: y[f].mean() * (y[f].mean() >= floor),
        "That is the recall, where it meets the floor. Return the precision there.": (
            lambda y, f, floor: f[y].mean() * (f[y].mean() >= floor)
        ),
        "That is 0 when the recall is exactly `min_recall`. Such a recall is enough.": (
            lambda y, f, floor: my_floor_score(y, f, floor + 1e-9)
        ),
    },
)


def my_fold_gap(a: np.ndarray, b: np.ndarray) -> tuple[float, np.integer]:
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
        "Your mean is right. Your count includes the folds in which the two are equal, and "
        "those are not wins.": lambda a, b: ((a - b).mean(), (a >= b).sum()),
        "Your mean is right. Your count is the folds in which a beats b's average. Compare it "
        "with the same fold of b.": lambda a, b: ((a - b).mean(), (a > b.mean()).sum()),
        "Your mean is right. Your second value is the share of the folds. The task asks how "
        "many.": lambda a, b: ((a - b).mean(), (a > b).mean()),
        "Your count is right. Your first value is the mean size of the gaps, without their "
        "signs.": lambda a, b: (abs(a - b).mean(), (a > b).sum()),
    },
)
