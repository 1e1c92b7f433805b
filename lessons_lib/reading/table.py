"""A file's columns. Nothing changes them, so reading a table twice gives the same result."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, compress, islice
from operator import itemgetter

import numpy as np
from numpy.typing import ArrayLike

from lessons_lib.metrics.inputs import listed, nearly_probabilities
from lessons_lib.predictions import frozen
from lessons_lib.reading import cells
from lessons_lib.reading.cells import Classes, is_number, meaning_of, tidy
from lessons_lib.reading.files import TOP, Text
from lessons_lib.reading.header import Row, header_of, is_filled
from lessons_lib.reading.roles import role_of, says_percent

VECTOR = re.compile(r"\[[-+\d.eE,\s]+\](\0|$)")  # Spark puts all the probabilities in one cell.
MOST_COLUMNS = 2000
BATCH = 500  # Rows. A small batch stays in the processor's cache.


def cells_in(pieces: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(piece.split("\0") for piece in pieces)


class Column:
    """Each of its `pieces` is a batch of cells in one string, which takes far less memory.

    `line` gives the line of the file that a row is on. `top` is enough to show the column's kind.
    """

    def __init__(self, name: str, pieces: list[str], line: Callable[[int], int]) -> None:
        self.name, self.pieces, self.line = name, tuple(pieces), line
        self.top = list(islice(cells_in(pieces), TOP))
        values = [cells.number(text.strip()) for text in self.top if is_number(text)]
        self.is_numeric = 2 * len(values) >= len(self.top)
        self.has_fractions = self.is_numeric and 4 * sum(v % 1 != 0 for v in values) >= len(values)
        self.role, self.is_unnamed = role_of(name, self.has_fractions), name.startswith("(column ")
        most = 100 if says_percent(name) else 1
        self.may_be_shares = self.is_numeric and all(-1e-5 <= v <= most + 1e-5 for v in values)

    @property
    def texts(self) -> list[str]:
        return list(cells_in(self.pieces))

    @cached_property
    def spellings(self) -> Classes | None:
        return None if self.has_fractions else cells.classes(cells_in(self.pieces))

    @cached_property
    def classes(self) -> Classes | None:
        """Yes is the same class as 1 only in a column that holds nothing but such values."""
        merged = self.spellings and self.spellings.merged(
            list(map(meaning_of, self.spellings.keys))
        )
        return merged if merged and set(merged.keys) <= {"1", "0", "-1", ""} else self.spellings

    @cached_property
    def as_written(self) -> np.ndarray:
        with suppress(ValueError):  # Nearly every column is plain, and is then read far faster.
            values = np.fromiter(map(float, cells_in(self.pieces)), float)
            if np.isfinite(values).all() and not any("_" in piece for piece in self.pieces):
                return frozen(values)
        return frozen(cells.numbers(self.texts, self.refuse))

    @property
    def in_percent(self) -> bool:
        """A spreadsheet stores 87% as 0.87, so a heading with % is not enough."""
        return says_percent(self.name) and self.may_be_shares and self.as_written.max() > 1.00001

    @property
    def numbers(self) -> np.ndarray:
        values = (self.as_written / 100).round(15) if self.in_percent else self.as_written
        return nearly_probabilities(values)

    def refuse(self, wrong: ArrayLike, problem: str) -> None:
        """Raise an error about the first of the cells that are marked as wrong, if any is."""
        if len(places := np.flatnonzero(wrong)):
            text, line = tidy(self.texts[places[0]][:60]), self.line(int(places[0]))
            fault = f"{text!r}, which {problem}" if text else "no value"
            more = f" ({len(places) - 1:,} more like it follow)" if places[1:].size else ""
            raise ValueError(f"Line {line}: column {self.name!r} has {fault}{more}. Correct it.")


@dataclass(frozen=True)
class Table:
    source: str
    columns: tuple[Column, ...]

    def find(self, wanted: str) -> Column:
        """The column of that name, in any letter case."""
        name, by_name = tidy(wanted), {column.name: column for column in self.columns}
        found = [own for own in by_name if own.casefold() == name.casefold()]
        if not found:
            raise ValueError(f"No column is called {name!r}. There are {listed([*by_name], 30)}.")
        if name not in found and len(found) > 1:
            raise ValueError(f"{name!r} could be any of {listed(found)}. Match the letter case.")
        return by_name[name if name in found else found[0]]

    def where(self, kept: np.ndarray) -> "Table":
        def line(at: int) -> int:
            return self.columns[0].line(int(np.flatnonzero(kept)[at]))

        pieces = {c.name: ["\0".join(compress(c.texts, kept.tolist()))] for c in self.columns}
        return Table(self.source, tuple(Column(*column, line) for column in pieces.items()))


def line_of(text: Text, skipped: int, at: int) -> int:
    """The line of the file that a row of data starts on. A quoted cell can span several."""
    reader = text.rows()
    row = next(islice(filter(is_filled, islice(reader, skipped, None)), at, None))
    return reader.line_num - "".join(row).removesuffix("\n").count("\n")


def batches(rows: Iterator[Row], width: int, line: Callable[[int], int]) -> Iterator[list[Row]]:
    """The rows of data, a few at a time. Each is at least as long as the header."""
    done = 0
    while batch := list(islice(rows, BATCH)):
        if set(map(len, batch)) != {width} or not all(map(itemgetter(0), batch)):
            batch = [row + [""] * (width - len(row)) for row in batch if is_filled(row)]
            for at in (at for at, row in enumerate(batch) if is_filled(row[width:])):
                raise ValueError(
                    f"Line {line(done + at)} has more cells than the header has names. Name every "
                    "column. If numbers have decimal commas, separate the cells with semicolons."
                )
        done += len(batch)
        if batch:
            yield batch


def parts_of(name: str, pieces: list[str]) -> dict[str, list[str]]:
    """A column by its name; or if each cell is a list of probabilities, a column for each."""
    if not VECTOR.match(pieces[0]):
        return {name: pieces}
    vectors = [text.strip("[] ").replace(",", " ").split() for text in cells_in(pieces)]
    if (size := len(vectors[0])) > 1 and role_of(name, True).kind != "probability":
        return {name: pieces}
    names = [f"{name}[{at}]" for at in range(size)] if size > 1 else [name]
    return {own: ["".join(v[at : at + 1]) for v in vectors] for at, own in enumerate(names)}


def table_of(text: Text, source: str, expected: Collection[str] = ()) -> Table:
    """`expected` holds names that the caller knows to be in the header."""
    header, skipped = header_of(text, expected)
    if (width := len(header)) > MOST_COLUMNS:
        raise ValueError(
            f"The file has {width:,} columns, and the limit is {MOST_COLUMNS:,}. "
            "Keep only the label and score columns."
        )
    line, pieces = partial(line_of, text, skipped), [list[str]() for _ in header]
    for batch in batches(islice(text.rows(), skipped, None), width, line):
        for found, texts in zip(pieces, zip(*batch, strict=False), strict=False):
            found.append("\0".join(texts))
    columns: dict[str, list[str]] = {}
    for at, name in enumerate(header):
        # An unnamed first column holds the rows' names, and an empty one is nothing.
        if name or (at and any(map(str.strip, cells_in(pieces[at])))):
            name = name if name and header.count(name) == 1 else f"{name} (column {at + 1})"
            columns |= parts_of(name.strip(), pieces[at])
    return Table(source, tuple(Column(*column, line) for column in columns.items()))
