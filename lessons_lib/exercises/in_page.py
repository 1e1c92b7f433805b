"""Check code that was typed into a web page. This runs in the browser, which has only NumPy."""

import ast
import json
import linecache
import traceback
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

import lessons_lib
from lessons_lib.exercises import EXERCISES
from lessons_lib.exercises.display import printed
from lessons_lib.exercises.feedback import Feedback
from lessons_lib.exercises.running import run_on

LIBRARY = [
    *("Confusion", "confusion", "sweep", "roc_auc", "average_precision"),
    *("best_threshold", "cheapest_threshold", "proportion_interval"),
]
ONLY_NUMPY = "This page has only NumPy. For pandas or scikit-learn, use the lesson's notebook."


def functions_in(source: str) -> str:
    """Only the functions that some code defines."""
    with suppress(SyntaxError):
        found = (node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef))
        return "\n".join(map(ast.unparse, found))
    return ""


def run_cell(source: str, file: str, names: dict[str, Any]) -> None:
    # As in a notebook, the checker can then quote the code's lines.
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), names)


def feedback_on(name: str, source: str, earlier: list[str]) -> Feedback:
    """`earlier` is the code above this exercise, whose functions the learner may call."""
    exercise = EXERCISES[name]
    names: dict[str, Any] = {"np": np, "__name__": "__main__"}
    names |= {public: getattr(lessons_lib, public) for public in LIBRARY}
    for place, cell in enumerate(earlier):
        with suppress(Exception):
            run_cell(functions_in(cell), f"<cell {place}>", names)
    loading = run_on(lambda: run_cell(source, "<your code>", names), (), watch=False)
    if loading.error:
        said = "".join(traceback.format_exception_only(loading.error))
        feedback = Feedback("Crashed", "Python could not run your code.", said.rstrip())
    elif (wanted := exercise.answer.__name__) not in names:
        feedback = Feedback("Not yet", f"Your function must be called `{wanted}`.")
    else:
        feedback = exercise.judge(names[wanted])
    before = printed(loading.printed, "Before the check, you printed")
    return replace(feedback, code=f"{before}\n\n{feedback.code}".strip())


def check(name: str, source: str, earlier: list[str]) -> str:
    feedback = feedback_on(name, source, earlier)
    if "ModuleNotFoundError" in feedback.code:
        feedback = Feedback("Crashed", ONLY_NUMPY)
    return json.dumps({**vars(feedback), "html": feedback._repr_html_()})
