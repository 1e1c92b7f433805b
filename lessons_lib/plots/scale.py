"""Where scores go on an axis, and which thresholds a slider stops at.

Scores differ too much for one grid. Nearly all fraud scores are under 0.01, and naive Bayes'
log-odds run into the thousands.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from lessons_lib.metrics.odds import log_odds_of, probability_of
from lessons_lib.metrics.sweep import Sweep
from lessons_lib.plots.picture import inches
from lessons_lib.wording import shortest


@dataclass(frozen=True)
class Scale:
    """An axis from position `low` to `high`. Scores beyond its ends are drawn at the ends."""

    kind: str
    low: float
    high: float
    ticks: list[float]  # The most wanted first. Those that find no room are left out.
    steps: int = 100
    forward: Callable[[Any], Any] = np.positive
    inverse: Callable[[Any], Any] = np.positive
    sign: int = 1  # -1 labels the axis in the user's own scores, of which these are the negatives.

    def position(self, score: Any) -> Any:
        ends = self.inverse(self.low), self.inverse(self.high)
        return self.forward(np.minimum(np.maximum(score, ends[0]), ends[1]))

    def grid(self, steps: int) -> list[float]:
        """Scores at even distances along the axis, free of floating-point dust."""
        places = np.linspace(self.low, self.high, steps + 1)
        digits = 4 - math.floor(math.log10(self.high - self.low))
        return (self.inverse([round(place, digits) for place in places.tolist()]) + 0).tolist()

    def label(self, ax: Axes, name: str) -> None:
        letter = 0.085 * (self.high - self.low) / inches(ax)[0]
        labels: dict[float, str] = {}
        for tick in self.ticks:
            place, text = float(self.forward(tick)), tick_label(self.sign * tick + 0)
            half = letter * len(text) / 2
            inside = self.low <= place <= self.high and place + half < self.high + 2.2 * letter
            clear = (abs(place - at) > half + letter * (len(t) + 1) / 2 for at, t in labels.items())
            if inside and all(clear):
                labels[place] = text
        ax.set_xticks(list(labels), list(labels.values()))
        ax.set_xlim(self.low, self.high)
        ax.set_xlabel(name if self.kind == "even" else f"{name} ({self.kind} axis)")


def tick_label(score: float) -> str:
    return f"{score:.12g}".replace("e-0", "e-").replace("e+0", "e")


def quantiles(counts: Sweep, cases: np.ndarray, shares: list[float]) -> list[float]:
    """The scores with these shares of the cases above them; `cases` is a running count."""
    places = np.searchsorted(cases, [max(1, math.ceil(part * cases[-1])) for part in shares])
    return counts.thresholds[places].tolist()


def scale_for(counts: Sweep, start: float | None) -> Scale:
    """The plainest axis that spreads these scores out, and takes in `start` if it is near."""
    classes = [cases for cases in (counts.tp, counts.fp) if cases[-1]]
    top, bottom = float(counts.thresholds[0]), float(counts.thresholds[-1])
    # All but each class's outliers; and the middle half of all cases.
    bulk = [score for cases in classes for score in quantiles(counts, cases, [0.005, 0.995])]
    upper, lower = quantiles(counts, counts.tp + counts.fp, [0.25, 0.75])
    if start is not None and bottom - 2 * (top - bottom) < start < top + 2 * (top - bottom):
        top, bottom = max(top, start), min(bottom, start)
    if not counts.of_probabilities:
        low, high = min(bulk), max(bulk)
        far = max(abs(low), abs(high))
        if 0 < upper - lower < (high - low) / 30 and far > 30 * max(abs(upper), abs(lower)):
            return compressed(low, high, unit=max(abs(upper), abs(lower)))
        return even(low, high) if 0 < high - low < (top - bottom) / 3 else even(bottom, top)

    # Scores of exactly 0 or 1 sit at the ends of either axis, so they do not decide.
    scores, cases = counts.thresholds, np.diff(counts.tp + counts.fp, prepend=0)
    middling = cases.sum(where=(scores >= 0.01) & (scores <= 0.99))
    if middling < 0.6 * cases.sum(where=(scores > 0) & (scores < 1)):
        return log_odds(min(bulk), max(bulk))
    return even(0, 1) if top - bottom > 0.5 or top == bottom else even(bottom, top)


def even(low: float, high: float) -> Scale:
    if high - low <= 1e-12 * max(abs(low), abs(high), 1e-280):
        low, high = low - 1 - abs(low) / 100, high + 1 + abs(high) / 100
    ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high)
    ticks = [float(f"{tick:.14g}") + 0 for tick in ticks]
    return Scale("even", ticks[0], ticks[-1], ticks, steps=20 * (len(ticks) - 1))


def log_odds(low: float, high: float) -> Scale:
    """Each factor of ten in the odds gets the same room."""
    least, most = log_odds_of(np.clip([low, high], 1e-200, 1 - 1e-15)) / math.log(10)
    first, last = math.floor(least), math.ceil(most)
    if most >= -3:  # Take in 0.5, unless every score is far below it.
        last = int(np.clip(last, 1, 6))
    lowest = min(-6, last - 8)  # Eight factors of ten, or else down to one in a million.
    first = int(np.clip(first, lowest, -1))
    ticks = [0.5, 0.0001, 0.9999, 0.01, 0.99, 0.1, 0.9]
    ticks += [10.0**power for power in range(first, last + 1) if last < 0]
    ends = (first - 0.3) * math.log(10), (last + 0.3) * math.log(10)
    return Scale("log-odds", *ends, ticks, forward=log_odds_of, inverse=probability_of)


def compressed(low: float, high: float, unit: float) -> Scale:
    """Even near 0 and logarithmic further out, for scores with long tails."""
    unit = 10.0 ** math.floor(math.log10(unit))
    ends = math.asinh(low / unit) - 0.2, math.asinh(high / unit) + 0.2
    return Scale(
        "compressed",
        *ends,
        [0, *(sign * unit * 10.0**power for power in range(30) for sign in (1, -1))],
        forward=lambda score: np.arcsinh(score / unit),
        inverse=lambda place: np.sinh(place) * unit,
    )


def stops_for(counts: Sweep, scale: Scale, start: float) -> list[float]:
    """Round thresholds along the axis, from one that flags every case to one that flags none."""
    if scale.kind == "even":
        stops = scale.grid(scale.steps)
    else:
        stops = [shortest(*step) for step in pairwise(scale.grid(scale.steps))]
    top, bottom = float(counts.thresholds[0]), float(counts.thresholds[-1])
    if stops[0] > bottom:
        beneath = shortest(bottom - (abs(bottom) / 5 or 1), bottom)
        stops.append(0.0 if counts.of_probabilities else beneath)
    if max(stops) <= top:
        beyond = shortest(top + abs(top) * 1e-3, top + (abs(top) / 5 or 1))
        stops.append(1.0 if counts.of_probabilities and top < 1 else beyond)
    if len(counts.thresholds) <= 30:  # With so few scores, every outcome can have a stop.
        for low, high in pairwise(counts.thresholds[::-1]):
            if not any(low < stop <= high for stop in stops):
                stops.append(shortest(float(low), float(high)))
    return sorted({*stops, start})


def natural_start(counts: Sweep, scale: Scale) -> float:
    """0.5 for probabilities and 0 for log-odds, if the axis shows it; otherwise its middle."""
    if counts.of_probabilities and scale.low < scale.forward(0.5) < scale.high:
        return 0.5
    if scale.low < scale.forward(0.0) < scale.high:
        return 0.0
    return shortest(*scale.grid(5)[2:4])


class Slider(NamedTuple):
    """The axis for some scores, a slider's stops along it, and the stop to start at."""

    scale: Scale
    stops: list[float]
    start: float


def slider_for(counts: Sweep, start: float | None = None, sign: int = 1) -> Slider:
    scale = replace(scale_for(counts, start), sign=sign)
    start = natural_start(counts, scale) if start is None else start
    return Slider(scale, stops_for(counts, scale, start), start)
