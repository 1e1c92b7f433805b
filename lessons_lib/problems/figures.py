"""Small figures for problems. They fit a phone, print in grey, and give no answer in their text."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from lessons_lib.plots.picture import Picture, canvas, in_style
from lessons_lib.plots.style import BASELINE, GREY, INK, SERIES_LOOKS, tint

Curve = Sequence[tuple[float, float]]
ROC = ("false-positive rate", "recall")
PR = ("recall", "precision")
RELIABILITY = ("what the model said", "how often it happened")
GRID = "#cfd4da"


def frame(ax: Axes, lines: list[Any], xlabel: str, xticks: Mapping[float, str]) -> None:
    """Grid lines and labels as plain artists, which draw several times faster than an Axis."""
    ax.set_axis_off()
    ax.add_collection(LineCollection(lines, colors=GRID, linewidths=0.7, zorder=0), False)
    below: dict[str, Any] = {"ha": "center", "va": "top", "transform": ax.get_xaxis_transform()}
    for x, text in xticks.items():
        ax.text(x, -0.01, text, size=10, **below)
    ax.text(sum(ax.get_xlim()) / 2, -0.26 * ax.figure.dpi / ax.bbox.height, xlabel, **below)


def square(ax: Axes, labels: tuple[str, str], named: Mapping[str, Curve]) -> str:
    tenths, ticks = np.arange(11) / 10, {at / 100: f"{at}%" for at in range(0, 101, 20)}
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    frame(
        ax,
        [line for at in tenths for line in ([(at, 0), (at, 1)], [(0, at), (1, at)])],
        labels[0],
        ticks,
    )
    for y, text in ticks.items():
        ax.text(-0.03, y, text, size=10, ha="right", va="center")
    ax.text(-0.24, 0.5, labels[1], rotation=90, ha="center", va="center")
    if labels == RELIABILITY:
        ax.plot([0, 1], [0, 1], **BASELINE)
    for place, (name, points) in enumerate(named.items()):
        look: dict[str, Any] = SERIES_LOOKS[place] | (
            {} if labels == RELIABILITY else {"marker": ""}
        )
        ax.plot(*zip(*points, strict=True), label=name, clip_on=False, **look)
    if len(named) > 1:
        above: dict[str, Any] = {
            "loc": "lower center",
            "bbox_to_anchor": (0.5, 1),
            "borderaxespad": 0,
        }
        ax.legend(ncols=4, columnspacing=0.8, handletextpad=0.3, **above)
    through = (
        f"{name or 'A curve'} passes through " + ", ".join(f"({x:.0%}, {y:.0%})" for x, y in points)
        for name, points in named.items()
    )
    return f"Across: {labels[0]}. Up: {labels[1]}. {'. '.join(through)}."


@in_style
def curves(*panels: tuple[tuple[str, str], Mapping[str, Curve]]) -> Picture:
    """For each panel, its two axes' names and its curves. The description lists their points."""
    top = 0.35 if len(panels[0][1]) > 1 else 0.1
    figure, axes = canvas(len(panels), size=(3.5, 3.1 + top), bottom=0.52, top=top)
    return Picture(
        figure, " ".join(square(ax, *panel) for ax, panel in zip(axes, panels, strict=True))
    )


@in_style
def piles(named: Mapping[str, Sequence[int]]) -> Picture:
    """Two classes' counts in five bands of score, one above the line and one below it."""
    figure, (ax,) = canvas(1, size=(3.5, 2.9), left=0.45, right=0.15, top=0.05, bottom=0.52)
    most, edges = 1.3 * max(map(max, named.values())), np.arange(6) / 5
    ax.set(xlim=(0, 1), ylim=(-most, most))
    frame(ax, [[(at, -most), (at, most)] for at in edges], "score", {at: f"{at:g}" for at in edges})
    for side, colour, (name, counts) in zip(
        (1, -1), (INK, tint(GREY, 0.4)), named.items(), strict=True
    ):
        ax.stairs(side * np.array(counts), edges, fill=True, color=colour)
        ax.text(-0.07, side * most / 2, name, rotation=90, ha="center", va="center")
        for left, count in zip(edges, counts, strict=False):
            ax.text(left + 0.1, side * (count + most / 9), str(count), ha="center", va="center")
    said = "; ".join(f"{name}: {', '.join(map(str, counts))}" for name, counts in named.items())
    return Picture(figure, f"Cases in five bands of score, each 0.2 wide, from 0 up to 1. {said}.")


@in_style
def spans(named: Mapping[str, tuple[int, int]], xlabel: str, unit: str = "%") -> Picture:
    """Named intervals, with their ends in whole points."""
    figure, (ax,) = canvas(1, size=(3.5, 0.65 + 0.6 * len(named)), left=0.25, top=0.05, bottom=0.52)
    ends = np.array(list(named.values()))
    low, high = (min(ends.min(), 0), max(ends.max(), 0)) if not unit else (ends.min(), ends.max())
    step = 5 if high - low < 30 else 10
    ticks = range((low - 1) // step * step, high + step + 1, step)
    ax.set(xlim=(ticks[0] - 0.3, ticks[-1] + 0.3), ylim=(len(named) - 0.6, -0.7))
    frame(
        ax,
        [[(at, -1), (at, len(named))] for at in ticks],
        xlabel,
        {at: f"{at}{unit}" for at in ticks},
    )
    for y, (name, (a, b)) in enumerate(named.items()):
        ax.plot([a, (a + b) / 2, b], [y] * 3, "-o", markevery=[1], color=INK, linewidth=2.5)
        ax.text((a + b) / 2, y - 0.22, name, ha="center", bbox={"color": "white", "pad": 0})
    said = "; ".join(f"{name}: from {a}{unit} to {b}{unit}" for name, (a, b) in named.items())
    return Picture(figure, f"Intervals for {xlabel}. {said}.")
