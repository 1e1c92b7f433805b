"""A finished report, and the ways to show it. Pictures are drawn only when one is shown."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any

from lessons_lib import files
from lessons_lib.report.blocks import Block, as_text


@dataclass(frozen=True, repr=False)
class Report:
    """Displays in a notebook, prints as text, and saves as a page."""

    blocks: list[Block]
    data: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        """The numbers and findings, ready for JSON. Undefined is None."""
        return plain(self.data)

    def to_html(self) -> str:
        """One page with live explorers, which needs no network and holds no rows of the data."""
        from lessons_lib.report.html import as_page

        return as_page(self.blocks)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page. It may replace an earlier report, but no other file."""
        files.write_page(Path(path).expanduser(), self.to_html())

    def __repr__(self) -> str:
        return text_of(self.blocks)

    def outputs(self) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
        """What a notebook shows, as data and metadata: runs of text, and figures between them."""
        from lessons_lib.explorers.recorder import Scene
        from lessons_lib.explorers.widget import ThresholdExplorer
        from lessons_lib.report.html import as_html

        for are_figures, run in groupby(self.blocks, lambda block: block.kind == "figure"):
            blocks = list(run)
            if not are_figures:
                html = "".join(as_html(block, level=3) for block in blocks)
                yield {"text/html": html, "text/plain": text_of(blocks)}, {}
                continue
            for figure in (block.content() for block in blocks):
                shown = ThresholdExplorer(figure) if isinstance(figure, Scene) else figure
                yield shown._repr_mimebundle_()

    def _ipython_display_(self) -> None:
        from IPython.display import display

        for data, metadata in self.outputs():
            display(data, metadata=metadata, raw=True)


def text_of(blocks: list[Block]) -> str:
    return "\n\n".join(as_text(block) for block in blocks if block.kind != "figure")


def plain(value: Any) -> Any:
    """A copy, with None for each number that JSON cannot hold."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
