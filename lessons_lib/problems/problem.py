"""What a problem is, and how a function becomes a kind of problem."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from lessons_lib.problems.dice import Dice, need

# For each unit: how near an answer must be, how it is written, and what the learner is told.
UNITS = {
    "count": (0.01, "{:,.0f}", "Give a whole number."),
    "share": (0.011, "{:.0%}", "Give a percentage, to the nearest whole number."),
    "decimal": (0.011, "{:.2f}", "Give a number from 0 to 1, to two decimal places."),
    "reading": (0.04, "{:.0%}", "Give a percentage, as nearly as you can read it."),
}


@dataclass(frozen=True)
class Number:
    """The right value, and typical wrong ones keyed by their advice."""

    value: float
    unit: str
    wrong: Mapping[str, float]

    def __post_init__(self) -> None:
        values = [self.value, *self.wrong.values()]
        need(all(abs(a - b) > 2 * self.tolerance for a, b in combinations(values, 2)))
        need(
            self.value >= 1 if self.unit == "count" else 0.02 + self.tolerance < self.value < 0.985
        )

    @property
    def tolerance(self) -> float:
        return UNITS[self.unit][0]

    @property
    def written(self) -> str:
        return UNITS[self.unit][1].format(self.value + 1e-9)  # A half rounds up, as by hand.

    @property
    def instruction(self) -> str:
        return UNITS[self.unit][2]


@dataclass(frozen=True)
class Choice:
    """Each option, with what to say to someone who picks it wrongly; and the one that is right."""

    options: dict[str, str]
    right: str

    @property
    def letter(self) -> str:
        return "abcdef"[list(self.options).index(self.right)]


@dataclass(frozen=True)
class Problem:
    """The wording and the worked solution are Markdown. `figure` makes a Picture."""

    text: str
    answer: Number | Choice
    solution: str
    figure: Callable[[], Any] | None = None


@dataclass(frozen=True)
class Kind:
    """`section` is the heading to read again. `task` is "compute", "read" or "judge"."""

    make: Callable[[Dice], Problem] = field(repr=False)
    task: str
    section: str

    @property
    def name(self) -> str:
        return self.make.__name__

    @property
    def skill(self) -> str:
        return (self.make.__doc__ or "").rstrip(".")


def kind(task: str, section: str) -> Callable[[Callable[[Dice], Problem]], Kind]:
    """Mark a function as a kind of problem. Its docstring names the skill."""
    return lambda make: Kind(make, task, section)


def one_of(options: dict[str, str], case: int) -> Choice:
    return Choice(options, list(options)[case])


def others(values: dict[str, Any], asked: str, advice: str) -> dict[str, float]:
    """The values that were not asked for, as wrong answers. `advice` has a {} for the name."""
    return {advice.format(name): value for name, value in values.items() if name != asked}


def table(*rows: Iterable[Any]) -> str:
    lines = [
        "| " + " | ".join(f"{c:,}" if isinstance(c, int) else str(c) for c in row) + " |"
        for row in rows
    ]
    return (
        "\n\n"
        + "\n".join([lines[0], "|:--" * (lines[0].count("|") - 1) + "|", *lines[1:]])
        + "\n\n"
    )
