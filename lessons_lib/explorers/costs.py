"""Make a miss cost more, and watch the cheapest threshold fall."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.explorers.recorder import Scene
from lessons_lib.explorers.widget import Explorer
from lessons_lib.metrics import inputs
from lessons_lib.metrics.sweep import Sweep, sweep
from lessons_lib.metrics.thresholds import best_place
from lessons_lib.plots.curves import moving_dot
from lessons_lib.plots.matrix import matrix_panel
from lessons_lib.plots.picture import canvas, caption, in_style, percent_axis
from lessons_lib.plots.style import INK, SERIES_LOOKS
from lessons_lib.wording import NAMES, Names, outcomes

RATIOS = [0.25, 0.33, 0.5, 0.67, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 9, 12, 15, 19]
THRESHOLDS = np.arange(101) / 100


@in_style
def explore_costs(
    y_true: ArrayLike, y_score: ArrayLike, *, names: Names = NAMES, positive: Any = None
) -> Explorer:
    """The cost at each threshold, for probabilities, when a false alarm costs 1."""
    counts = sweep(*inputs.labels_and_probabilities(y_true, y_score, positive))
    on_grid = [counts.at(threshold) for threshold in THRESHOLDS]
    tp, fp, fn = np.array([(at.tp, at.fp, at.fn) for at in on_grid]).T
    falling = Sweep(THRESHOLDS[::-1], tp[::-1], fp[::-1])

    figure, (left, right) = canvas(2)
    percent_axis(left.yaxis, (0, 0.5, 1))
    left.set(xlim=(0, 1), xlabel="threshold", ylabel="cost, as a share of the worst")
    curve = left.plot([], [], color=SERIES_LOOKS[0]["color"], animated=True)[0]
    line = left.axvline(0, color=INK, linestyle=":", linewidth=1.5, animated=True)
    dot, heading = moving_dot(left), caption(left, 0.45, size=10.5)
    show_matrix, chosen = matrix_panel(right, names), caption(right)

    def show(ratio: float) -> str:
        cost, rule = fp + ratio * fn, 1 / (1 + ratio)
        best, worst = 100 - best_place(-cost[::-1], falling), max(cost.max(), 1)
        curve.set_data(THRESHOLDS, cost / worst)
        dot.set_data([THRESHOLDS[best]], [cost[best] / worst])
        line.set_xdata([rule, rule])
        heading.set_text(f"● cheapest {THRESHOLDS[best]:.2f}  ┊ formula {rule:.3g}")
        at = counts.at(rule)
        show_matrix(at)
        chosen.set_text("at the formula's threshold")
        return (
            f"The lowest cost on these rows is at {THRESHOLDS[best]:.2f}. "
            f"The formula says {rule:.3g}, which gives {outcomes(at)}."
        )

    about = "Total cost against the threshold, and the matrix at the formula's threshold."
    return Explorer(Scene(figure, show, about, "Cost of a miss", RATIOS, 1, "{:g}".format))
