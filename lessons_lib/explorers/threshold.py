"""The main explorer: what a threshold does to any model's scores."""

from typing import Any

from numpy.typing import ArrayLike

from lessons_lib.explorers.recorder import Scene
from lessons_lib.explorers.widget import ThresholdExplorer
from lessons_lib.metrics import inputs
from lessons_lib.metrics.sweep import Sweep, sweep
from lessons_lib.plots.lines import traces_panel
from lessons_lib.plots.matrix import matrix_panel
from lessons_lib.plots.picture import canvas, caption, in_style, percent_axis
from lessons_lib.plots.scale import slider_for
from lessons_lib.plots.scores import scores_panel
from lessons_lib.plots.style import look
from lessons_lib.wording import NAMES, Names, counted, exact, outcomes, percent


@in_style
def threshold_scene(counts: Sweep, names: Names, threshold: float | None, sign: int = 1) -> Scene:
    """A `sign` of -1 says that the scores are the negatives of those to be shown."""
    scale, stops, start = slider = slider_for(counts, threshold, sign)
    at_stop = [counts.at(stop) for stop in stops]
    rates = {name: [getattr(at, name) for at in at_stop] for name in ("precision", "recall")}

    figure, (left, middle, right) = canvas(3, right=0.2)
    show_scores = scores_panel(left, counts, slider, names)
    show_matrix, flagged = matrix_panel(middle, names), caption(middle)
    show_rates = traces_panel(right, scale.position(stops), rates)
    scale.label(right, "threshold")
    percent_axis(right.yaxis, (0, 0.5, 1))
    keys = {
        "precision": ("●", caption(right, -0.28, ha="left", size=10)),
        "recall": ("■", caption(right, 1.06, ha="right", size=10)),
    }
    for name, (_, key) in keys.items():
        key.set_color(look(name)["color"])

    def show(threshold: float) -> str:
        place = stops.index(threshold)
        at = at_stop[place]
        show_scores(threshold)
        show_matrix(at)
        show_rates(place)
        flagged.set_text(counted(at.tp + at.fp, "alarm"))
        for name, (marker, key) in keys.items():
            key.set_text(f"{marker} {name} {percent(rates[name][place])}")
        return f"{outcomes(at)}. Precision {percent(at.precision)}, recall {percent(at.recall)}."

    about = "Scores by class, the confusion matrix, and precision and recall at each threshold."
    return Scene(
        figure, show, about, "Threshold", stops, start, lambda stop: exact(sign * stop + 0)
    )


def explore_threshold(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    threshold: float | None = None,
    names: Names = NAMES,
    positive: Any = None,
) -> ThresholdExplorer:
    """Slide a threshold through the scores. `.threshold` reads the slider, and sets it."""
    if threshold is not None:
        threshold = inputs.number(threshold, "threshold")
    counts = sweep(y_true, y_score, positive=positive)
    return ThresholdExplorer(threshold_scene(counts, names, threshold))
