"""Tests that stay true on a handful of rows: could luck alone give a result like this one?"""

import math

import numpy as np

from lessons_lib.metrics.areas import Comparison, at_each_score
from lessons_lib.metrics.intervals import z_for
from lessons_lib.metrics.sweep import Sweep

FEW = 20  # With fewer of a class's cases outside the largest tie, their mean rank is not normal.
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
    low, high = max(centre - reach, -1.0), min(centre + reach, 1.0)
    if (p_value := sign_test(wins, losses)) >= 1 - level:  # Then it must not rule out 0.
        low, high = min(low, 0.0), max(high, 0.0)
    return Comparison((wins - losses) / len(a), low, high, p_value)


def guessing_p_value(counts: Sweep) -> float:
    """How often scores dealt at random would give a ROC-AUC this far from one half.

    This is the Mann-Whitney test, on the mean rank of the smaller class.
    """
    positives, negatives = at_each_score(counts)
    cases, smaller = positives + negatives, min(positives, negatives, key=np.sum)
    n, k = int(cases.sum()), int(smaller.sum())
    ranks = cases.cumsum() - cases / 2 - n / 2  # Around 0, and shared by tied cases.
    total = float(smaller @ ranks)
    largest = cases.argmax()
    if k * (n - cases[largest]) / n >= FEW:
        variance = float(cases @ ranks**2) * k * (n - k) / (n * (n - 1))
        return math.erfc(abs(total) / math.sqrt(2 * variance))
    # Deal out the ranks: first how many fall outside the largest tie, and then which.
    rng = np.random.default_rng(0)
    rest = np.repeat(np.delete(ranks, largest), np.delete(cases, largest))
    outside = rng.hypergeometric(len(rest), cases[largest], k, SHUFFLES)
    from_rest = [rng.choice(rest, m, replace=False).sum() for m in outside]
    dealt = (k - outside) * ranks[largest] + from_rest
    tail = min((dealt <= total).sum(), (dealt >= total).sum())
    return min(1.0, 2 * (int(tail) + 1) / (SHUFFLES + 1))
