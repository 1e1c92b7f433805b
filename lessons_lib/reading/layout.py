"""Where the table is among a file's rows: its header, and the rows of data below it."""

from collections.abc import Collection, Iterator
from itertools import islice
from operator import itemgetter
from statistics import median
from typing import Any

import numpy as np

from lessons_lib.reading.cells import is_number, is_value, tidy
from lessons_lib.reading.files import TOP, Text
from lessons_lib.reading.roles import role_of

Row = list[str]
BATCH = 500  # Rows. A small batch stays in the processor's cache.


def is_filled(row: Row) -> bool:
    return bool("".join(row).strip())


def is_data(row: Row) -> bool:
    """Whether a row holds values. In a header, yes and no can name two classes' probabilities."""
    values = [cell for cell in row if is_value(cell)]
    numbers = [cell for cell in values if is_number(cell)]
    several = len(values) > 1 and (numbers or values == [*filter(None, row)])
    return bool(several) or not all(map(str.isdigit, numbers))


def names_the_truth(cell: str) -> bool:
    role = role_of(cell, False)
    return role.kind == "truth" and not role.stem and not is_value(cell)


def header_place(top: list[Row], expected: Collection[str]) -> int:
    """Which row names the columns. Titles above it are passed over, but data never is."""
    filled = [sum(map(bool, row)) for row in top]
    usual = median(filled[len(filled) // 2 :])
    several = [at for at, count in enumerate(filled) if count > 1]
    full = [at for at in several if filled[at] >= usual - 1]
    for at in several:
        names = [cell.casefold() for cell in top[at]]
        if any(map(names_the_truth, top[at])) or set(names) & set(expected) - {"y"}:
            return at
        if is_data(names) and sum(map(is_value, names)) > 1:
            break
        if "y" in names:  # Only now, because a y may be a yes.
            return at
    if not full:
        raise ValueError(
            "The file has only one column. It needs labels and scores, separated by commas, "
            "semicolons or tabs."
        )
    if is_data(top[full[0]]) or top[full[0]] in [top[at] for at in full[1:3]]:
        raise ValueError("The file has no header. Add a first row of names, such as label,score.")
    return full[0]


def has_row_names(header: Row, rows: list[Row], separator: str) -> bool:
    """R's write.table starts each row with its name, and gives those names no heading."""
    one_more = all(len(row) == len(header) + 1 for row in rows) and any(row[-1] for row in rows)
    # A decimal comma also makes one cell too many, and that cell is all digits.
    split_number = separator == "," and all(row[-1].isdigit() for row in rows)
    has_points = any("." in cell for row in rows for cell in row)
    distinct = len({row[0] for row in rows}) == len(rows)
    return one_more and distinct and (has_points or not split_number)


class Layout:
    """`expected` holds names that the caller knows to be in the header."""

    def __init__(self, text: Text, expected: Collection[str] = ()) -> None:
        filled = ((at, row) for at, row in enumerate(text.rows()) if is_filled(row))
        found = {at: [tidy(cell[:200]) for cell in row] for at, row in islice(filled, TOP)}
        top = list(found.values())
        place = header_place(top, [tidy(name).casefold() for name in expected]) if top[1:] else 0
        if not top[place + 1 :]:
            raise ValueError("The file needs a header row, and at least one row of data below it.")
        if top[place][0].startswith("# ") or top[place][0] + text.separator == "# ":  # np.savetxt
            top[place] = [*filter(None, [top[place][0][2:]]), *top[place][1:]]
        header = [""] * has_row_names(top[place], top[place + 1 :], text.separator) + top[place]
        self.header = header[: 1 + max(at for at, name in enumerate(header) if name)]
        self.text, self.skipped = text, list(found)[place] + 1

    def batches(self) -> Iterator[list[Row]]:
        """The rows of data, a few at a time. Each is at least as long as the header."""
        rows, width, done = islice(self.text.rows(), self.skipped, None), len(self.header), 0
        while batch := list(islice(rows, BATCH)):
            if set(map(len, batch)) != {width} or not all(map(itemgetter(0), batch)):
                batch = [row + [""] * (width - len(row)) for row in batch if is_filled(row)]
                for at, row in enumerate(batch):
                    if is_filled(row[width:]):
                        raise ValueError(
                            f"Line {self.line(done + at)} has more cells than the header has "
                            "names. Name every column. If numbers have decimal commas, separate "
                            "the cells with semicolons."
                        )
            done += len(batch)
            if batch:
                yield batch

    def at_once(self, kinds: dict[int, type]) -> np.ndarray | None:
        """Some columns as float or object, by NumPy's faster reader; None for an untidy file."""
        lines, text = self.text.lines(), self.text
        if float not in kinds.values() or f'{text.separator} "'.encode() in text.content:
            return None  # NumPy would keep empty rows, or quotation marks.
        list(islice(text.rows(lines), self.skipped))
        fields = [(str(at), kinds.get(at, "U1")) for at in range(len(self.header))]
        options: dict[str, Any] = {"quotechar": '"' if text.quoted else None, "comments": None}
        try:
            return np.loadtxt(lines, fields, delimiter=text.separator, ndmin=1, **options)
        except ValueError:
            return None

    def line(self, at: int) -> int:
        """The line of the file that a row of data starts on. A quoted cell can span several."""
        reader = self.text.rows()
        row = next(islice(filter(is_filled, islice(reader, self.skipped, None)), at, None))
        return reader.line_num - "".join(row).removesuffix("\n").count("\n")
