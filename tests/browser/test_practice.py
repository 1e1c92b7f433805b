"""Problems answered rightly and wrongly, by keyboard in JupyterLab and by touch on the site."""

from playwright.sync_api import expect

from lessons_lib import page as pages
from lessons_lib.course.practice import for_the_site, practice
from tests.lab import run_all


def middle(problem, at):
    return sum(problem["ranges"][at][:2]) / 2


def test_by_keyboard_in_jupyterlab(browser, lab):
    problems = practice(2, seed=5).problems
    source = "from lessons_lib import practice\npractice(2, seed=5)"
    with lab.open(browser, lab.write("problems.ipynb", source)) as page:
        run_all(page)
        box, keys, forms = page.locator(".lessons-practice"), page.keyboard, ["{:.2f}", "{:.0%}"]
        box.get_by_text("Problem 1 of 4").click()
        missed = next(problem for problem in problems if "ranges" in problem)
        for problem in problems:
            keys.press("Tab")
            if problem is missed:
                keys.type("about half\n")
                expect(box).to_contain_text("Type a number")
                keys.press("Control+a")
                keys.type(f"{round(1000 * middle(problem, 1))}/1000\n")
                expect(box).to_contain_text(f"No. {problem['ranges'][1][2]}")
            elif "ranges" in problem:
                keys.type(forms.pop().format(middle(problem, 0)).replace(".", ",") + "\n")
            else:
                for _ in range([right for _, right, _ in problem["options"]].index(True)):
                    keys.press("Tab")
                keys.press("Space")
            expect(box).to_contain_text("No." if problem is missed else "Right.")
            keys.press("Enter")
        expect(box).to_contain_text("You got 3 of 4.")
        expect(box.locator("tr", has_text="0 of 1").locator("a")).to_have_attribute(
            "href", missed["link"]
        )
        box.get_by_role("button", name="More of what I missed").press("Enter")
        expect(box).to_contain_text("Problem 1 of 2")


def test_by_touch_on_the_site(browser, tmp_path):
    bank = for_the_site([6], rounds=2)
    (tmp_path / "a.html").write_text(
        pages.page("", pages.live("problems", bank, "<p></p>")), "utf-8"
    )
    with browser.new_page(has_touch=True, viewport={"width": 390, "height": 800}) as page:
        page.add_init_script("Math.random = () => 0")
        page.goto((tmp_path / "a.html").as_uri())
        for at, problem in enumerate(bank["rounds"][0]):
            is_right = at % 2 == 0
            if "ranges" in problem:
                page.locator("input").fill(f"{middle(problem, int(not is_right)):.3f}")
                page.get_by_role("button", name="Check").tap()
            else:
                place = [right for _, right, _ in problem["options"]].index(is_right)
                page.locator(".lessons-option").nth(place).tap()
            expect(page.get_by_role("status")).to_contain_text("Right." if is_right else "No.")
            assert page.evaluate("document.documentElement.scrollWidth") <= 390
            page.locator("button").last.tap()
        expect(page.locator("main")).to_contain_text("You got 3 of 5.")
        page.get_by_role("button", name="More of what I missed").tap()
        expect(page.locator("main")).to_contain_text("Problem 1 of 4")
