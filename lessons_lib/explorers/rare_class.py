"""Make one class rarer or commoner, and watch the three averages of F1 part ways."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.explorers.recorder import Scene
from lessons_lib.explorers.widget import Explorer
from lessons_lib.metrics import inputs
from lessons_lib.metrics.breakdowns import AVERAGES, class_counts, class_metrics
from lessons_lib.plots.bars import bars_panel
from lessons_lib.plots.lines import share_axis, traces_panel
from lessons_lib.plots.picture import canvas, in_style, percent_axis
from lessons_lib.wording import distinct, percent, short

PER_THOUSAND = [500, 400, 300, 250, 200, 150, 100, 70, 50, 40, 30, 20, 15, 10, 7, 5, 3, 2]


@in_style
def explore_rare_class(y_true: ArrayLike, y_pred: ArrayLike, *, rare: Any) -> Explorer:
    """Reweight the class `rare`. How each class's cases are predicted stays as it is."""
    classes, matrix = class_counts(y_true, y_pred)
    present = [name for name, row in zip(classes, matrix, strict=True) if row.any()]
    if rare not in present or not 1 < len(present) <= len(classes) <= 6:
        raise ValueError(f"Pass 2 to 6 classes, with rare= one of them: {inputs.listed(present)}.")
    is_rare = np.arange(len(classes)) == classes.index(rare)
    own, others = matrix[is_rare].sum(), matrix[~is_rare].sum()
    weights = {part / 1000: (part * others, (1000 - part) * own) for part in PER_THOUSAND}
    weights[float(own / (own + others))] = (1, 1)
    stops = sorted(weights, reverse=True)
    f1 = np.array(
        [class_metrics(matrix * np.where(is_rare, *weights[s])[:, None])[:, 2] for s in stops]
    )

    figure, (left, right) = canvas(2)
    averages = dict(zip(AVERAGES, f1[:, -3:].T, strict=True))
    show_lines = traces_panel(left, stops, averages, reveal=True)
    share_axis(left, stops[-1], stops[0])
    percent_axis(left.yaxis, (0.5, 0.75, 1) if (f1[:, -3:] >= 0.5).all() else (0, 0.5, 1))
    left.set(xlabel=f"share that is {short(rare)} (log axis)", ylabel="average F1")
    left.legend(
        loc="lower center", bbox_to_anchor=(0.42, 1), ncols=3, borderaxespad=0, columnspacing=1
    )
    show_bars = bars_panel(right, distinct(classes, 30))
    right.set_title("F1 of each class")

    def show(part: float) -> str:
        place = stops.index(part)
        show_lines(place)
        show_bars(f1[place, :-3])
        said = ", ".join(f"{name} {percent(values[place])}" for name, values in averages.items())
        return f"F1 of {rare} {percent(f1[place, classes.index(rare)])}. Averages: {said}."

    about = f"Macro, weighted and micro F1 against the share of {rare}, and each class's F1."
    return Explorer(Scene(figure, show, about, "Share", stops, own / (own + others), percent))
