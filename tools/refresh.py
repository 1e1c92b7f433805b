"""Run the lessons and store their outputs: `python3 run.py python tools/refresh.py [NN ...]`.

Run twice, it changes nothing.
"""

import re
import sys
from hashlib import sha256
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lessons_lib import files
from lessons_lib.course import contents, lessons, saving
from lessons_lib.course.questions import questions_in
from lessons_lib.course.sheets import cheat_sheet
from lessons_lib.course.start import REVISION

# These apply only while jupyterlab-deck is presenting.
SLIDE_STYLES = {
    ".jp-deck-mod-onscreen": {"--jp-content-font-size1": "19px", "--jp-code-font-size": "15px"},
    ".jp-deck-mod-onscreen .jp-RenderedMarkdown table": {"font-size": "17px"},
    # JupyterLab leaves room to scroll past the end, and then scrolls a slide out of sight.
    ".jp-WindowedPanel-outer:has(.jp-deck-mod-onscreen)::after": {"display": "none"},
}
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
    "@deathbeds/jupyterlab-fonts": {"styles": SLIDE_STYLES},
}


def for_storage(lesson: NotebookNode) -> NotebookNode:
    """Keep only what a reader with no kernel can use: a stored widget shows "model not found"."""
    lesson.metadata = nbformat.from_dict(METADATA)
    for cell in lesson.cells:
        if "<details>" in cell.source:  # Or a double click would show every answer.
            cell.metadata["editable"] = False
        if lessons.tagged(cell, "nbval-ignore-output"):
            cell.outputs = []
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(saving.WIDGET_VIEW, None)
            output.get("metadata", {}).pop(files.MARK, None)
    return lesson


def stamp(path: Path, content: str) -> str:
    """The file's revision, which goes up by one whenever its content has changed."""
    old = REVISION.search(path.read_bytes()) if path.exists() else None
    digest = sha256(content.encode()).hexdigest()[:8]
    number = 2 if not old else int(old[1]) + (old[2].decode() != digest)
    return f"course revision {number} {digest}"


def with_maps(text: str, folder: str = "") -> str:
    """The same, with its tables of lessons made afresh from the contents."""
    for heading, part in (("The course", contents.CORE), ("Going further", contents.OPTIONAL)):
        table = contents.table(part, heading, folder)
        text = re.sub(rf"\| {heading} \| The puzzle \|(\n\|.*)+", table, text)
    return text


def refresh(path: Path) -> None:
    lesson = lessons.read(path)
    questions_in(lesson)
    for cell in lesson.cells:
        cell.source = with_maps(cell.source)
    for entry in (entry for entry in contents.LESSONS if entry.path == path):
        links = " | ".join(f"{way}: {to.link()}" for way, to in contents.neighbours(entry).items())
        lesson.cells[-1].source = re.sub(
            r"(?m)^(Previous|Next): .*", links, lesson.cells[-1].source
        )
    revision = stamp(path, "".join(cell.source for cell in lesson.cells))
    for_storage(lessons.run(lesson)).metadata[files.MARK] = revision
    files.write_whole(path, f"{nbformat.writes(lesson)}\n".encode())


def write_stamped(path: Path, text: str) -> None:
    text = text.partition("<!-- course revision")[0].rstrip()
    files.write_whole(path, f"{text}\n\n<!-- {stamp(path, text)} -->\n".encode())


def main(wanted: list[str]) -> None:
    for path in [*lessons.paths(), contents.PRACTICE]:
        if not wanted or path.name.startswith(tuple(wanted)):
            refresh(path)
            print("Refreshed", path.name)
    readme, glossary = contents.FOLDER.parent / "README.md", contents.FOLDER / "glossary.md"
    files.write_whole(readme, with_maps(readme.read_text("utf-8"), "notebooks/").encode())
    write_stamped(glossary, glossary.read_text("utf-8"))
    write_stamped(contents.FOLDER / "cheat_sheet.html", cheat_sheet())


if __name__ == "__main__":
    main(sys.argv[1:])
