"""Inputs that several exercises are checked on: small enough to count by eye, and one larger.

Those written out hold the edge cases. The drawn ones keep two different mistakes from giving the
same results by chance.
"""

from itertools import cycle
from typing import Any

import numpy as np

from lessons_lib.exercises.running import Case

ROWS = (7, 8, 9, 9, 10, 11, 12, 13, 14, 40)


def mask(digits: str) -> np.ndarray:
    """A Boolean array from a string such as "1100"."""
    return np.array([digit == "1" for digit in digits])


def drawn_mask(rows: int, seed: int) -> np.ndarray:
    """At least two Trues and two Falses, in any order. RandomState's draws never change."""
    rng = np.random.RandomState(seed)
    return rng.permutation(rows) < rng.randint(2, rows - 1)


def drawn_scores(is_positive: np.ndarray, seed: int) -> np.ndarray:
    """Distinct scores from 0 to 1 with three decimals, which tend to be higher for positives."""
    rng, rows = np.random.RandomState(seed), len(is_positive)
    rising = np.sort(rng.choice(np.arange(11, 990), rows, replace=False)) / 1000
    return rising[(rng.random_sample(rows) + 0.3 * is_positive).argsort().argsort()]


def drawn_ranking(rows: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    is_positive = drawn_mask(rows, seed + 20)
    return is_positive, drawn_scores(is_positive, seed)


def with_each(cases: list[Case], *values: Any) -> list[Case]:
    """Each case twice, with one more input, taken from these values in turn."""
    twice = (case for case in cases for _ in range(2))
    return [(*case, value) for case, value in zip(twice, cycle(values))]


# TP, FN, FP and TN.
COUNTS = [
    *((3, 1, 2, 4), (45, 5, 10, 40), (2, 7, 4, 87), (30, 12, 3, 5)),
    *((17, 41, 23, 11), (1, 6, 9, 2), (8, 0, 5, 14), (6, 3, 0, 20)),
]

# The truth and the flags.
DECISIONS = [
    (mask("111000"), mask("100110")),
    (mask("1110000"), mask("1101110")),
    (mask("00101011"), mask("10001011")),
    (mask("1111000000"), mask("1110110000")),
    (mask("0110111011"), mask("0100101110")),
    *((drawn_mask(rows, seed), drawn_mask(rows, seed + 50)) for seed, rows in enumerate(ROWS)),
]

# The truth and the scores, with no ties.
UNTIED = [
    (mask("1010"), np.array([0.9, 0.8, 0.4, 0.1])),
    (mask("01101"), np.array([0.7, 0.2, 0.85, 0.5, 0.6])),  # A positive is ranked last.
    (mask("100100"), np.array([0.35, 0.95, 0.15, 0.75, 0.25, 0.6])),  # A negative is first.
    *(drawn_ranking(rows, seed) for seed, rows in enumerate(ROWS)),
]

# The same, and some with ties within a class and between the classes.
SCORED = [
    (mask("101100"), np.array([0.9, 0.8, 0.6, 0.4, 0.4, 0.1])),
    (mask("01011010"), np.array([0.2, 0.7, 0.7, 0.3, 0.95, 0.1, 0.45, 0.6])),
    (mask("1001011000"), np.array([0.35, 0.05, 0.35, 0.85, 0.75, 0.65, 0.65, 0.15, 0.8, 0.25])),
    (mask("01110110101"), np.array([0.9, 0.5, 0.15, 0.7, 0.4, 0.4, 0.6, 0.1, 0.55, 0.6, 0.85])),
    *UNTIED,
]
