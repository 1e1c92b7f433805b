"""One threshold across two groups of people."""

from typing import Any

import pandas as pd
from numpy.typing import ArrayLike

from lessons_lib.explorers.recorder import Scene
from lessons_lib.explorers.widget import ThresholdExplorer
from lessons_lib.metrics import inputs
from lessons_lib.metrics.catalogue import METRICS
from lessons_lib.metrics.sweep import sweep
from lessons_lib.plots.bars import bars_panel
from lessons_lib.plots.picture import canvas, in_style
from lessons_lib.plots.scale import slider_for
from lessons_lib.plots.scores import scores_panel
from lessons_lib.wording import NAMES, Names, distinct, percent

SHOWN = {METRICS[name].title: name for name in ("false_positive_rate", "recall", "precision")}


@in_style
def explore_groups(
    y_true: ArrayLike,
    y_score: ArrayLike,
    groups: ArrayLike,
    *,
    names: Names = NAMES,
    positive: Any = None,
) -> ThresholdExplorer:
    """Each group's scores, and the groups' error rates in pairs."""
    actual, scores = inputs.labels_and_scores(y_true, y_score, positive)
    *_, members = inputs.paired(y_true=y_true, y_score=y_score, groups=groups)
    codes, found = pd.factorize(members, sort=True)
    if len(found) != 2:
        raise ValueError(f"Pass the rows of two groups; these have {inputs.listed(found)}.")
    sweeps = {
        str(name): sweep(actual[codes == i], scores[codes == i]) for i, name in enumerate(found)
    }
    _, stops, start = slider = slider_for(sweep(actual, scores))

    figure, (*sides, right) = canvas(3, right=0.2)
    show_scores = [
        scores_panel(ax, counts, slider, names, name, log=True)
        for ax, name, counts in zip(sides, distinct(sweeps, 10), sweeps.values(), strict=True)
    ]
    show_bars = bars_panel(right, list(SHOWN), list(sweeps))

    def show(threshold: float) -> str:
        both = [counts.at(threshold) for counts in sweeps.values()]
        rates = {title: [getattr(at, name) for at in both] for title, name in SHOWN.items()}
        for show_side in show_scores:
            show_side(threshold)
        show_bars(list(rates.values()))
        said = (f"{title} {percent(a)} and {percent(b)}" for title, (a, b) in rates.items())
        return f"For {' and '.join(sweeps)}: {'; '.join(said)}."

    about = "Two groups' scores by class, and their recall, false-positive rate and precision."
    return ThresholdExplorer(Scene(figure, show, about, "Threshold", stops, start))
