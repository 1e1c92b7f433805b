import csv
import re
import zipfile
from xml.etree import ElementTree

import pytest

from lessons_lib.course.cli import main


def exam(folder, options):
    return main(["exam", str(folder), *options.split()])


def key_rows(folder):
    return list(csv.DictReader((folder / "key.csv").read_text().splitlines()))


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    assert exam(folder, "--seed 918273645 --versions 3 --problems 35") == 0
    return folder


def test_versions_share_their_kinds_and_only_the_key_gives_anything_away(written):
    rows = key_rows(written)
    kinds, answers = (
        [[r[k] for r in rows if r["version"] == v] for v in "123"] for k in ("kind", "answer")
    )
    assert kinds[0] == kinds[1] == kinds[2] and len(set(kinds[0])) == 36
    assert answers[0] != answers[1] != answers[2]
    paper = (written / "paper_002.html").read_text(encoding="utf-8")
    assert "version 2" in paper and "Name:" in paper and paper.count("<section") == 36
    assert not re.search("Accept|Marks|<details", paper)
    assert [path.name for path in written.iterdir() if b"918273645" in path.read_bytes()] == [
        "key.html"
    ]


def test_the_quiz_marks_what_the_key_says(written):
    with zipfile.ZipFile(written / "quiz.zip") as quiz:
        (name,) = (
            n for n in quiz.namelist() if n.endswith(".xml") and "meta" not in n and "/" in n
        )
        groups = ElementTree.fromstring(quiz.read(name)).findall(".//{*}section/{*}section")
        assert any(name.endswith(".png") for name in quiz.namelist()) and len(groups) == 35
    for row in (row for row in key_rows(written) if row["kind"] != "written_case"):
        item = groups[int(row["number"]) - 1].findall("{*}item")[int(row["version"]) - 1]
        if item.find(".//{*}vargte") is None:
            options = [label.get("ident") for label in item.findall(".//{*}response_label")]
            assert "abcd"[options.index(item.findall(".//{*}varequal")[-1].text)] == row["answer"]
        else:
            low, high = (float(item.find(f".//{{*}}{end}").text) for end in ("vargte", "varlte"))
            assert low <= float(row["answer"].strip("%").replace(",", "")) <= high < low + 8.1


def test_a_seed_gives_the_same_paper_and_none_gives_a_new_one(tmp_path):
    for name, seed in (("a", "--seed 4"), ("b", "--seed 4"), ("c", ""), ("d", "")):
        assert exam(tmp_path / name, f"{seed} --lessons 1 2 3") == 0
    a, b, c, d = (key_rows(tmp_path / name) for name in "abcd")
    assert a == b != c != d


@pytest.mark.parametrize("name", ["paper_002.html", "key.html", "key.csv", "quiz.zip"])
def test_no_edit_is_ever_replaced(tmp_path, name, capsys):
    assert exam(tmp_path, "--seed 1 --versions 3 --problems 2 --lessons 2") == 0
    assert exam(tmp_path, "--seed 1 --versions 2 --problems 2 --lessons 2") == 0
    assert not (tmp_path / "paper_003.html").exists()
    with (tmp_path / name).open("ab") as file:
        file.write(b"my note")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert exam(tmp_path, "--seed 2 --problems 2") == exam(tmp_path, "") == 1
    assert "has been changed" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--versions 0", "--versions must be from 1"),
        ("--problems 1000", "--problems must be from 1 to 60"),
        ("--seed -1", "--seed must be from 0"),
        ("--lessons 14", "no problems on 14"),
    ],
)
def test_a_bad_option_is_named(tmp_path, options, message, capsys):
    assert exam(tmp_path, options) == 1 and message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
