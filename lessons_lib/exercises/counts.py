"""Say what a result is in the matrix's words, if it is a count of some cells or made of two."""

from itertools import permutations

import numpy as np

from lessons_lib.exercises.running import Case
from lessons_lib.metrics.confusion import confusion

# Which of TP, FN, FP and TN each group holds.
GROUPS = {
    "the positives found (TP)": (1, 0, 0, 0),
    "the misses (FN)": (0, 1, 0, 0),
    "the false alarms (FP)": (0, 0, 1, 0),
    "the negatives cleared (TN)": (0, 0, 0, 1),
    "all the positives (TP + FN)": (1, 1, 0, 0),
    "all the negatives (FP + TN)": (0, 0, 1, 1),
    "all the alarms (TP + FP)": (1, 0, 1, 0),
    "the cases not flagged (FN + TN)": (0, 1, 0, 1),
    "the right decisions (TP + TN)": (1, 0, 0, 1),
    "all the mistakes (FN + FP)": (0, 1, 1, 0),
    "TP + FN + FP": (1, 1, 1, 0),
    "TP + FN + TN": (1, 1, 0, 1),
    "TP + FP + TN": (1, 0, 1, 1),
    "FN + FP + TN": (0, 1, 1, 1),
    "all the cases": (1, 1, 1, 1),
}


def counts_in(case: Case, inputs: list[str]) -> Case | None:
    """TP, FN, FP and TN, if the case is those counts or leads straight to them."""
    if inputs == ["tp", "fn", "fp", "tn"]:
        return case
    if inputs[1:] == ["flagged"]:
        return tuple(vars(confusion(*case)).values())
    if inputs[1:] == ["score", "threshold"]:
        return tuple(vars(confusion(case[0], case[1] >= case[2])).values())
    return None


def in_words(values: np.ndarray, cases: list[Case], inputs: list[str]) -> str:
    """What these values are, one for each case; empty if they are nothing so simple."""
    counts = [counts_in(case, inputs) for case in cases]
    if counts[0] is None:
        return ""
    sizes = {words: np.array(counts) @ cells for words, cells in GROUPS.items()}
    meanings = {f"a count of {words}": size for words, size in sizes.items()}
    for (top, a), (bottom, b) in permutations(sizes.items(), 2):
        meanings |= {f"{top} divided by {bottom}": a / b, f"{top} minus {bottom}": a - b}
    fits = np.isclose(list(meanings.values()), values, equal_nan=True).all(axis=1)
    return list(meanings)[fits.argmax()] if fits.any() else ""
