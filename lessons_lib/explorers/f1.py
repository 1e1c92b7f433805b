"""Move the threshold, and watch F1 follow the lower of precision and recall."""

from typing import Any

from numpy.typing import ArrayLike

from lessons_lib.explorers.recorder import Scene
from lessons_lib.explorers.widget import ThresholdExplorer
from lessons_lib.metrics.catalogue import METRICS
from lessons_lib.metrics.sweep import sweep
from lessons_lib.plots.bars import bars_panel
from lessons_lib.plots.lines import traces_panel
from lessons_lib.plots.picture import canvas, in_style, percent_axis
from lessons_lib.plots.scale import slider_for
from lessons_lib.wording import percent


@in_style
def explore_f1(y_true: ArrayLike, y_score: ArrayLike, *, positive: Any = None) -> ThresholdExplorer:
    """Precision, recall and F1, drawn as far as the threshold has come from flagging everyone."""
    counts = sweep(y_true, y_score, positive=positive)
    scale, stops, _ = slider_for(counts)
    at_stop = [counts.at(stop) for stop in stops]
    names = ("precision", "recall", "f1")
    rates = {METRICS[name].title: [getattr(at, name) for at in at_stop] for name in names}

    figure, (left, right) = canvas(2)
    show_lines = traces_panel(left, scale.position(stops), rates, reveal=True)
    scale.label(left, "threshold")
    percent_axis(left.yaxis)
    left.legend(
        loc="lower center", bbox_to_anchor=(0.42, 1), ncols=3, borderaxespad=0, columnspacing=1
    )
    show_bars = bars_panel(right, [*rates, "plain average"])

    def show(threshold: float) -> str:
        place = stops.index(threshold)
        precision, recall, f1 = (values[place] for values in rates.values())
        show_lines(place)
        show_bars([precision, recall, f1, (precision + recall) / 2])
        return f"Precision {percent(precision)}, recall {percent(recall)}, F1 {percent(f1)}."

    about = "Precision, recall and F1 at each threshold, beside the plain average."
    return ThresholdExplorer(Scene(figure, show, about, "Threshold", stops, stops[len(stops) // 5]))
