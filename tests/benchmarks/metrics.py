"""The metrics beside scikit-learn and rapidstats."""

import io
import subprocess
import sys
from functools import partial
from itertools import product
from statistics import geometric_mean

import numpy as np
import pandas as pd
from sklearn import calibration
from sklearn import metrics as sk

import lessons_lib as lib
from tests.benchmarks.timing import RNG, ms, sample, seconds, spread, times

SIZES = (1_000, 100_000, 2_000_000)


def core():
    """Speed-ups: the geometric mean over the cases, and in brackets the worst case."""
    from rapidstats import metrics as rapid

    rivals = {
        "confusion": (sk.confusion_matrix, rapid.confusion_matrix),
        "sweep": (
            sk.confusion_matrix_at_thresholds,
            partial(rapid.confusion_matrix_at_thresholds, metrics=["tp", "fn", "fp", "tn"]),
        ),
        "roc_auc": (sk.roc_auc_score, rapid.roc_auc),
        "average_precision": (sk.average_precision_score, rapid.average_precision),
    }
    yield [
        "function",
        "input",
        "scikit-learn",
        "rapidstats",
        "its worst case",
        "time / one np.sort",
    ]
    for name, (theirs, peer) in rivals.items():
        found = {"arrays and Series": [], "lists": []}
        for rows, prevalence, tied in product(SIZES, (0.5, 0.01), (False, True)):
            y, score = sample(rows, prevalence, tied)
            floor = seconds(partial(np.sort, score), 0.05)
            second = score >= 0.5 if name == "confusion" else score
            # Labels come as Booleans and as 0/1; each container gets one of the two.
            for kind, pair in (
                ("arrays and Series", (y, second)),
                ("arrays and Series", (pd.Series(y * 1), pd.Series(second * 1))),
                ("lists", (y.tolist(), second.tolist())),
            ):
                calls = (getattr(lib, name), theirs, peer)
                ours, a, b = (seconds(partial(call, *pair), 0.05) for call in calls)
                case = f"{rows:,} rows, {prevalence:.0%}, {'tied' if tied else 'distinct'}"
                found[kind].append((a / ours, b / ours, ours / floor, case))
        for kind, cases in found.items():
            a, b, floor, named = zip(*cases, strict=True)
            yield [
                name,
                kind,
                spread(a),
                spread(b),
                named[np.argmin(b)],
                times(geometric_mean(floor)),
            ]


def fraud():
    """On the 283,726 real payments."""
    data = lib.load_fraud()
    pair = data.is_fraud, data.logistic
    yield ["function", "ours", "scikit-learn", "speed-up"]
    for ours, theirs in (
        (lib.roc_auc, sk.roc_auc_score),
        (lib.average_precision, sk.average_precision_score),
    ):
        a, b = seconds(partial(ours, *pair)), seconds(partial(theirs, *pair))
        yield [ours.__name__, ms(a), ms(b), times(b / a)]


def others():
    """The other functions, at 1,000, 100,000 and 2 million rows, half positive."""
    calls = {
        "best_threshold": (
            lambda y, s, k: lib.best_threshold(y, s, "f1"),
            lambda y, s, k: sk.precision_recall_curve(y, s),
            "precision_recall_curve",
        ),
        "cheapest_threshold": (
            lambda y, s, k: lib.cheapest_threshold(y, s, fp_cost=1, fn_cost=4),
            lambda y, s, k: sk.confusion_matrix_at_thresholds(y, s),
            "confusion_matrix_at_thresholds",
        ),
        "auc_interval": (
            lambda y, s, k: lib.auc_interval(y, s),
            lambda y, s, k: sk.roc_auc_score(y, s),
            "roc_auc_score, with no interval",
        ),
        "compare_auc": (
            lambda y, s, k: lib.compare_auc(y, s, s[::-1]),
            lambda y, s, k: (sk.roc_auc_score(y, s), sk.roc_auc_score(y, s[::-1])),
            "roc_auc_score twice, with no test",
        ),
        "brier_score": (
            lambda y, s, k: lib.brier_score(y, s),
            lambda y, s, k: sk.brier_score_loss(y, s),
            "brier_score_loss",
        ),
        "calibration_table": (
            lambda y, s, k: lib.calibration_table(y, s),
            lambda y, s, k: calibration.calibration_curve(y, s, n_bins=10, strategy="uniform"),
            "calibration_curve, with no intervals",
        ),
        "class_report": (
            lambda y, s, k: lib.class_report(k, k[::-1]),
            lambda y, s, k: sk.classification_report(k, k[::-1]),
            "classification_report",
        ),
        "group_report": (
            lambda y, s, k: lib.group_report(y, s >= 0.5, k),
            lambda y, s, k: [sk.confusion_matrix(y[k == g], s[k == g] >= 0.5) for g in range(4)],
            "confusion_matrix by group, with no intervals",
        ),
    }
    samples = [(*sample(rows, 0.5), RNG.integers(4, size=rows)) for rows in SIZES]
    yield ["function", "beside", *(f"{rows:,}" for rows in SIZES)]
    for name, (ours, theirs, beside) in calls.items():
        pairs = [
            (seconds(partial(ours, *s), 0.1), seconds(partial(theirs, *s), 0.1)) for s in samples
        ]
        yield [name, beside, *(f"{ms(a)}, {times(b / a)}" for a, b in pairs)]
    yield ["proportion_interval", "", ms(seconds(lambda: lib.proportion_interval(45, 50))), "", ""]


PEER = """
import io, sys, time, numpy, rapidstats
y, score = numpy.load(io.BytesIO(sys.stdin.buffer.read()))
def scaled(resamples):
    start = time.perf_counter()
    getattr(rapidstats.Bootstrap(resamples, method="percentile", seed=0), sys.argv[1])(y > 0, score)
    return (time.perf_counter() - start) * 2000 / resamples
estimate = min(scaled(100), scaled(100))
print(scaled(2000) if estimate < 10 else estimate)
"""


def peer_bootstrap(y, score, metric):
    """In a process of its own, because rapidstats 0.4.2 can crash."""
    file = io.BytesIO()
    np.save(file, [y, score])
    done = subprocess.run(
        [sys.executable, "-c", PEER, metric], input=file.getvalue(), capture_output=True
    )
    return None if done.returncode else float(done.stdout)


def loop(y, score, metric, resamples):
    for _ in range(resamples):
        rows = RNG.integers(len(y), size=len(y))
        metric(y[rows], score[rows])


def bootstrap():
    """2,000 resamples. The loop is timed on 100 and scaled; so is rapidstats, if over 10 s."""
    data = lib.load_fraud()
    cases = {
        "10,000 rows, 50%": sample(10_000, 0.5),
        "10,000 rows, 1%": sample(10_000, 0.01),
        "10,000 rows, 50%, tied": sample(10_000, 0.5, tied=True),
        "fraud": (data.is_fraud.to_numpy(), data.logistic.to_numpy()),
    }
    yield ["data", "metric", "ours", "scikit-learn loop", "rapidstats"]
    for (name, pair), metric in product(cases.items(), ("roc_auc", "average_precision")):
        ours = seconds(partial(lib.bootstrap_interval, *pair, metric))
        theirs = 20 * seconds(partial(loop, *pair, getattr(sk, f"{metric}_score"), 100))
        peer = peer_bootstrap(*pair, metric)
        yield [
            name,
            metric,
            ms(ours),
            times(theirs / ours),
            times(peer / ours) if peer else "crashed",
        ]
