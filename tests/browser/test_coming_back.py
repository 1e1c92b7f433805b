"""What a learner does in JupyterLab: saving, returning, following links, using a small screen."""

import gzip
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lessons_lib.course import contents
from lessons_lib.course.practice import practice
from tests.lab import command, run_all

EXPLORER = (
    "from lessons_lib import *\ncancer = load_cancer()\n"
    "explore_threshold(cancer.is_malignant, cancer.two_features)"
)
TALL = (1280, 20_000)  # JupyterLab draws only the cells that are in sight.


def saved(page, path):
    """The notebook after Ctrl+S."""
    with page.expect_response(lambda r: r.request.method == "PUT" and path.name in r.url):
        page.keyboard.press("Control+s")
    return path.read_text("utf-8")


def sliders_work(page, how_many=1):
    explorers = page.locator(".lessons-explorer")
    expect(explorers).to_have_count(how_many)
    for explorer in explorers.all():
        explorer.locator("input").press("Home")
        first = explorer.locator("p").inner_text()
        explorer.locator("input").press("End")
        expect(explorer.locator("p")).not_to_have_text(first)
    assert not page.get_by_text("model not found").count()


def test_a_lesson_reopens_live_twice_and_does_not_grow(browser, lab):
    path = lab.folder / "mine_04.ipynb"
    path.write_bytes(contents.LESSONS[4].path.read_bytes())
    with lab.open(browser, path.name, size=TALL) as page:
        run_all(page)
        expect(page.locator(".widget-slider")).to_be_visible()
        sliders_work(page)
        first = saved(page, path)
        assert "widget-view" not in first and "widgets" not in json.loads(first)["metadata"]
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        assert len(saved(page, path)) == pytest.approx(len(first), rel=0.01)
    for _ in range(2):
        with lab.open(browser, path.name, size=TALL) as page:
            sliders_work(page)
            expect(page.get_by_text("A sample problem")).to_be_visible()
            expect(page.get_by_text("Run this cell to use its widget")).to_be_visible()
            assert len(saved(page, path)) == pytest.approx(len(first), rel=0.01)
    untrusted = lab.folder / "from_a_friend.ipynb"
    untrusted.write_text(first.replace("Who chose 0.5?", "Who?"), "utf-8")
    with lab.open(browser, untrusted.name, size=TALL) as page:
        expect(page.get_by_alt_text("Threshold 0.5: 172 found")).to_be_visible()
        assert '"backdrop"' not in page.inner_text(".jp-Notebook")


def test_a_copy_saved_by_0_2_0_opens_live_and_sheds_its_widgets_when_run(browser, lab):
    path = lab.folder / "mine_05.ipynb"
    path.write_bytes(
        gzip.decompress(Path(__file__).with_name("saved_by_0.2.0.ipynb.gz").read_bytes())
    )
    lab.trust(path.name)  # As it is on the machine that saved it.
    for visit in range(4):
        with lab.open(browser, path.name, size=TALL) as page:
            if visit == 2:
                run_all(page)
            sliders_work(page, 2)
            if visit < 3:
                expect(page.get_by_text("Problem 1 of")).to_be_visible()
            assert ("_esm" in saved(page, path)) == (visit < 2)


def test_no_widget_is_saved_and_other_outputs_are_left_alone(browser, lab):
    secret = "import ipywidgets\nipywidgets.Password(description='Secret')"
    form = "from lessons_lib import upload_predictions\nipywidgets.VBox([upload_predictions()])"
    path = lab.folder / lab.write("unrelated.ipynb", secret, form)
    with lab.open(browser, path.name) as page:
        run_all(page)
        page.get_by_label("Secret").fill("hunter2")
        file = {"name": "ward.csv", "mimeType": "text/csv", "buffer": b"ill,risk\n1,.9\n0,.2"}
        page.get_by_label("A file of predictions").set_input_files(file)
        expect(page.get_by_text("Loaded")).to_contain_text("ward.csv")
        page.locator(".cm-content").first.click()
        text = saved(page, path)
    assert text.count("widget-view") == 2
    assert not any(word in text for word in ("hunter2", "ward.csv", "risk", "widget-state"))


def test_read_again_opens_the_section_in_the_same_jupyterlab(browser, lab):
    (folder := lab.folder / "my course").mkdir()
    lesson = contents.LESSONS[3].path
    (folder / lesson.name).write_bytes(lesson.read_bytes())
    source = "from lessons_lib import practice\npractice(3, seed=1)"
    with lab.open(browser, lab.write("my course/test.ipynb", source)) as page:
        run_all(page)
        box = page.locator(".lessons-practice").first
        for problem in practice(3, seed=1).problems:
            if "ranges" in problem:
                box.locator("input").fill("0")
                box.locator("input").press("Enter")
            else:
                wrong = [is_right for _, is_right, _ in problem["options"]].index(False)
                box.locator(".lessons-option").nth(wrong).click()
            box.locator("> button").click()
        expect(box.locator("a").first).to_be_visible()
        for link in box.locator("a").all():
            section = link.inner_text().partition(": ")[2]
            link.click()
            heading = page.get_by_role("heading", name=section).first
            expect(heading).to_be_in_viewport()
            opened = page.evaluate("jupyterapp.shell.currentWidget.context.path")
            assert (opened, len(page.context.pages)) == (f"my course/{lesson.name}", 1)
            command(page, "docmanager:open", path="my course/test.ipynb")


def test_keys_and_the_slider_on_a_small_screen(browser, lab):
    name = lab.write("keys.ipynb", EXPLORER, "1 + 1")
    with lab.open(browser, name, size=(1024, 768)) as page:
        run_all(page)
        slider = page.locator(".lessons-explorer input")
        page.locator(".lessons-handle").first.click()
        before = int(slider.input_value())
        page.keyboard.press("ArrowRight")
        expect(slider).to_have_value(str(before + 1))
        page.locator(".lessons-tiles > div").last.evaluate("(t) => t.scrollIntoView(false)")
        expect(slider).to_be_in_viewport()
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".jp-InputPrompt").first).to_contain_text("3")


def test_a_double_click_shows_no_answer(browser, lab):
    with lab.open(browser, "03_precision_and_recall.ipynb") as page:
        page.evaluate(
            "async () => { const n = jupyterapp.shell.currentWidget.content; await n.scrollToItem("
            "n.widgets.findIndex((c) => c.model.sharedModel.source.startsWith('## Questions'))); }"
        )
        option = page.locator("summary", has_text="20%").first
        option.dblclick()
        expect(option).to_be_visible()
        expect(page.locator(".cm-line:visible", has_text="**Right.**")).to_have_count(0)
