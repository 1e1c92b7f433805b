import json
import re
import subprocess
import sys

import pytest

from lessons_lib import exercises
from lessons_lib.course import contents, lessons, start
from lessons_lib.course.cli import main
from lessons_lib.course.questions import questions_in
from tests.unit.test_reading import CLEAN, EUROPEAN


@pytest.fixture
def opened(monkeypatch, tmp_path):
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(start, "open_lab", lambda *arguments: calls.append(arguments))
    return calls


def test_start_copies_once_and_then_keeps_the_learners_work(opened, tmp_path, capsys):
    assert main([]) == 0
    first, second = (tmp_path / "my-lessons" / path.name for path in lessons.paths()[:2])
    first.write_text("my answers")
    second.unlink()
    capsys.readouterr()
    assert main(["--", "--no-browser"]) == 0
    assert first.read_text() == "my answers"
    assert second.read_bytes() == lessons.paths()[1].read_bytes()
    told = capsys.readouterr().out
    assert "Copied 1 file " in told
    assert [(str(folder), options) for folder, options in opened] == [
        ("my-lessons", []),
        ("my-lessons", ["--no-browser"]),
    ]


def test_start_tells_newer_from_changed_and_update_keeps_the_work(opened, tmp_path, capsys):
    main([])
    old, worked_in = (tmp_path / "my-lessons" / path.name for path in lessons.paths()[1:3])
    worked_in.write_bytes(worked_in.read_bytes().replace(b"...", b"return 1"))
    mine = worked_in.read_bytes()
    for number in (1, 2):
        old.write_text(f"work {number} in a copy that is older")
        capsys.readouterr()
        main([])
        told = capsys.readouterr().out
        assert old.name in told and worked_in.name not in told
        assert main(told.split("run: metrics-course ")[1].split()[:2]) == 0
        assert old.read_bytes() == lessons.paths()[1].read_bytes()
    kept = sorted(old.parent.glob("*_my_work_*"))
    assert [path.read_text()[:6] for path in kept] == ["work 1", "work 2"]
    assert worked_in.read_bytes() == mine


def test_start_refuses_the_originals_and_a_file(opened, tmp_path):
    (tmp_path / "file").touch()
    assert main(["start", str(contents.FOLDER)]) == main(["start", "file"]) == 1
    assert opened == []


def test_start_can_copy_without_opening(opened, tmp_path):
    assert main(["start", "work", "--copy-only"]) == 0
    assert len(list(tmp_path.glob("work/[0-9]*.ipynb"))) == len(lessons.paths())
    assert opened == []


def test_report_prints_json_and_saves_a_page(tmp_path, capsys):
    source, page = tmp_path / "in.csv", tmp_path / "out.html"
    source.write_bytes(EUROPEAN.encode("utf-8-sig"))
    assert main(["report", str(source), "--json", "--threshold", "0.4", "-o", str(page)]) == 0
    model = json.loads(capsys.readouterr().out)["models"]["score"]
    assert (model["roc_auc"]["estimate"], model["recall"]["estimate"]) == (0.75, 1)
    assert "data-recording" in page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent.csv -o out.html", "No such file"),
        (". -o out.html", "directory"),
        ("bad.csv -o out.html", "Line 6"),
        ("in.csv -o in.csv", "its own input"),
        ("in.csv -o out.pdf", "must end in .html"),
        ("in.csv -o mine.html", "did not write it"),
        ("in.csv -o nowhere/out.html", "no folder"),
        ("in.csv --threshold nan -o out.html", "threshold must be a number"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(tmp_path, arguments, message):
    before = {"in.csv": CLEAN, "bad.csv": CLEAN + "1,x\n", "mine.html": "my work"}
    for name, text in before.items():
        (tmp_path / name).write_text(text)
    script = "import sys; from lessons_lib.course.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", script, "report", *arguments.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert message in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == before


def test_site_stops_before_replacing_a_file_that_it_did_not_write(tmp_path, capsys):
    (tmp_path / "index.html").write_text("my home page")
    assert main(["site", str(tmp_path)]) == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my home page"]


def test_the_question_sheet_hides_what_its_key_shows(tmp_path):
    assert main(["handouts", str(tmp_path)]) == 0
    sheet, key = (
        (tmp_path / f"{n}.html").read_text(encoding="utf-8") for n in ("questions", "key")
    )
    questions = sum(len(questions_in(lessons.read(path))) for path in lessons.paths())
    assert sheet.count("<section") == key.count("<section") == len(exercises.__all__) + questions
    assert key.count("<strong>Right.") == questions
    assert not re.search(r"Right\.|No\.<|>return<|<details", sheet)
    assert "A smoke alarm goes off" in sheet and "90.0% and 19.1%" in key
    assert main(["handouts", str(tmp_path), "--lessons", "3"]) == 0
    assert (tmp_path / "key.html").read_text(encoding="utf-8").count("<section") == 6
    assert "Name:" in sheet and "<b>80.</b>" in sheet and "*line*" not in sheet + key
    for number in ("99", "14"):
        assert main(["handouts", str(tmp_path), "--lessons", number]) == 1
    edited = (tmp_path / "questions.html").read_bytes().replace(b"spam", b"junk")
    (tmp_path / "questions.html").write_bytes(edited)
    assert main(["handouts", str(tmp_path)]) == 1
    assert (tmp_path / "questions.html").read_bytes() == edited
