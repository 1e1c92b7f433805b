"""A question sheet and its key, made from the lessons' own questions and exercises."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from nbformat import NotebookNode

from lessons_lib import files
from lessons_lib.course import contents, lessons, markup
from lessons_lib.course.printing import NAME_LINE, Item, numbered, printable, sheet
from lessons_lib.course.questions import questions_in
from lessons_lib.course.sheets import worksheet_parts
from lessons_lib.problems.views import inline

VERDICTS = {True: "Right", False: "No"}
NOT_FOR_PAPER = re.compile(r"(?m)^#+ .*|(?<=^\*\*)\d+\. | The check follows[^.]*\.")


def items_in(lesson: NotebookNode) -> Iterator[Item]:
    for before, cell in pairwise(lesson.cells):
        if exercise := lessons.exercise_in(cell):
            task = markup.markdown(NOT_FOR_PAPER.sub("", before.source))
            solution = exercise.solution().code
            blank = markup.code(solution.splitlines()[0]) + '<div class="blank"></div>'
            yield Item(task + blank, task + markup.code(solution))
    for question in questions_in(lesson):
        start = markup.markdown(question.text) + '<ol type="a">'
        asked = "".join(f"<li>{inline(option.text)}</li>" for option in question.options)
        answered = "".join(
            f"<li>{inline(text)}{markup.markdown(f'**{VERDICTS[is_right]}.** {why}')}</li>"
            for text, is_right, why in question.options
        )
        yield Item(f"{start}{asked}</ol>", f"{start}{answered}</ol>")


def write_handouts(folder: Path, numbers: list[int] | None = None) -> list[Path]:
    """Write questions.html, key.html and worksheet.html, for all the lessons or for some."""
    items = [
        item._replace(heading="" if at else lesson.title)
        for lesson in contents.numbered(numbers)
        for at, item in enumerate(items_in(lessons.read(lesson.path)))
    ]
    if not items:
        raise ValueError("That lesson has no questions or exercises. Its own table marks it.")
    worksheet, worksheet_key = worksheet_parts()
    pages = {
        "questions.html": printable("Questions", sheet("Questions", items)),
        "key.html": printable("Key", "<h1>Key</h1>", numbered(items, True), worksheet_key),
        "worksheet.html": printable("Worksheet", worksheet.replace("</h1>", f"</h1>{NAME_LINE}")),
    }
    return files.write_files(folder, pages)
