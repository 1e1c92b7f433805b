"""From a file to its report, for the command and for the upload form."""

import shlex
from pathlib import Path

from lessons_lib.metrics import inputs
from lessons_lib.reading.predictions import Predictions
from lessons_lib.reading.questions import Unclear
from lessons_lib.report.evaluation import assess
from lessons_lib.report.report import Report
from lessons_lib.report.results import Setting


def report_on(found: Predictions, source: str, threshold: float | None) -> Report:
    """A threshold that is given replaces any that the file's own predictions show."""
    repeats = found.repeated and (found.repeated[0], len(set(found.repeated[1])))
    threshold = None if threshold is None else inputs.number(threshold, "threshold")
    models = {
        name: (output.values, output.threshold if threshold is None else threshold)
        for name, output in found.models.items()
    }
    setting = Setting(found.label, source, tuple(found.notes), repeats)
    return assess(found.truth, found.names, models, setting)


def passed_over(found: Predictions) -> str:
    return f"Columns passed over: {inputs.listed(found.passed_over, 30)}." * bool(found.passed_over)


def as_command(unclear: Unclear, file: Path, others: list[str]) -> str:
    """A reader's questions, and one whole command with the best guess at each."""
    words = ["metrics-course", "report", str(file)]
    for name, given in unclear.options.given().items():
        option = f"--{name.removesuffix('s')}"
        for value in given if isinstance(given, tuple) else [given]:
            words += [f"{option}={value}"] if value.startswith("-") else [option, value]
    asked = "\n".join(map(str, unclear.questions))
    return f"{asked}\nIf the first of each is right, run:\n  {shlex.join(words + others)}"
