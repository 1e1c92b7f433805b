"""Read a file of predictions, as people really save them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from lessons_lib.reading import rows
from lessons_lib.reading.files import check_size, text_of
from lessons_lib.reading.models import check_count, read_models
from lessons_lib.reading.outputs import Output
from lessons_lib.reading.questions import Options, Reading, Unclear
from lessons_lib.reading.roles import OUTPUTS
from lessons_lib.reading.table import Table
from lessons_lib.reading.truth import candidates, rank, read_truth

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Predictions:
    """`truth` marks the positives, or with many classes, names each row's class."""

    label: str
    truth: np.ndarray
    names: tuple[str, str] | None  # What the file calls the positive class, and the rest.
    models: dict[str, Output]
    repeated: tuple[str, list[str]] | None  # A column of ids with repeats, and its cells.
    notes: list[str]
    passed_over: list[str]


def open_table(path: str | PathLike[str], options: Options) -> Table:
    file = Path(path).expanduser()
    check_size(file.stat().st_size)
    return Table(text_of(file.read_bytes()), [*filter(None, [options.label]), *options.scores])


def read(table: Table, options: Options) -> Predictions:
    """Raises Unclear, with every question at once, if the file has more than one reading."""
    reading = Reading(options)
    try:
        found = read_on(table, reading)
    except ValueError:
        if not reading.questions:  # Otherwise the error may follow from a wrong guess.
            raise
    if reading.questions:
        raise Unclear(reading)
    return found


def read_on(table: Table, reading: Reading) -> Predictions:
    options = reading.options
    rows.narrow(table, reading)
    label = None if options.label is None else table.find(options.label)
    named = list(dict.fromkeys(map(table.find, options.scores)))
    if label in named:
        raise ValueError(f"Column {options.label!r} cannot be both the truth and a model's scores.")
    check_count(named)
    ignored, given = list(map(table.find, options.ignore)), [*filter(None, [label]), *named]
    columns = [c for c in table.columns.values() if c not in ignored or c in given]
    about_rows = [c for c in columns if rows.describes_rows(c) and c not in given]
    columns = [c for c in columns if c not in about_rows]

    # One pass through the file usually finds everything that will be needed.
    outputs = [c for c in columns if c.role.kind in OUTPUTS and (not named or not c.has_fractions)]
    likely = named + outputs or [c for c in columns if c.may_be_shares]
    truths = [] if label else candidates(columns)
    table.load([*given, *about_rows, *truths[:30], *likely[:30]])
    repeated = rows.check_rows(about_rows, reading)
    truth = read_truth(columns, label, reading)
    others = [c for c in columns if c is not truth.column and (c in named or rank(c) < 2)]
    models = read_models(others, named, truth, reading)

    found, names = truth.classes, None
    if truth.positive is None:
        actual = np.array(found.names, dtype=object)[found.codes]
    else:
        actual, spelt = found.among(truth.positive), dict(zip(found.keys, found.names, strict=True))
        name = spelt.pop(truth.positive, truth.positive)
        names = name, next(iter(spelt.values())) if len(spelt) == 1 else "other"
        if len(spelt) > 1:
            reading.notes.append(f'"{name}" is set against the {len(spelt):,} other classes.')
    reading.used.update([repeated.name] if repeated else [])
    return Predictions(
        truth.column.name,
        actual,
        names,
        models,
        (repeated.name, repeated.texts) if repeated else None,
        reading.notes,
        [name for name in table.columns if name not in reading.used],
    )


def several(names: str | Sequence[str] | None) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(map(str, names or ()))


def read_predictions(
    path: str | PathLike[str],
    *,
    label: str | None = None,
    scores: str | Sequence[str] | None = None,
    positive: Any = None,
    flagged: Any = None,
    where: Mapping[str, Any] | str | Sequence[str] | None = None,
    ignore: str | Sequence[str] | None = None,
) -> tuple["pd.Series", "pd.DataFrame"]:
    """The truth, and a column for each model, from a CSV, TSV or xlsx file.

    Classes come back as Booleans, or with many classes, as their names. If an id repeats, it is
    the index. Where the file is ambiguous or unreadable, the ValueError says what to pass or mend.
    """
    import pandas as pd

    if isinstance(where, Mapping):
        where = [f"{name}={value}" for name, value in where.items()]
    label, positive, flagged = (None if v is None else str(v) for v in (label, positive, flagged))
    options = Options(label, several(scores), positive, flagged, several(where), several(ignore))
    found = read(open_table(path, options), options)
    index = pd.Index(found.repeated[1], name=found.repeated[0]) if found.repeated else None
    columns = {name: output.values for name, output in found.models.items()}
    return pd.Series(found.truth, index, name=found.label), pd.DataFrame(columns, index)
