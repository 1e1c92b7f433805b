"""A figure that can say what it shows, and the canvas that every figure starts from."""

import base64
import io
import textwrap
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from lessons_lib.plots.style import styled

PIXELS_PER_INCH = 96
WIDEST = 4.8  # Inches. At this width, 10-point text is still 11 pixels high on a phone.
Box = tuple[float, float, float, float]  # Left, top, width and height, in inches.


class Canvas(Figure):
    """A figure with a title above its tiles, and perhaps a key beside them."""

    heading = ""
    tiles: tuple[Box, ...] = ()
    key = 0.0

    def parts(self) -> list[Box]:
        """The pieces that a narrow page can stack."""
        if not (self.key and (legend := self.axes[-1].get_legend())):
            return list(self.tiles)
        left, top, width, _ = self.tiles[-1]
        with warnings.catch_warnings(action="ignore"):  # A missing glyph still has a height.
            bottom = self.get_figheight() - legend.get_window_extent().y0 / self.dpi
        return [*self.tiles, (left + width, top, self.key, bottom - top)]


def in_style[**Arguments, Result](draw: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Run a drawing function in the course's style."""

    @wraps(draw)
    def styled_draw(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with styled():
            return draw(*args, **kwargs)

    return styled_draw


@dataclass(frozen=True, repr=False)
class Picture:
    """A matplotlib figure, and a description that serves as its alt text."""

    figure: Figure
    description: str

    @in_style
    def encoded(self, kind: str, dpi: int = 160) -> str:
        """The figure as a base64 "png" or "svg" file, the same each time."""
        file = io.BytesIO()
        unstamped = {"Software": None} if kind == "png" else {"Date": None, "Creator": None}
        with warnings.catch_warnings():
            if kind == "svg":  # The browser draws the text, with fonts of its own.
                warnings.filterwarnings("ignore", "Glyph .* missing")
            self.figure.savefig(file, format=kind, dpi=dpi, metadata=unstamped)
        return base64.b64encode(file.getvalue()).decode()

    @in_style
    def layout(self) -> dict[str, Any]:
        """How to show it in a page. Sizes are in pixels."""
        width = round(PIXELS_PER_INCH * self.figure.get_figwidth())
        about: dict[str, Any] = {"width": width, "alt": self.description}
        if isinstance(self.figure, Canvas) and len(boxes := self.figure.parts()) > 1:
            parts = [[round(PIXELS_PER_INCH * inches) for inches in box] for box in boxes]
            about["stack"] = {"heading": self.figure.heading, "parts": parts}
        return about

    def bundle(self, dpi: int = 160) -> tuple[dict[str, Any], dict[str, Any]]:
        """What a notebook stores for this picture: the data, and the metadata."""
        data = {"image/png": self.encoded("png", dpi), "text/plain": self.description}
        return data, {"image/png": self.layout()}

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.bundle()

    def __repr__(self) -> str:
        return self.description


def described(figure: Figure, title: str, details: str) -> Picture:
    """A picture whose description is its title, then what it shows."""
    stop = "" if title.endswith(("?", ".")) else "."
    return Picture(figure, f"{title}{stop} {details}" if title else details)


def canvas(
    panels: int = 1,
    title: str = "",
    *,
    size: tuple[float, float] | None = None,
    left: float = 0.75,
    right: float = 0.25,
    top: float = 0.42,
    bottom: float = 0.6,
    key: float = 0,
) -> tuple[Figure, list[Axes]]:
    """A row of equal tiles with one Axes in each. Sizes and margins are inches for one tile.

    `key` is the width of a space on the right, for a legend.

    Nothing crosses from tile to tile, so a narrow screen can stack them. The margins are fixed:
    a layout engine would draw everything once more, and shift the axes when an artist is hidden.
    """
    width, height = size or {1: (WIDEST, 3.5), 2: (4.2, 3.6)}.get(panels, (3.3, 3.4))
    across = panels * width + key
    heading = textwrap.wrap(title, int((across - 0.3) * 9.1))
    down = height + (0.12 + 0.22 * len(heading) if heading else 0)
    figure = Canvas((across, down))
    figure.heading, figure.key = title, key
    figure.tiles = tuple((tile * width, down - height, width, height) for tile in range(panels))
    if heading:
        where = (0.14 / across, 1 - 0.12 / down)
        figure.text(*where, "\n".join(heading), va="top", size=12, weight="bold")
    wide, tall = width - left - right, height - top - bottom
    corners = [((tile * width + left) / across, bottom / down) for tile in range(panels)]
    axes = [figure.add_axes((*corner, wide / across, tall / down)) for corner in corners]
    for ax in axes:
        ax.xaxis.set_label_coords(0.5, -0.3 / tall)
        ax.yaxis.set_label_coords(-(left - 0.24) / wide, 0.5)
    return figure, axes


def inches(ax: Axes) -> tuple[float, float]:
    """The width and height of an Axes."""
    return ax.bbox.width / ax.figure.dpi, ax.bbox.height / ax.figure.dpi


def caption(ax: Axes, x: float = 0.5, **look: Any) -> Text:
    """A title above the Axes that an explorer can change."""
    y = 1 + 0.125 / inches(ax)[1]
    look.setdefault("ha", "center")
    look.setdefault("size", 11)
    return ax.text(x, y, "", transform=ax.transAxes, animated=True, **look)


def percent_axis(axis: Any, ticks: tuple[float, ...] = (0, 0.25, 0.5, 0.75, 1)) -> None:
    """Label an axis of shares, with room for a marker at either end."""
    axis.set_ticks(ticks, [f"{100 * tick:g}%" for tick in ticks])
    margin = 0.03 * (ticks[-1] - ticks[0])
    axis.axes.set(**{f"{axis.axis_name}lim": (ticks[0] - margin, ticks[-1] + margin)})
