"""How often each 95% interval holds the truth, in worlds where the truth is known."""

from dataclasses import astuple
from itertools import product
from multiprocessing import Pool
from zlib import crc32

import numpy as np

from lessons_lib import auc_interval, bootstrap_interval, compare_auc, confusion, sweep
from lessons_lib.metrics import areas, bootstrap
from lessons_lib.metrics.intervals import around_average_precision, metric_interval
from tests.benchmarks import worlds


def from_counts(metric):
    return metric, lambda y, a, b, cut: metric_interval(confusion(y, a >= cut), metric)


def resampled(metric):
    def interval(y, a, b, cut):
        threshold = cut if metric == "f1" else None
        return bootstrap_interval(y, a, metric, threshold=threshold, resamples=200)

    return metric, interval


def pr_interval(y, a, b, cut):
    return around_average_precision(*areas.pr_pulls(sweep(y, a))[:3], 0.95)


def pr_gap(y, a, b, cut):
    first, second = areas.pr_pulls(sweep(y, a)), areas.pr_pulls(sweep(y, b))
    by_case = first.by_case(y, areas.places(a)) - second.by_case(y, areas.places(b))
    return areas.gap(first, second, by_case, 0.95)


METHODS = {
    "accuracy": from_counts("accuracy"),
    "precision": from_counts("precision"),
    "recall": from_counts("recall"),
    "specificity": from_counts("specificity"),
    "NPV": from_counts("npv"),
    "F1": from_counts("f1"),
    "ROC-AUC": ("roc_auc", lambda y, a, b, cut: auc_interval(y, a)),
    "PR-AUC": ("average_precision", pr_interval),
    "ROC-AUC gap": ("roc_auc gap", lambda y, a, b, cut: compare_auc(y, a, b)),
    "PR-AUC gap": ("average_precision gap", pr_gap),
    "F1, bootstrap": resampled("f1"),
    "ROC-AUC, bootstrap": resampled("roc_auc"),
    "PR-AUC, bootstrap": resampled("average_precision"),
}


def plain_width(name, y, a, b, cut):
    """The width of the textbook interval: DeLong's, or the middle 95% of 2,000 resamples."""
    if name in ("ROC-AUC", "ROC-AUC gap"):
        call, scores = (auc_interval, [a]) if name == "ROC-AUC" else (compare_auc, [a, b])
        interval = call(y, *scores, method="delong")
        return interval.high - interval.low
    metric = METHODS[name][0]
    if metric == "f1":
        cells = bootstrap.f1_cells(confusion(y, a >= cut))
    else:
        cells = bootstrap.ranking_cells(y, a, metric)
    return np.ptp(np.quantile(bootstrap.resampled(cells, 2000, 0), [0.025, 0.975]))


def samples(cell, trials, seed=""):
    rng = np.random.default_rng(crc32(f"{cell}{seed}".encode()))
    return (worlds.draw(rng, *cell) for _ in range(trials))


def measured(cell, trials=1000):
    """For a world, its AUC, a prevalence and a number of positives: each method's true value,
    and a row of the estimate, the low end and the high end for each sample that has them."""
    cut, true = worlds.truths(*cell[:3])
    rows = [
        [astuple(method(*sample, cut))[:3] for _, method in METHODS.values()]
        for sample in samples(cell, trials)
    ]
    for (name, (metric, _)), found in zip(METHODS.items(), np.swapaxes(rows, 0, 1), strict=True):
        yield name, true[metric], found[~np.isnan(found[:, 0])]


def summary(cell, trials=1000):
    """For each method: the share held, the true value, and the mean width."""
    results = {}
    for name, true, found in measured(cell, trials):
        _, low, high = found.T
        assert (low < high).all()
        held = (low - 1e-9 <= true) & (true <= high + 1e-9)
        results[name] = held.mean(), true, (high - low).mean()
    return results


def coverage(cell, trials=1000):
    return {name: held for name, (held, *_) in summary(cell, trials).items()}


def again(name, cell):
    """The worst of many cells is partly bad luck, so measure it on 10,000 new samples."""
    (metric, method), (cut, true) = METHODS[name], worlds.truths(*cell[:3])
    found = (method(*sample, cut) for sample in samples(cell, 10_000, "again"))
    held = [f.low - 1e-9 <= true[metric] <= f.high + 1e-9 for f in found if not np.isnan(f.low)]
    return np.mean(held)


def widths(cell, trials=100):
    cut, ratios = worlds.truths(*cell[:3])[0], {}
    for name in list(METHODS)[5:]:
        if name != "PR-AUC gap":
            ours = (METHODS[name][1](*sample, cut) for sample in samples(cell, trials))
            plain = sum(plain_width(name, *sample, cut) for sample in samples(cell, trials))
            ratios[name] = sum(found.high - found.low for found in ours) / plain
    return ratios


def intervals():
    """1,000 samples a cell. The widths are for 100 or more positives: beside the textbook's at
    AUC 0.8, and the greatest mean width where the true value is near each end of the scale."""
    made_up = product(worlds.KINDS, (0.7, 0.8, 0.9, 0.99, 0.999))
    cells = [
        (*world, prevalence, positives)
        for world in [*made_up, *((name, None) for name in worlds.REAL)]
        for prevalence, positives in product((0.4, 0.05, 0.005), (20, 30, 100, 500))
        if positives / prevalence <= 20_000
    ]
    with Pool() as pool:
        held = pool.map(summary, cells, 11)
        wide = pool.map(widths, [cell for cell in cells if cell[1] == 0.8 and cell[3] >= 100])
    yield [
        "interval",
        f"mean of {len(cells)} cells",
        "worst",
        "again",
        "in",
        "/ textbook",
        "under 0.1",
        "over 0.95",
    ]
    for name in METHODS:
        shares = [one[name][0] for one in held]
        kind, auc, prevalence, positives = worst = cells[np.argmin(shares)]
        retried = f"{again(name, worst):.1%}"
        where = f"{kind}{f', AUC {auc}' if auc else ''}, {positives} positives at {prevalence:.1%}"
        width = f"{max(one[name] for one in wide):.2f}×" if name in wide[0] else ""
        large = [one[name] for one, cell in zip(held, cells, strict=True) if cell[3] >= 100]
        ends = (
            [w for _, true, w in large if true < 0.1],
            [w for _, true, w in large if true > 0.95],
        )
        widest = (f"{max(end):.2f}" if end and "gap" not in name else "" for end in ends)
        yield [name, f"{np.mean(shares):.1%}", f"{min(shares):.1%}", retried, where, width, *widest]
