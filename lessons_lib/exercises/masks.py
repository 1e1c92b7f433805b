"""The exercise on Boolean masks."""

import numpy as np

from lessons_lib.exercises.cases import DECISIONS
from lessons_lib.exercises.checker import Exercise


def my_misses(is_fraud: np.ndarray, flagged: np.ndarray) -> int:
    return (is_fraud & ~flagged).sum()


misses_exercise = Exercise(
    my_misses,
    clue="A miss is a fraud `&` not flagged, and `~` means not. Count the result with `.sum()`.",
    cases=DECISIONS,
    mistakes={
        "That is the number of all the payments: it counts the Falses too. `.sum()` counts only "
        "the Trues.": lambda y, f: len(y),
        "You took every alarm away from the frauds, but some alarms were false.": (
            lambda y, f: y.sum() - f.sum()
        ),
        "You counted the frauds that were caught. A miss is a fraud that was not flagged.": (
            lambda y, f: (y & f).sum()
        ),
        "You counted false alarms: honest payments that were flagged. A miss is the other "
        "mistake.": lambda y, f: (~y & f).sum(),
        "You counted every payment that was not flagged. Keep only the frauds among them.": (
            lambda y, f: (~f).sum()
        ),
        "That is the misses as a share of all the payments. The task asks how many.": lambda y, f: (
            y & ~f
        ).mean(),
        "You counted every wrong decision, false alarms too. Keep only the frauds.": (
            lambda y, f: (y != f).sum()
        ),
    },
)
