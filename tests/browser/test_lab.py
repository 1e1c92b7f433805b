"""Lessons in real JupyterLab."""

from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from lessons_lib.course import contents
from tests.gallery import columns
from tests.lab import ask_python, run_all
from tests.unit.test_reading import EUROPEAN


def by_hand(threshold):
    y, score = columns("cancer", "is_malignant", "two_features")
    found, false = (score[y] >= threshold).sum(), (score[~y] >= threshold).sum()
    return f"{found} found, {y.sum() - found} missed, {false} false alarm"


def test_start_opens_lesson_00_behind_a_token(browser, lab):
    with pytest.raises(HTTPError, match="403"):
        build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{lab.port}/api/contents")
    with browser.new_page() as page:
        page.goto(f"http://127.0.0.1:{lab.port}/?token={lab.token}")
        expect(page.locator("h1").first).to_contain_text("00. Start here", timeout=60_000)


def test_a_slider_follows_keys_mouse_and_python(browser, lab):
    with lab.open(browser, "04_precision_recall_tradeoff.ipynb") as page:
        run_all(page)
        ask_python(page, "live = next(v for v in Out.values() if hasattr(v, 'scene'))")
        explorer = page.locator(".lessons-explorer")
        slider, value, said = (explorer.locator(part) for part in ("input", "label b", "p"))

        def agrees():
            threshold = float(value.inner_text())
            expect(said).to_contain_text(by_hand(threshold))
            expect(explorer.locator("svg").nth(1)).to_contain_text(by_hand(threshold).split()[0])
            for _ in range(50):
                if float(ask_python(page, "print(live.threshold)")) == threshold:
                    return threshold
                page.wait_for_timeout(100)
            pytest.fail(f"Python never heard of {threshold}")

        def drag(part, start, end):
            part.hover()
            box = part.bounding_box()
            page.mouse.move(box["x"] + start * box["width"], box["y"] + box["height"] / 2)
            page.mouse.down()
            page.mouse.move(box["x"] + end * box["width"], box["y"] + box["height"] / 2, steps=5)
            page.mouse.up()

        for _ in range(3):
            slider.press("ArrowLeft")
        assert agrees() == 0.47
        drag(slider, 0.47, 0.8)
        assert agrees() == pytest.approx(0.8, abs=0.02)
        # The axes run from 0.75 to 3.1 inches of the first tile's 3.3.
        drag(explorer.locator(".lessons-handle").first, 0.8, (0.75 + 0.2 * 2.35) / 3.3)
        assert agrees() == pytest.approx(0.2, abs=0.011)
        ask_python(page, "live.threshold = 0.301")
        expect(value).to_have_text("0.3")
        assert agrees() == 0.3


def test_explorers_on_one_page_do_not_interfere(browser, lab):
    make = "from lessons_lib import *\nexplore_threshold([0, 1, 1], [0.2, 0.4, 0.9])"
    with lab.open(browser, lab.write("two.ipynb", make, make)) as page:
        run_all(page)
        page.locator(".lessons-explorer input").nth(1).press("Home")
        expect(page.locator(".lessons-explorer label b")).to_have_text(["0.5", "0"])


@pytest.mark.parametrize("name", ["04_precision_recall_tradeoff.ipynb", "14_your_own_model.ipynb"])
def test_opened_and_not_run_a_picture_stands_in(browser, lab, name):
    (lab.folder / f"unrun_{name}").write_bytes((contents.FOLDER / name).read_bytes())
    pictures = (contents.FOLDER / name).read_text("utf-8").count('"alt":')
    with lab.open(browser, f"unrun_{name}", size=(1280, 20_000)) as page:
        expect(page.locator(".jp-RenderedImage img")).to_have_count(pictures, timeout=30_000)
        assert "model not found" not in page.locator(".jp-Notebook").inner_text()


@pytest.fixture
def form(browser, lab):
    source = "from lessons_lib import upload_predictions\nupload_predictions()"
    with lab.open(browser, lab.write("upload.ipynb", source), size=(1280, 3000)) as page:
        run_all(page)
        yield page.locator(".jp-OutputArea").first


def upload(form, content, name="a.csv"):
    with form.page.expect_file_chooser() as choosing:
        form.get_by_label("A file of predictions").click()
    choosing.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})


def test_the_upload_form_gives_a_report_and_recovers_from_a_file_too_large(form):
    upload(form, b"1,0.9\n0,0.2\n")
    expect(form).to_contain_text("no header")
    upload(form, EUROPEAN.replace("score", "$a_b$ <i>").encode("utf-16"))
    expect(form).to_contain_text("Loaded a.csv: 4 rows.")
    form.get_by_role("button", name="Evaluate").click()
    expect(form).to_contain_text('Model "$a_b$ <i>"')
    expect(form.locator(".lessons-explorer input")).to_be_visible()
    with form.page.expect_download() as downloading:
        form.get_by_text("Download the report").click()
    assert "0.750" in downloading.value.path().read_text(encoding="utf-8")
    assert form.locator("mjx-container").count() == 0

    upload(form, b"label,score\n" + b"1,0.5\n" * 2_000_000, "big.csv")
    expect(form).to_contain_text("big.csv is 12.0 MB")
    expect(form).not_to_contain_text("0.750")
    expect(form.get_by_role("button", name="Evaluate")).to_be_disabled()
    upload(form, b"label,score\n" + b"1,0.9\n0,0.2\n" * 830_000, "nearly.csv")
    expect(form).to_contain_text("Loaded nearly.csv: 1,660,000 rows.")


def test_the_upload_form_asks_in_its_own_words(form):
    upload(form, b"y,split,age,p\nbad,train,3,.9\nbad,test,4,.8\nok,test,5,.2\nok,test,6,.4\n")
    expect(form).to_contain_text("Choose under Positive")
    expect(form).not_to_contain_text("--")
    form.get_by_label("Positive", exact=True).select_option("bad")
    form.locator("select", has_text="only split=test").select_option("only split=test")
    form.get_by_role("button", name="Evaluate").click()
    expect(form).to_contain_text("1 of 3 rows are positive")
    expect(form).to_contain_text("Columns passed over: 'age'.")
    form.get_by_label("Positive", exact=True).select_option("ok")
    expect(form).not_to_contain_text("Model evaluation")


def test_every_model_is_in_sight_and_a_click_changes_only_its_own(form):
    names = [f"prob_{name}" for name in "abcdefghijkl"]
    rows = (",".join([str(y), *(f"0.{4 * y + 1}{at}" for at in range(12))]) for y in (0, 1, 0, 1))
    upload(form, "\n".join([",".join(["label", *names]), *rows]).encode())
    for name in names:
        expect(form.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    form.get_by_role("button", name="prob_c").click()
    expect(form.locator("button.mod-active")).to_have_text(names[:2] + names[3:])
