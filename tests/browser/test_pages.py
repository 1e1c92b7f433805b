"""The site, the saved report and the printed sheets, from file:// with the network blocked."""

import base64
import html
import re
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lessons_lib import evaluate
from lessons_lib.course import lessons
from lessons_lib.course.cli import main

LESSONS = [path.stem for path in lessons.paths()]
OTHERS = ["index", "glossary", "credits", "cheat_sheet"]


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "CNAME").write_text("mine")
    assert main(["site", str(folder)]) == main(["handouts", str(folder)]) == 0
    return folder


@contextmanager
def offline(browser, path):
    """A page on a phone. Any error, dialog or request to another host fails the test."""
    faults = []
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        context.route(
            re.compile("^(?!file:|data:)"), lambda r: (faults.append(r.request.url), r.abort())
        )
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.goto(path.as_uri())
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        page.evaluate(
            "document.querySelectorAll('details').forEach((part) => { part.open = true; })"
        )
        found = Axe().run(page).response["violations"]
        faults += [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]
    assert faults == []


def each_slider_changes_its_picture(page):
    for explorer in page.locator(".lessons-explorer").all():
        pictures = set()
        for key in ("Home", "End"):
            explorer.locator("input").press(key)
            pictures.add(explorer.locator(".lessons-tiles").inner_html())
        assert len(pictures) == 2
    return page.locator(".lessons-explorer").count()


@pytest.mark.parametrize("name", [*LESSONS, *OTHERS, "questions", "key", "worksheet"])
def test_each_page_works(browser, site, name):
    with offline(browser, site / f"{name}.html") as page:
        assert (each_slider_changes_its_picture(page) > 0) == (name in LESSONS)
        assert all(
            len(image.get_attribute("alt")) > 30 for image in page.locator("main > img").all()
        )
        assert not re.search(r"\$|\*\*[A-Z]", page.inner_text("main"))  # No Markdown shows raw.
        for link in page.locator("a:not([href^=http])").all():
            assert (site / link.get_attribute("href")).is_file()


def test_a_lesson_can_be_worked_by_keyboard(browser, site):
    with offline(browser, site / f"{LESSONS[3]}.html") as page:
        assert page.locator("math mfrac").count() >= 3
        for summary, inside in (
            ("Hint", "flagged messages"),
            ("Solution", "return"),
            ("20%", "Right"),
        ):
            details = page.locator("details", has=page.get_by_text(summary, exact=True)).first
            expect(details).not_to_contain_text(inside, use_inner_text=True)
            details.locator("summary").press("Enter")
            expect(details).to_contain_text(inside, use_inner_text=True)
        for link, title in (("Next", "04."), ("Previous", "03."), ("Contents", "Classification")):
            page.get_by_role("link", name=link, exact=True).press("Enter")
            expect(page.locator("h1")).to_contain_text(title)


def test_the_site_leaves_other_files_alone(site):
    assert (site / "CNAME").read_text() == "mine"


@pytest.mark.parametrize("name", ["cheat_sheet", "worksheet"])
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_it_prints_on_one_page(browser, site, name, paper):
    with browser.new_page() as page:
        page.goto((site / f"{name}.html").as_uri())
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def test_with_scripts_blocked_a_picture_stands_in_for_the_slider(browser, tmp_path):
    evaluate([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]).save(tmp_path / "report.html")
    for scripts in (False, True):
        with browser.new_page(java_script_enabled=scripts) as page:
            page.goto((tmp_path / "report.html").as_uri())
            assert page.get_by_alt_text("Threshold 0.5: 1 found").count() == (not scripts)


@pytest.mark.parametrize("name", ["<script>", "</script><b>", "$a_b$", "Größe", "_x", "模型"])
def test_a_name_in_a_report_stays_text(browser, tmp_path, name):
    report = evaluate([name, "ok", name, "ok"], {name: [0.9, 0.6, 0.4, 0.1]}, positive=name)
    report.save(tmp_path / "report.html")
    with offline(browser, tmp_path / "report.html") as page:
        expect(page.locator("h2").first).to_have_text(f'Model "{name}"')
        assert each_slider_changes_its_picture(page) == 1
        sources = [image.get_attribute("src").split(",")[1] for image in page.locator("img").all()]
    assert len(sources) == 6  # The explorer's three tiles, and three kinds of curve.
    assert all(f">{html.escape(name)}</text>" in base64.b64decode(s).decode() for s in sources)
