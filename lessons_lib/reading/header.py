"""Which of a file's rows names its columns."""

from collections.abc import Collection
from itertools import islice
from statistics import median

from lessons_lib.reading.cells import is_number, is_value, tidy
from lessons_lib.reading.files import TOP, Text
from lessons_lib.reading.roles import role_of

Row = list[str]


def is_filled(row: Row) -> bool:
    return bool("".join(row).strip())


def is_data(row: Row) -> bool:
    """Whether a row holds values. In a header, yes and no can name two classes' probabilities."""
    values = [cell for cell in row if is_value(cell)]
    numbers = [cell for cell in values if is_number(cell)]
    several = len(values) > 1 and (numbers or values == [*filter(None, row)])
    return bool(several) or not all(map(str.isdigit, numbers))


def is_numbered(rows: list[Row]) -> bool:
    """Whether each row starts with its own number, as rows of data under an index do."""
    counts = ([str(at) for at in range(first, first + len(rows))] for first in (0, 1))
    return len(rows) > 3 and [row[0] for row in rows] in counts


def names_the_truth(cell: str) -> bool:
    role = role_of(cell, False)
    return role.kind == "truth" and not role.stem and not is_value(cell)


def header_place(top: list[Row], expected: Collection[str]) -> int:
    """Which row names the columns. Titles above it are passed over, but data never is."""
    filled = [sum(map(bool, row)) for row in top]
    usual = median(filled[len(filled) // 2 :])
    several = [at for at, count in enumerate(filled) if count > 1]
    full = [at for at in several if filled[at] >= usual - 1]
    starts_with_data = full and (is_data(top[full[0]]) or is_numbered(top[full[0] :]))
    if starts_with_data and full[0]:  # R and pandas can leave most of a header empty.
        above = top[full[0] - 1]
        if len(above) == len(top[full[0]]) and not above[0] and not is_data(above):
            return full[0] - 1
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
    if starts_with_data or top[full[0]] in [top[at] for at in full[1:3]]:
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


def header_of(text: Text, expected: Collection[str]) -> tuple[Row, int]:
    """The columns' names, and how many rows come before the data. `expected` are known names."""
    filled = ((at, row) for at, row in enumerate(text.rows()) if is_filled(row))
    found = {at: [tidy(cell[:200]) for cell in row] for at, row in islice(filled, TOP)}
    top = list(found.values())
    place = header_place(top, [tidy(name).casefold() for name in expected]) if top[1:] else 0
    if not (rows := top[place + 1 :]):
        raise ValueError("The file needs a header row, and at least one row of data below it.")
    header = top[place]
    if header[0].startswith("# ") or header[0] + text.separator == "# ":  # From np.savetxt.
        header = [*filter(None, [header[0][2:]]), *header[1:]]
    return [""] * has_row_names(header, rows, text.separator) + header, list(found)[place] + 1
