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


@dataclass(frozen=True)
class Question:
    """`answers` says each possible answer in words, and as options. The best guess is first.

    `control` names the form's own control for it, if it has one. A guess that `needs_evidence`
    is offered only if the result is then better than guessing.
    """

    text: str
    answers: dict[str, Options]
    control: str = ""
    needs_evidence: bool = False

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
    doubt: str = ""  # Why the guesses should not be offered, if that is already known.
    narrowed: set[str] = field(default_factory=set)  # The columns by which rows were kept.
    used: set[str] = field(default_factory=set)  # Predicted classes that went with some scores.

    def ask(
        self,
        text: str,
        answers: dict[str, Options],
        control: str = "",
        needs_evidence: bool = False,
    ) -> None:
        self.questions.append(Question(text, answers, control, needs_evidence))


class Unclear(ValueError):
    """Every question about a file, and `options` with the best guess at each one filled in.

    `doubt` says why those guesses make no sense, if they do not.
    """

    def __init__(self, reading: Reading, low_is_positive: bool = False) -> None:
        self.questions, self.options, self.label = reading.questions, reading.options, reading.label
        self.doubt, self.low_is_positive = reading.doubt, low_is_positive
        for question in self.questions:
            self.options |= question.guess
        passed = ", ".join(
            f"{name}={list(value) if isinstance(value, tuple) else value!r}"
            for name, value in self.options.given().items()
        )
        also = "give evaluate low_is_positive=True, and " * low_is_positive
        super().__init__(self.worded(f"{also}pass: {passed}", "{}=".format))

    def worded(self, offer: str, option: Callable[[str], str]) -> str:
        """`offer` says how to take every guess, and `option` how an option's name is written."""
        names = dict.fromkeys(name for asked in self.questions for name in asked.guess.given())
        answer = f"{self.doubt}\nTo answer, use {' and '.join(map(option, names))}"
        last = answer if self.doubt else f"If the first of each is right, {offer}"
        return "\n".join([*map(str, self.questions), last])
