"""The parts that a report is made of, and how they look as plain text."""

import math
import textwrap
from dataclasses import dataclass
from typing import Any

from lessons_lib.metrics.catalogue import METRICS
from lessons_lib.metrics.intervals import Interval
from lessons_lib.wording import apart

WIDTH = 88


@dataclass(frozen=True)
class Block:
    """A "title", "heading" or "text"; a "list" of texts; a "table" of rows; or a "figure".

    A figure is a function that makes a Picture or a Scene, so that a terminal never pays for it.
    """

    kind: str
    content: Any


def explained(metric: str) -> str:
    return f"{METRICS[metric].title}: {METRICS[metric].meaning}"


def span(metric: str, interval: Interval) -> str:
    if math.isnan(interval.low):
        return ""
    return " to ".join(apart([interval.low, interval.high], METRICS[metric].write))


def as_text(block: Block) -> str:
    content = block.content
    match block.kind:
        case "title" | "heading":
            rule = "=" if block.kind == "title" else "-"
            return f"{content}\n{rule * min(len(content), WIDTH)}"
        case "list":
            bullet = textwrap.TextWrapper(WIDTH, initial_indent="* ", subsequent_indent="  ")
            return "\n".join(map(bullet.fill, content))
        case "table":
            widths = [max(map(len, column)) + 3 for column in zip(*content, strict=True)]
            return "\n".join(
                "  " + "".join(map(str.ljust, row, widths)).rstrip() for row in content
            )
    return textwrap.fill(content, WIDTH)
