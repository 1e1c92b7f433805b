"""The project as a user installs it, far from the checkout. These tests download from PyPI."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from lessons_lib.course.contents import LESSONS
from tests import lab as driver

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.install


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_does_everything(tmp_path, source):
    uv, programs = os.environ.get("UV", "uv"), tmp_path / "env/bin"
    run(uv, "venv", "--python", sys.executable, "env", cwd=tmp_path)
    if source == "wheel":
        run(uv, "build", "--wheel", "--out-dir", tmp_path, cwd=ROOT)
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(uv, "pip", "install", "--python", programs / "python", package, cwd=tmp_path)
    course = programs / "metrics-course"

    with (
        driver.serve(tmp_path, [course]) as lab,
        driver.chromium() as browser,
        lab.open(browser, "00_start_here.ipynb") as page,
    ):
        driver.run_all(page)
        page.locator(".lessons-explorer input").press("End")
        assert str(tmp_path) in driver.ask_python(page, "import lessons_lib; print(lessons_lib)")

    if source == "wheel":
        run(course, "site", "site", cwd=tmp_path)  # This runs every lesson.
        assert len(list(tmp_path.glob("site/[01]*.html"))) == len(LESSONS)
    sample = lab.folder / "sample_predictions.csv"
    report = run(
        course, "report", sample, "--score", "boosting", "--json", "-o", "r.html", cwd=tmp_path
    )
    assert json.loads(report)["rows"] == 4000


COLAB_PYTHON = "3.13"
COLAB = [
    "numpy==2.1.3",
    "pandas==2.2.3",
    "scipy==1.16.3",
    "scikit-learn==1.6.1",
    "matplotlib==3.10.0",
    "ipywidgets==7.7.1",
    "anywidget==0.9.21",
    "ipython==7.34.0",
    "ipykernel==6.17.1",
    "charset-normalizer==3.4.9",
]
ON_COLAB = """
from lessons_lib import upload_predictions
from lessons_lib.course import lessons, saving

for path in lessons.paths():
    cells = lessons.run(lessons.read(path)).cells
    shown = [out.get("data", {}) for cell in cells for out in cell.get("outputs", [])]
    assert any(saving.WIDGET_VIEW in data and "image/png" in data for data in shown), path
form = upload_predictions()
for content, expected in ((b"", "empty"), (b"label,score\\n1,.9\\n0,.2\\n1,.4", "Download")):
    form.attempt(lambda: form.load({"name": "a.csv", "size": len(content)}, [content]))
    if content:
        form.button.click()
    assert expected in form.message.value, form.message.value
"""


def test_on_colabs_versions_it_replaces_nothing_and_each_lesson_runs_alone(tmp_path, monkeypatch):
    uv, python = os.environ.get("UV", "uv"), tmp_path / "env/bin/python"
    monkeypatch.setenv("PYENV_VERSION", COLAB_PYTHON)  # uv downloads it, unless pyenv has it.
    run(uv, "venv", "--python", COLAB_PYTHON, "env", cwd=tmp_path)
    run(uv, "pip", "install", "--python", python, *COLAB, cwd=tmp_path)
    run(uv, "pip", "install", "--python", python, "--compile-bytecode", ROOT, cwd=tmp_path)
    assert set(COLAB) <= set(run(uv, "pip", "freeze", "--python", python, cwd=tmp_path).split())
    run(python, "-c", ON_COLAB, cwd=tmp_path)
