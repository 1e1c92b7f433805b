import csv
import re
import zipfile
from contextlib import suppress
from functools import partial
from itertools import count
from xml.etree import ElementTree

import pytest

from lessons_lib import files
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


SMALL = "--versions 3 --problems 2 --lessons 2"


def contents_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("moved", [(), ("key.html", "key.csv", "quiz.zip")])
@pytest.mark.parametrize("as_0_2_0_wrote_it", [False, True])
def test_no_command_replaces_an_exam(tmp_path, moved, as_0_2_0_wrote_it, capsys):
    folder, source = tmp_path / "exam", tmp_path / "in.csv"
    source.write_text("label,score\n1,.9\n0,.2")
    assert exam(folder, SMALL) == 0
    if as_0_2_0_wrote_it:  # With the digests that let other files be replaced.
        files.write_files(tmp_path / "old", contents_of(folder))
        folder = tmp_path / "old"
    for name in moved:
        (folder / name).unlink()
    before = contents_of(folder)
    assert exam(folder, "--seed 1") == exam(folder, "") == 1
    for page in folder.glob("*.html"):
        assert main(["report", str(source), "-o", str(page)]) == 1
        assert "is part of an exam" in capsys.readouterr().err
    assert moved or main(["handouts", str(folder), "--lessons", "2"]) == 1
    assert contents_of(folder) == before


@pytest.fixture
def cut_short(monkeypatch):
    """Makes a call stop, as Ctrl+C would, just before its nth file is written."""

    def run(call, n):
        write, writes = files.write_whole, count(1)

        def write_or_stop(*arguments):
            if next(writes) == n:
                raise KeyboardInterrupt
            write(*arguments)

        with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(files, "write_whole", write_or_stop)
            call()

    return run


@pytest.mark.parametrize("n", [1, 2, 4, 8])
def test_an_interrupted_exam_does_not_block_its_folder(tmp_path, cut_short, n):
    cut_short(lambda: exam(tmp_path, SMALL), n)
    assert not (tmp_path / "paper_003.html").exists()
    assert exam(tmp_path, "--problems 2 --lessons 2") == 0
    names = "key.csv key.html paper_001.html papers.html quiz.zip"
    assert sorted(contents_of(tmp_path)) == names.split()


@pytest.mark.parametrize("n", [1, 2, 3, 4, 5])
def test_nor_does_any_other_interrupted_writing(tmp_path, cut_short, n):
    def write(version):
        files.write_files(tmp_path, dict.fromkeys(["a.ipynb", "b.html", "c.zip"], version))

    for version in ("first", "second", "third"):
        cut_short(partial(write, version), n)
    write("last")
    assert (tmp_path / "c.zip").read_text() == "last"
    (tmp_path / "c.zip").write_text("second")
    with pytest.raises(ValueError, match="has been changed"):
        write("again")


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
