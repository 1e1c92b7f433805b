"""The docs' examples and links, and the rule that imports run one way."""

import ast
import doctest
import re
from pathlib import Path

import pytest

import lessons_lib
from lessons_lib import explorers, plots
from lessons_lib.course import lessons

ROOT = Path(__file__).parents[1]
DOCS = [
    path
    for folder in (".", "docs", "datasets", "notebooks")
    for path in (ROOT / folder).glob("*.md")
]
LAYERS = ["metrics", "plots", "explorers", "report", "reading", "course", "site"]


def text_of(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(
        cell.source for cell in lessons.read(path).cells if cell.cell_type == "markdown"
    )


@pytest.mark.parametrize("path", DOCS + lessons.paths(), ids=lambda path: path.name)
def test_local_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(path)):
        file = path.parent / target if target else path
        assert file.exists(), target
        if path.parent.name == "notebooks":  # A learner's copy has only this folder.
            assert "/" not in target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", text_of(file))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("name", ["reference.md", "contributing.md"])
def test_the_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = text_of(ROOT / "docs" / name).replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert tried and not failed


def test_the_reference_names_everything_public():
    text = text_of(ROOT / "docs/reference.md")
    names = [*lessons_lib.__all__, *plots.__all__, *explorers.__all__]
    assert [name for name in names if not re.search(rf"`(lessons_lib\.)?{name}\b", text)] == []


@pytest.mark.parametrize("layer", LAYERS[:-2])
def test_imports_run_one_way(layer):
    later = tuple(f"lessons_lib.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :])
    banned = later + (("matplotlib", "IPython", "ipywidgets") if layer == "metrics" else ())
    banned += ("scipy", "lessons_lib.report") if layer == "reading" else ("scipy",)
    for file in (ROOT / "lessons_lib" / layer).glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                assert not any((prefix + alias.name).startswith(banned) for alias in node.names), (
                    file
                )
