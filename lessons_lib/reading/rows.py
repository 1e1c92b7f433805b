"""Which rows belong together. Pooling the wrong ones gives a result that is true of none."""

import numpy as np

from lessons_lib.metrics.inputs import listed
from lessons_lib.reading.cells import class_of, is_number, meaning_of, tidy
from lessons_lib.reading.questions import Options, Question, Reading
from lessons_lib.reading.roles import words
from lessons_lib.reading.table import Column, Table

# What the parts of a data set are called, with the best to report on first.
HELD_OUT = ["test", "testing", "holdout", "oot", "eval", "validation", "valid", "val", "dev", "oof"]
TRAINING = ["train", "training"]
FOLDS = {"fold", "resample", "bootstrap", "repeat", "slice"}  # tidymodels keeps these in `id`.


def describes_rows(column: Column) -> bool:
    kinds = "subset", "model", "weight", "id"
    return column.role.kind in kinds or names_parts(column) or counts_rows(column)


def counts_rows(column: Column) -> bool:
    """`obs` is the truth in caret's files, but the row's number in those of SAS."""
    numbers = [str(at + 1) for at in range(len(column.top))]
    return words(column.name) == ["obs"] and column.top == numbers


def names_parts(column: Column) -> bool:
    return {text.strip().casefold() for text in column.top} <= {*HELD_OUT, *TRAINING}


def narrow(table: Table, reading: Reading) -> Table:
    """Only the rows that were asked for. Several values of one column all count."""
    wanted: dict[Column, np.ndarray] = {}
    for condition in reading.options.where:
        name, sign, value = condition.partition("=")
        if not sign:
            raise ValueError(f"Write the rows to keep as COLUMN=VALUE, not as {condition!r}.")
        column = table.find(name)
        texts = column.texts
        spelt = dict.fromkeys(texts)
        matching = {text for text in spelt if class_of(text) == class_of(value)} or {
            text for text in spelt if meaning_of(text) == meaning_of(value)
        }
        if not matching:
            there = listed(list(spelt), 12)
            raise ValueError(f"No row has {value!r} in column {column.name!r}, only {there}.")
        wanted[column] = wanted.get(column, False) | np.array([t in matching for t in texts])
        reading.used.add(column.name)
    if not wanted:
        return table
    kept, said = np.logical_and.reduce(list(wanted.values())), " and ".join(reading.options.where)
    if not kept.any():
        raise ValueError(f"No row has {said}.")
    reading.notes.append(f"Only the {kept.sum():,} of {len(kept):,} rows with {said} are used.")
    return table.where(kept)


def which_rows(column: Column, values: list[str], why: str) -> Question:
    answers = {
        f"only {column.name}={value}": Options(where=(f"{column.name}={value}",))
        for value in values
    }
    together = {"all the rows together": Options(ignore=(column.name,))}
    return Question(f"Column {column.name!r} {why} Which rows should count?", answers | together)


def check_parts(column: Column, values: list[str], reading: Reading) -> None:
    """A model is flattered by the rows that it was trained on."""
    about = set(words(column.name))
    meaning = {value: set(words(value)) for value in values}
    if flag := about & {*HELD_OUT, *TRAINING}:  # As in is_train.
        other = {"train"} if flag & set(HELD_OUT) else {"test"}
        meaning = {v: {"1": flag, "0": other}.get(meaning_of(v), meaning[v]) for v in values}
    trained = [value for value in values if meaning[value] & set(TRAINING)]
    if trained and len(values) > 1:
        ranked = [value for word in HELD_OUT for value in values if word in meaning[value]]
        order = [*ranked, *(value for value in values if value not in trained), *trained]
        raise which_rows(column, order, "marks some rows as used in training.")
    if trained and not meaning[trained[0]] & set(HELD_OUT):
        reading.notes.append("These are marked as training rows, which flatter a model.")
    elif len(values) > 1 and any(found & set(HELD_OUT) for found in meaning.values()):
        reading.notes.append(f"The rows marked {listed(values)} are pooled.")


def check_rows(columns: list[Column], reading: Reading) -> Column | None:
    """Ask about whatever makes the rows unequal. Gives a column of ids, if one has repeats."""
    repeated = None
    for column in columns:
        kind = "subset" if names_parts(column) else column.role.kind
        if kind == "id":
            if not (repeated or FOLDS & set(words(column.top[0])) or column.has_fractions):
                ids = list(filter(None, column.texts))
                repeated = column if 1 < len(set(ids)) < len(ids) else None
            continue
        texts = column.texts
        if kind == "weight":
            if is_number(texts[0]) and len(set(texts)) > 1:
                raise Question(
                    f"Column {column.name!r} looks like a weight for each row, and the report "
                    "cannot weigh rows. Should every row count equally?",
                    {"yes, pass over the weights": Options(ignore=(column.name,))},
                )
            continue
        values = list({class_of(text): tidy(text) for text in dict.fromkeys(texts)}.values())
        if column.name in reading.used and len(values) > 1:
            continue  # These values were asked for.
        if kind == "subset":
            check_parts(column, values, reading)
        elif 1 < len(values) < len(texts):
            raise which_rows(column, values, "seems to name several models.")
    return repeated
