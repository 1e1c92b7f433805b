"""The site, the saved report and the printed sheets, from file:// with the network blocked."""

import base64
import html
import json
import re
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lessons_lib import evaluate
from lessons_lib.course import lessons
from lessons_lib.course.cli import main
from lessons_lib.exercises import EXERCISES, in_page
from lessons_lib.exercises.stepwise import Decision
from tests import lab as driver

LESSONS = [path.stem for path in lessons.paths()]
OTHERS = ["index", "glossary", "credits", "cheat_sheet"]
# No text in a figure is under 10 points, which is 13.3 pixels at full size.
TOO_SMALL_OR_HIDDEN = """() => {
    const scale = (part, full) => part.getBoundingClientRect().width / full;
    const small = [
        ...[...document.querySelectorAll("img[width]")].filter((i) => scale(i, i.getAttribute("width")) < 0.825),
        ...[...document.querySelectorAll(".lessons-tiles svg")].filter((s) => scale(s, s.viewBox.baseVal.width) < 1.1),
    ];
    const hidden = [...document.querySelectorAll(".scroll")].filter((s) => s.scrollWidth > s.clientWidth + 1);
    return [...small, ...hidden].map((part) => (part.alt ?? "") + part.textContent.slice(0, 90));
}"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "CNAME").write_text("mine")
    assert main(["site", str(folder), "--with-python", "--install-from", "./course.whl"]) == 0
    assert main(["handouts", str(folder)]) == 0
    return folder


@pytest.fixture
def served(browser, site):
    """Opens a page of the site from a web server. No request may go anywhere else."""
    with driver.web_server(site) as address, browser.new_context() as context:
        asked = []
        context.on("request", lambda request: asked.append(request.url))

        def visit(name):
            page = context.new_page()
            page.goto(f"{address}/{name}.html")
            return page

        visit.asked = asked
        yield visit
        assert all(url.startswith((address, "data:", "blob:")) for url in asked)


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
        assert (each_slider_changes_its_picture(page) > 0) == (name in [*LESSONS, "index"])
        assert all(
            len(image.get_attribute("alt")) > 30 for image in page.locator("img.figure").all()
        )
        if name in LESSONS + OTHERS:
            assert page.evaluate(TOO_SMALL_OR_HIDDEN) == []
        assert not re.search(r"Shift\+Enter|Run All", page.inner_text("main"))
        assert not re.search(r"\$|\*\*[A-Z]", page.inner_text("main"))  # No Markdown shows raw.
        for link in page.locator("a:not([href^=http], [href^='#'])").all():
            assert (site / link.get_attribute("href")).is_file()


def test_a_lesson_can_be_worked_by_keyboard(browser, site):
    with offline(browser, site / f"{LESSONS[3]}.html") as page:
        assert page.locator(".formula svg").count() >= 3
        for summary, inside in (
            ("Hint", "flagged messages"),
            ("Solution", "return"),
            ("20%", "Right"),
        ):
            details = page.locator("details", has=page.get_by_text(summary, exact=True)).first
            expect(details).not_to_contain_text(inside, use_inner_text=True)
            details.locator("summary").press("Enter")
            expect(details).to_contain_text(inside, use_inner_text=True)
        for link, title in (("Next", "04."), ("Previous", "03."), ("Contents", "any good")):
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
    assert len(set(sources)) == 4  # The explorer, and three kinds of curve.
    assert all(f">{html.escape(name)}</text>" in base64.b64decode(s).decode() for s in sources)


def type_and_check(page, *keys):
    """Replace the first exercise's `...`, key by key."""
    exercise = page.locator(".exercise").first
    exercise.locator("textarea").fill("")
    page.keyboard.type("\n".join(["def my_precision(is_spam, flagged):", *keys]))
    for key in ("Escape", "Tab", "Enter"):
        page.keyboard.press(key)
    return exercise.get_by_role("status")


def test_code_is_checked_and_is_there_tomorrow(served):
    page = served(LESSONS[3])
    assert not any("python/" in url for url in served.asked)
    expect(type_and_check(page, "return flagged[is_spam].mean()")).to_contain_text("That is recall")
    expect(type_and_check(page, "while True:", "pass")).to_contain_text("was stopped at line")
    expect(type_and_check(page, "sum(range(10**12))")).to_contain_text("Stopped after")
    shown = type_and_check(page, "n = 7", "print('inside')", "return n")
    expect(shown).to_contain_text(re.compile(r"n +?= 7\s+You printed:\s+inside"))
    expect(type_and_check(page, "import sklearn")).to_contain_text("only NumPy")
    expect(type_and_check(page, "return (")).to_contain_text("SyntaxError")
    expect(type_and_check(page, "return is_spam[flagged].mean()")).to_contain_text("Correct")
    page.get_by_text("20%", exact=True).first.click()
    page.reload()
    typed = "def my_precision(is_spam, flagged):\n    return is_spam[flagged].mean()"
    expect(page.locator("textarea").first).to_have_value(typed)
    expect(page.locator("[data-question] details[open]")).to_contain_text("Right")
    front = served("index")
    expect(front.locator(f"[href^='{LESSONS[3]}']")).to_contain_text("1 of 3 exercises · 1 of 3")
    with front.expect_download() as download:
        front.get_by_text("Download my code").click()
    assert typed in download.value.path().read_text()


def test_work_stored_as_version_1_opens(served):
    page = served(LESSONS[3])
    work = json.dumps({"source": "# mine", "done": True})
    page.evaluate("(w) => localStorage['metrics-course/v1/code/precision_exercise'] = w", work)
    page.reload()
    expect(page.locator("textarea").first).to_have_value("# mine")
    expect(page.locator(".solved").first).to_be_visible()
    page.locator("textarea").first.fill("# another try")
    page.reload()
    expect(page.locator(".earlier pre").first).to_have_text("# mine")


def test_the_solved_version_is_kept_and_the_text_that_was_checked_is_judged(served):
    page, start = served(LESSONS[3]), "print('hello')\ndef my_precision(y, f):\n    return "
    exercise, right, wrong = page.locator(".exercise").first, f"{start}y[f].mean()", f"{start}0"
    box, status = exercise.locator("textarea"), exercise.get_by_role("status")
    box.fill(right)
    box.press("Shift+Enter")
    box.fill(wrong)  # Python is still loading.
    expect(status).to_contain_text(re.compile(r"Correct.*you printed:\s+hello", re.S))
    expect(exercise.locator(".stale")).to_be_visible()
    box.press("Shift+Enter")
    expect(status).to_contain_text("Not yet")
    expect(exercise.locator(".stale")).to_be_hidden()
    for _ in range(2):
        page.reload()
        expect(box).to_have_value(wrong)
        expect(exercise.locator(".solved")).to_be_hidden()
        exercise.get_by_text("Show your earlier code").click()
        assert exercise.locator(".earlier pre").inner_text() == right
    with page.expect_download() as download:
        page.get_by_text("Download my code").click()
    assert all(code in download.value.path().read_text() for code in (right, wrong))


def test_every_solution_and_mistake_is_judged_as_in_python(served):
    tasks, expected = [], []
    for name, exercise in EXERCISES.items():
        source = exercise.solution().code
        # A decision's mistakes are not whole functions, so change a sign in each line of it.
        sources = [source.replace(line, line.replace(">", "<"), 1) for line in source.splitlines()]
        if not isinstance(exercise, Decision):
            wrong = (
                "from lessons_lib.exercises import EXERCISES\n"
                f"{exercise.answer.__name__} = list(EXERCISES[{name!r}].mistakes.values())"
            )
            sources = [source, *(f"{wrong}[{at}]" for at in range(len(exercise.mistakes)))]
        tasks += [{"name": name, "source": source} for source in sources]
        found = (in_page.feedback_on(name, source, []) for source in sources)
        expected += [[feedback.outcome, feedback.message] for feedback in found]
    assert [outcome for outcome, _ in expected].count("Correct") >= len(EXERCISES)
    assert served("index").evaluate(driver.CHECK_IN_A_WORKER, tasks) == expected


def test_from_a_file_it_offers_the_notebook(browser, site):
    with offline(browser, site / f"{LESSONS[3]}.html") as page:
        expect(type_and_check(page, "return 1").get_by_role("link")).to_have_text("the notebook")
    first = lessons.read(site / f"{LESSONS[3]}.ipynb").cells[0].source
    assert first.endswith("%pip install --quiet ./course.whl")


@pytest.mark.parametrize("path", lessons.paths(), ids=lambda path: path.stem)
def test_one_press_is_one_slide(served, path):
    cells = lessons.read(path).cells
    total = sum(c.metadata.get("slideshow", {}).get("slide_type") == "slide" for c in cells)
    page = served(path.stem)
    page.get_by_role("button", name="Present").click()
    too_tall = []
    for number in range(1, total + 1):
        assert page.inner_text(".slide-number") == f"{number} / {total}"
        assert page.locator(".shown:visible").count() and not page.locator(".shown [open]").count()
        if page.evaluate("document.documentElement.scrollHeight > innerHeight"):
            too_tall.append(number)
        for used in page.locator(".shown input[type=range], .shown summary:visible").all()[:1]:
            used.click()
        page.keyboard.press(("ArrowRight", "Space", "PageDown")[number % 3])
    for back, key in enumerate(("ArrowLeft", "PageUp"), 1):
        page.keyboard.press(key)
        assert page.inner_text(".slide-number") == f"{total - back} / {total}"
    page.keyboard.press("Escape")
    expect(page.locator("h1").first).to_be_visible()
    assert len(too_tall) <= (path.stem == "14_your_own_model")  # Its report scrolls.
