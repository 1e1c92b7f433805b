"""Numbers side by side: bars, intervals and a histogram."""

import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from lessons_lib.metrics.catalogue import named
from lessons_lib.metrics.intervals import Interval
from lessons_lib.plots.picture import WIDEST, Picture, canvas, described, in_style, inches
from lessons_lib.plots.style import BASELINE, GREY, INK, SERIES_LOOKS, look, tint
from lessons_lib.wording import decimal, distinct, percent


def bars_panel(
    ax: Axes,
    rows: Sequence[str],
    series: Sequence[str] = ("",),
    *,
    most: float = 1,
    write: Callable[[float], str] = percent,
) -> Callable[[ArrayLike], None]:
    """Under each row's name, a bar for each series. `show` takes values by row, then series."""
    ax.set_axis_off()
    box, (width, height) = ax.get_position(), inches(ax)
    wider, lower = 0.5 * box.width / width, 0.45 * box.height / height
    ax.set_position((box.x0 - wider, box.y0 - lower, box.width + wider, box.height + lower))
    width, height = inches(ax)
    # From here on, y is in inches from the top.
    ax.set(xlim=(0, most * width / (width - 0.75)), ylim=(height, 0))
    row_height = min(height / len(rows), 0.35 + 0.36 * len(series))
    thick = (row_height - 0.27) / len(series)
    drawn = []
    for place, row in enumerate(rows):
        ax.text(0, place * row_height + 0.17, named(row).title)
        for at, name in enumerate(series):
            y = place * row_height + 0.23 + at * thick
            colour = look(name or row, at)["color"]
            ax.add_artist(Rectangle((0, y), most, thick * 0.88, color="#f0f2f4", linewidth=0))
            bar = Rectangle((0, y), 0, thick * 0.88, color=colour, linewidth=0, animated=True)
            ax.add_artist(bar)
            number = ax.text(0, y + thick * 0.44 + 0.05, "", size=10, animated=True)
            drawn.append((bar, number, named(row, write).write))
    if len(series) > 1:
        keys = [Patch(color=look(name, at)["color"]) for at, name in enumerate(series)]
        labels = distinct(series, int(10 * width / len(series)))
        above: dict[str, Any] = {"loc": "lower left", "bbox_to_anchor": (0, 1), "borderaxespad": 0}
        ax.legend(keys, labels, ncols=len(series), handlelength=1, columnspacing=1, **above)

    def show(values: ArrayLike) -> None:
        for (bar, number, written), value in zip(drawn, np.ravel(values).tolist(), strict=True):
            length = 0 if math.isnan(value) else value
            bar.set_width(length)
            number.set_x(length + most * 0.06 / width)
            number.set_text(written(value))

    return show


@in_style
def bars(values: Any, *, title: str = "", counts: bool = False) -> Picture:
    """Bars for a dict or Series of shares, or for a DataFrame with a column for each series.

    A dict of dicts is such a table, by rows. With `counts=True` the values are amounts.
    """
    if isinstance(values, Mapping) and all(isinstance(row, Mapping) for row in values.values()):
        values = pd.DataFrame(values).T
    table = values if isinstance(values, pd.DataFrame) else pd.Series(values).to_frame("")
    rows = [named(str(row)).title for row in table.index]
    series = list(map(str, table.columns))
    numbers = table.to_numpy(dtype=float)
    if (numbers < 0).any() or (not counts and (numbers > 1).any()):
        raise ValueError("Bars show shares from 0 to 1, or with counts=True, amounts from 0 up.")
    write: Callable[[float], str] = "{:,.0f}".format if counts else percent
    top = 0.42 if len(series) > 1 else 0.08
    height = top + 0.15 + len(rows) * (0.29 + 0.24 * len(series))
    figure, (ax,) = canvas(1, title, size=(WIDEST, height), left=0.64, top=top)
    most = np.nanmax(numbers, initial=1)
    bars_panel(ax, rows, series, most=most, write=write)(numbers)
    said = [
        f"{row}{name and ', '}{name}: {named(row, write).write(numbers[r, s])}"
        for r, row in enumerate(rows)
        for s, name in enumerate(series)
    ]
    return described(figure, title, f"Bars. {'; '.join(said)}.")


@in_style
def intervals(
    values: Mapping[str, Interval],
    *,
    xlabel: str,
    title: str = "",
    reference: tuple[str, float] | None = None,
    shares: bool = True,
) -> Picture:
    """Named estimates as dots, with their intervals. `reference` is a name and a value to mark."""
    names = distinct(values, 30)
    labels = [textwrap.fill(name, 15) for name in names]
    left = 0.3 + 0.085 * max(len(line) for label in labels for line in label.splitlines())
    top = 0.35 if reference else 0.12
    size = (WIDEST, 0.65 + top + 0.5 * len(names))
    figure, (ax,) = canvas(1, title, size=size, left=left, right=0.4, top=top)
    write, colour = percent if shares else decimal, SERIES_LOOKS[0]["color"]
    said = []
    for y, (name, interval) in enumerate(values.items()):
        ax.plot([interval.low, interval.high], [y, y], color=colour, linewidth=2.5)
        ax.plot(interval.estimate, y, "o", color=colour, markersize=8)
        if not math.isnan(interval.estimate):
            ax.text(interval.estimate, y - 0.2, write(interval.estimate), ha="center", size=10)
        span = f"{write(interval.low)} to {write(interval.high)}"
        said.append(f"{name}: {write(interval.estimate)} ({span})")
    if reference:
        ax.axvline(reference[1], **BASELINE)
        ax.text(reference[1], -0.72, reference[0], ha="center", color=GREY)
    ax.set_yticks(range(len(names)), labels)
    ax.margins(x=0.08)
    ax.set(ylim=(len(names) - 0.55, -0.62), xlabel=xlabel)
    ax.locator_params(axis="x", nbins=4, steps=[1, 2, 5, 10])
    if shares:
        ax.xaxis.set_major_formatter(lambda value, _: f"{100 * value:.4g}%")
    ax.spines["left"].set_visible(False)
    ax.tick_params(axis="y", length=0)
    ax.grid(axis="x")
    return described(figure, title, f"Dots with intervals. {'; '.join(said)}.")


@in_style
def histogram(values: ArrayLike, *, xlabel: str, ylabel: str, title: str = "") -> Picture:
    """How a share varied from trial to trial, with the middle 95% of the trials marked."""
    trials = np.asarray(values, dtype=float)
    low, high = np.quantile(trials, [0.025, 0.975])
    figure, (ax,) = canvas(1, title, size=(WIDEST, 3.1), left=0.8)
    levels, times = np.unique(trials.round(12), return_counts=True)
    if len(levels) > 30:
        times, edges = np.histogram(trials, 30)
        levels = (edges[:-1] + edges[1:]) / 2
    width = 0.88 * np.diff(levels).min(initial=0.05)
    ax.bar(levels, times, width, color=SERIES_LOOKS[0]["color"])
    ax.axvspan(low, high, color=tint(GREY, 0.15), zorder=0)
    note = f"the middle 95%: {percent(low)} to {percent(high)}"
    ax.set_title(note, color=INK)
    ax.set(xlabel=xlabel, ylabel=ylabel)
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])
    return described(figure, title, f"A histogram of {xlabel} in {len(trials):,} trials; {note}.")
