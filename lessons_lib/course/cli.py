"""The `metrics-course` command. Each subcommand imports only what it needs, to start quickly."""

import argparse
import io
import json
import os
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from lessons_lib import files

if TYPE_CHECKING:
    from lessons_lib.reading.questions import Unclear


def start(options: argparse.Namespace) -> None:
    from lessons_lib.course.start import copy_lessons, open_lab

    print(*copy_lessons(options.folder), sep="\n", flush=True)
    if not options.copy_only:
        open_lab(options.folder, options.for_lab)


def update(options: argparse.Namespace) -> None:
    from lessons_lib.course.start import update_lessons

    print(*update_lessons(options.folder), sep="\n")


def site(options: argparse.Namespace) -> None:
    from lessons_lib.site.build import write_site

    print("Wrote", write_site(options.folder, options.with_python, options.install_from))


def handouts(options: argparse.Namespace) -> None:
    from lessons_lib.course.handouts import write_handouts

    print("Wrote", *write_handouts(options.folder, options.lessons), sep="\n  ")


def exam(options: argparse.Namespace) -> None:
    from lessons_lib.course.exam import write_exam

    given = options.seed, options.versions, options.problems, options.lessons
    print(
        "Wrote each paper as a file of its own, and",
        *write_exam(options.folder, *given),
        sep="\n  ",
    )


def report(options: argparse.Namespace) -> None:
    if options.output:
        if options.output.exists() and options.output.samefile(options.file):
            raise ValueError("The report would replace its own input. Give -o another name.")
        files.check_page(options.output)

    from lessons_lib import evaluate, read_predictions
    from lessons_lib.reading.questions import Unclear

    chosen = {
        name: getattr(options, name) for name in ("label", "positive", "flagged", "where", "ignore")
    }
    try:
        found = read_predictions(options.file, scores=options.score, **chosen)
    except Unclear as unclear:
        offer = f"run:\n  {report_command(options, unclear)}"
        raise ValueError(unclear.worded(offer, option_for)) from None
    result = evaluate(found, threshold=options.threshold, low_is_positive=options.low_is_positive)
    if options.output:
        result.save(options.output)
        print("Wrote", options.output, file=sys.stderr)
    print(json.dumps(result.to_dict(), indent=2, allow_nan=False) if options.json else result)
    if said := found.about_other_columns():
        print(f"\n{said}", file=sys.stderr if options.json else sys.stdout)


def option_for(name: str) -> str:
    return f"--{name.removesuffix('s')}"


def report_command(options: argparse.Namespace, unclear: "Unclear") -> str:
    """The same command, with the reader's best guess at each of its questions."""
    words = ["metrics-course", "report", str(options.file)]
    for name, given in unclear.options.given().items():
        option = option_for(name)
        for value in given if isinstance(given, tuple) else [given]:
            words += [f"{option}={value}"] if value.startswith("-") else [option, value]
    words += ["--low-is-positive"] * (options.low_is_positive or unclear.low_is_positive)
    words += [f"--threshold={options.threshold}"] * (options.threshold is not None)
    words += ["--json"] * options.json + ["-o", str(options.output)] * bool(options.output)
    return shlex.join(words)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="metrics-course",
        description="A course on classification metrics. With no command, it does `start`.",
    )
    own_folder = os.environ.get("METRICS_COURSE_LESSONS", "my-lessons")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser(
        "start",
        help="copy the lessons to a folder and open them in JupyterLab",
        epilog="No file is ever overwritten. Options after -- go to JupyterLab.",
    )
    command.add_argument("folder", nargs="?", type=Path, default=own_folder, metavar="FOLDER")
    command.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    command.set_defaults(run=start)

    command = commands.add_parser("update", help="get newer lessons, keeping your work beside them")
    command.add_argument("folder", nargs="?", type=Path, default=own_folder, metavar="FOLDER")
    command.set_defaults(run=update)

    command = commands.add_parser("report", help="evaluate a CSV, TSV or xlsx file of predictions")
    command.add_argument("file", type=Path, metavar="FILE")
    command.add_argument("--label", metavar="C", help="the column that holds the truth")
    for name, metavar, meaning in (
        ("--score", "C", "a model's column; repeat it to compare"),
        ("--where", "C=V", "keep only the rows with this value in this column"),
        ("--ignore", "C", "pass over this column"),
    ):
        command.add_argument(name, metavar=metavar, action="append", default=[], help=meaning)
    command.add_argument("--positive", metavar="V", help="the class that you are looking for")
    command.add_argument("--flagged", metavar="V", help="that class, as the predictions write it")
    command.add_argument("--threshold", metavar="T", type=float, help="flag scores of T or more")
    command.add_argument(
        "--low-is-positive", action="store_true", help="a low score means positive: flag T or less"
    )
    command.add_argument("--json", action="store_true", help="print JSON rather than text")
    command.add_argument("-o", "--output", metavar="PAGE.html", type=Path, help="save a page too")
    command.set_defaults(run=report)

    command = commands.add_parser("site", help="write the course as static pages")
    command.add_argument("folder", type=Path, metavar="FOLDER")
    command.add_argument("--with-python", action="store_true", help="check code in the page")
    command.add_argument(
        "--install-from", metavar="ADDRESS", help="where its notebooks get the course, for pip"
    )
    command.set_defaults(run=site)

    command = commands.add_parser("handouts", help="write a question sheet, its key and worksheet")
    command.add_argument("folder", type=Path, metavar="FOLDER")
    command.add_argument("--lessons", nargs="+", type=int, metavar="N", help="default: all")
    command.set_defaults(run=handouts)

    command = commands.add_parser(
        "exam", help="write papers with new numbers, their keys and a quiz"
    )
    command.add_argument("folder", type=Path, metavar="FOLDER")
    command.add_argument("--seed", type=int, metavar="N", help="default: random; it is in the key")
    command.add_argument("--versions", type=int, default=1, metavar="N", help="default: 1")
    command.add_argument("--problems", type=int, default=20, metavar="N", help="default: 20")
    command.add_argument("--lessons", nargs="+", type=int, metavar="N", help="default: 1 to 8")
    command.set_defaults(run=exam)
    return top


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    cut = arguments.index("--") if "--" in arguments else len(arguments)
    for_lab = arguments[cut + 1 :]
    if arguments[:cut][:1] in ([], ["start"]):
        arguments = arguments[:cut] or ["start"]
    options = parser().parse_args(arguments, argparse.Namespace(for_lab=for_lab))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal can show every name.
    try:
        options.run(options)
    except (ValueError, OSError) as error:
        if isinstance(error, OSError) and error.filename:
            print(f"metrics-course: {error.filename}: {error.strerror}.", file=sys.stderr)
        else:
            print(f"metrics-course: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
