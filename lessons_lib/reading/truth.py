"""Which column holds the truth, and which of its classes is the positive one."""

from dataclasses import dataclass

import numpy as np

from lessons_lib.metrics.inputs import listed
from lessons_lib.reading import cells
from lessons_lib.reading.cells import Classes, class_of, is_number
from lessons_lib.reading.questions import Options, Reading
from lessons_lib.reading.roles import OUTPUTS
from lessons_lib.reading.table import Column


@dataclass(frozen=True)
class Truth:
    """`positive` is one of the classes' keys, or None when many classes are all reported."""

    column: Column
    classes: Classes
    positive: str | None


def rank(column: Column) -> int:
    """How surely a name says that this is the truth: `y_true`, then `label`, then `age_class`."""
    kind, sure, stem = column.role
    return 0 if kind != "truth" or column.has_fractions else 2 if sure else int(not stem)


def candidates(columns: list[Column]) -> list[Column]:
    """The columns with the surest name, or else all that have only a few values at the top."""
    few = [c for c in columns if not c.has_fractions and len(set(c.top)) <= 20]
    named = [c for c in columns if rank(c) == 1 or rank(c) == 2 and (c in few or not c.role.stem)]
    surest = [c for c in named if rank(c) == max(map(rank, named))]
    # The plain name beats a copy such as true_idx. Of true_0 and true_1, the second is usual.
    plain = [c for c in surest if not c.role.stem]
    if [c.role.stem for c in surest] == [("0",), ("1",)]:
        plain = surest[1:]
    return plain or surest or [c for c in few if c.role.kind in ("", "truth")]


def main_keys(column: Column) -> set[str]:
    """A column's two classes, allowing for a few typing errors; empty if it is not like that."""
    if not (found := column.classes):
        return set()
    sizes = np.where([bool(key) for key in found.keys], found.sizes, 0)
    two = np.argsort(-sizes)[:2]
    enough = np.count_nonzero(sizes) > 1 and sizes[two].sum() >= 0.9 * sizes.sum()
    return {found.keys[at] for at in two} if enough else set()


def agreement(column: Column, outputs: list[Column]) -> float:
    """How closely a model's output follows a column, which makes that the likelier truth."""
    if not (outputs and column.classes):
        return 0
    output = outputs[0].classes.codes if outputs[0].classes else outputs[0].numbers
    with np.errstate(invalid="ignore"):
        return float(np.nan_to_num(abs(np.corrcoef(column.classes.codes, output)[0, 1])))


def is_a_prediction(column: Column, outputs: list[Column]) -> bool:
    """Whether `label` may be what a model said: beside it is its confidence, or a score that
    gives it exactly."""
    for scores in (c.numbers for c in outputs if c.has_fractions and c.may_be_shares):
        codes = column.classes.codes if column.classes else None
        if scores.min() >= 0.5 or any(np.array_equal(scores >= 0.5, codes == c) for c in (0, 1)):
            return True
    return False


def pick_column(columns: list[Column], outputs: list[Column], reading: Reading) -> Column:
    found = candidates(columns)
    predicted = [set(c.classes.keys) for c in outputs if c.role.kind == "class" and c.classes]
    if found and not rank(found[0]):
        found[0].table.load(found)
        # A column with the predictions' own classes, or else any with two.
        alike = [c for c in found if c.classes and any(p <= set(c.classes.keys) for p in predicted)]
        two = [c for c in found if main_keys(c)]
        found = [c for c in alike if c in two or len(predicted[0]) > 2 or not c.is_numeric] or two
    elif len(found) == 1 and rank(found[0]) == 1 and found[0].classes:
        # A weak name gives way to doubt, if another column has the classes that are predicted.
        keys = set(found[0].classes.keys)
        if is_a_prediction(found[0], outputs):
            predicted, outputs = [keys], []  # The outputs would agree best with the prediction.
        if predicted and (not outputs or predicted[0] < keys):
            others = candidates([c for c in columns if not rank(c)])
            found[0].table.load(others)
            found = [c for c in others if main_keys(c) == predicted[0]] + found
    if not found:
        rest = [c for c in columns if c.role.kind not in ("id", "bookkeeping")]
        found = [c for c in rest[:30] if c.role[:2] != ("class", True) and c.classes]
        found = [c for c in found if len(set(c.top)) < len(c.top) or len(c.top) < 3]
    if len(found) == 1 and (rank(found[0]) or main_keys(found[0]) or predicted):
        return found[0]
    if not found:
        raise ValueError(
            "There seems to be no column of true classes among "
            f"{listed([c.name for c in columns], 12)}. Add the truth beside the predictions."
        )
    found.sort(key=lambda column: -agreement(column, outputs))
    answers = {column.name: Options(label=column.name) for column in found}
    reading.ask("Which column holds the true classes?", answers)
    return found[0]


def checked_classes(column: Column) -> Classes:
    """A column's classes, with none missing, and no stray header or total among them."""
    if (found := column.classes) is None:
        if cells.classes([text for text in column.texts if not is_number(text)]) is not None:
            wrong = [is_number(text) and cells.number(text.strip()) % 1 for text in column.texts]
            column.refuse(np.array(wrong, dtype=bool), "is a fraction, not a class")
        raise ValueError(f"Column {column.name!r} has too many different values to hold classes.")
    column.refuse(found.among(""), "means missing")
    if len(found.keys) > 2:
        heading = np.array([name == column.name for name in found.names])
        column.refuse(heading[found.codes] & (column.role.kind != ""), "repeats the header")
        text = [
            key for key, name in zip(found.keys, found.names, strict=True) if not is_number(name)
        ]
        if len(text) == 1 and found.among(*text).sum() <= max(1, len(found.codes) / 100):
            column.refuse(found.among(*text), "is not a number, though the other classes are")
        if not text and found.sizes[found.codes[-1]] == 1:
            values = np.array(found.keys, dtype=float)[found.codes]
            if values[-1] == values[:-1].sum() > values[:-1].max() + 1:
                column.refuse(found.codes == found.codes[-1], "is the total of the rows above")
    return found


def one_is_positive(keys: list[str]) -> bool:
    """Whether these classes need no naming: 0 and 1, or -1 and 1."""
    return set(keys) <= {"0", "1"} or set(keys) <= {"-1", "1"}


def ask_positive(column: Column, found: Classes, reading: Reading, why: str = "") -> str:
    """The best guess is the rarest class."""
    order = np.argsort(found.sizes, kind="stable")
    answers = {found.names[at]: Options(positive=found.names[at]) for at in order}
    reading.ask(f"{why}Which class of {column.name!r} are you looking for?", answers)
    return found.keys[order[0]]


def read_truth(columns: list[Column], named: Column | None, reading: Reading) -> Truth:
    outputs = [c for c in columns if c.role.kind in OUTPUTS and (c.is_numeric or c.role.sure)]
    outputs = [c for c in outputs[:12] if c.is_numeric or c.classes]
    scores = {name.casefold() for name in reading.options.scores}
    free = [c for c in columns if c.name.casefold() not in scores]
    column = named or pick_column(free, outputs, reading)
    found, given = checked_classes(column), reading.options.positive
    reading.label = column.name
    reading.used.add(column.name)
    if given is None:
        if len(found.keys) > 2:
            return Truth(column, found, None)
        usual = one_is_positive(found.keys)
        return Truth(column, found, "1" if usual else ask_positive(column, found, reading))
    key = "0" if given.strip() == "-" else class_of(given)
    if key not in found.keys and not (key == "1" and one_is_positive(found.keys)):
        key = ask_positive(column, found, reading, f"{given!r} is not among the classes. ")
    return Truth(column, found, key)
