"""Give the learner a copy of the lessons to work in, keep it up to date, and open it."""

import os
import re
import shlex
from pathlib import Path

from lessons_lib.course.contents import FOLDER, LESSONS
from lessons_lib.files import set_aside, write_whole
from lessons_lib.wording import counted

# Written into each file by tools/refresh.py. It survives the learner's own changes.
REVISION = re.compile(rb"course revision (\d+) (\w+)")


def revision(path: Path) -> int:
    found = path.is_file() and REVISION.search(path.read_bytes())
    return int(found[1]) if found else 1


def originals(folder: Path) -> list[Path]:
    """The lessons, and then the files that go with them."""
    if folder.resolve() == FOLDER.resolve():
        raise ValueError(f"{folder} holds the course's own lessons. Name another folder.")
    others = sorted(path for path in FOLDER.glob("[a-z]*.*") if path.is_file())
    return [*(lesson.path for lesson in LESSONS), *others]


def outdated(folder: Path) -> list[Path]:
    """The originals that are newer than the learner's copies."""
    copied = [path for path in originals(folder) if (folder / path.name).is_file()]
    return [path for path in copied if revision(path) > revision(folder / path.name)]


def copy_lessons(folder: Path) -> list[str]:
    """Copy what the folder lacks, never touching what it has, and say what was done."""
    missing = [path for path in originals(folder) if not os.path.lexists(folder / path.name)]
    folder.mkdir(parents=True, exist_ok=True)
    for original in missing:
        write_whole(folder / original.name, original.read_bytes())
    said = [
        f"Copied {counted(len(missing), 'file')} to {folder}."
        if missing
        else f"Your work is in {folder}."
    ]
    if newer := outdated(folder):
        said += ["These have a newer version:", *(f"  {path.name}" for path in newer)]
        command = shlex.join(["metrics-course", "update", str(folder)])
        said += [f"To get them, and keep your own copies beside them, run: {command}"]
        said += ["In a clone, put `python3 run.py` before that."]
    return said


def update_lessons(folder: Path) -> list[str]:
    """Bring in each newer version. The learner's copy gets another name, and is not changed."""
    if not folder.is_dir():
        raise ValueError(f"There is no folder {folder}. Name the one that holds your lessons.")
    said = []
    for original in outdated(folder):
        copy = folder / original.name
        kept = set_aside(copy, "my_work")
        write_whole(copy, original.read_bytes())
        said.append(f"Updated {copy.name}. Your earlier copy is {kept.name}.")
    return [*(said or ["No lesson has a newer version."]), *copy_lessons(folder)]


def open_lab(folder: Path, options: list[str]) -> None:
    """Run JupyterLab on the first lesson. Its token stays on unless the options turn it off."""
    from jupyterlab.labapp import LabApp

    opening = [
        f"--LabApp.default_url=/lab/tree/{LESSONS[0].path.name}",
        f"--ServerApp.root_dir={folder.resolve()}",
    ]
    LabApp.launch_instance([*opening, *options])
