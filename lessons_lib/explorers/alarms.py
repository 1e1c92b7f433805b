"""Raise more alarms, and compare what accuracy says with what is caught."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.explorers.recorder import Scene
from lessons_lib.explorers.widget import Explorer
from lessons_lib.metrics.sweep import sweep
from lessons_lib.metrics.thresholds import with_nobody_flagged
from lessons_lib.plots.bars import bars_panel
from lessons_lib.plots.picture import WIDEST, canvas, in_style
from lessons_lib.wording import counted, percent


@in_style
def explore_alarms(
    y_true: ArrayLike, y_score: ArrayLike, *, name: str = "positives", positive: Any = None
) -> Explorer:
    """Flag the most suspicious cases first, up to four for each positive. `name` is a plural."""
    counts = with_nobody_flagged(sweep(y_true, y_score, positive=positive))
    alarms, positives = counts.tp + counts.fp, int(counts.tp[-1])
    # Tied cases are flagged together, so each stop is the most alarms within a round budget.
    step = 10 ** int(np.log10(max(positives, 10) / 10)) * 2
    places = np.searchsorted(alarms, np.arange(0, 4 * positives + step, step), side="right") - 1
    at_stop = {int(alarms[place]): counts.at(counts.thresholds[place]) for place in places}

    figure, (ax,) = canvas(1, size=(WIDEST, 2.2), left=0.64, top=0.1)
    rows = ["decisions that are right", f"{name} caught", "alarms that are right"]
    show_bars = bars_panel(ax, rows, write=lambda x: "no alarms yet" if np.isnan(x) else percent(x))

    def show(raised: float) -> str:
        at = at_stop[int(raised)]
        show_bars([at.accuracy, at.recall, at.precision])
        caught = f"{at.tp:,} of {positives:,} {name} caught"
        return (
            f"Right {percent(at.accuracy)} of the time. {caught}, {counted(at.fp, 'false alarm')}."
        )

    about = f"Bars for right decisions, {name} caught and right alarms."
    return Explorer(Scene(figure, show, about, "Alarms", list(at_stop), 0, "{:,}".format))
