"""Each lesson, run once with the displayed solutions pasted in."""

import json
import re
import sys
from pathlib import Path

import nbformat
import pytest

from lessons_lib.course import lessons

INSPECT = """
import json as _json, pathlib as _pathlib, sys as _sys
_status = _pathlib.Path("/proc/self/status")
_memory = _status.read_text() if _status.exists() else ""
_sys.path.insert(0, {root!r})
from tests import layout as _layout
_clashes = []
for _shown in Out.values():
    if hasattr(_shown, "scene"):
        _clashes += _layout.scene_clashes(_shown.scene)
    elif hasattr(_shown, "description") and hasattr(_shown, "figure"):
        _clashes += _layout.clashes(_shown.figure)
print(_json.dumps([_clashes, _memory]))
"""


@pytest.fixture(scope="module", params=lessons.paths(), ids=lambda path: path.stem)
def solved(request):
    lesson = lessons.read(request.param)
    for cell in lesson.cells:
        if exercise := lessons.exercise_in(cell):
            stub, check = cell.source.split("\n\n\n")
            assert stub.splitlines()[0] == exercise.solution().code.splitlines()[0]
            cell.source = f"{exercise.solution().code}\n\n\n{check}"
    root = str(Path(__file__).parents[2])
    lesson.cells.append(nbformat.v4.new_code_cell(INSPECT.format(root=root)))
    lessons.run(lesson)
    return lesson, *json.loads(lesson.cells.pop().outputs[0].text)


def test_the_displayed_solutions_pass(solved):
    checks = [
        cell.outputs[0].data["text/plain"] for cell in solved[0].cells if lessons.exercise_in(cell)
    ]
    assert [feedback for feedback in checks if not feedback.startswith("Correct")] == []


DECIDED = {
    "launch": "The filter catches 87.5% of the test spam. Do not launch it.",
    "new_town": "the other town would have a precision of 11.8%. Do not use it.",
    "switch": "The gain from the new model is 55 defaulters. Keep the old model.",
    "saving": "Before the fee, the scores save 0.093 per customer. Do not buy them.",
    "better_filter": "may be as low as 48.0%. It is not clearly better.",
}


def test_the_cell_after_a_decision_says_it_in_a_sentence(solved):
    for cell in solved[0].cells:
        for topic in re.findall(r"(\w+)_exercise\.apply", cell.source):
            assert cell.outputs[0].data["text/plain"].endswith(DECIDED[topic])


def test_no_text_in_a_picture_overlaps_or_is_cut_off(solved):
    assert solved[1] == []


@pytest.mark.skipif(sys.platform != "linux", reason="peak memory is read from /proc")
def test_the_kernel_stays_under_500_mb(solved):
    assert int(re.search(r"VmHWM:\s+(\d+) kB", solved[2])[1]) * 1024 < 500e6
