"""Distort a model's probabilities: calibration breaks, and ROC-AUC does not notice."""

from typing import Any

from numpy.typing import ArrayLike

from lessons_lib.explorers.recorder import Scene
from lessons_lib.explorers.widget import Explorer
from lessons_lib.metrics import inputs
from lessons_lib.metrics.calibration import bands, brier_score
from lessons_lib.metrics.ranking import roc_auc
from lessons_lib.plots.bars import bars_panel
from lessons_lib.plots.curves import reliability_axes
from lessons_lib.plots.picture import canvas, in_style
from lessons_lib.plots.style import look
from lessons_lib.wording import decimal, percent

FACTORS = [0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 0.85, 1, 1.2, 1.5, 2, 2.5, 3, 5, 7, 10]


@in_style
def explore_calibration(y_true: ArrayLike, y_score: ArrayLike, *, positive: Any = None) -> Explorer:
    """Multiply every case's odds by one factor, which keeps the cases in the same order."""
    actual, scores = inputs.labels_and_probabilities(y_true, y_score, positive)
    honest = scores.astype(float)
    # The order never changes. Measured again, scores that round to 1 would look like new ties.
    area = roc_auc(actual, honest)
    figure, (left, right) = canvas(2, top=0.2)
    left.legend(handles=[reliability_axes(left)], loc="upper left")
    curve = left.plot([], [], animated=True, **look("", 0))[0]
    rows = ["roc_auc", "Brier score (lower is better)", "average probability", "share positive"]
    show_bars = bars_panel(right, rows, write=decimal)

    def show(factor: float) -> str:
        distorted = factor * honest / (factor * honest + (1 - honest))
        seen = bands(actual, distorted)
        curve.set_data(*(seen[name][seen["cases"] > 0] for name in ("predicted", "observed")))
        brier, mean = brier_score(actual, distorted), distorted.mean()
        show_bars([area, brier, mean, actual.mean()])
        return (
            f"The model says {percent(mean)} on average; {percent(actual.mean())} are positive. "
            f"Brier score {decimal(brier)}, ROC-AUC {decimal(area)}."
        )

    about = "A reliability diagram, beside ROC-AUC and the Brier score."
    return Explorer(Scene(figure, show, about, "Odds multiplied by", FACTORS, 1, "{:g}".format))
