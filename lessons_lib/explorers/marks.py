"""Read a matplotlib artist as the attributes of an SVG element, without rendering it.

Lengths are in points from the figure's top left, as in matplotlib's own SVG files.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Polygon, Rectangle
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform

Reader = Callable[[], dict[str, Any]]

DASHES: dict[Any, tuple[float, ...]] = {
    "-": (),
    "--": (3.7, 1.6),
    "-.": (6.4, 1.6, 1, 1.6),
    ":": (1, 1.65),
}
ANCHORS = {"left": "start", "center": "middle", "right": "end"}


@lru_cache(maxsize=256)
def paint(colour: Any, alpha: float | None = None) -> str:
    return "#" + "".join(f"{round(255 * part):02x}" for part in to_rgba(colour, alpha))


def to_points(transform: Transform, page: Transform) -> Callable[[Any], np.ndarray]:
    """The transform from an artist's own coordinates to the page's. Axis limits never change."""
    whole = transform + page
    matrix = whole.get_affine().get_matrix()
    scale, shift = matrix[:2, :2].T, matrix[:2, 2]
    if whole.is_affine:
        return lambda points: points @ scale + shift
    return lambda points: np.asarray(whole.transform_non_affine(points)) @ scale + shift


def path(points: np.ndarray, joined: bool = True) -> str:
    """SVG path data. A line breaks at each NaN, as it does in matplotlib."""
    parts, pen = [], "M"
    for x, y in points.tolist():
        if math.isfinite(x + y):
            parts.append(f"{pen}{x:.1f} {y:.1f}")
            pen = "L" if joined else "M"
        else:
            pen = "M"
    return "".join(parts)


def line_reader(line: Line2D, page: Transform) -> Reader:
    place = to_points(line.get_transform(), page)

    def read() -> dict[str, Any]:
        width = line.get_linewidth()
        return {
            "d": path(place(line.get_xydata())),
            "fill": "none",
            "stroke": paint(line.get_color(), line.get_alpha()),
            "stroke-width": width,
            "stroke-linejoin": "round",
            "stroke-dasharray": " ".join(f"{d * width:g}" for d in DASHES[line.get_linestyle()]),
        }

    return read


def marker_reader(line: Line2D, page: Transform) -> Reader:
    place, marker = to_points(line.get_transform(), page), MarkerStyle(line.get_marker())
    size = line.get_markersize()
    outlines = marker.get_path().to_polygons(
        marker.get_transform() + Affine2D().scale(9 * size, -9 * size)
    )
    # Each outline is in relative steps and returns to the centre, so it can follow any "M x y".
    shape = ""
    for outline in outlines:  # Flattened at nine times the size, to keep circles round.
        corners = (np.asarray(outline) / 9).round(2)
        steps = "".join(f"l{x:.2f} {y:.2f}" for x, y in np.diff(corners, axis=0))
        (x, y) = corners[0]
        shape += f"m{x:g} {y:g}{steps}zm{-x:g} {-y:g}"

    return lambda: {
        "at": path(place(line.get_xydata()), joined=False),
        "shape": shape,
        "fill": paint(line.get_markerfacecolor(), line.get_alpha()),
        "stroke": paint(line.get_markeredgecolor(), line.get_alpha()),
        "stroke-width": line.get_markeredgewidth(),
    }


def patch_reader(patch: Rectangle | Polygon, page: Transform) -> Reader:
    place = to_points(patch.get_data_transform(), page)

    def corners() -> np.ndarray:
        if isinstance(patch, Polygon):
            return patch.get_xy()
        x, y = patch.get_xy()
        right, top = x + patch.get_width(), y + patch.get_height()
        return np.array([(x, y), (right, y), (right, top), (x, top)])

    return lambda: {
        "d": path(place(corners())) + "z",
        "fill": paint(patch.get_facecolor()),
        "stroke": paint(patch.get_edgecolor()),
        "stroke-width": patch.get_linewidth(),
    }


def text_reader(text: Text, page: Transform) -> Reader:
    place = to_points(text.get_transform(), page)

    def read() -> dict[str, Any]:
        if (
            text.get_rotation()
            or text.get_verticalalignment() != "baseline"
            or "\n" in text.get_text()
        ):
            raise ValueError("Moving text must be one unrotated line, aligned on its baseline.")
        x, y = place(np.array([text.get_position()]))[0].tolist()
        return {
            "text": text.get_text(),
            "x": round(x, 1),
            "y": round(y, 1),
            "fill": paint(text.get_color(), text.get_alpha()),
            "font-size": text.get_fontsize(),
            "font-weight": text.get_fontweight(),
            "text-anchor": ANCHORS[text.get_horizontalalignment()],
        }

    return read


def readers(artist: Artist) -> list[Reader]:
    """A reader for each SVG element that the artist needs: a line with markers needs two."""
    figure: Any = artist.figure
    points = 72 / figure.dpi
    page = Affine2D().scale(points, -points).translate(0, 72 * figure.get_figheight())
    if type(artist) is Text and artist.get_bbox_patch() is None:
        return [text_reader(artist, page)]
    if type(artist) is Polygon or (type(artist) is Rectangle and not artist.angle):
        return [patch_reader(artist, page)]
    if type(artist) is Line2D and artist.get_drawstyle() == "default":
        has_line, has_markers = (
            artist.get_linestyle() != "None",
            artist.get_marker() not in ("", "None"),
        )
        needed = (line_reader, has_line), (marker_reader, has_markers)
        return [reader(artist, page) for reader, wanted in needed if wanted]
    raise TypeError(
        f"{artist} cannot move. Only plain lines, markers, rectangles, polygons and text can."
    )
