"""Test one model on twenty test sets, and watch their intervals narrow as the sets grow."""

from functools import cache

import numpy as np

from lessons_lib.explorers.recorder import Scene
from lessons_lib.explorers.widget import Explorer
from lessons_lib.metrics import inputs
from lessons_lib.metrics.intervals import proportion_interval
from lessons_lib.plots.picture import WIDEST, canvas, caption, in_style, percent_axis
from lessons_lib.plots.style import GREY, OUTCOME_COLOURS, SERIES_LOOKS
from lessons_lib.wording import percent

SIZES = [20, 30, 50, 75, 100, 150, 200, 300, 500, 1000, 2000, 5000]
SETS = 20


@in_style
def explore_sample_size(*, recall: float = 0.9, seed: int = 0) -> Explorer:
    """Simulate test sets for a model whose true recall is known, each with its 95% interval."""
    recall = inputs.number(recall, "recall", 0, 1)
    # Each test set grows by adding cases, so a step of the slider does not reshuffle the picture.
    found = (np.random.default_rng(seed).random((SETS, SIZES[-1])) < recall).cumsum(axis=1)
    interval = cache(proportion_interval)
    sets = {size: [interval(k, size) for k in found[:, size - 1].tolist()] for size in SIZES}
    lowest = np.floor(10 * min(one.low for one in sets[SIZES[0]])) / 10

    figure, (ax,) = canvas(1, size=(WIDEST, 3.5), bottom=0.45)
    percent_axis(ax.yaxis, tuple(np.arange(round(10 * lowest), 11) / 10))
    ax.set(xlim=(-1, SETS), xticks=[], xlabel=f"{SETS} test sets", ylabel="measured recall")
    ax.xaxis.set_label_coords(0.5, -0.05)
    ax.axhline(recall, color=GREY, linestyle=":", linewidth=1.5)
    looks = {True: (SERIES_LOOKS[0]["color"], "o"), False: (OUTCOME_COLOURS["fn"], "X")}
    artists = {
        holds: ax.plot(
            [], [], "-", [], [], marker, color=colour, markersize=5 if holds else 8, animated=True
        )
        for holds, (colour, marker) in looks.items()
    }
    heading = caption(ax)

    def show(size: float) -> str:
        estimate, low, high = np.array([(i.estimate, i.low, i.high) for i in sets[int(size)]]).T
        holding = (low <= recall) & (recall <= high)
        for holds, (bars, dots) in artists.items():
            x = np.flatnonzero(holding == holds)
            bars.set_data(x.repeat(3), np.column_stack([low[x], high[x], x * np.nan]).ravel())
            dots.set_data(x, estimate[x])
        heading.set_text(
            f"{holding.sum()} of {SETS} intervals hold the true recall, {percent(recall)}"
        )
        return (
            f"Measured recall runs from {percent(estimate.min())} to {percent(estimate.max())}. "
            f"An interval is {100 * (high - low).mean():.1f} points wide on average."
        )

    about = f"Recall with its interval, in each of {SETS} simulated test sets."
    return Explorer(Scene(figure, show, about, "Positives in a test set", SIZES, 50, "{:,}".format))
