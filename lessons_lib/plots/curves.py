"""ROC curves, precision-recall curves and reliability diagrams."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from lessons_lib.metrics import inputs
from lessons_lib.metrics.calibration import calibration_table
from lessons_lib.metrics.catalogue import METRICS
from lessons_lib.metrics.ranking import average_precision, roc_auc
from lessons_lib.metrics.sweep import Sweep, sweep
from lessons_lib.plots.picture import Picture, canvas, described, in_style, percent_axis
from lessons_lib.plots.style import BASELINE, FAINT, INK, look, tint
from lessons_lib.wording import decimal, distinct, exact, percent

FIFTHS = (0, 0.2, 0.4, 0.6, 0.8, 1)
Points = tuple[np.ndarray, np.ndarray]


def thinned(x: np.ndarray, y: np.ndarray, cells: int) -> Points:
    """Drop the points that a screen cannot tell from their neighbours."""
    column, row = np.rint(x * cells), np.rint(y * cells)
    keep = np.ones(len(x), dtype=bool)
    keep[1:-1] = (column[1:-1] != column[2:]) | (row[1:-1] != row[2:])
    return x[keep], y[keep]


def roc_corners(counts: Sweep) -> Points:
    return np.append(0, counts.false_positive_rate), np.append(0, counts.recall)


def roc_points(counts: Sweep, cells: int = 300) -> Points:
    return thinned(*roc_corners(counts), cells)


def pr_points(counts: Sweep, cells: int = 300) -> Points:
    """The corners of the steps whose area is the average precision."""
    recall, precision = thinned(counts.recall, counts.precision, cells)
    return np.repeat(np.append(0, recall), 2)[1:-1], np.repeat(precision, 2)


# For each kind of curve: its points, the area under them, and the metrics on its two axes.
KINDS = {
    "ROC": (roc_points, roc_auc, ("false_positive_rate", "recall")),
    "PR": (pr_points, average_precision, ("recall", "precision")),
}


def square(ax: Axes, xlabel: str, ylabel: str) -> None:
    for axis in (ax.xaxis, ax.yaxis):
        percent_axis(axis, FIFTHS)
    # One faint line at every 10%, so that a value can be read. Minor ticks would be far slower.
    tenths = np.arange(11) / 10
    lines = [[(at, 0), (at, 1)] for at in tenths] + [[(0, at), (1, at)] for at in tenths]
    ax.add_collection(LineCollection(lines, colors=FAINT, linewidths=0.7, zorder=0.5), False)
    ax.set(xlabel=xlabel, ylabel=ylabel)


def roc_axes(ax: Axes) -> Line2D:
    """Label the axes, and draw the line that guessing gives."""
    square(ax, "false-positive rate", "recall (true-positive rate)")
    return ax.plot([0, 1], [0, 1], label="guessing", **BASELINE)[0]


def pr_axes(ax: Axes, prevalence: float) -> Line2D:
    """Label the axes, and draw the line that guessing gives."""
    square(ax, "recall", "precision")
    label = f"guessing: {percent(prevalence)}"
    return ax.plot([0, 1], [prevalence] * 2, label=label, **BASELINE)[0]


def reliability_axes(ax: Axes) -> Line2D:
    """Label the axes, and draw the line that honest probabilities follow."""
    square(ax, "what the model said", "how often it happened")
    return ax.plot([0, 1], [0, 1], label="calibrated", **BASELINE)[0]


def moving_dot(ax: Axes, **style: Any) -> Line2D:
    style = {"color": INK, "marker": "o"} | style | {"linestyle": ""}
    return ax.plot([], [], markersize=9, mec="white", zorder=6, animated=True, **style)[0]


def with_key(title: str) -> tuple[Figure, Axes]:
    """A square plot with room on its right for the key, where no curve can run into it."""
    figure, (ax,) = canvas(1, title, size=(4.5, 3.9), right=0.2, top=0.15, key=2.5)
    return figure, ax


def in_key(names: Iterable[str]) -> list[str]:
    # The space stops matplotlib from hiding a name like _a.
    return [f" {name}" for name in distinct(names, 24)]


def key_beside(ax: Axes) -> None:
    handles = [line for line in ax.lines if not str(line.get_label()).startswith("_")]
    handles = handles[1:] + handles[:1]  # The baseline is drawn first and named last.
    labels = [str(line.get_label()).strip() for line in handles]
    ax.legend(handles, labels, loc="upper left", bbox_to_anchor=(1.06, 1), labelspacing=0.9)


def curves(
    kind: str,
    y_true: ArrayLike,
    models: Mapping[str, ArrayLike],
    title: str,
    mark: Mapping[str, float] | None,
    area: bool,
    positive: Any,
) -> Picture:
    models = inputs.named_columns(models)
    sweeps = {name: sweep(y_true, scores, positive=positive) for name, scores in models.items()}
    figure, ax = with_key(title)
    points, measure, axes = KINDS[kind]
    prevalence = next(iter(sweeps.values())).at(0).prevalence
    baseline = roc_axes(ax) if kind == "ROC" else pr_axes(ax, prevalence)
    said = []
    for place, (name, counts) in enumerate(sweeps.items()):
        style, (x, y) = look("", place), points(counts)
        label = in_key(sweeps)[place]
        said.append(name)
        if area:
            value = measure(y_true, models[name], positive=positive)
            size = f"{METRICS[measure.__name__].title} {decimal(value)}"
            label, said[-1] = f"{label}\n{size}", f"{name}, {size}"
            if len(sweeps) == 1:
                ax.fill_between(x, y, color=tint(style["color"], 0.15), linewidth=0, zorder=0)
        ax.plot(x, y, label=label, **look("", place, marker=""))
        if len(counts.thresholds) <= 15:
            dots = [getattr(counts, axis) for axis in axes]
            ax.plot(*dots, **look("", place, linestyle=""))
            for threshold, *dot in zip(counts.thresholds, *dots, strict=True):
                if len(sweeps) == 1 and not area and np.isfinite(dot).all():
                    beside: dict[str, Any] = {"textcoords": "offset points", "size": 10}
                    beside["bbox"] = {"color": "white", "pad": 0}
                    ax.annotate(f"{threshold:.3g}", (dot[0], dot[1]), (5, -11), **beside)
    for place, (name, counts) in enumerate(sweeps.items()):
        if mark and name in mark:
            spot = [getattr(counts.at(mark[name]), axis) for axis in axes]
            style = look("", place, linestyle="", mec="white", markersize=11)
            ax.plot(*spot, label=f"at threshold {exact(mark[name])}", zorder=5, **style)
            where = (f"{METRICS[a].title} {percent(v)}" for a, v in zip(axes, spot, strict=True))
            said[place] += f", marked at {' and '.join(where)}"
    key_beside(ax)
    return described(figure, title, f"{kind} curves: {'; '.join(said)}; {baseline.get_label()}.")


@in_style
def roc_curves(
    y_true: ArrayLike,
    models: Mapping[str, ArrayLike],
    *,
    title: str = "",
    mark: Mapping[str, float] | None = None,
    area: bool = True,
    positive: Any = None,
) -> Picture:
    """A ROC curve for each model's scores. `mark` puts a dot at a threshold: {model: 0.5}.

    With `area=False` the AUC is left out, and a curve of a few points has its thresholds named.
    """
    return curves("ROC", y_true, models, title, mark, area, positive)


@in_style
def roc_close_up(
    y_true: ArrayLike, models: Mapping[str, ArrayLike], *, title: str = "", positive: Any = None
) -> Picture:
    """ROC curves on a logarithmic axis, which opens up the low false-positive rates."""
    figure, ax = with_key(title)
    models = inputs.named_columns(models)
    rates, said = np.logspace(-5, 0, 300), []
    ax.plot(rates, rates, label="guessing", **BASELINE)
    for place, (name, scores) in enumerate(models.items()):
        corners = roc_corners(sweep(y_true, scores, positive=positive))
        ax.plot(
            rates,
            np.interp(rates, *corners),
            label=in_key(models)[place],
            **look("", place, marker=""),
        )
        low, high = map(percent, np.interp([0.0001, 0.1], *corners))
        said.append(f"{name} finds {low} at a false-positive rate of 0.01%, and {high} at 10%")
    ax.set(xscale="log", xlabel="false-positive rate (log axis)", ylabel="recall")
    ax.set_xticks([0.0001, 0.001, 0.01, 0.1, 1], ["0.01%", "0.1%", "1%", "10%", "100%"])
    ax.minorticks_off()
    percent_axis(ax.yaxis, FIFTHS)
    ax.grid()
    key_beside(ax)
    return described(figure, title, f"ROC curves: {'; '.join(said)}.")


@in_style
def pr_curves(
    y_true: ArrayLike,
    models: Mapping[str, ArrayLike],
    *,
    title: str = "",
    mark: Mapping[str, float] | None = None,
    area: bool = True,
    positive: Any = None,
) -> Picture:
    """A precision-recall curve for each model's scores. The options are as in roc_curves."""
    return curves("PR", y_true, models, title, mark, area, positive)


@in_style
def reliability(
    y_true: ArrayLike,
    models: Mapping[str, ArrayLike],
    *,
    title: str = "",
    bins: int = 10,
    positive: Any = None,
) -> Picture:
    """For each band of probabilities, how often the positive class came up, with its interval."""
    figure, ax = with_key(title)
    models = inputs.named_columns(models)
    reliability_axes(ax)
    said = []
    for place, (name, scores) in enumerate(models.items()):
        bands = calibration_table(y_true, scores, bins=bins, positive=positive).dropna()
        style = look("", place)
        ax.vlines(bands.predicted, bands.low, bands.high, color=style["color"], linewidth=1)
        ax.plot(bands.predicted, bands.observed, label=in_key(models)[place], **style)
        ends = (
            f"said {percent(band.predicted)} where {percent(band.observed)} happened"
            for band in (bands.iloc[0], bands.iloc[-1])
        )
        said.append(f"{name} {' and '.join(ends)}")
    key_beside(ax)
    return described(figure, title, f"Reliability, in the outer bands: {'; '.join(said)}.")
