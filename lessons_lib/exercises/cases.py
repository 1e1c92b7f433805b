"""Small inputs that several exercises are checked on. The first of each is the easiest to count."""

import numpy as np


def mask(digits: str) -> np.ndarray:
    """A Boolean array from a string such as "1100"."""
    return np.array([digit == "1" for digit in digits])


# TP, FN, FP and TN. They differ from one another, so that no mix-up goes unseen.
COUNTS = [(3, 1, 2, 4), (45, 5, 10, 40), (2, 7, 4, 87), (30, 12, 3, 5), (17, 41, 23, 11)]

# The truth and the flags.
DECISIONS = [
    (mask("1111000000"), mask("1110110000")),
    (mask("0110111011"), mask("0100101110")),
    (mask("1001010010000100"), mask("0101001000101010")),
    (mask("11011100111011010011"), mask("10010101000011000110")),
    (mask("0001000100000110010000011"), mask("1011011101100010110100111")),
]

# The truth and the scores, with ties within a class and between the classes.
SCORED = [
    (mask("101100"), np.array([0.9, 0.8, 0.6, 0.4, 0.4, 0.1])),
    (mask("01011010"), np.array([0.2, 0.7, 0.7, 0.3, 0.95, 0.1, 0.45, 0.6])),
    (mask("1001011000"), np.array([0.35, 0.05, 0.35, 0.85, 0.75, 0.65, 0.65, 0.15, 0.8, 0.25])),
    (mask("01110110101"), np.array([0.9, 0.5, 0.15, 0.7, 0.4, 0.4, 0.6, 0.1, 0.55, 0.6, 0.85])),
]
