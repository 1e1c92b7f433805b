"""What a learner does around an explorer: saving, returning, and using a small screen."""

import json
import time

from playwright.sync_api import expect

from tests.lab import run_all

EXPLORER = (
    "from lessons_lib import *\ncancer = load_cancer()\n"
    "explore_threshold(cancer.is_malignant, cancer.two_features)"
)


def saved(page, path):
    before = path.stat().st_mtime_ns
    page.locator(".lessons-explorer input").press("Control+s")
    for _ in range(100):
        if path.stat().st_mtime_ns > before:
            time.sleep(0.3)
            return path.read_text()
        time.sleep(0.1)
    raise AssertionError("Ctrl+S did not save")


def run_afresh(page, number):
    run_all(page)
    expect(page.locator(".jp-InputPrompt").nth(1)).to_contain_text(str(number))
    expect(page.get_by_text("No file is loaded.")).to_be_visible()


def test_it_reopens_live_and_does_not_grow(browser, lab):
    path = lab.folder / lab.write("again.ipynb", EXPLORER, "upload_predictions()")
    with lab.open(browser, path.name) as page:
        run_afresh(page, 2)
        first = saved(page, path)
        run_afresh(page, 4)
        assert len(saved(page, path)) < 1.02 * len(first)
        assert "FileBox" not in first and json.loads(first)["metadata"]["widgets"]
    with lab.open(browser, path.name) as page:
        page.locator(".lessons-explorer input").press("End")
        expect(page.locator(".lessons-explorer b")).to_have_text("1")
        expect(page.get_by_text("model not found")).to_have_count(0)
        run_afresh(page, 2)
        assert len(saved(page, path)) < 1.02 * len(first)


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
