"""Read a file of predictions, as people really save them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from lessons_lib.metrics.inputs import MOST_MODELS
from lessons_lib.predictions import Output, Predictions
from lessons_lib.reading import rows
from lessons_lib.reading.evidence import BEYOND_LUCK, z_score
from lessons_lib.reading.files import check_size, text_of
from lessons_lib.reading.models import many_classes, two_classes
from lessons_lib.reading.questions import Options, Question, Reading, Unclear
from lessons_lib.reading.table import Table, table_of
from lessons_lib.reading.truth import SURE_WITH_MORE, about_amounts, rank, read_truth

NO_SKILL = "With the likeliest answers, no model would clearly beat guessing."


def skill(found: Predictions, model: Output) -> float:
    """How far a model's output follows the truth, as a z-score. Guessing gives about 0."""
    if found.names:
        return z_score(found.truth, model.values)
    ((commonest, _),) = Counter(found.truth).most_common(1)
    return z_score(found.truth == commonest, model.values == commonest)


def read(table: Table, options: Options) -> Predictions:
    """Raises Unclear if the file has more than one reading.

    To ask everything at once, it takes the best guess at each question and reads again.
    """
    asked: list[Question] = []
    while True:
        reading = Reading(options)
        try:
            found = read_on(table, reading)
            break
        except Question as question:
            if question.doubt or question.text in (earlier.text for earlier in asked):
                raise Unclear(
                    [*asked, question], options, reading.label, question.doubt or NO_SKILL
                ) from None
            asked.append(question)
            options |= question.guess
        except ValueError as error:
            if not asked:
                raise
            raise Unclear(
                asked, options, reading.label, f"With the likeliest answers: {error}"
            ) from None
    if not asked:
        return found
    best = max(found.models, key=lambda model: abs(skill(found, model)))
    z, doubt = skill(found, best), ""
    is_a_scale = best.values.dtype == float and not 0 <= best.values.min() <= best.values.max() <= 1
    is_reversed = z < -BEYOND_LUCK and is_a_scale and not best.is_turned
    if (count := len(found.models)) > MOST_MODELS:
        doubt = f"The likeliest answers give {count:,} models, and the limit is {MOST_MODELS}."
    elif found.names and found.truth.min() == found.truth.max():
        doubt = "With the likeliest answers, every row would be of one class. Test on rows of each."
    elif z <= BEYOND_LUCK and not is_reversed and any(q.needs_evidence for q in asked):
        doubt = NO_SKILL
    raise Unclear(asked, options, found.label, doubt, is_reversed)


def read_on(table: Table, reading: Reading) -> Predictions:
    options, table = reading.options, rows.narrow(table, reading)
    label = None if options.label is None else table.find(options.label)
    named = list(dict.fromkeys(map(table.find, options.scores)))
    if label in named:
        raise ValueError(f"Column {options.label!r} cannot be both the truth and a model's scores.")
    ignored, given = list(map(table.find, options.ignore)), [label, *named]
    columns = [c for c in table.columns if c not in ignored or c in given]
    about_rows = [c for c in columns if rows.describes_rows(c) and c not in given]
    columns = [c for c in columns if c not in about_rows]

    ids = rows.check_rows(about_rows, reading)
    truth = read_truth(columns, label, named, reading)
    others = [c for c in columns if c is not truth.column]
    asides = about_amounts(others, truth)
    others = [c for c in others if c in named or (rank(c) < SURE_WITH_MORE and c not in asides)]
    others = [c for c in others if c in named or not c.is_unnamed] or others
    models = (two_classes if truth.positive else many_classes)(others, named, truth, reading)
    used = {truth.column.name, ids and ids.name, *reading.used}
    used.update(name for model in models for name in model.columns or [model.name])
    if (last := table.columns[-1]) in columns and last.is_unnamed and last.name not in used:
        raise Question(
            f"The header gives no name to {last.name}. If numbers have decimal commas, separate "
            "the cells with semicolons. Otherwise, should it be passed over?",
            {"yes, pass over it": Options(ignore=(last.name,))},
            needs_evidence=True,
        )

    names = None
    if truth.positive is not None:
        rest = [truth.name_of(key) for key in truth.classes.keys if key != truth.positive]
        names = truth.name_of(truth.positive), rest[0] if len(rest) == 1 else "other"
        if len(rest) > 1:
            reading.notes.append(f'"{names[0]}" is set against the {len(rest):,} other classes.')
    return Predictions(
        truth.column.name,
        truth.values,
        names,
        tuple(models),
        table.source,
        tuple(reading.notes),
        (ids.name, tuple(ids.texts)) if ids else None,
        tuple(c.name for c in table.columns if c.name not in used),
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
) -> Predictions:
    """The truth and each model's output, from a CSV, TSV or xlsx file.

    Pass the result to `evaluate`, or unpack it as `truth, scores`. Where the file is ambiguous or
    unreadable, the ValueError says what to pass or mend.
    """
    if isinstance(where, Mapping):
        where = [f"{name}={value}" for name, value in where.items()]
    label, positive, flagged = (None if v is None else str(v) for v in (label, positive, flagged))
    options = Options(label, several(scores), positive, flagged, several(where), several(ignore))
    file, expected = Path(path).expanduser(), [*several(label), *options.scores]
    check_size(file.stat().st_size)
    return read(table_of(text_of(file.read_bytes()), file.name, expected), options)
