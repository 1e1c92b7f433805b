"""The course as static pages, with live explorers. They need no kernel and no network."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from tqdm import tqdm

from lessons_lib import files, page
from lessons_lib.course import lessons, markup
from lessons_lib.course.contents import PRACTICE
from lessons_lib.course.practice import for_the_site
from lessons_lib.course.sheets import cheat_sheet

COURSE = "Classification metrics"
WELCOME = f"""# {COURSE}

When is a classifier any good? This course teaches the confusion matrix, the accuracy trap,
precision and recall, F1 and AUC, on real data.

The sliders and questions on these pages work as they are. To change the code, or to have your
exercises checked, open the same lessons as notebooks.
"""
READING_ONLY = (
    "<aside><p>On this page the code has already been run. The sliders work, and each exercise's "
    "hint and solution unfold. To run code yourself, use the notebook.</p></aside>"
)


def output_html(output: NotebookNode, widgets: dict[str, Any]) -> str:
    if output.output_type == "stream":
        return markup.printed(output.text) if output.name == "stdout" else ""
    if view := output.data.get(lessons.WIDGET_VIEW):
        state = widgets[view["model_id"]]["state"]
        if "recording" in state:
            return page.live(
                "recording", state["recording"], page.image(output.data, output.metadata)
            )
        if "problems" in state:
            return page.live("problems", for_the_site(state["lessons"]), output.data["text/html"])
        return "<p><i>This needs a notebook.</i></p>"
    if "image/png" in output.data:
        return page.image(output.data, output.metadata)
    if html := output.data.get("text/html"):
        html = page.plain_corners(re.sub(r"(?s)<style.*?</style>", "", html))
        return html if 'class="scroll' in html else page.scrolling(html)
    return markup.printed(output.data["text/plain"])


def cell_html(cell: NotebookNode, widgets: dict[str, Any]) -> str:
    if cell.cell_type == "markdown":
        return markup.markdown(cell.source)
    if exercise := lessons.exercise_in(cell):
        hint, solution = markup.markdown(exercise.clue), markup.code(exercise.solution().code)
        return (
            f"{markup.code(cell.source)}<details><summary>Hint</summary>{hint}</details>"
            f"<details><summary>Solution</summary>{solution}</details>"
        )
    return markup.code(cell.source) + "".join(output_html(out, widgets) for out in cell.outputs)


def navigation(previous: str | None, following: str | None) -> str:
    links = [("index", "Contents", ""), (previous, "Previous", "prev"), (following, "Next", "next")]
    shown = (f'<a href="{name}.html" rel="{rel}">{text}</a>' for name, text, rel in links if name)
    return f"<nav>{''.join(shown)}</nav>"


def lesson_page(lesson: NotebookNode, nav: str) -> str:
    saved = lesson.metadata.get("widgets", {}).get("application/vnd.jupyter.widget-state+json", {})
    opening, *rest = (cell_html(cell, saved.get("state", {})) for cell in lesson.cells)
    body = "\n".join([opening, READING_ONLY, *rest])
    return page.page(lessons.title(lesson), body, nav, markup.CODE_STYLE)


def contents() -> str:
    """The welcome, then the first lesson's own map of the course."""
    first = lessons.paths()[0]
    lesson = lessons.read(first)
    the_map = [cell.source for cell in lesson.cells if lessons.tagged(cell, "map")]
    start = f"Begin with [{lessons.title(lesson)}]({first.name})."
    credit = "The [data credits](credits.html) name each data set's makers and licence."
    return page.page(COURSE, markup.markdown("\n\n".join([WELCOME, start, *the_map, credit])))


def write_site(folder: Path) -> Path:
    """Run every lesson and write its page. No other file in the folder is touched."""
    nav, paths = navigation(None, None), lessons.paths()
    texts = {
        "glossary": lessons.FOLDER / "glossary.md",
        "credits": files.shipped("datasets") / "README.md",
    }
    pages = {"index": contents(), "cheat_sheet": cheat_sheet(nav)}
    for name, source in texts.items():
        body = markup.markdown(source.read_text(encoding="utf-8"))
        pages[name] = page.page(name.capitalize(), body, nav, markup.CODE_STYLE)
    names = [path.stem for path in paths]
    navs = [*map(navigation, [None, *names[:-1]], [*names[1:], None]), nav]
    paths, names = [*paths, PRACTICE], [*names, PRACTICE.stem]
    files.check_folder(folder, [f"{name}.html" for name in [*pages, *names]])
    with ThreadPoolExecutor(2) as kernels:
        # Pages are made here, one at a time: matplotlib's settings are shared by all threads.
        running = map(lesson_page, kernels.map(lessons.run, map(lessons.read, paths)), navs)
        pages.update(zip(names, tqdm(running, "Lessons", len(names), leave=False), strict=True))
    files.write_files(folder, {f"{name}.html": html for name, html in pages.items()})
    return folder / "index.html"
