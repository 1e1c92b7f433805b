"""The notebooks as committed: what nbval does not look at."""

import ast
import re
from functools import partial
from operator import itemgetter
from statistics import mean

import nbformat
import pytest

from lessons_lib import exercises
from lessons_lib.course import contents, lessons, saving
from lessons_lib.course.questions import question_in, questions_in
from lessons_lib.course.sheets import cheat_sheet
from tools.as_text import as_text

PATHS = lessons.paths()
IDS = [path.stem for path in PATHS]
each = pytest.mark.parametrize("path", PATHS, ids=IDS)


def code(lesson):
    return [cell for cell in lesson.cells if cell.cell_type == "code"]


def prose(lesson):
    return "\n".join(cell.source for cell in lesson.cells if cell.cell_type == "markdown")


@each
def test_it_was_run_cleanly_from_the_top(path):
    lesson = lessons.read(path)
    nbformat.validate(lesson)
    assert [cell.execution_count for cell in code(lesson)] == list(range(1, len(code(lesson)) + 1))
    for output in (output for cell in code(lesson) for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"


@each
def test_it_reads_whole_without_a_kernel(path):
    lesson = lessons.read(path)
    assert "widgets" not in lesson.metadata and saving.WIDGET_VIEW not in path.read_text("utf-8")
    for cell in code(lesson):
        if "plt.show()" in cell.source:
            assert cell.outputs[-1].metadata["image/png"]["alt"]
        if re.search(r"(?m)^(explore_|plots\.)", cell.source):
            picture = cell.outputs[-1]
            assert picture.data["image/png"] and len(picture.data["text/plain"]) > 40
            assert picture.metadata["image/png"]["alt"] == picture.data["text/plain"]


@each
def test_nbval_skips_nothing_but_the_interact_cell(path):
    for cell in code(lessons.read(path)):
        marks = re.findall(
            r"(?i)nbval[-_][\w-]+|raises.exception", f"{cell.metadata} {cell.source}"
        )
        assert marks == (["nbval-ignore-output"] if "@interact" in cell.source else [])


@each
def test_it_imports_only_public_names_and_links_to_its_neighbours(path):
    lesson, place = lessons.read(path), PATHS.index(path)
    tree = ast.parse("\n".join(cell.source for cell in code(lesson)))
    modules = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    public = {"lessons_lib", "lessons_lib.plots", "lessons_lib.explorers", "lessons_lib.exercises"}
    assert {module for module in modules if module.startswith("lessons_lib")} <= public
    for neighbour in {*PATHS[max(place - 1, 0) : place + 2]} - {path}:
        assert (
            f"[{lessons.title(lessons.read(neighbour))}]({neighbour.name})"
            in lesson.cells[-1].source
        )


def test_the_contents_list_every_lesson_under_its_own_title():
    assert sorted(contents.FOLDER.glob("[0-9]*.ipynb")) == PATHS
    titles = [lessons.title(lessons.read(path)) for path in PATHS]
    assert titles == [lesson.title for lesson in contents.LESSONS]
    the_map = prose(lessons.read(PATHS[0]))
    assert all(f"| {lesson.link()} | {lesson.puzzle} |" in the_map for lesson in contents.LESSONS)


TAUGHT = [path for path in PATHS if path.stem not in ("00_start_here", "14_your_own_model")]


@pytest.mark.parametrize("path", TAUGHT, ids=lambda path: path.stem)
def test_it_has_every_part_of_a_lesson(path):
    lesson = lessons.read(path)
    text = prose(lesson)
    assert all(part in text for part in ("minutes", "**Guess first.**", "scikit-learn"))
    assert sum(lessons.exercise_in(cell) is not None for cell in lesson.cells) >= 2
    assert len(re.findall(r"(?m)^- ", text.split("## Take-aways")[1])) == 3
    assert len(questions_in(lesson)) == 3


@each
def test_the_answer_to_each_guess_is_folded(path):
    text = prose(lessons.read(path))
    assert text.count("**Guess first.**") == text.count("<summary>Check your guess</summary>")


def test_neither_place_nor_length_gives_a_question_away():
    asked = [questions_in(lessons.read(path)) for path in TAUGHT]
    places = [[[o.is_right for o in q.options].index(True) for q in three] for three in asked]
    every = [question.options for three in asked for question in three]
    rules = [itemgetter(at) for at in range(3)]
    rules += [partial(pick, key=lambda option: len(option.text)) for pick in (min, max)]
    scores = [mean(rule(options).is_right for options in every) for rule in rules]
    scores.append(mean(c == min({0, 1, 2} - {a, b}) for a, b, c in places))  # The unused place.
    assert scores == pytest.approx([1 / 3] * 6, abs=0.08)


GOOD = "**1.** Why?\n\n" + "\n\n".join(
    f"<details><summary>{text}</summary>\n\n**{verdict}.** So.\n\n</details>"
    for text, verdict in (("a", "No"), ("b", "Right"), ("c", "No"))
)


@pytest.mark.parametrize(
    "slip",
    [
        ("Right.", "Right!"),
        ("No.", "Right."),
        ("**1.** ", ""),
        ("a</summary>", "a"),
        ("</details>", ""),
    ],
)
def test_a_malformed_question_is_an_error(slip):
    assert [option.is_right for option in question_in(GOOD).options] == [False, True, False]
    cell = nbformat.v4.new_markdown_cell(GOOD.replace(*slip, 1))
    with pytest.raises(ValueError, match="malformed"):
        questions_in(nbformat.v4.new_notebook(cells=[cell]))


def test_git_is_shown_a_lessons_text_and_not_its_pictures():
    text = as_text(PATHS[3])
    assert "> precision 81.8%" in text and max(map(len, text.splitlines())) < 1000


def test_every_exercise_is_in_one_lesson():
    found = [lessons.exercise_in(cell) for path in PATHS for cell in lessons.read(path).cells]
    assert sorted(exercise.name for exercise in found if exercise) == exercises.__all__


def test_the_cheat_sheet_is_up_to_date():
    assert (contents.FOLDER / "cheat_sheet.html").read_text("utf-8").startswith(cheat_sheet())
    assert "<a " not in cheat_sheet() and "<a " in cheat_sheet("<nav></nav>")
