"""A problem as HTML, for a screen or for paper."""

from typing import Any

import mistune

from lessons_lib import page
from lessons_lib.problems.problem import Choice, Number, Problem

_markdown = mistune.create_markdown(plugins=["table"])


def html(markdown: str) -> str:
    return page.plain_corners(str(_markdown(markdown)))


def inline(markdown: str) -> str:
    return html(markdown).strip().removeprefix("<p>").removesuffix("</p>")


def asked(problem: Problem) -> str:
    """The wording and the figure."""
    return html(problem.text) + (page.drawing(problem.figure()) if problem.figure else "")


def on_paper(problem: Problem) -> str:
    if isinstance(answer := problem.answer, Number):
        return f"{asked(problem)}<p>{answer.instruction} Answer: __________</p>"
    options = "".join(f"<li>{inline(text)}</li>" for text in answer.options)
    return f'{asked(problem)}<ol type="a">{options}</ol>'


def answered(problem: Problem) -> str:
    """The answer, then the worked solution."""
    answer = problem.answer
    right = answer.right if isinstance(answer, Choice) else answer.written
    return inline(f"**{right}.** {problem.solution}")


def for_the_player(problem: Problem) -> dict[str, Any]:
    """All that practice.js needs. It only compares what is typed with these ranges."""
    found: dict[str, Any] = {"asked": asked(problem), "solution": answered(problem)}
    if isinstance(answer := problem.answer, Choice):
        options = answer.options.items()
        return found | {
            "options": [[inline(k), k == answer.right, inline(why)] for k, why in options]
        }
    values = {"": answer.value, **answer.wrong}
    ranges = [
        [v - answer.tolerance, v + answer.tolerance, inline(why)] for why, v in values.items()
    ]
    return found | {"ranges": ranges, "isCount": answer.unit == "count", "how": answer.instruction}
