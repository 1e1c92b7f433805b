"""One look for every picture: a colour and a name for each idea."""

from contextlib import AbstractContextManager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.path import Path

from lessons_lib.metrics.catalogue import named

INK, GREY, FAINT = "#1f2933", "#5f6b76", "#e4e7eb"

# After Okabe and Ito's colour-blind-safe set: cool when the model is right, warm when it is wrong.
OUTCOME_COLOURS = {"tp": "#009e73", "fn": "#d55e00", "fp": "#e6b400", "tn": "#56b4e9"}
OUTCOME_WORDS = {"tp": "found", "fn": "missed", "fp": "false alarm", "tn": "cleared"}

# For things that are compared: models, groups, averages.
SERIES_LOOKS = [
    {"color": "#23395b", "linestyle": "-", "marker": "o"},
    {"color": "#b5793a", "linestyle": "--", "marker": "s"},
    {"color": "#4c8c8a", "linestyle": "-.", "marker": "D"},
    {"color": "#8a6fa8", "linestyle": ":", "marker": "^"},
]
BASELINE: dict[str, Any] = {"color": GREY, "linestyle": ":", "linewidth": 1.5}

_turn = np.linspace(0, 2 * np.pi, 11)
_head = np.column_stack([0.3 * np.cos(_turn), 0.68 + 0.3 * np.sin(_turn)])
_body = [(-0.46, -1), (-0.46, 0), (-0.26, 0.26), (0.26, 0.26), (0.46, 0), (0.46, -1), (-0.46, -1)]
PERSON = Path.make_compound_path(Path(_head, closed=True), Path(_body, closed=True))

SETTINGS: dict[Any, Any] = {
    "font.family": ["sans-serif"],
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": 10.5,
    "text.color": INK,
    "text.parse_math": False,  # A name such as $a_b$ is text, not a formula.
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "axes.titley": 1.0,  # A fixed height spares matplotlib from measuring every label.
    "axes.titlepad": 9,
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "legend.frameon": False,
    "legend.fontsize": 10,
    "lines.linewidth": 2,
    "lines.solid_capstyle": "butt",
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.labelsize": 10,
    "ytick.labelsize": 10,
    "svg.fonttype": "none",
    "svg.hashsalt": "lessons_lib",
}


def styled() -> AbstractContextManager[None]:
    """Draw in the course's style, whatever the learner's own settings are, and leave those be."""
    defaults = {key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"}
    return matplotlib.rc_context(defaults | SETTINGS)


def look(name: str, place: int = 0, **changes: Any) -> dict[str, Any]:
    """The colour, dash and marker of a metric, or else of the series in that place."""
    return (named(name).look or SERIES_LOOKS[place % len(SERIES_LOOKS)]) | changes


def tint(colour: str, strength: float = 0.22) -> tuple[float, float, float]:
    """A pale version of a colour, for dark text to sit on."""
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(colour))
    return red, green, blue
