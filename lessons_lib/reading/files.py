"""Turn the bytes of a CSV, TSV, gzip or xlsx file into rows of text."""

import csv
import gzip
import io
import re
import zipfile
import zlib
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import Any

import charset_normalizer
import python_calamine

from lessons_lib.reading.cells import is_value

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
MOST_BYTES = 500_000_000
MOST_CELLS = 50_000_000
TOP = 200  # How many rows are enough to show a file's shape.
OTHER_FORMATS = {
    rb"PAR1": "Parquet",
    rb"ARROW1": "Feather",
    rb'(\xef\xbb\xbf)?[\s\[]*\{\s*"|\s*\[\s*\[': "JSON",
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Excel workbook",
}


@dataclass(frozen=True)
class Text:
    """Delimited text. Its rows can be read again and again, and are never all in memory."""

    content: bytes
    encoding: str
    separator: str = ","
    quoted: bool = True

    def rows(self) -> Any:
        """A csv reader, whose `line_num` says how far it has got."""
        csv.field_size_limit(MOST_BYTES)
        lines = io.TextIOWrapper(io.BytesIO(self.content), self.encoding)
        quoting: Any = csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True, quoting=quoting)


def check_size(size: int, state: str = "") -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"The file is over the limit of {MOST_BYTES / 1e6:.0f} MB{state}. "
            "Keep only the label and score columns, or take a random sample of the rows."
        )


def other_format(name: str) -> ValueError:
    return ValueError(f"The file is {name}. Save the table as CSV, TSV or xlsx, and use that.")


def text_of(content: bytes) -> Text:
    try:
        if content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MOST_BYTES + 1)
            check_size(len(content), " when unpacked")
        if content.startswith(b"PK\x03\x04"):
            return workbook_text(content)
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise ValueError("The file is damaged. Save it again.") from error
    for start, name in OTHER_FORMATS.items():
        if re.match(start, content[:200]):
            raise other_format(name)
    return delimited(content)


def delimited(content: bytes) -> Text:
    if re.fullmatch(rb"(\xef\xbb\xbf)?\s*", content):
        raise ValueError("The file is empty.")
    # Any UTF-8 is also valid cp1252, only garbled, so the multi-byte reading is the one to take.
    readings = charset_normalizer.from_bytes(content, threshold=1, cp_isolation=ENCODINGS)
    best = max(readings, key=lambda reading: reading.multi_byte_usage, default=None)
    if best is None or "\0" in str(best):
        raise ValueError("The file is not a table that can be read. Save it as CSV UTF-8 or xlsx.")
    encoding = best.encoding.replace("utf_8", "utf_8_sig")

    def shape(separator: str) -> tuple[float, int]:
        """The share of the top lines that it cuts into equally many pieces, and how many."""
        rows = Text(content, encoding, separator).rows()
        widths = [len(row) for row in islice(filter(None, rows), TOP)]
        width, times = (Counter(n for n in widths if n > 1).most_common(1) or [(1, 0)])[0]
        return times / max(len(widths), 1), width

    # A semicolon comes before a comma, which may be a decimal one. A space is the last resort.
    shapes = {separator: shape(separator) for separator in "\t;,| "}
    separator = max(shapes, key=lambda mark: shapes[mark][0] / (3 if mark == " " else 1))
    swallowed = quotes_swallow_rows(Text(content, encoding, separator), shapes[separator][1])
    return Text(content, encoding, separator, quoted=not swallowed)


def quotes_swallow_rows(text: Text, width: int) -> bool:
    """Whether a quotation mark that is only text would join whole rows into one cell."""
    marks = text.content.translate(None, bytes(set(range(256)) - set(b'"\r\n')))
    if b'"' not in marks.replace(b'""', b""):  # Every line closes the quotes that it opens.
        return False

    def is_a_row(line: str) -> bool:
        parts = line.split(text.separator)
        return len(parts) == width and (text.separator == "\t" or any(map(is_value, parts)))

    records = (text.separator.join(row).split("\n") for row in text.rows())
    return any(len(lines) > 1 and sum(map(is_a_row, lines)) > 1 for lines in records)


def workbook_text(content: bytes) -> Text:
    """The one visible sheet of data, written out with a line for each of its rows."""
    mended = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(mended, "w") as copy:
        if "xl/workbook.xml" not in archive.namelist():
            raise other_format("a zip archive, not a workbook")
        check_size(sum(member.file_size for member in archive.infolist()), " when unpacked")
        for name in archive.namelist():
            part = archive.read(name)
            if name.startswith("xl/worksheets/"):
                check_extent(part)
                # calamine takes an error such as #N/A for an empty cell, so mark it as text.
                part = part.replace(b' t="e"', b' t="str"')
            copy.writestr(name, part)
    try:
        book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(mended.getvalue()))
        sheets = {
            about.name: book.get_sheet_by_name(about.name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for about in book.sheets_metadata
            if about.visible == python_calamine.SheetVisibleEnum.Visible
        }
    except python_calamine.CalamineError as error:
        raise RuntimeError from error
    filled = {name: rows for name, rows in sheets.items() if rows}
    tables = {name: rows for name, rows in filled.items() if holds_values(rows)} or filled
    if len(tables) != 1:
        found = f"several sheets of data ({', '.join(map(repr, tables))})" if tables else "no data"
        raise ValueError(f"The workbook has {found}. Save the predictions as a file of their own.")
    text = io.StringIO()
    rows = tables.popitem()[1]
    csv.writer(text).writerows([" ".join(str(cell).splitlines()) for cell in row] for row in rows)
    return Text(text.getvalue().encode(), "utf_8")


def check_extent(sheet: bytes) -> None:
    """One stray value in a far corner makes a small file unfold into billions of empty cells."""
    filled = re.findall(rb'<c r="([A-Z]+)(\d+)"[^>]*><(?:v>|is|f)', sheet)
    letters = max({column for column, _ in filled}, key=lambda c: (len(c), c), default=b"A")
    columns = sum((letter - 64) * 26**at for at, letter in enumerate(letters[::-1]))
    if filled and columns * int(filled[-1][1]) > MOST_CELLS:
        raise ValueError(
            f"A sheet has values as far as column {letters.decode()} and row {int(filled[-1][1])}, "
            f"and the limit is {MOST_CELLS:,} cells. Copy the predictions to a new workbook."
        )


def holds_values(rows: list[list[Any]]) -> bool:
    """Whether a sheet looks like data, rather than notes."""
    full = [row for row in rows[:TOP] if sum(cell != "" for cell in row) > 1]
    return sum(any(is_value(str(cell)) for cell in row) for row in full) > 1
