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
        "That is the number of all the payments. `.sum()` counts only the Trues in a mask.": (
            lambda y, f: len(y)
        ),
        "That is the count for the first payment alone. In a loop, `return` stops at once, so it "
        "belongs after the loop.": lambda y, f: my_misses(y[:1], f[:1]),
        "That is the frauds minus all the alarms. Some alarms are false, and those catch no "
        "fraud.": lambda y, f: y.sum() - f.sum(),
        "That is the number of frauds that were caught. A miss is a fraud that was not "
        "flagged.": lambda y, f: (y & f).sum(),
        "That is the number of false alarms: honest payments that were flagged. A miss is the "
        "other mistake.": lambda y, f: (~y & f).sum(),
        "That is the number of payments that were not flagged. Keep only the frauds among "
        "them.": lambda y, f: (~f).sum(),
        "That is the misses as a share of all the payments. The task asks how many.": (
            lambda y, f: (y & ~f).mean()
        ),
        "That is the number of wrong decisions, false alarms too. Keep only the frauds.": (
            lambda y, f: (y != f).sum()
        ),
        "That is the number of payments that are frauds or were not flagged. A miss is both at "
        "once.": lambda y, f: (y | ~f).sum(),
    },
)
