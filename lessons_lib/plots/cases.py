"""Pictures of cases few enough to count by eye."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from lessons_lib.metrics import inputs
from lessons_lib.metrics.confusion import confusion
from lessons_lib.plots.picture import WIDEST, Picture, canvas, described, in_style
from lessons_lib.plots.style import GREY, INK, OUTCOME_COLOURS, PERSON, SERIES_LOOKS, tint
from lessons_lib.wording import NAMES, Names, exact, outcomes

FLAG = "#dcdfea"


def few(cases: int, most: int) -> None:
    if cases > most:
        raise ValueError(f"This picture holds up to {most} cases, not {cases:,}. Pass a sample.")


def key(ax: Axes, columns: int) -> None:
    ax.set_axis_off()
    ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=columns, markerscale=0.6)


@in_style
def crowd(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    names: Names = NAMES,
    title: str = "",
    positive: Any = None,
) -> Picture:
    """People in their rows' order: solid if positive, and boxed if flagged."""
    actual, flagged = inputs.labels_and_flags(y_true, y_pred, positive)
    few(len(actual), 400)
    rows = math.ceil(len(actual) / 20)
    size = (WIDEST, 0.62 + 0.36 * rows)
    figure, (ax,) = canvas(1, title, size=size, left=0.05, right=0.05, top=0.1, bottom=0.52)
    y, x = np.divmod(np.arange(len(actual)), 20)
    for members, face, name in zip((actual, ~actual), (INK, "white"), names, strict=True):
        look: dict[str, Any] = {"marker": PERSON, "ms": 18, "mfc": face, "mec": INK}
        ax.plot(x[members], y[members], linestyle="", label=name, **look)
    box: dict[str, Any] = {"facecolor": FLAG, "edgecolor": GREY}
    for left, top in zip(x[flagged] - 0.42, y[flagged] - 0.45, strict=True):
        ax.add_artist(Rectangle((left, top), 0.84, 0.9, **box))
    ax.fill([], [], label="flagged", **box)
    ax.set(xlim=(-0.5, 19.5), ylim=(rows - 0.5, -0.5))
    key(ax, 3)
    details = f"{len(actual)} people: {actual.sum()} {names[0]}, and {flagged.sum()} flagged."
    return described(figure, title, details)


@in_style
def lineup(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    threshold: float | None = None,
    names: Names = NAMES,
    title: str = "",
    positive: Any = None,
) -> Picture:
    """Up to 14 cases from the lowest score to the highest, and where a threshold cuts them."""
    actual, scores = inputs.labels_and_scores(y_true, y_score, positive)
    few(len(actual), 14)
    order = np.lexsort((actual, scores))
    actual, scores = actual[order], scores[order]
    # Tied cases have no order, so they stand one above another.
    distinct, place = np.unique(scores, return_inverse=True)
    storey = 0.85 if threshold is None else 1.3
    up, end = (
        storey * (np.arange(len(order)) - np.searchsorted(scores, scores)),
        len(distinct) - 0.5,
    )
    top = up.max() + (0.9 if threshold is None else 1.5)
    size = (max(WIDEST, 0.7 + 0.4 * len(distinct)), 1.9 + 0.55 * up.max())
    figure, (ax,) = canvas(1, title, size=size, left=0.55, right=0.1, top=0.05, bottom=0.45)
    for members, face, name in zip((actual, ~actual), (INK, "white"), names, strict=True):
        look: dict[str, Any] = {"marker": "o", "ms": 20, "mfc": face, "mec": INK, "mew": 1.4}
        ax.plot(place[members], up[members], linestyle="", label=name, **look)
    ax.text(-0.5, -0.78, "score ", ha="right")
    for x, score in enumerate(distinct):
        ax.text(x, -0.78, f"{score:.3g}", ha="center", size=10)
    details = ", ".join(f"{s:.3g} {names[not a]}" for a, s in zip(actual, scores, strict=True))
    if threshold is not None:
        flagged = scores >= inputs.number(threshold, "threshold")
        cut = place[~flagged].max(initial=-1) + 0.5
        ax.add_artist(Rectangle((cut, -1), end - cut, top + 1, color=FLAG, zorder=0))
        ax.axvline(cut, color=INK, linewidth=1.6)
        ax.text(end - 0.1, top - 0.38, f"flagged from {exact(threshold)}", ha="right")
        cells = np.array(["tn", "fp", "fn", "tp"])[2 * actual + flagged]
        for x, y, cell in zip(place, up, cells, strict=True):
            tag = {"boxstyle": "round,pad=0.2", "fc": tint(OUTCOME_COLOURS[cell], 0.5), "lw": 0}
            ax.text(x, y + 0.5, cell.upper(), ha="center", size=10, bbox=tag)
        details += f". At {exact(threshold)}: {outcomes(confusion(actual, flagged))}"
    ax.set(xlim=(-0.5, end), ylim=(-1, top))
    key(ax, 2)
    return described(figure, title, f"Cases by rising score: {details}.")


@in_style
def pairs(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    names: Names = NAMES,
    title: str = "",
    positive: Any = None,
) -> Picture:
    """Every positive against every negative. The shaded area is the area under the ROC curve."""
    actual, scores = inputs.labels_and_scores(y_true, y_score, positive)
    few(len(actual), 14)
    rows, columns = np.sort(scores[actual])[::-1], np.sort(scores[~actual])[::-1]
    figure, (ax,) = canvas(1, title, size=(WIDEST, 3.5), top=0.1)
    shade = tint(SERIES_LOOKS[0]["color"], 0.25)
    tally = {"win": 0, "tie": 0, "loss": 0}
    for y, high in enumerate(rows):
        for x, low in enumerate(columns):
            result = "win" if high > low else "tie" if high == low else "loss"
            tally[result] += 1
            if result != "loss":
                corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
                ax.fill(*np.transpose(corners[: 4 if result == "win" else 3]), color=shade, lw=0)
            ax.add_artist(Rectangle((x, y), 1, 1, fill=False, edgecolor=GREY, linewidth=0.6))
            ax.text(x + 0.5, y + 0.5, result, ha="center", va="center")
    for axis, values, name in zip((ax.yaxis, ax.xaxis), (rows, columns), names, strict=True):
        axis.set_ticks(np.arange(len(values)) + 0.5, [f"{value:.3g}" for value in values])
        axis.set_label_text(f"score of the {name} case")
    ax.set(xlim=(0, max(len(columns), 1)), ylim=(0, max(len(rows), 1)))
    ax.tick_params(length=0)
    results = ", ".join(f"{result} {count}" for result, count in tally.items())
    return described(figure, title, f"A grid of {len(rows) * len(columns)} pairs: {results}.")
