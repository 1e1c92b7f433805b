"""Care more about misses, and watch the best threshold slide along the precision-recall curve."""

from typing import Any

from numpy.typing import ArrayLike

from lessons_lib.explorers.recorder import Scene
from lessons_lib.explorers.widget import Explorer
from lessons_lib.metrics.sweep import sweep
from lessons_lib.metrics.thresholds import best_place
from lessons_lib.plots.curves import moving_dot, pr_axes, pr_points
from lessons_lib.plots.matrix import matrix_panel
from lessons_lib.plots.picture import canvas, caption, in_style
from lessons_lib.plots.style import GREY, SERIES_LOOKS, look
from lessons_lib.wording import NAMES, Names, percent, rounded

BETAS = [0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85, 1, 1.2, 1.5, 1.75, 2, 2.5, 3, 4, 5]


@in_style
def explore_beta(
    y_true: ArrayLike, y_score: ArrayLike, *, names: Names = NAMES, positive: Any = None
) -> Explorer:
    """For each beta, the threshold with the highest F-beta on these rows."""
    counts = sweep(y_true, y_score, positive=positive)
    figure, (left, right) = canvas(2)
    prevalence = counts.at(0).prevalence
    left.text(0.04, prevalence + 0.03, str(pr_axes(left, prevalence).get_label()), color=GREY)
    left.plot(*pr_points(counts), color=SERIES_LOOKS[0]["color"])
    dot, best = moving_dot(left, **look("f1")), caption(left)
    show_matrix, chosen = matrix_panel(right, names), caption(right)

    def show(beta: float) -> str:
        threshold = counts.thresholds[best_place(counts.fbeta(beta), counts)]
        at = counts.at(threshold)
        dot.set_data([at.recall], [at.precision])
        best.set_text(f"best F{beta:g}: {percent(at.fbeta(beta))}")
        show_matrix(at)
        chosen.set_text(f"at a threshold near {rounded(threshold)}")
        return (
            f"The best threshold is near {rounded(threshold)}, with precision "
            f"{percent(at.precision)} and recall {percent(at.recall)}."
        )

    about = "The point of the precision-recall curve with the best F-beta, and its matrix."
    return Explorer(Scene(figure, show, about, "Beta", BETAS, 1, "{:g}".format))
