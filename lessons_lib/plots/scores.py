"""The scores of each class, cut by a threshold into the four outcomes."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon, Rectangle
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from lessons_lib.metrics.sweep import Sweep, sweep
from lessons_lib.plots.picture import Picture, canvas, caption, described, in_style, inches
from lessons_lib.plots.scale import Slider, slider_for
from lessons_lib.plots.style import INK, OUTCOME_COLOURS
from lessons_lib.wording import NAMES, Names, distinct, exact, outcomes


def threshold_line(ax: Axes) -> Line2D:
    """The upright line that marks a threshold. In an explorer it can be dragged."""
    return ax.axvline(0, color=INK, linewidth=1.6, zorder=4, animated=True, gid="handle")


def band_counts(counts: Sweep, edges: list[float]) -> np.ndarray:
    """The positives and the negatives in each band. The outer bands take all beyond them."""
    above = [counts.at(edge) for edge in (-np.inf, *edges[1:-1], np.inf)]
    return -np.diff([[at.tp for at in above], [at.fp for at in above]])


def count_axis(ax: Axes, bands: np.ndarray, is_log: bool) -> np.ndarray:
    """Label the counts, up and down from the middle. Gives the bars' heights."""
    most = bands.max()
    if is_log:
        ticks = 10 ** np.arange(int(np.log10(most)), -1, -1 if most < 1000 else -2)
    else:
        ticks = np.array(MaxNLocator(2, integer=True).tick_values(0, most), dtype=int)
        ticks = ticks[(ticks > 0) & (ticks <= 1.15 * most)]

    def height(count: Any) -> Any:
        return np.log1p(3 * count) / np.log1p(3 * most) if is_log else count / most

    labels = [f"{tick / 1000:g}k" if tick >= 1000 else str(tick) for tick in ticks]
    ax.set_yticks([*height(ticks), *-height(ticks)], 2 * labels)
    return height(bands)


def scores_panel(
    ax: Axes,
    counts: Sweep,
    slider: Slider,
    names: Names,
    heading: str = "",
    log: bool | None = None,
) -> Callable[[float], None]:
    """Positives above the line and negatives below it."""
    # Every stop is an edge, so the threshold never cuts a bar and each bar has one true colour.
    scale = slider.scale
    low, high = scale.inverse(scale.low), scale.inverse(scale.high)
    edges = [low, *(stop for stop in slider.stops if low < stop < high), high]
    bands = band_counts(counts, edges)
    # Logarithmic counts when one class, or one bar, would flatten all the others.
    flattened = min(12 * max(bands.max(axis=1).min(), 4), 12 * np.median(bands[bands > 0]))
    is_log = bool(bands.max() > flattened) if log is None else log
    heights = count_axis(ax, bands, is_log)
    reach = 1.25
    ax.set_ylim(-reach, reach)
    scale.label(ax, "score")
    caption(ax).set_text(f"{heading or 'cases'} by score" + (", log counts" if is_log else ""))
    # Four solid blocks follow the threshold. A white veil covers all of them but the bars.
    blocks = {
        cell: Rectangle((0, 0), 0, side, color=OUTCOME_COLOURS[cell], linewidth=0, animated=True)
        for cell, side in (("tp", reach), ("fn", reach), ("fp", -reach), ("tn", -reach))
    }
    for block in blocks.values():
        ax.add_artist(block)
    across = np.repeat(scale.position(edges), 2)
    for side, bars, name in zip((1, -1), heights, distinct(names), strict=True):
        outline = np.column_stack([across, side * np.array([reach, *np.repeat(bars, 2), reach])])
        ax.add_artist(Polygon(outline, color="white", alpha=0.86, lw=0, zorder=2, animated=True))
        where = (-0.56 / inches(ax)[0], 0.5 + side / 4)
        ax.text(*where, name, transform=ax.transAxes, rotation=90, ha="center", va="center")
    ax.axhline(0, color="white", linewidth=1.2, zorder=3, animated=True)
    line = threshold_line(ax)
    tags = {
        cell: ax.text(0, y, cell.upper(), ha=ha, weight="bold", zorder=5, animated=True)
        for cell, y, ha in (
            ("tp", 1.08, "left"),
            ("fn", 1.08, "right"),
            ("fp", -1.19, "left"),
            ("tn", -1.19, "right"),
        )
    }
    inch = (scale.high - scale.low) / inches(ax)[0]

    def show(threshold: float) -> None:
        x = float(scale.position(threshold))
        line.set_xdata([x, x])
        for cell, block in blocks.items():
            room = (scale.high if cell in ("tp", "fp") else scale.low) - x
            block.set_x(x)
            block.set_width(room)
            tags[cell].set_x(x + (0.06 if room > 0 else -0.06) * inch)
            tags[cell].set_visible(abs(room) > 0.33 * inch)

    return show


@in_style
def scores(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    threshold: float,
    names: Names = NAMES,
    title: str = "",
    positive: Any = None,
) -> Picture:
    """A histogram of each class's scores, coloured by the outcome at a threshold."""
    counts = sweep(y_true, y_score, positive=positive)
    at = counts.at(threshold)
    figure, (ax,) = canvas(1, title, right=0.35)
    scores_panel(ax, counts, slider_for(counts, threshold), names)(threshold)
    details = f"Scores of {names[0]} cases above a line and {names[1]} cases below it."
    return described(figure, title, f"{details} At {exact(threshold)}: {outcomes(at)}.")
