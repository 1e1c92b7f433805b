"""What a caller can choose about a file, and how the reader asks when a file has two readings."""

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
        both: dict[str, Any] = {
            "where": self.where + other.where,
            "ignore": self.ignore + other.ignore,
        }
        return replace(self, **other.given() | both)


@dataclass(frozen=True)
class Question:
    """`answers` says each possible answer in words, and as options. The best guess is first."""

    text: str
    answers: dict[str, Options]

    @property
    def guess(self) -> Options:
        return next(iter(self.answers.values()))

    def __str__(self) -> str:
        more = f"; and {len(self.answers) - 8:,} more" if len(self.answers) > 8 else ""
        return f"{self.text} Likeliest first: {'; '.join(list(self.answers)[:8])}{more}."


@dataclass
class Reading:
    """A reading in progress. It goes on with its best guess, so as to ask everything at once."""

    options: Options
    questions: list[Question] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # Whatever was done to the values.
    label: str | None = None  # The truth's column, once it is picked.
    used: set[str] = field(default_factory=set)

    def ask(self, text: str, answers: dict[str, Options]) -> None:
        self.questions.append(Question(text, answers))


class Unclear(ValueError):
    """Every question about a file, and `options` with the best guess at each one filled in."""

    def __init__(self, reading: Reading) -> None:
        self.questions, self.options, self.label = reading.questions, reading.options, reading.label
        for question in self.questions:
            self.options |= question.guess
        passed = (
            f"{name}={list(value) if isinstance(value, tuple) else value!r}"
            for name, value in self.options.given().items()
        )
        asked = "\n".join(map(str, self.questions))
        super().__init__(f"{asked}\nIf the first of each is right, pass: {', '.join(passed)}")
