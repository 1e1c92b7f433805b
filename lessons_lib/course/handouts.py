"""A question sheet and its key, made from the lessons' own questions and exercises."""

import re
from itertools import pairwise
from pathlib import Path

from nbformat import NotebookNode

from lessons_lib import files, page
from lessons_lib.course import contents, lessons, markup
from lessons_lib.course.questions import questions_in
from lessons_lib.course.sheets import worksheet_parts

VERDICTS = {True: "Right", False: "No"}


def stem(source: str) -> str:
    """A cell's text, without its heading."""
    return markup.markdown(re.sub(r"(?m)^#+ .*", "", source))


def items(lesson: NotebookNode) -> list[tuple[str, str]]:
    """Each exercise and question, as it is asked and as it is answered."""
    found = []
    for before, cell in pairwise(lesson.cells):
        if exercise := lessons.exercise_in(cell):
            task, solution = stem(before.source), exercise.solution().code
            blank = markup.code(solution.splitlines()[0]) + '<div class="blank"></div>'
            found.append((task + blank, task + markup.code(solution)))
    for number, question in enumerate(questions_in(lesson), 1):
        start = markup.markdown(f"**{number}.** {question.text}") + '<ol type="a">'
        asked = "".join(f"<li>{option.text}</li>" for option in question.options)
        answered = "".join(
            f"<li>{text}{markup.markdown(f'**{VERDICTS[is_right]}.** {why}')}</li>"
            for text, is_right, why in question.options
        )
        found.append((f"{start}{asked}</ol>", f"{start}{answered}</ol>"))
    return found


def write_handouts(folder: Path, numbers: list[int] | None = None) -> list[Path]:
    """Write questions.html, key.html and worksheet.html, for all the lessons or for some."""
    chosen = contents.numbered(numbers)
    worksheet, worksheet_key = worksheet_parts()
    bodies = {"questions": "<h1>Questions</h1>", "key": "<h1>Key</h1>"}
    for lesson in (lessons.read(entry.path) for entry in chosen):
        for name, parts in zip(list(bodies), zip(*items(lesson), strict=True), strict=False):
            sections = "".join(f"<section>{part}</section>" for part in parts)
            bodies[name] += f"<h2>{lessons.title(lesson)}</h2>{sections}"
    bodies |= {"key": bodies["key"] + worksheet_key, "worksheet": worksheet}
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{name}.html" for name in bodies]
    for path in paths:
        files.check_replaceable(path)
    for path, (name, body) in zip(paths, bodies.items(), strict=True):
        files.write_page(path, page.page(name.capitalize(), body, style=markup.CODE_STYLE))
    return paths
