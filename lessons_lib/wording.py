"""How numbers and names are written, wherever a person reads them."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile, zip_longest
from typing import Any

import numpy as np

Names = tuple[str, str]
"""What to call the positive class and the negative class."""

NAMES: Names = ("positive", "negative")


def places(value: float, least: int, ends: tuple[float, ...]) -> int:
    """How many decimal places keep a value from rounding to one of the `ends`."""
    enough = (digits for digits in range(least, 9) if round(value, digits) not in ends)
    return next(enough, least)


def percent(value: float, extra: int = 0) -> str:
    """A share such as 81.8%, with `extra` digits. Only a true 0 or 1 is shown as 0% or 100%."""
    if math.isnan(value):
        return "undefined"
    if value in (0, 1):
        return f"{value:.0%}"
    usual = 2 if 0 < value < 0.01 else 1
    return f"{value:.{places(100 * value, usual + extra, (0, 100))}%}"


def decimal(value: float, extra: int = 0) -> str:
    """A score such as 0.893, with `extra` digits. Only a true 0 or 1 is shown as one."""
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else str(value)
    digits = places(float(value), 3 + extra, (0, 1))
    # Rounded as a percentage is, so that one value never shows as both 21.8% and 0.217.
    return f"{round(100 * float(value), digits - 2) / 100 + 0:.{digits}f}"


def apart(values: Sequence[float], write: Callable[..., str] = decimal) -> list[str]:
    """Numbers written with enough digits that the first and the last look different."""
    enough = (extra for extra in range(7) if write(values[0], extra) != write(values[-1], extra))
    extra = next(enough, 0)
    return [write(value, extra) for value in values]


def exact(value: float) -> str:
    """A threshold, with all its digits and no more: typed back in, it flags the same cases."""
    if value == 0 or 1e-9 <= abs(value) < 1e12:
        return np.format_float_positional(value, trim="-")
    return str(value)


def shortest(low: float, high: float) -> float:
    """The number with the fewest digits that is above `low` and no more than `high`."""
    middle = low / 2 + high / 2
    first = -math.ceil(math.log10(max(abs(low), abs(high)))) - 1
    for digits in range(first, first + 19):
        if low < round(middle, digits) <= high:
            return round(middle, digits) + 0
    return high


def counted(count: float, one: str, many: str = "") -> str:
    """A count with its noun: 1 miss, 5 misses."""
    return f"{count:,.0f} {one if count == 1 else many or one + 's'}"


def outcomes(counts: Any) -> str:
    """The four counts of a Confusion, in plain words."""
    alarms = counted(counts.fp, "false alarm")
    return f"{counts.tp:,} found, {counts.fn:,} missed, {alarms}, {counts.tn:,} cleared"


def short(name: object, most: int = 14) -> str:
    """A name cut to fit in a figure."""
    text = " ".join(str(name).split())
    return text if len(text) <= most else text[: most - 1] + "…"


def distinct(names: Iterable[object], most: int = 14) -> list[str]:
    """Names cut to fit in a figure, that can still be told apart."""
    texts = [" ".join(str(name).split()) for name in names]
    cut = [short(text, most) for text in texts]
    for clash in {text for text in cut if cut.count(text) > 1}:
        alike = [at for at, text in enumerate(cut) if text == clash]
        letters = zip_longest(*(texts[at] for at in alike))
        shared = len(list(takewhile(lambda column: len(set(column)) == 1, letters)))
        start = max(shared - most // 3, 0)
        for at in alike:  # Show the part where they first differ.
            cut[at] = short("…" + texts[at][start:], most) if start else cut[at]
    return [
        text if cut.count(text) == 1 else f"{text[:-2]} {at + 1}" for at, text in enumerate(cut)
    ]


def rounded(value: float) -> str:
    """A threshold to about three digits, or as many as keep a probability apart from 1."""
    digits = 3 if not 0.99 < value < 1 else 1 - math.floor(math.log10(1 - value))
    return f"{value:.{digits}g}"
