"""Some lessons as slides in JupyterLab. test_pages.py presents every lesson from the site."""

import re

import pytest

from lessons_lib.course import lessons
from tests.lab import command, run_all

SHOW = """async (place) => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.activeCellIndex = place;
    const cell = notebook.widgets[place].node;
    while (!cell.matches(".jp-deck-mod-onscreen")) await new Promise(requestAnimationFrame);
    await new Promise((done) => setTimeout(done, 120));
}"""
MEASURE = """() => {
    const cells = [...document.querySelectorAll(".jp-deck-mod-onscreen")];
    const opened = cells.some((cell) => cell.querySelector("details[open]"));
    for (const cell of cells) cell.querySelector("details")?.setAttribute("open", "");
    const boxes = cells.map((cell) => cell.getBoundingClientRect());
    const frame = cells[0].closest(".jp-WindowedPanel-outer").getBoundingClientRect();
    const scrollers = ".cm-scroller, .jp-RenderedHTMLCommon";
    const parts = cells.flatMap((cell) => [...cell.querySelectorAll(scrollers)]);
    const top = Math.min(...boxes.map((box) => box.top));
    const bottom = Math.max(...boxes.map((box) => box.bottom));
    const over = Math.max(Math.max(frame.top, 0) - top, bottom - Math.min(frame.bottom, 720));
    const wide = parts.some((part) => part.clientWidth && part.scrollWidth > part.clientWidth + 2);
    return { opened, wide, over: over > 1, height: Math.round(bottom - top) };
}"""


@pytest.mark.parametrize("path", lessons.paths()[1:9:3], ids=lambda path: path.stem)
def test_every_slide_fits_a_1280_by_720_screen(browser, lab, path):
    cells, faults = lessons.read(path).cells, []
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in cells]
    with lab.open(browser, path.name, size=(1280, 720)) as page:
        run_all(page)
        command(page, "deck:start")
        live = 0
        for place in (place for place, kind in enumerate(kinds) if kind == "slide"):
            page.evaluate(SHOW, place)
            live += page.locator(".jp-deck-mod-onscreen .lessons-explorer input:visible").count()
            slide = page.evaluate(MEASURE)
            if slide["over"] or slide["wide"] or slide["opened"]:
                faults.append(f"{cells[place].id}: {slide}")
        command(page, "deck:stop")
    assert not faults, "\n".join(faults)
    assert live == sum(
        len(re.findall(r"explore_\w+\(", cell.source)) for cell in cells if cell.cell_type == "code"
    )
