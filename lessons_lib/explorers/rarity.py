"""Add negatives back to a balanced sample: ROC stands still while the PR curve sinks."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lessons_lib.explorers.recorder import Scene
from lessons_lib.explorers.widget import Explorer
from lessons_lib.metrics import inputs
from lessons_lib.metrics.ranking import average_precision, roc_auc
from lessons_lib.metrics.sweep import sweep
from lessons_lib.plots.curves import pr_axes, pr_points, roc_axes, roc_points
from lessons_lib.plots.picture import canvas, caption, in_style
from lessons_lib.plots.style import GREY, SERIES_LOOKS, tint
from lessons_lib.wording import counted, decimal, percent

PER_CENT = [50, 40, 30, 20, 15, 10, 7, 5, 4, 3, 2, 1.5, 1, 0.7, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05]


@in_style
def explore_rarity(y_true: ArrayLike, y_score: ArrayLike, *, positive: Any = None) -> Explorer:
    """Keep every positive, and draw more and more of the negatives at random."""
    actual, scores = inputs.labels_and_scores(y_true, y_score, positive)
    positives, overall = int(actual.sum()), float(actual.mean())
    if not 0 < overall < 0.4:
        raise ValueError(
            f"{percent(overall)} of the cases are positive. Pass data with some, but under 40%."
        )
    negatives = pd.Series(scores[~actual]).sample(frac=1, random_state=0)
    pool = np.concatenate([scores[actual], negatives])
    is_positive = np.arange(len(pool)) < positives
    stops = [part / 100 for part in PER_CENT if part / 100 > overall * 1.05] + [overall]

    figure, (left, right) = canvas(2)
    diagonal = roc_axes(left)
    baseline = pr_axes(right, 0.5)
    baseline.set_animated(True)
    guessing = right.text(1, 0, "", ha="right", size=10, color=GREY, animated=True)
    colour = SERIES_LOOKS[0]["color"]
    balanced = sweep(is_positive[: 2 * positives], pool[: 2 * positives])
    panels = []
    for ax, points in ((left, roc_points), (right, pr_points)):
        pale = ax.plot(*points(balanced), color=tint(colour, 0.22), linewidth=4)[0]
        panels.append((points, ax.plot([], [], color=colour, animated=True)[0], caption(ax)))
    left.legend([pale, diagonal], ["with equal classes", "guessing"], loc="lower right")

    def show(prevalence: float) -> str:
        rows = round(positives / prevalence)
        sample = is_positive[:rows], pool[:rows]
        counts = sweep(*sample)
        areas = (
            f"ROC-AUC {decimal(roc_auc(*sample))}",
            f"PR-AUC {decimal(average_precision(*sample))}",
        )
        for (points, curve, heading), area in zip(panels, areas, strict=True):
            curve.set_data(*points(counts, cells=150))
            heading.set_text(area)
        baseline.set_ydata([prevalence] * 2)
        guessing.set(text=f"guessing: {percent(prevalence)}", x=0.62, y=prevalence + 0.03)
        return f"{counted(positives, 'positive')} among {rows:,} cases. {areas[0]}, {areas[1]}."

    about = "A ROC curve and a precision-recall curve, over pale copies of both at 50% positives."
    return Explorer(Scene(figure, show, about, "Prevalence", stops, 0.5, percent))
