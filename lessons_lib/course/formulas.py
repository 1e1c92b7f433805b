"""A formula as outlines, so that it looks the same whatever fonts the reader has."""

import re

from latex2mathml.converter import convert
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath

PIXELS = 16
LETTERS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
FONT = FontProperties(family="DejaVu Serif", math_fontfamily="dejavuserif")
SPELLINGS = {r"\frac": r"\dfrac", r"\tfrac": r"\frac", r"\ge": r"\geq"}


def outline(latex: str) -> str:
    latex = re.sub(r"\\[a-z]+", lambda word: SPELLINGS.get(word[0], word[0]), latex)
    path = TextPath((0, 0), f"${latex}$", PIXELS, FONT)
    steps = (
        LETTERS[code] + " ".join(f"{x:.2f} {-y:.2f}" for x, y in points.reshape(-1, 2))
        for points, code in path.iter_segments(simplify=False)
        if code in LETTERS
    )
    box = path.get_extents().padded(1)
    return (
        f'<svg aria-hidden="true" viewBox="{box.x0:.1f} {-box.y1:.1f} {box.width:.1f} '
        f'{box.height:.1f}" width="{box.width:.1f}" style="vertical-align:{box.y0:.1f}px">'
        f'<path d="{"".join(steps)}"/></svg>'
    )


def drawn(latex: str) -> str:
    """It can wrap before each equals sign. Screen readers get MathML."""
    equations = (
        f"<span>{' '.join(map(outline, re.split(r' (?== )', equation.strip())))}</span>"
        for equation in re.split(r"(?:\\qquad)+", latex)
    )
    spoken = f'<span class="spoken">{convert(latex)}</span>'
    return f'<div class="formula">{"".join(equations)}{spoken}</div>'
