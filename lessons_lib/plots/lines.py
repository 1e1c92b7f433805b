"""How some numbers change as another one does."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lessons_lib.plots.curves import moving_dot
from lessons_lib.plots.picture import WIDEST, Picture, canvas, described, in_style, percent_axis
from lessons_lib.plots.scores import threshold_line
from lessons_lib.plots.style import BASELINE, GREY, look
from lessons_lib.wording import percent


def share_axis(ax: Axes, low: float, high: float) -> None:
    """A logarithmic x axis of shares, falling from left to right: positives get rarer."""
    ax.set_xscale("log")
    ticks = [tick for tick in (0.002, 0.01, 0.1, 0.5) if low <= tick <= high]
    ax.set_xticks(ticks, [f"{100 * tick:g}%" for tick in ticks])
    ax.minorticks_off()
    ax.set_xlim(high * 1.15, low / 1.15)


def traces_panel(
    ax: Axes, x: ArrayLike, series: Mapping[str, Any], *, reveal: bool = False
) -> Callable[[int], None]:
    """A line for each series. `show(i)` puts an upright line and a dot on each at x[i].

    With `reveal`, the lines are drawn only that far, so that they do not give away a guess.
    """
    places, drawn = np.asarray(x), []
    for place, (name, y) in enumerate(series.items()):
        trace = ax.plot(places, y, label=name, animated=reveal, **look(name, place, marker=""))[0]
        drawn.append((trace, moving_dot(ax, **look(name, place)), y))
    line = threshold_line(ax)

    def show(at: int) -> None:
        line.set_xdata([places[at]] * 2)
        for trace, dot, y in drawn:
            dot.set_data([places[at]], [y[at]])
            if reveal:
                trace.set_data(places[: at + 1], y[: at + 1])

    return show


@in_style
def lines(
    table: pd.DataFrame,
    *,
    xlabel: str,
    ylabel: str = "",
    title: str = "",
    x: str = "number",
    y: str = "share",
    mark: tuple[str, float] | None = None,
) -> Picture:
    """A line for each column against the index.

    `x` and `y` are each "share" or "number". `mark` is a name and a place for an upright line.
    """
    figure, (ax,) = canvas(1, title, size=(WIDEST, 3.5), left=0.9, top=0.35, key=2)
    across = table.index.to_numpy(dtype=float)
    writers: dict[str, Callable[[float], str]] = {"number": "{:,.6g}".format}
    write_x, write_y = writers.get(x, percent), writers.get(y, percent)
    said = []
    for place, (name, values) in enumerate(table.items()):
        ax.plot(across, values, **look(str(name), place, marker=""))
        known = values.dropna()
        ends = (f"{write_y(known.iloc[i])} at {write_x(known.index[i])}" for i in (0, -1))
        said.append(f"{name} goes from {' to '.join(ends)}")
    ax.legend(ax.lines, table.columns, loc="upper left", bbox_to_anchor=(1.07, 1))
    if y == "share":
        percent_axis(ax.yaxis)
    else:
        ax.set_ylim(bottom=0)
        ax.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
        ax.yaxis.set_major_formatter(lambda value, _: write_y(value))
    if x == "share":
        ax.xaxis.set_major_formatter(lambda value, _: f"{100 * value:.4g}%")
    if mark:
        ax.axvline(mark[1], **BASELINE)
        ax.text(mark[1], 1.03, mark[0], ha="center", color=GREY, transform=ax.get_xaxis_transform())
    ax.set(xlabel=xlabel, ylabel=ylabel)
    ax.grid(axis="y")
    return described(figure, title, f"Lines against {xlabel}: {'; '.join(said)}.")
