"""Confusion matrices: as numbers, as people, and for many classes."""

import math
from collections.abc import Callable, Collection, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from lessons_lib.metrics import inputs
from lessons_lib.metrics.breakdowns import class_counts
from lessons_lib.metrics.confusion import Confusion, confusion
from lessons_lib.plots.picture import WIDEST, Picture, canvas, described, in_style, inches
from lessons_lib.plots.style import GREY, INK, OUTCOME_COLOURS, OUTCOME_WORDS, PERSON, tint
from lessons_lib.wording import NAMES, Names, distinct, outcomes

CORNERS = {"tp": (0, 1), "fn": (1, 1), "fp": (0, 0), "tn": (1, 0)}
DENOMINATORS = {"precision": ("tp", "fp"), "recall": ("tp", "fn")}
MOST_PEOPLE = 200


def lit_cells(metric: str) -> Collection[str]:
    return DENOMINATORS[inputs.one_of(metric, "lit", DENOMINATORS)] if metric else CORNERS


def grid(ax: Axes, names: Names, lit: Collection[str]) -> None:
    """The four cells and their headings. Cells that are not lit are grey."""
    ax.set(xlim=(0, 2), ylim=(0, 2))
    ax.set_axis_off()
    width, height = inches(ax)
    # With no ticks to make room for, the cells can spread into the margins.
    box = ax.get_position()
    wider, taller = 0.32 * box.width / width, 0.2 * box.height / height
    ax.set_position((box.x0 - wider, box.y0 - taller, box.width + wider * 1.3, box.height + taller))
    for cell, (x, y) in CORNERS.items():
        colour = tint(OUTCOME_COLOURS[cell]) if cell in lit else "#f3f4f6"
        ax.add_artist(Rectangle((x, y), 1, 1, facecolor=colour, edgecolor="white", linewidth=3))
    if len(lit) == 2:
        across = "fn" in lit
        shape = ((0, 1), 2, 1) if across else ((0, 0), 1, 2)
        ax.add_artist(Rectangle(*shape, fill=False, edgecolor=INK, linewidth=2, clip_on=False))
    for place, column, row in zip(
        (0.5, 1.5), ("flagged", "not flagged"), distinct(names), strict=True
    ):
        ax.text(place, -0.07, column, ha="center", va="top")
        ax.text(-0.05, 2 - place, row, ha="right", va="center", rotation=90)


def matrix_panel(
    ax: Axes, names: Names, lit: Collection[str] = CORNERS
) -> Callable[[Confusion], None]:
    """The four counts as numbers."""
    grid(ax, names, lit)
    numbers = {}
    for cell, (x, y) in CORNERS.items():
        look: dict[str, Any] = {"ha": "center", "color": INK if cell in lit else GREY}
        ax.text(x + 0.5, y + 0.76, cell.upper(), weight="bold", **look)
        ax.text(x + 0.5, y + 0.14, OUTCOME_WORDS[cell], **look)
        numbers[cell] = ax.text(x + 0.5, y + 0.41, "", size=17, animated=True, **look)

    def show(counts: Confusion) -> None:
        for cell, text in numbers.items():
            text.set_text(f"{getattr(counts, cell):,}")

    return show


def people_panel(
    ax: Axes, most: int, names: Names, lit: Collection[str] = CORNERS
) -> Callable[[Confusion], None]:
    """The four counts as people, with room for `most` in a cell. Positives are solid."""
    if most > MOST_PEOPLE:
        raise ValueError(
            f"{most:,} cases of one class are too many to draw as people; the limit is "
            f"{MOST_PEOPLE}. Use plots.matrices or explore_threshold."
        )
    grid(ax, names, lit)
    per_row = 5 if most <= 10 else 10 if most <= 60 else 20  # Rows that are easy to count.
    rows = max(2, math.ceil(most / per_row))
    seat = np.arange(most)
    across, down = 0.05 + 0.9 * (seat % per_row + 0.5) / per_row, 0.74 * (seat // per_row + 0.5)
    size = 72 * inches(ax)[1] / 2 * 0.74 / rows * 0.86
    drawn = {}
    for cell, (x, y) in CORNERS.items():
        colour = OUTCOME_COLOURS[cell] if cell in lit else "#b8bec5"
        face = colour if cell in ("tp", "fn") else "white"
        edge = tuple(0.75 * part for part in to_rgb(colour))
        marks = ax.plot([], [], ls="", marker=PERSON, ms=size, mfc=face, mec=edge, mew=1)[0]
        marks.set_animated(True)
        ink = INK if cell in lit else GREY
        ax.text(x + 0.06, y + 0.83, f"{cell.upper()} {OUTCOME_WORDS[cell]}", size=10, color=ink)
        look: dict[str, Any] = {"ha": "right", "size": 13, "weight": "bold", "color": ink}
        drawn[cell] = marks, ax.text(x + 0.95, y + 0.83, "", animated=True, **look)

    def show(counts: Confusion) -> None:
        for cell, (x, y) in CORNERS.items():
            count = getattr(counts, cell)
            drawn[cell][0].set_data(x + across[:count], y + 0.79 - down[:count] / rows)
            drawn[cell][1].set_text(str(count))

    return show


@in_style
def matrices(
    counts: Mapping[str, Confusion], *, names: Names = NAMES, title: str = "", lit: str = ""
) -> Picture:
    """Named matrices side by side. `lit` outlines the denominator of "precision" or "recall"."""
    figure, axes = canvas(len(counts), title, size=(4.2 if len(counts) < 3 else 3.3, 3.1))
    for ax, name, cells in zip(axes, distinct(counts, 36), counts.values(), strict=True):
        matrix_panel(ax, names, lit_cells(lit))(cells)
        ax.set_title(name)
    details = " ".join(f"{name}: {outcomes(cells)}." for name, cells in counts.items())
    return described(figure, title, details)


@in_style
def people(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    names: Names = NAMES,
    title: str = "",
    lit: str = "",
    positive: Any = None,
) -> Picture:
    """A confusion matrix with a person for each case. `lit` is as in `matrices`."""
    counts = confusion(y_true, y_pred, positive=positive)
    figure, (ax,) = canvas(1, title, size=(WIDEST, 3.5), top=0.1)
    most = max(counts.tp + counts.fn, counts.fp + counts.tn)
    people_panel(ax, most, names, lit_cells(lit))(counts)
    return described(figure, title, f"People sorted into four cells: {outcomes(counts)}.")


@in_style
def class_matrix(y_true: ArrayLike, y_pred: ArrayLike, *, title: str = "") -> Picture:
    """A matrix for up to 12 classes. A cell's shade is its share of the row."""
    classes, table = class_counts(y_true, y_pred)
    if len(classes) > 12:
        raise ValueError(f"{len(classes)} classes are too many to draw; the limit is 12.")
    names = distinct(classes, 16)
    size = (max(WIDEST, 1.6 + 0.8 * len(names)), 1 + 0.62 * len(names))
    left = 0.55 + 0.085 * max(map(len, names))
    figure, (ax,) = canvas(1, title, size=size, left=left, top=0.1, bottom=0.8)
    for (row, column), count in np.ndenumerate(table):
        colour = OUTCOME_COLOURS["tp" if row == column else "fn"]
        shade = tint(colour, 0.04 + 0.6 * count / max(table[row].sum(), 1))
        ax.add_artist(Rectangle((column - 0.5, row - 0.5), 1, 1, fc=shade, ec="white", lw=3))
        weight = "bold" if row == column else "normal"
        ax.text(column, row, f"{count:,}", ha="center", va="center", size=13, weight=weight)
    ax.set_xticks(range(len(names)), [name.replace(" ", "\n", 1) for name in names])
    ax.set_yticks(range(len(names)), names)
    ends = (-0.5, len(names) - 0.5)
    ax.set(xlim=ends, ylim=ends[::-1], xlabel="predicted", ylabel="actual", frame_on=False)
    ax.xaxis.set_label_coords(0.5, -0.52 / inches(ax)[1])
    ax.tick_params(length=0)
    rows = (f"{name}: {row.tolist()}" for name, row in zip(classes, table, strict=True))
    return described(figure, title, f"Actual classes in rows. {'; '.join(rows)}.")
