"""Write the site. Plain pages need no kernel and no network."""

import shlex
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from tqdm import tqdm

from lessons_lib import files, page
from lessons_lib.course import lessons, markup
from lessons_lib.course.contents import FOLDER, PRACTICE
from lessons_lib.course.sheets import cheat_sheet
from lessons_lib.site.front import front_page
from lessons_lib.site.lesson import lesson_page
from lessons_lib.site.runtime import runtime

TEXT_STYLE = markup.CODE_STYLE + "@media (max-width: 600px) { td { overflow-wrap: anywhere; } }"
INSTALL = """# This installs the course if it is missing, as it is on Colab.
from importlib.util import find_spec

if not find_spec("lessons_lib"):
    %pip install --quiet {address}"""


def links(previous: str | None, following: str | None) -> str:
    named = [("index", "Contents"), (previous, "Previous"), (following, "Next")]
    return "".join(f'<a href="{name}.html">{text}</a>' for name, text in named if name)


def notebook(path: Path, install_from: str | None) -> str:
    lesson = lessons.read(path)
    if install_from:
        source = INSTALL.format(address=shlex.quote(install_from).replace("'", '"'))
        skipped = {"slideshow": {"slide_type": "skip"}}
        lesson.cells.insert(0, nbformat.v4.new_code_cell(source, id="install", metadata=skipped))
    return nbformat.writes(lesson)


def other_pages(with_python: bool) -> dict[str, str]:
    nav = f"<nav>{links(None, None)}</nav>"
    texts = {
        "glossary": FOLDER / "glossary.md",
        "credits": files.shipped("datasets") / "README.md",
    }
    pages = {"index.html": front_page(with_python), "cheat_sheet.html": cheat_sheet(nav)}
    for name, source in texts.items():
        body = markup.markdown(source.read_text(encoding="utf-8"))
        pages[f"{name}.html"] = page.page(name.capitalize(), body, nav, TEXT_STYLE)
    return pages


def write_site(folder: Path, with_python: bool = False, install_from: str | None = None) -> Path:
    """Run every lesson and write its page. No other file in the folder is touched."""
    stems = [path.stem for path in lessons.paths()]
    navs = [*map(links, [None, *stems[:-1]], [*stems[1:], None]), links(None, None)]
    paths = [*lessons.paths(), PRACTICE]
    pages = other_pages(with_python) | {path.name: notebook(path, install_from) for path in paths}
    files.check_folder(folder, [*pages, *(f"{path.stem}.html" for path in paths)])
    if with_python:
        files.write_files(folder / "python", runtime())
    with ThreadPoolExecutor(2) as kernels:
        # Pages are made here, one at a time: matplotlib's settings are shared by all threads.
        running = zip(kernels.map(lessons.run, map(lessons.read, paths)), paths, navs, strict=True)
        for lesson, path, nav in tqdm(running, "Lessons", len(paths), leave=False):
            pages[f"{path.stem}.html"] = lesson_page(lesson, path.stem, nav, with_python)
    files.write_files(folder, pages)
    return folder / "index.html"
