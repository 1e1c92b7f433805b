"""Read a lesson's multiple-choice questions. A malformed one is an error, and is never dropped."""

import re
from typing import NamedTuple

from nbformat import NotebookNode

STEM = re.compile(r"(?s)(?:## Questions\n.*?)?\*\*\d+\.\*\* (.+?)(<details>.*)")
OPTION = re.compile(
    r"(?s)\s*<details><summary>([^\n]+?)</summary>\n\n"
    r"\*\*(Right|No)\.\*\* ((?:(?!</?details>).)+)</details>"
)


class Option(NamedTuple):
    text: str
    is_right: bool
    why: str


class Question(NamedTuple):
    text: str
    options: list[Option]


def question_in(source: str) -> Question:
    found = STEM.fullmatch(source.strip())
    if found and not OPTION.sub("", found[2]):
        options = [Option(a, b == "Right", c.strip()) for a, b, c in OPTION.findall(found[2])]
        if len(options) > 1 and sum(option.is_right for option in options) == 1:
            return Question(found[1].strip(), options)
    raise ValueError(
        f"This question is malformed: {source[:80]!r}. It must start with its number, as **1.**, "
        "and have only <details> options after its text. "
        "One must begin **Right.**, the rest **No.**"
    )


def question_cells(lesson: NotebookNode) -> list[NotebookNode]:
    """Every cell under "## Questions" is one, and so is any other that gives a verdict."""
    found, heading = [], ""
    for cell in lesson.cells:
        if cell.cell_type == "markdown":
            heading = cell.source.splitlines()[0] if cell.source.startswith("## ") else heading
            if heading == "## Questions" or re.search(
                r"</summary>\s*\*\*(Right|No)\W", cell.source
            ):
                found.append(cell)
    return found


def questions_in(lesson: NotebookNode) -> list[Question]:
    return [question_in(cell.source) for cell in question_cells(lesson)]
