"""Exercises on thresholds."""

import numpy as np

from lessons_lib.exercises.cases import SCORED
from lessons_lib.exercises.checker import Exercise

AT_THE_THRESHOLD = "A score exactly at the threshold is flagged too, and yours leaves it out."


def my_flags(probabilities: np.ndarray, threshold: float) -> np.ndarray:
    return probabilities[:, 1] >= threshold


flags_exercise = Exercise(
    my_flags,
    clue="`probabilities[:, 0]` is the first column. Which column belongs to class 1?",
    cases=[
        (np.column_stack([1 - score, score]), threshold)
        for (_, score), threshold in zip(SCORED, (0.4, 0.7, 0.25, 0.6), strict=True)
    ],
    mistakes={
        "You used the first column, which is the probability of benign.": (
            lambda p, t: p[:, 0] >= t
        ),
        "Two things: the first column is the probability of benign, and a score exactly at the "
        "threshold is flagged too.": lambda p, t: p[:, 0] > t,
        AT_THE_THRESHOLD: lambda p, t: p[:, 1] > t,
        "You compared both columns. Pick out the one for malignant first.": lambda p, t: p >= t,
        "You flagged at 0.5, as `predict` does.": lambda p, t: p[:, 1] >= 0.5,
        "That picks a row, which is one biopsy. A column is written `[:, 1]`.": (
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
    cases=[(*case, threshold) for case in SCORED for threshold in (0.6, 0.35)],
    mistakes={
        AT_THE_THRESHOLD: lambda y, s, t: (s > t)[y].mean(),
        "That is precision. Recall is a share of the malignant cases.": (
            lambda y, s, t: y[s >= t].mean()
        ),
        "You flagged the low scores. A high score means malignant.": (
            lambda y, s, t: (s < t)[y].mean()
        ),
        "That is the share of everyone who is flagged. Look only at the malignant cases.": (
            lambda y, s, t: (s >= t).mean()
        ),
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
    cases=[(*case, floor) for case in SCORED for floor in (0.6, 0.75, 0.3, 0.5)],
    mistakes={
        "You stopped at the first score with enough recall. The scores are not in order, so a "
        "later one may be higher.": lambda y, s, r: s[s <= my_threshold(y, s, r)][0],
        "That threshold flags everyone. It has enough recall, but so does a higher one.": (
            lambda y, s, r: s.min()
        ),
        "A recall exactly equal to `min_recall` is enough, and yours asks for more.": (
            lambda y, s, r: my_threshold(y, s, r + 1e-9)
        ),
        AT_THE_THRESHOLD: lambda y, s, r: s[s < my_threshold(y, s, r)].max(initial=0),
        "That is the recall reached. Return the threshold that reaches it.": (
            lambda y, s, r: my_recall_at(y, s, my_threshold(y, s, r))
        ),
    },
    banned=["best_threshold"],
)
