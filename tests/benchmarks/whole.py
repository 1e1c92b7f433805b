"""Whole lessons and whole commands, from a cold start. Memory figures need Linux."""

import re
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import nbformat
import pandas as pd

from lessons_lib import load_fraud
from lessons_lib.course import lessons
from tests import lab as driver
from tests.benchmarks.timing import RNG, sample, seconds, times

PEAK = "print(open('/proc/self/status').read())"


def megabytes(status):
    return f"{int(re.search(r'VmHWM:.(.*)kB', status)[1]) * 1024 / 1e6:,.0f} MB"


def run_all(lesson):
    lesson.cells.append(nbformat.v4.new_code_cell(PEAK))
    took = median(seconds(partial(lessons.run, lesson), 0, least=1) for _ in range(3))
    return took, megabytes(lesson.cells[-1].outputs[0].text)


def notebooks():
    """Run All in a fresh kernel (median of 3), beside a notebook that only imports."""
    imports = "import numpy, pandas, matplotlib.pyplot, sklearn.metrics"
    floor, memory = run_all(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(imports)]))
    yield ["notebook", "time", "/ imports only", "peak memory"]
    yield ["imports only", f"{floor:.1f} s", "", memory]
    for path in lessons.paths():
        took, memory = run_all(lessons.read(path))
        yield [path.stem, f"{took:.1f} s", times(took / floor), memory]


def command(*arguments):
    script = f"from lessons_lib.course.cli import main; assert main() == 0; {PEAK}"
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, check=True
    )
    return time.perf_counter() - start, megabytes(done.stdout.decode())


USUAL = """
import sys, pandas
from sklearn import metrics
table = pandas.read_csv(sys.argv[1])
print(metrics.classification_report(table.y_true, table.y_prob >= 0.5))
print(metrics.roc_auc_score(table.y_true, table.y_prob))
print(metrics.average_precision_score(table.y_true, table.y_prob))
"""


def report():
    """`report --json` beside a bare scikit-learn script, each from a cold start; median of 3."""
    yield ["rows", "columns", "positives", "time", "speed-up", "peak memory", "with -o PAGE"]
    cases = [(rows, 2, p) for rows in (2_000, 100_000, 1_000_000) for p in (0.5, 0.01)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "predictions.csv")
        for rows, width, prevalence in [*cases, (1_000_000, 4, 0.1), (200_000, 30, 0.1)]:
            y, score = sample(rows, prevalence)
            columns = {"y_true": y * 1, "y_prob": score, "y_pred": (score >= 0.5) * 1}
            columns |= {"id": range(rows)} | {
                f"f{n}": RNG.normal(size=rows) for n in range(width - 4)
            }
            pd.DataFrame(columns).iloc[:, :width].to_csv(path, index=False)
            usual = partial(
                subprocess.run, [sys.executable, "-c", USUAL, path], capture_output=True
            )
            took, memory = sorted(command("report", path, "--json") for _ in range(3))[1]
            theirs = median(seconds(usual, 0, least=1) for _ in range(3))
            page = command("report", path, "-o", path.with_suffix(".html"))[0]
            case = [f"{rows:,}", width, f"{prevalence:.0%}"]
            yield [*case, f"{took:.2f} s", times(theirs / took), memory, f"{page:.1f} s"]


def commands():
    """The other commands, and the slowest data set to load."""
    yield ["what", "time"]
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        with driver.serve(Path(folder)):
            yield ["start, until JupyterLab answers", f"{time.perf_counter() - start:.1f} s"]
        for name in ("site", "handouts"):
            yield [name, f"{command(name, Path(folder, name))[0]:.1f} s"]
        papers = command("exam", Path(folder, "exam"), "--versions", "120")[0]
        yield ["exam, 120 papers", f"{papers:.1f} s"]
    yield ["load_fraud", f"{seconds(load_fraud):.2f} s"]
