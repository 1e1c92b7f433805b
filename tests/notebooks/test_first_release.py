"""Learners keep their lessons, and programs read the report. Both must go on working."""

import json
import subprocess
from pathlib import Path

import nbformat
import pytest

from lessons_lib import sample_file
from lessons_lib.course import lessons
from lessons_lib.course.cli import main

ROOT = Path(__file__).parents[2]


def released(path):
    done = subprocess.run(["git", "show", f"3b3b071:{path}"], cwd=ROOT, capture_output=True)
    if done.returncode:
        pytest.skip("this copy lacks the project's history")
    return done.stdout.decode()


@pytest.mark.parametrize("path", lessons.paths()[:15], ids=lambda path: path.stem)
def test_a_copy_from_the_first_release_runs(path):
    lesson = nbformat.reads(released(f"notebooks/{path.name}"), 4)
    beside_it = f"import shutil; shutil.copy({str(sample_file())!r}, '.')"
    lesson.cells.insert(0, nbformat.v4.new_code_cell(beside_it))
    code = [cell for cell in lessons.run(lesson).cells if cell.cell_type == "code"]
    assert all(cell.execution_count for cell in code)


def paths_in(value, above=""):
    if isinstance(value, list):
        return {path for item in value for path in paths_in(item, above)}
    if isinstance(value, dict):
        return {path for key, item in value.items() for path in paths_in(item, f"{above}/{key}")}
    return {above}


def test_its_commands_and_json_keys_still_work(tmp_path, capsys):
    assert main(["start", str(tmp_path), "--copy-only"]) == 0
    assert main(["handouts", str(tmp_path / "sheets"), "--lessons", "1", "2", "3"]) == 0
    capsys.readouterr()
    options = "--label defaulted --score logistic --score boosting --positive 1 --threshold 0.3"
    file, page = tmp_path / "sample_predictions.csv", tmp_path / "report.html"
    assert main(["report", str(file), *options.split(), "--json", "-o", str(page)]) == 0
    keys = Path(__file__).with_name("first_release_keys.txt").read_text().split()
    assert len(keys) > 30 and set(keys) <= paths_in(json.loads(capsys.readouterr().out))
