"""The same problems as a QTI quiz, in which each student is dealt one version of each."""

import base64
import tempfile
import textwrap
from importlib.util import find_spec
from pathlib import Path

from lessons_lib.problems import views
from lessons_lib.problems.problem import Number, Problem

DOTS_PER_INCH = 110


def check_installed() -> None:
    if not find_spec("text2qti"):
        raise ValueError('The quiz needs text2qti. In a clone of the course: pip install ".[exam]"')


def entry(mark: str, text: str) -> str:
    return f"{mark:4}{textwrap.indent(text.strip(), '    ').lstrip()}\n"


def question(problem: Problem, picture: Path) -> str:
    text, answer = problem.text, problem.answer
    if problem.figure:
        drawn = problem.figure()
        picture.write_bytes(base64.b64decode(drawn.encoded("png", DOTS_PER_INCH)))
        text += f"\n\n![{drawn.description}]({picture.as_posix()})"
    if isinstance(answer, Number):
        scale = 100 if answer.written.endswith("%") else 1
        text += f"\n\n{answer.instruction}" + " Type the number only, with no % sign." * (scale > 1)
        marking = entry("=", f"{scale * answer.value:.4f} +- {scale * answer.tolerance:.4f}")
    else:
        options = zip("abcdef", answer.options, strict=False)
        marking = "".join(
            entry(f"{'*' * (o == answer.right)}{letter})", o) for letter, o in options
        )
    return entry("1.", text) + entry("...", views.answered(problem)) + marking


def quiz(versions: list[list[Problem]]) -> bytes:
    from text2qti.config import Config
    from text2qti.qti import QTI
    from text2qti.quiz import Quiz

    parts = ["Quiz title: Classification metrics\nshow correct answers: false\n"]
    with tempfile.TemporaryDirectory() as folder:
        for number, group in enumerate(zip(*versions, strict=True)):
            parts.append("GROUP\npick: 1\npoints per question: 1\n")
            for version, problem in enumerate(group):
                asked = question(problem, Path(folder, f"figure_{number}_{version}.png"))
                # text2qti refuses the same question twice, and small numbers can repeat.
                parts.append(
                    asked.replace("1.  ", f"1.  (Problem {number + 1}, version {version + 1}) ", 1)
                )
            parts.append("END_GROUP\n")
        return QTI(Quiz("\n".join(parts), config=Config())).zip_bytes()
