"""Sheets of numbered items, and their keys. The handouts and the exams both use them."""

from collections.abc import Iterable
from typing import NamedTuple

from lessons_lib import page
from lessons_lib.course.markup import CODE_STYLE

NAME_LINE = '<p class="name">Name: ______________________________ Date: ______________</p>'


class Item(NamedTuple):
    """HTML for the sheet, and for the key. A `heading` goes above it."""

    asked: str
    answered: str
    heading: str = ""


def numbered(items: Iterable[Item], is_key: bool) -> str:
    parts = []
    for number, (asked, answered, heading) in enumerate(items, 1):
        body = f"<b>{number}.</b><div>{answered if is_key else asked}</div>"
        parts += [heading and f"<h2>{heading}</h2>", f'<section class="item">{body}</section>']
    return "".join(parts)


def sheet(title: str, items: Iterable[Item], note: str = "") -> str:
    """It starts on a new page, so that several can be printed together."""
    return f"<article><h1>{title}</h1>{NAME_LINE}{note}{numbered(items, False)}</article>"


def printable(title: str, *parts: str) -> str:
    return page.page(title, "\n".join(parts), style=CODE_STYLE)
