"""What a caller can choose about a file, and how the reader asks when a file has two readings."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any


@dataclass(frozen=True)
class Options:
    label: str | None = None
    scores: tuple[str, ...] = ()
    positive: str | None = None
    flagged: str | None = None
    where: tuple[str, ...] = ()  # Each is COLUMN=VALUE.
    ignore: tuple[str, ...] = ()

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value not in (None, ())}

    def __or__(self, other: "Options") -> "Options":
        both = {name: getattr(self, name) + getattr(other, name) for name in ("where", "ignore")}
        return replace(self, **other.given() | both)


@dataclass(eq=False)
class Question(Exception):
    """It ends a reading. `answers` says each answer in words and as options, the best guess first.

    `control` names the form's own control for it, if it has one. A guess that `needs_evidence` is
    offered only if a model then beats guessing, and one with a `doubt` is never offered.
    """

    text: str
    answers: dict[str, Options]
    control: str = ""
    needs_evidence: bool = False
    doubt: str = ""

    @property
    def guess(self) -> Options:
        return next(iter(self.answers.values()))

    def __str__(self) -> str:
        more = f"; and {len(self.answers) - 8:,} more" if len(self.answers) > 8 else ""
        return f"{self.text} Likeliest first: {'; '.join(list(self.answers)[:8])}{more}."


@dataclass
class Reading:
    """What one reading of a table has found so far."""

    options: Options
    notes: list[str] = field(default_factory=list)  # Whatever was done to the values.
    label: str | None = None  # The truth's column, once it is picked.
    used: set[str] = field(default_factory=set)  # Columns that picked rows, or set a threshold.


@dataclass(eq=False)
class Unclear(ValueError):
    """Every question about a file, and the `options` that take the best guess at each one.

    `doubt` says why those guesses make no sense, if they do not.
    """

    questions: list[Question]
    options: Options
    label: str | None
    doubt: str
    low_is_positive: bool = False

    def worded(self, offer: str, option: Callable[[str], str]) -> str:
        """`offer` says how to take every guess, and `option` how an option's name is written."""
        names = dict.fromkeys(name for asked in self.questions for name in asked.guess.given())
        answer = f"{self.doubt}\nTo answer, use {' and '.join(map(option, names))}"
        last = answer if self.doubt else f"If the first of each is right, {offer}"
        return "\n".join([*map(str, self.questions), last])

    def __str__(self) -> str:
        passed = ", ".join(
            f"{name}={list(value) if isinstance(value, tuple) else value!r}"
            for name, value in self.options.given().items()
        )
        also = "give evaluate low_is_positive=True, and " * self.low_is_positive
        return self.worded(f"{also}pass: {passed}", "{}=".format)
