"""A file's columns. Each is read in full only if it is needed."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import chain, compress, islice
from operator import itemgetter

import numpy as np

from lessons_lib.metrics.inputs import listed, nearly_probabilities
from lessons_lib.reading import cells
from lessons_lib.reading.cells import BadCell, Classes, is_number, tidy
from lessons_lib.reading.files import TOP, Text
from lessons_lib.reading.layout import Layout
from lessons_lib.reading.roles import role_of, says_percent

VECTOR = re.compile(r"\[[-+\d.eE,\s]+\]")  # Spark writes all the probabilities in one cell.
MOST_COLUMNS = 2000


def parts_of(vector: str) -> list[str]:
    return vector.strip("[] ").replace(",", " ").split()


class Column:
    """`top` holds its first cells, which are enough to show what kind of column it is."""

    def __init__(self, table: "Table", name: str, place: int, top: list[str], part: int = -1):
        self.table, self.name, self.place, self.part = table, name, place, part
        self.top = self.picked(top)
        values = [cells.number(text.strip()) for text in self.top if is_number(text)]
        self.is_numeric = 2 * len(values) >= len(self.top)
        self.has_fractions = self.is_numeric and 4 * sum(v % 1 != 0 for v in values) >= len(values)
        self.role = role_of(name, self.has_fractions)
        self.in_percent = says_percent(name) and all(0 <= value <= 100 for value in values)
        inside = self.in_percent or all(-1e-5 <= value <= 1 + 1e-5 for value in values)
        self.may_be_shares = self.is_numeric and inside

    def picked(self, texts: list[str]) -> list[str]:
        if self.part < 0:
            return texts
        return ["".join(parts_of(text)[self.part : self.part + 1]) for text in texts]

    @property
    def texts(self) -> list[str]:
        self.table.load_texts([self.place])
        texts, kept = self.table.texts[self.place].split("\0"), self.table.kept
        return self.picked(texts if kept is None else list(compress(texts, kept.tolist())))

    @property
    def plain(self) -> np.ndarray | None:
        """The values, if each is written as a plain number."""
        self.table.load([self])
        values, kept = self.table.floats.get(self.place), self.table.kept
        return values if values is None or kept is None else values[kept]

    @cached_property
    def classes(self) -> Classes | None:
        if self.has_fractions:
            return None
        if (values := self.plain) is None:
            return cells.classes(self.texts)
        distinct = np.unique(values)
        found = cells.classes(list(map(repr, distinct[: cells.MOST_CLASSES + 1].tolist())))
        return found and found._replace(codes=found.codes[np.searchsorted(distinct, values)])

    @cached_property
    def numbers(self) -> np.ndarray:
        values = None if self.in_percent else self.plain
        try:
            values = cells.numbers(self.texts, self.in_percent) if values is None else values
        except BadCell as bad:
            raise self.complaint(bad) from None
        return nearly_probabilities(values)

    def refuse(self, wrong: np.ndarray, problem: str) -> None:
        if wrong.any():
            raise self.complaint(BadCell(wrong, problem))

    def complaint(self, bad: BadCell) -> ValueError:
        text = tidy(self.texts[bad.at][:60])
        fault = f"{text!r}, which {bad.problem}" if text else "no value"
        more = f" ({bad.others:,} more like it follow)" if bad.others else ""
        line = self.table.line(bad.at)
        return ValueError(f"Line {line}: column {self.name!r} has {fault}{more}. Correct it.")


class Table:
    """`expected` holds names that the caller knows to be in the header."""

    def __init__(self, text: Text, expected: Collection[str] = ()) -> None:
        self.layout = Layout(text, expected)
        self.floats: dict[int, np.ndarray] = {}
        self.texts: dict[int, str] = {}  # Joined into one string, a column takes far less memory.
        header = self.layout.header
        if len(header) > MOST_COLUMNS:
            raise ValueError(
                f"The file has {len(header):,} columns, and the limit is {MOST_COLUMNS:,}. "
                "Keep only the label and score columns."
            )
        self.keep(None)

    def keep(self, kept: np.ndarray | None) -> None:
        """Make the columns afresh, from only these rows, or with None, from all of them."""
        self.kept, self.columns = kept, dict[str, Column]()
        header, every = self.layout.header, chain.from_iterable(self.layout.batches())
        rows = list(islice(every if kept is None else compress(every, kept), TOP))
        for at, name in enumerate(header):
            top = [row[at] for row in rows]
            name += f" (column {at + 1})" if name and header.count(name) > 1 else ""
            parts = {name: -1} if name else {}
            if VECTOR.fullmatch(top[0]) and len(parts_of(top[0])) == 1:
                parts = dict.fromkeys(parts, 0)
            elif VECTOR.fullmatch(top[0]) and role_of(name, True).kind == "probability":
                parts = {f"{name}[{part}]": part for part in range(len(parts_of(top[0])))}
            self.columns |= {own: Column(self, own, at, top, part) for own, part in parts.items()}

    def find(self, wanted: str) -> Column:
        """The column of that name, in any letter case."""
        name = tidy(wanted)
        found = [c for c in self.columns if c.casefold() == name.casefold()]
        if not found:
            raise ValueError(
                f"No column is called {name!r}. There are {listed(list(self.columns), 30)}."
            )
        if name not in found and len(found) > 1:
            raise ValueError(f"{name!r} could be any of {listed(found)}. Match the letter case.")
        return self.columns[name if name in found else found[0]]

    def load(self, columns: Iterable[Column]) -> None:
        """Read these columns in one pass through the file."""
        new = [c for c in columns if c.place not in self.floats | self.texts]
        kinds: dict[int, type] = {
            c.place: float if c.is_numeric and c.part < 0 else object for c in new
        }
        if (rows := self.layout.at_once(kinds)) is None:
            return self.load_texts(kinds)
        for place, kind in kinds.items():
            values = rows[str(place)].copy()
            if kind is object:
                self.texts[place] = "\0".join(values)
            elif np.isfinite(values).all():
                self.floats[place] = values

    def load_texts(self, places: Iterable[int]) -> None:
        pieces: dict[int, list[str]] = {place: [] for place in places if place not in self.texts}
        for batch in self.layout.batches() if pieces else ():
            for place, found in pieces.items():
                found.append("\0".join(map(itemgetter(place), batch)))
        self.texts |= {place: "\0".join(found) for place, found in pieces.items()}

    def line(self, at: int) -> int:
        return self.layout.line(at if self.kept is None else int(np.flatnonzero(self.kept)[at]))
