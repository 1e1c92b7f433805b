"""One lesson that has been run, as a page."""

import re
from html import escape
from typing import Any

from nbformat import NotebookNode

from lessons_lib import files, page
from lessons_lib.course import lessons, markup, saving
from lessons_lib.course.practice import for_the_site
from lessons_lib.course.questions import question_cells, question_in
from lessons_lib.exercises.checker import Exercise

STYLE = markup.CODE_STYLE + files.asset("site/site.css")
ALREADY_RUN = "The code on this page has already been run, and the sliders work."
CAN_CHECK = "Type your answers to the exercises, and press <b>Check</b>. They stay in this browser."
CANNOT_CHECK = "To have your exercises checked, use the notebook."
NEEDS_A_NOTEBOOK = "<p><i>This tries your function on real data, so it needs a notebook.</i></p>"
UNSAVED = (
    '<aside class="unsaved" role="alert" hidden><p>This browser is not letting the page save your '
    "work. Download your code before you leave.</p></aside>"
)
SLIDE_BAR = (
    '<nav class="slide-bar" aria-label="Slides"><button data-step="-1" aria-label="Back">←</button>'
    '<span class="slide-number"></span><button data-step="1" aria-label="On">→</button></nav>'
)


def output_html(output: NotebookNode, widgets: dict[str, Any]) -> str:
    if output.output_type == "stream":
        return markup.printed(output.text) if output.name == "stdout" else ""
    if view := output.data.get(saving.WIDGET_VIEW):
        state = widgets[view["model_id"]]["state"]
        if "recording" in state:
            still = page.image(output.data, output.metadata, whole=True)
            return page.live("recording", state["recording"], still)
        if "problems" in state:
            return page.live("problems", for_the_site(state["lessons"]), output.data["text/html"])
        return "<p><i>This needs a notebook.</i></p>"
    if "image/png" in output.data:
        return page.image(output.data, output.metadata)
    if html := output.data.get("text/html"):
        html = page.plain_corners(re.sub(r"(?s)<style.*?</style>", "", html))
        return html if 'class="scroll' in html else page.scrolling(html)
    return markup.printed(output.data["text/plain"])


def exercise_html(exercise: Exercise, source: str, with_python: bool) -> str:
    start = source.partition(f"{exercise.name}.check")[0].rstrip()
    editor = (
        f'<div class="exercise" data-exercise="{exercise.name}"><textarea spellcheck="false" '
        f'autocapitalize="off" autocorrect="off" aria-label="Your code">{escape(start)}</textarea>'
        "<button>Check</button><small>Tab indents. To leave the box, press Esc and then "
        "Tab.</small>"
        '<p class="stale" hidden><i>You have changed the code since this check.</i></p>'
        '<div role="status"></div><p class="solved" hidden>You have solved this one before.</p>'
        '<details class="earlier" hidden><summary>You have solved this one before. Show your '
        f"earlier code</summary>{markup.printed('')}</details></div>"
    )
    return (
        f"{editor if with_python else markup.code(start)}"
        f"<details><summary>Hint</summary>{markup.markdown(exercise.clue)}</details>"
        f"<details><summary>Solution</summary>{markup.code(exercise.solution().code)}</details>"
    )


def cell_html(cell: NotebookNode, widgets: dict[str, Any], with_python: bool) -> str:
    if cell.cell_type == "markdown":
        return markup.markdown(re.sub(r'<span class="in-notebook">.*?</span>', "", cell.source))
    if exercise := lessons.exercise_in(cell):
        return exercise_html(exercise, cell.source, with_python)
    if "_exercise.apply(" in cell.source:
        return markup.code(cell.source) + NEEDS_A_NOTEBOOK
    return markup.code(cell.source) + "".join(output_html(out, widgets) for out in cell.outputs)


def question_key(cell: NotebookNode) -> str:
    """Where the browser keeps an answer. It follows the question's words, and not its place."""
    return f"question/{files.digest(question_in(cell.source).text.encode())}"


def lesson_page(lesson: NotebookNode, stem: str, links: str, with_python: bool) -> str:
    widgets = saving.widgets_in(lesson)
    questions, slide = question_cells(lesson), 0
    parts: list[str] = []
    for cell in lesson.cells:
        kind = cell.metadata.get("slideshow", {}).get("slide_type")
        slide += kind == "slide" or not parts
        marks = "" if kind == "skip" else f' data-slide="{slide}"'
        if cell in questions:
            right = [option.is_right for option in question_in(cell.source).options].index(True)
            marks += f' data-question="{question_key(cell)}" data-right="{right}"'
        parts.append(f"<div{marks}>{cell_html(cell, widgets, with_python)}</div>")
    if any(map(lessons.exercise_in, lesson.cells)):
        checks = CAN_CHECK if with_python else CANNOT_CHECK
        parts.insert(1, f"<aside><p>{ALREADY_RUN} {checks}</p></aside>")
    download = '<button class="download-code">Download my code</button>' * with_python
    nav = (
        f'<nav data-page="{stem}">{links}<a href="{stem}.ipynb" download>Notebook</a>'
        f'<button class="present">Present</button>{download}</nav>{SLIDE_BAR}'
    )
    scripts = ["work", "present", *["editor"] * with_python]
    script = "".join(files.asset(f"site/{name}.js") for name in scripts)
    return page.page(lessons.title(lesson), "\n".join([*parts, UNSAVED]), nav, STYLE, script)
