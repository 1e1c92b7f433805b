"""A hundred or so cases, drawn as people who change cell as the threshold moves."""

from typing import Any

from numpy.typing import ArrayLike

from lessons_lib.explorers.recorder import Scene
from lessons_lib.explorers.widget import ThresholdExplorer
from lessons_lib.metrics.sweep import sweep
from lessons_lib.plots.matrix import DENOMINATORS, people_panel
from lessons_lib.plots.picture import canvas, caption, in_style
from lessons_lib.plots.scale import slider_for
from lessons_lib.plots.scores import scores_panel
from lessons_lib.plots.style import look
from lessons_lib.wording import NAMES, Names, outcomes, percent


@in_style
def explore_outcomes(
    y_true: ArrayLike, y_score: ArrayLike, *, names: Names = NAMES, positive: Any = None
) -> ThresholdExplorer:
    """Flag more or fewer people, and watch them change cell."""
    counts = sweep(y_true, y_score, positive=positive)
    _, stops, start = slider = slider_for(counts)
    figure, (left, right) = canvas(2)
    show_scores = scores_panel(left, counts, slider, names, "people")
    show_people = people_panel(right, max(counts.tp[-1], counts.fp[-1]), names)
    heading = caption(right)

    def show(threshold: float) -> str:
        at = counts.at(threshold)
        show_scores(threshold)
        show_people(at)
        heading.set_text(f"{at.tp + at.fp} flagged, {at.fn + at.fp} of {at.total} wrong")
        return f"{outcomes(at)}."

    about = "People by score, and the same people in the four cells of the confusion matrix."
    return ThresholdExplorer(Scene(figure, show, about, "Threshold", stops, start))


@in_style
def explore_denominators(
    y_true: ArrayLike, y_score: ArrayLike, *, names: Names = NAMES, positive: Any = None
) -> ThresholdExplorer:
    """The matrix twice: with precision's column lit, and with recall's row."""
    counts = sweep(y_true, y_score, positive=positive)
    _, stops, start = slider_for(counts)
    figure, axes = canvas(2)
    most = max(counts.tp[-1], counts.fp[-1])
    panels = {
        name: (people_panel(ax, most, names, lit), caption(ax, color=look(name)["color"]))
        for ax, (name, lit) in zip(axes, DENOMINATORS.items(), strict=True)
    }

    def show(threshold: float) -> str:
        at, sums = counts.at(threshold), []
        for name, (show_people, heading) in panels.items():
            whole = sum(getattr(at, cell) for cell in DENOMINATORS[name])
            sums.append(f"{name} = {at.tp} / {whole} = {percent(getattr(at, name))}")
            show_people(at)
            heading.set(text=sums[-1], weight="bold")
        return f"{'; '.join(sums).capitalize()}."

    about = "The confusion matrix with the flagged column outlined, and with the positive row."
    return ThresholdExplorer(Scene(figure, show, about, "Threshold", stops, start))
