"""Read the lessons and run them."""

import os
import re
import tempfile
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode

from lessons_lib.course.contents import LESSONS
from lessons_lib.exercises import EXERCISES
from lessons_lib.exercises.checker import Exercise


def paths() -> list[Path]:
    return [lesson.path for lesson in LESSONS]


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def title(lesson: NotebookNode) -> str:
    return lesson.cells[0].source.splitlines()[0].removeprefix("# ")


def tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def exercise_in(cell: NotebookNode) -> Exercise | None:
    """The exercise that a cell checks, if any."""
    found = cell.cell_type == "code" and re.search(r"^(\w+_exercise)\.check", cell.source, re.M)
    return EXERCISES[found[1]] if found else None


class ThisPython(AsyncKernelManager):
    """Starts kernels in this environment, whichever other "python3" kernel is installed."""

    def _kernel_spec_manager_default(self) -> KernelSpecManager:
        return KernelSpecManager(kernel_dirs=[])


def run(lesson: NotebookNode) -> NotebookNode:
    """Run every cell in a fresh kernel, in an empty folder, and store the outputs in `lesson`."""
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            lesson,
            kernel_name="python3",
            kernel_manager_class=ThisPython,
            record_timing=False,
            coalesce_streams=True,
            extra_arguments=["--IPKernelApp.log_level=ERROR"],
            resources={"metadata": {"path": folder}},
        )
        # Lessons run side by side, and boosting crawls when its threads compete for the cores.
        client.execute(env={**os.environ, "OMP_NUM_THREADS": "1"})
    for cell in lesson.cells:
        for output in cell.get("outputs", []):
            # A plain matplotlib figure has no description, so its cell gives one.
            if "alt" in cell.metadata and "image/png" in output.get("data", {}):
                output.metadata["image/png"] = {"alt": cell.metadata.alt}
    return lesson
