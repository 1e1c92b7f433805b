"""Problems one at a time, in a notebook or on the site."""

import secrets
from typing import Any

import traitlets

from lessons_lib.course.contents import LESSONS
from lessons_lib.files import MARK, asset
from lessons_lib.metrics import inputs
from lessons_lib.problems import bank, views
from lessons_lib.problems.dice import Dice
from lessons_lib.problems.problem import Kind
from lessons_lib.widget import Widget

MOST = 20  # Problems in one round.


def entry(kind: Kind, dice: Dice, suffix: str = ".ipynb") -> dict[str, Any]:
    """A new problem of this kind, with its skill and where that is taught."""
    lesson = LESSONS[bank.LESSON_OF[kind.name]]
    return views.for_the_player(bank.draw(kind, dice)) | {
        "kind": kind.name,
        "skill": kind.skill,
        "section": f"{lesson.stem[:2]}: {kind.section}",
        "link": f"{lesson.stem}{suffix}#{kind.section.replace(' ', '-')}",
    }


def round_size(lessons: list[int]) -> int:
    return min(MOST, sum(len(bank.BY_LESSON[number]) for number in lessons))


def sample(lessons: list[int]) -> str:
    """Always the same problem, for readers who have no kernel or no scripts."""
    kinds = (kind for number in lessons for kind in bank.BY_LESSON[number])
    problems = [bank.draw(kind, Dice(0)) for kind in kinds]
    problem = min(problems, key=lambda problem: problem.figure is not None)
    return (
        "<div><p><i>A sample problem. Run the notebook to get new ones, and have them "
        "marked.</i></p>"
        f"{views.on_paper(problem)}<details><summary>Solution</summary>{views.answered(problem)}"
        "</details></div>"
    )


def for_the_site(lessons: list[int], rounds: int = 6) -> dict[str, Any]:
    """With no Python behind it, a page holds several rounds, and starts at any of them."""
    dice, size = Dice(*lessons), round_size(lessons)
    plans = (bank.plan(lessons, size, dice) for _ in range(rounds))
    return {"rounds": [[entry(kind, dice, ".html") for kind in plan] for plan in plans]}


class Practice(Widget):
    """Answers are marked in the browser. Python is asked only for a new round."""

    _esm = asset("course/practice.js")
    _css = asset("course/practice.css")
    lessons = traitlets.List(traitlets.Int()).tag(sync=True)
    problems = traitlets.List(traitlets.Dict()).tag(sync=True)

    def __init__(self, lessons: list[int], seed: int) -> None:
        self.dice = Dice(seed)
        super().__init__(lessons=lessons, problems=self.drawn(lessons, []))
        self.on_msg(lambda _, asked, __: self.send(self.drawn(lessons, asked["kinds"])))

    def drawn(self, lessons: list[int], names: list[str]) -> list[dict[str, Any]]:
        kinds = [bank.KINDS[name] for name in names]
        return [
            entry(k, self.dice) for k in kinds or bank.plan(lessons, round_size(lessons), self.dice)
        ]

    def __repr__(self) -> str:
        on = f"lesson{'s' * (len(self.lessons) > 1)} {inputs.listed(self.lessons, 20)}"
        return f"{len(self.problems)} problems on {on}. They need a running notebook."

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        widget, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        still = {"text/html": sample(self.lessons), "text/plain": repr(self)}
        return widget | still, metadata | {MARK: {}}


def practice(*topics: str | int, seed: int | None = None) -> Practice:
    """Up to 20 new problems on some lessons, by number or by topic; with none, on them all."""
    seed = (
        secrets.randbits(32)
        if seed is None
        else inputs.whole(inputs.number(seed, "seed", 0, 2**32 - 1), "seed")
    )
    return Practice(bank.lessons_of(topics), seed)
