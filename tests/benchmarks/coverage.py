"""How often each 95% interval holds the truth, in worlds where the truth is known."""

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


def samples(cell, trials):
    rng = np.random.default_rng(crc32(repr(cell).encode()))
    return (worlds.draw(rng, *cell) for _ in range(trials))


def coverage(cell, trials=1000, methods=METHODS):
    """For a world, its AUC, a prevalence and a number of positives: each method's share held."""
    cut, true = worlds.truths(*cell[:3])
    held = {name: [] for name in methods}
    for sample in samples(cell, trials):
        for name in methods:
            metric, method = METHODS[name]
            found = method(*sample, cut)
            if not np.isnan(found.estimate):
                assert found.low < found.high
                held[name].append(found.low - 1e-9 <= true[metric] <= found.high + 1e-9)
    return {name: float(np.mean(results)) for name, results in held.items()}


def widths(cell, trials=100):
    cut, ratios = worlds.truths(*cell[:3])[0], {}
    for name in list(METHODS)[3:]:
        if name != "PR-AUC gap":
            ours = (METHODS[name][1](*sample, cut) for sample in samples(cell, trials))
            plain = sum(plain_width(name, *sample, cut) for sample in samples(cell, trials))
            ratios[name] = sum(found.high - found.low for found in ours) / plain
    return ratios


def intervals():
    """1,000 samples a cell. Width is beside the textbook's, at AUC 0.8 and 100+ positives."""
    made_up = product(worlds.KINDS, (0.7, 0.8, 0.9, 0.99))
    cells = [
        (*world, prevalence, positives)
        for world in [*made_up, *((name, None) for name in worlds.REAL)]
        for prevalence, positives in product((0.4, 0.05, 0.005), (20, 30, 100, 500))
        if positives / prevalence <= 20_000
    ]
    with Pool() as pool:
        held = pool.map(coverage, cells, 11)
        wide = pool.map(widths, [cell for cell in cells if cell[1] == 0.8 and cell[3] >= 100])
    yield ["interval", f"mean of {len(cells)} cells", "worst", "in", "greatest width"]
    for name in METHODS:
        shares = [one[name] for one in held]
        kind, auc, prevalence, positives = cells[np.argmin(shares)]
        where = f"{kind}{f', AUC {auc}' if auc else ''}, {positives} positives at {prevalence:.1%}"
        width = f"{max(one[name] for one in wide):.2f}×" if name in wide[0] else ""
        yield [name, f"{np.mean(shares):.1%}", f"{min(shares):.1%}", where, width]
