"""The truth and the models' outputs: what a file is read into, and what a report is made from."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from lessons_lib.metrics.inputs import listed
from lessons_lib.wording import Names, counted


def frozen(values: np.ndarray) -> np.ndarray:
    """A copy that cannot be changed."""
    copy = np.array(values)
    copy.flags.writeable = False
    return copy


@dataclass(frozen=True, eq=False)
class Output:
    """One model's scores or Boolean flags, or with many classes, their names."""

    name: str
    values: np.ndarray
    threshold: float | None = None  # The one that gives the file's own predicted classes.
    columns: tuple[str, ...] = ()  # Those that it was made from, if its name is none of them.
    is_turned: bool = False  # Whether the file's scores were for the other class.
    unlisted: tuple[str, ...] = ()  # Each answer that is none of the classes, such as "unsure".

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", frozen(self.values))


def from_answers(
    name: str, answers: np.ndarray, classes: Collection[Any], truth: np.ndarray, positive: Any
) -> Output:
    """A model's predicted classes. An answer that is no class is wrong, whatever the row is."""
    is_unlisted = np.array([answer not in classes for answer in answers.tolist()])
    if is_unlisted.all():
        raise ValueError(
            f"{name!r} has the classes {listed(list(dict.fromkeys(answers)))}, but the truth has "
            f"{listed(list(classes))}. Write them the same way in both."
        )
    if is_unlisted.any() and all(str(label).isdigit() for label in {*classes, *answers}):
        ours, theirs = (set(map(int, set(labels))) for labels in (classes, answers))
        if any({n + step for n in theirs} == ours for step in (1, -1)):
            raise ValueError(
                f"{name!r} counts its classes from {min(theirs)}, but the truth counts from "
                f"{min(ours)}. Write them the same way in both."
            )
    values = answers if positive is None else np.where(is_unlisted, ~truth, answers == positive)
    return Output(name, values, unlisted=tuple(map(str, answers[is_unlisted])))


@dataclass(frozen=True, eq=False, repr=False)
class Predictions:
    """`truth` marks the positives. With many classes, it names them, and there are no `names`.

    It unpacks as `truth, scores`: a Series, and a DataFrame with a column for each model.
    """

    label: str
    truth: np.ndarray
    names: Names | None
    models: tuple[Output, ...]
    source: str = ""
    notes: tuple[str, ...] = ()  # Whatever was done to the file's values.
    ids: tuple[str, tuple[Any, ...]] | None = None  # A column of ids that repeat, and its cells.
    passed_over: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "truth", frozen(self.truth))

    def about_other_columns(self) -> str:
        """For the person who ran the report. The report itself names no other column."""
        return f"Columns passed over: {listed(self.passed_over, 30)}." if self.passed_over else ""

    def __iter__(self) -> Iterator[Any]:
        import pandas as pd

        index = pd.Index(self.ids[1], name=self.ids[0]) if self.ids else None
        yield pd.Series(self.truth, index, name=self.label, copy=True)
        yield pd.DataFrame({model.name: model.values for model in self.models}, index)

    def __getitem__(self, at: int) -> Any:
        return tuple(self)[at]

    def __repr__(self) -> str:
        rows, models = counted(len(self.truth), "row"), listed([m.name for m in self.models], 12)
        return f"<Predictions: {rows}, with the truth in {self.label!r}, from {models}>"
