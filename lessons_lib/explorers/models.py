"""Two models at the same threshold, side by side."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.explorers.recorder import Scene
from lessons_lib.explorers.widget import ThresholdExplorer
from lessons_lib.metrics import inputs
from lessons_lib.metrics.ranking import roc_auc
from lessons_lib.metrics.sweep import sweep
from lessons_lib.plots.bars import bars_panel
from lessons_lib.plots.matrix import matrix_panel
from lessons_lib.plots.picture import canvas, in_style
from lessons_lib.plots.scale import slider_for
from lessons_lib.wording import NAMES, Names, counted, distinct

SHOWN = ("accuracy", "precision", "recall", "f1")


@in_style
def explore_models(
    y_true: ArrayLike,
    models: Mapping[str, ArrayLike],
    *,
    names: Names = NAMES,
    positive: Any = None,
) -> ThresholdExplorer:
    """Each model's matrix, and their metrics in pairs. `models` holds two columns of scores."""
    models = inputs.named_columns(models)
    checked = {name: inputs.labels_and_scores(y_true, s, positive) for name, s in models.items()}
    if len(checked) != 2:
        raise ValueError(f"Pass two models to compare, not {len(checked)}.")
    sweeps = {name: sweep(*pair) for name, pair in checked.items()}
    areas = [roc_auc(*pair) for pair in checked.values()]
    _, stops, start = slider_for(sweep(*map(np.concatenate, zip(*checked.values(), strict=True))))

    figure, (*sides, right) = canvas(3, size=(3.3, 3.7), right=0.2)
    show_matrices = [matrix_panel(ax, names) for ax in sides]
    for ax, name in zip(sides, distinct(sweeps, 28), strict=True):
        ax.set_title(name)
    show_bars = bars_panel(right, [*SHOWN, "roc_auc"], list(sweeps))

    def show(threshold: float) -> str:
        both = {name: counts.at(threshold) for name, counts in sweeps.items()}
        for show_matrix, at in zip(show_matrices, both.values(), strict=True):
            show_matrix(at)
        show_bars([*([getattr(at, name) for at in both.values()] for name in SHOWN), areas])
        said = (
            f"{k} finds {at.tp:,} with {counted(at.tp + at.fp, 'alarm')}" for k, at in both.items()
        )
        return f"{'; '.join(said)}."

    about = "Two models' confusion matrices, and five metrics for each."
    return ThresholdExplorer(Scene(figure, show, about, "Threshold", stops, start))
