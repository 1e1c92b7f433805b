"""Tests that stay true on a handful of rows: could luck alone give a result like this one?"""

import math

import numpy as np

from lessons_lib.metrics.areas import Comparison, at_each_score
from lessons_lib.metrics.intervals import z_for
from lessons_lib.metrics.sweep import Sweep

FEW = 20  # Cases of a class. With fewer, their mean rank is not close to normal.
SHUFFLES = 1999


def sign_test(wins: int, losses: int) -> float:
    """How often a fair coin would split so many throws at least as unevenly."""
    n, fewer = wins + losses, np.arange(1, min(wins, losses) + 1)
    log_ways = np.append(0, np.log((n - fewer + 1) / fewer).cumsum())
    return min(1.0, 2 * float(np.exp(log_ways - n * math.log(2)).sum()))


def compare_accuracy(a: np.ndarray, b: np.ndarray, level: float) -> Comparison:
    """Accuracy a minus accuracy b, from masks of the rows that each model gets right.

    The test is McNemar's, in its exact form. The interval first gives each model one more win.
    """
    wins, losses, n = int((a & ~b).sum()), int((b & ~a).sum()), len(a) + 2
    centre = (wins - losses) / n
    reach = z_for(level) * math.sqrt(((wins + losses + 2) / n - centre**2) / n)
    ends = max(centre - reach, -1.0), min(centre + reach, 1.0)
    return Comparison((wins - losses) / len(a), *ends, sign_test(wins, losses))


def guessing_p_value(counts: Sweep) -> float:
    """How often scores dealt at random would give a ROC-AUC this far from one half.

    This is the Mann-Whitney test, on the mean rank of the smaller class.
    """
    positives, negatives = at_each_score(counts)
    cases, smaller = positives + negatives, min(positives, negatives, key=np.sum)
    n, k = int(cases.sum()), int(smaller.sum())
    ranks = cases.cumsum() - cases / 2 - n / 2  # Around 0, and shared by tied cases.
    total = float(smaller @ ranks)
    if k >= FEW:
        variance = float(cases @ ranks**2) * k * (n - k) / (n * (n - 1))
        return math.erfc(abs(total) / math.sqrt(2 * variance)) if variance else 1.0
    rng, every = np.random.default_rng(0), np.repeat(ranks, cases)
    dealt = np.array([rng.choice(every, k, replace=False).sum() for _ in range(SHUFFLES)])
    tail = min((dealt <= total).sum(), (dealt >= total).sum())
    return min(1.0, 2 * (int(tail) + 1) / (SHUFFLES + 1))
