"""Made-up and real populations whose true metrics are known, to draw test sets from.

A world is a large, fixed pool of positives and one of negatives, scored by two models. The
truth is scikit-learn's answer on the pools, weighted to the prevalence.
"""

from functools import cache

import numpy as np
from sklearn import metrics as sk

import lessons_lib as lib

POOL = 200_000


def shaped(kind, noise, luck, shift):
    """The negatives' scores and the positives', from the same standard normal noise."""
    if kind == "heavy tails":  # Student's t with 3 degrees of freedom.
        noise = noise / np.sqrt(luck["chi"] / 3)
    moved = shift + (2 if kind == "unequal spread" else 1) * noise
    if kind == "mixture":  # The rest are easy, and `shift` sets how many look like negatives.
        moved = np.where(luck["hidden"] < np.exp(-shift), noise, noise + 5)
    if kind == "five ratings":
        cuts = shift / 2 + np.array([-1.5, -0.5, 0.5, 1.5])
        return 2.0 + np.digitize(noise, cuts), 2.0 + np.digitize(moved, cuts)
    return noise, moved


KINDS = ["normal", "unequal spread", "heavy tails", "five ratings", "mixture"]
REAL = {
    "cancer": ("logistic", "two_features"),
    "covid": ("boosting", "logistic"),
    "spam": ("tfidf", "word_counts"),
    "fraud": ("logistic", "extra_trees"),
    "credit": ("boosting", "logistic"),
}


def area(negatives, positives, measure=sk.roc_auc_score, prevalence=0.5):
    y = np.repeat([False, True], [len(negatives), len(positives)])
    weights = np.where(y, prevalence / len(positives), (1 - prevalence) / len(negatives))
    return measure(y, np.concatenate([negatives, positives]), sample_weight=weights)


@cache
def pools(kind, auc=None):
    """For each of two models, its negatives' scores and its positives'. They share half their
    noise, and in a made-up world the second is a little worse."""
    if kind in REAL:
        table = getattr(lib, f"load_{kind}")()
        y = table.iloc[:, 0].to_numpy()
        return [(table[name].to_numpy()[~y], table[name].to_numpy()[y]) for name in REAL[kind]]
    rng = np.random.default_rng(0)
    shared, *own = rng.normal(size=(3, POOL)) / np.sqrt(2)
    luck = {"chi": rng.chisquare(3, POOL), "hidden": rng.random(POOL)}
    low, high, y = 0, 40, np.arange(2 * POOL) >= POOL
    for _ in range(18):
        shift = (low + high) / 2
        reached = lib.roc_auc(y, np.concatenate(shaped(kind, shared + own[0], luck, shift)))
        low, high = (shift, high) if reached < auc else (low, shift)
    return [shaped(kind, shared + own[at], luck, shift * (1, 0.9)[at]) for at in (0, 1)]


@cache
def truths(kind, auc, prevalence):
    """The threshold that best balances the two error rates, and the true value of each metric."""
    (negatives, positives), second = pools(kind, auc)
    rates, recalls, cuts = area(negatives, positives, sk.roc_curve)
    best = np.argmax(recalls - rates)
    found, false = prevalence * recalls[best], (1 - prevalence) * rates[best]
    true = {
        "accuracy": found + 1 - prevalence - false,
        "precision": found / (found + false),
        "recall": recalls[best],
        "specificity": 1 - rates[best],
        "npv": (1 - prevalence - false) / (1 - found - false),
        "f1": 2 * found / (found + false + prevalence),
    }
    for name in ("roc_auc", "average_precision"):
        measure = getattr(sk, f"{name}_score")
        true[name] = area(negatives, positives, measure, prevalence)
        true[f"{name} gap"] = true[name] - area(*second, measure, prevalence)
    return float(cuts[best]), true


def draw(rng, kind, auc, prevalence, positives):
    """A test set with that many positives on average: the labels, and each model's scores."""
    rows, models = round(positives / prevalence), pools(kind, auc)
    k = int(np.clip(rng.binomial(rows, prevalence), 1, rows - 1))
    picks = rng.integers(len(models[0][0]), size=rows - k), rng.integers(len(models[0][1]), size=k)
    scores = [np.concatenate([no[picks[0]], yes[picks[1]]]) for no, yes in models]
    return np.arange(rows) >= rows - k, *scores
