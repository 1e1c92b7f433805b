"""Exercises on thresholds."""

import numpy as np

from lessons_lib.exercises.cases import SCORED, with_each
from lessons_lib.exercises.checker import Exercise

# Each case with a threshold that is one of its scores, and with one that is not.
AT_THRESHOLDS = [(y, s, t) for y, s in SCORED for t in (float(s[y][0]), float(s.mean().round(1)))]


def my_flags(probabilities: np.ndarray, threshold: float) -> np.ndarray:
    return probabilities[:, 1] >= threshold


flags_exercise = Exercise(
    my_flags,
    clue="`probabilities[:, 0]` is the first column. Which column belongs to class 1?",
    cases=[(np.column_stack([(1 - s).round(3), s]), t) for _, s, t in AT_THRESHOLDS],
    mistakes={
        "Those are the flags from the first column, which is the probability of benign.": (
            lambda p, t: p[:, 0] >= t
        ),
        "Those are the rows whose first column is above the threshold. That column is the "
        "probability of benign. And a score exactly at the threshold is flagged too.": (
            lambda p, t: p[:, 0] > t
        ),
        "Those flags leave out a score that is exactly at the threshold. A score at or above "
        "the threshold is flagged.": lambda p, t: p[:, 1] > t,
        "That is a True or False for both columns. Pick out the column for malignant first.": (
            lambda p, t: p >= t
        ),
        "Those are the flags at 0.5, whatever `threshold` is.": lambda p, t: p[:, 1] >= 0.5,
        "Those are the flags of `predict`, which cuts at 0.5 whatever `threshold` is.": (
            lambda p, t: p[:, 1] > 0.5
        ),
        "Those are the cases that should not be flagged. A high score means malignant.": (
            lambda p, t: p[:, 1] < t
        ),
        "Those are the flags for one row, which is one biopsy. A column is written `[:, 1]`.": (
            lambda p, t: p[1] >= t
        ),
    },
)


def my_recall_at(is_malignant: np.ndarray, score: np.ndarray, threshold: float) -> float:
    flagged = score >= threshold
    return flagged[is_malignant].mean()


recall_at_exercise = Exercise(
    my_recall_at,
    clue="Turn the scores into flags. Then ask what share of the malignant cases have one.",
    cases=AT_THRESHOLDS,
    mistakes={
        "That is the recall when a score exactly at the threshold is left out. A score at or "
        "above the threshold is flagged.": lambda y, s, t: (s > t)[y].mean(),
        "That is precision. Recall is a share of the malignant cases.": (
            lambda y, s, t: y[s >= t].mean()
        ),
        "That is the share of the malignant cases that score below the threshold, and so are "
        "missed. Recall is the share that are found.": lambda y, s, t: (s < t)[y].mean(),
        "That is the share of the malignant cases that score at or below the threshold. A "
        "score at or above the threshold is flagged.": lambda y, s, t: (s <= t)[y].mean(),
        "That is the share of everyone who is flagged. Look only at the malignant cases.": (
            lambda y, s, t: (s >= t).mean()
        ),
        "That is the recall at 0.5, whatever `threshold` is.": lambda y, s, t: (s >= 0.5)[y].mean(),
    },
)


def my_threshold(is_malignant: np.ndarray, score: np.ndarray, min_recall: float) -> float:
    enough = []
    for threshold in score:
        flagged = score >= threshold
        if flagged[is_malignant].mean() >= min_recall:
            enough.append(threshold)
    return max(enough)


threshold_exercise = Exercise(
    my_threshold,
    clue="Try each score as the threshold, and keep those whose recall is enough. "
    "Which of them raises the fewest alarms?",
    cases=with_each(SCORED, 0.5, 1.0, 0.75, 0.35, 0.65),
    mistakes={
        "That is the first score, in the order given, whose recall is enough. The scores are "
        "not in order, so a later one may be higher.": (
            lambda y, s, r: s[s <= my_threshold(y, s, r)][0]
        ),
        "That is the last score, in the order given, whose recall is enough. The scores are "
        "not in order, so an earlier one may be higher.": (
            lambda y, s, r: s[s <= my_threshold(y, s, r)][-1]
        ),
        "That is the lowest score, which flags everyone. Return the highest one whose recall "
        "is enough.": lambda y, s, r: s.min(),
        "That is the highest threshold whose recall is more than `min_recall`. A recall "
        "exactly equal to it is enough.": lambda y, s, r: my_threshold(y, s, r + 1e-9),
        "That is the next score below the answer. A score exactly at the threshold is flagged "
        "too, so the threshold need not be lower than it.": (
            lambda y, s, r: s[s < my_threshold(y, s, r)].max()
        ),
        "That is the next score above the answer. Its recall is not enough.": (
            lambda y, s, r: s[s > my_threshold(y, s, r)].min()
        ),
        "That is the highest threshold whose precision is enough. The task asks about recall, "
        "a share of the malignant cases.": (
            lambda y, s, r: max(t for t in s if y[s >= t].mean() >= r)
        ),
        "That is the recall reached. Return the threshold that reaches it.": (
            lambda y, s, r: my_recall_at(y, s, my_threshold(y, s, r))
        ),
    },
    banned=["best_threshold"],
)
