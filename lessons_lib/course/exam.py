"""Exam papers, their keys and a quiz. Every version has the same kinds, with its own numbers."""

import csv
import io
import secrets
from pathlib import Path

from lessons_lib import files
from lessons_lib.course.contents import CORE
from lessons_lib.course.printing import Item, numbered, printable, sheet
from lessons_lib.course.quiz import check_installed, quiz
from lessons_lib.problems import bank, views
from lessons_lib.problems.dice import Dice
from lessons_lib.problems.problem import Choice, Problem
from lessons_lib.problems.written_case import written_case

MOST_VERSIONS, MOST_PROBLEMS = 500, 60
NAMES = ("key.html", "key.csv", "papers.html", "paper_[0-9][0-9][0-9].html", "quiz.zip")
UNFINISHED = ".unfinished-exam"  # It lists the files' digests, while they are being written.
NOTE = (
    "<p>Each problem is worth 1 mark, and the last is worth 10. Where there are options, circle "
    "one. You may use a calculator.</p>"
)


def short_answer(problem: Problem) -> str:
    return problem.answer.letter if isinstance(problem.answer, Choice) else problem.answer.written


def in_key(problem: Problem) -> str:
    answer = problem.answer
    if isinstance(answer, Choice):
        return f"<p><b>({answer.letter})</b> {views.answered(problem)}</p>"
    low, high = (answer.value + step * answer.tolerance for step in (-1, 1))
    write = "{:.3f}" if answer.unit == "decimal" else "{:.1%}"
    accept = (
        ""
        if answer.unit == "count"
        else f" <i>Accept {write.format(low)} to {write.format(high)}.</i>"
    )
    return f"<p>{views.answered(problem)}{accept}</p>"


def within(value: int, option: str, low: int, high: int) -> int:
    if not low <= value <= high:
        raise ValueError(f"--{option} must be from {low} to {high:,}, not {value}.")
    return value


def leftovers_in(folder: Path) -> list[Path]:
    """The files of an exam that was cut short. Any other may have been handed out, and stays."""
    folder.mkdir(parents=True, exist_ok=True)
    planned = (folder / UNFINISHED).read_text() if (folder / UNFINISHED).exists() else ""
    found = [path for pattern in NAMES for path in sorted(folder.glob(pattern))]
    for path in found:
        if files.digest(path.read_bytes()) not in planned:
            raise ValueError(
                f"{folder} already holds {path.name}. An exam replaces no file, and no command "
                "replaces an exam. Choose another folder."
            )
    return found


def write_once(folder: Path, contents: dict[str, bytes]) -> None:
    for path in leftovers_in(folder):
        path.unlink()
    files.write_whole(folder / UNFINISHED, " ".join(map(files.digest, contents.values())).encode())
    for name, content in contents.items():
        files.write_whole(folder / name, content)
    (folder / UNFINISHED).unlink()


def write_exam(
    folder: Path, seed: int | None, versions: int, problems: int, lessons: list[int] | None
) -> list[Path]:
    within(versions, "versions", 1, MOST_VERSIONS)
    within(problems, "problems", 1, MOST_PROBLEMS)
    chosen = bank.lessons_of(tuple(lessons or (lesson.number for lesson in CORE[1:])))
    check_installed()
    papers = [f"paper_{version:03}.html" for version in range(1, versions + 1)]
    seed = secrets.randbits(32) if seed is None else within(seed, "seed", 0, 2**32 - 1)
    leftovers_in(folder)  # This refuses a folder that is in use, before any work is done.

    kinds, drawn = bank.plan(chosen, problems, Dice(seed)), []
    command = (
        f"--seed {seed} --versions {versions} --problems {problems} --lessons "
        f"{' '.join(map(str, chosen))}"
    )
    sheets, keys = (
        [],
        [f"<h1>Key</h1><p>To make these papers again, use <code>{command}</code>.</p>"],
    )
    table = [["version", "number", "kind", "answer"]]
    for version in range(1, versions + 1):
        dice = Dice(seed, version)
        drawn.append([bank.draw(kind, dice) for kind in kinds])
        case = written_case(dice)
        items = [Item(views.on_paper(problem), in_key(problem)) for problem in drawn[-1]]
        items.append(
            Item(f'{views.html(case.text)}<div class="writing"></div>', views.html(case.rubric))
        )
        sheets.append(sheet(f"Classification metrics: version {version}", items, NOTE))
        keys.append(f"<article><h2>Version {version}</h2>{numbered(items, True)}</article>")
        answers = [*zip((kind.name for kind in kinds), map(short_answer, drawn[-1]), strict=True)]
        answers.append(("written_case", case.answer))
        table += [[str(version), str(number), *row] for number, row in enumerate(answers, 1)]
    text = io.StringIO()
    csv.writer(text).writerows(table)
    contents = {
        "papers.html": printable("Exam papers", *sheets).encode(),
        "key.html": printable("Key", *keys).encode(),
        "key.csv": text.getvalue().encode(),
        "quiz.zip": quiz(drawn),
    }
    alone = {n: printable("Exam paper", s).encode() for n, s in zip(papers, sheets, strict=True)}
    write_once(folder, contents | alone)
    return [folder / name for name in contents]
