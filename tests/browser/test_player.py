"""The browser's marks sit where matplotlib draws them."""

import base64
import io

import numpy as np
import pytest
from matplotlib.image import imread
from scipy.ndimage import gaussian_filter

from lessons_lib import page as pages
from tests import gallery

DPI = 96


def pixels(png):
    return imread(io.BytesIO(png))[..., :3]


def disagreement(a, b):
    """The share of pixels that differ, once small differences in smoothing are blurred away."""
    rows, columns = np.minimum(a.shape, b.shape)[:2]
    gap = gaussian_filter(a[:rows, :columns] - b[:rows, :columns], (3, 3, 0))
    return (abs(gap).max(axis=2) > 0.2).mean()


@pytest.mark.parametrize("name", gallery.ARGUMENTS)
def test_the_replay_matches_savefig(browser, name):
    explorer = gallery.build(name)
    scene = explorer.scene
    width = round(scene.figure.get_figwidth() * DPI)
    style = f"body{{max-width:none;margin:0;padding:0}} main{{width:{width}px}}"
    style += ".lessons-controls{height:100px}"  # So that the picture starts on a whole pixel.
    here, elsewhere = 3 * len(scene.stops) // 4, len(scene.stops) // 8
    drawn = [
        pixels(base64.b64decode(scene.picture(at).encoded("png", 2 * DPI)))
        for at in (here, elsewhere)
    ]
    with browser.new_page(device_scale_factor=2) as page:
        page.set_content(
            pages.page(name, pages.live("recording", explorer.recording, "<p></p>"), style=style)
        )
        page.locator("input").fill(str(here))
        replayed = pixels(page.locator(".lessons-tiles").screenshot())
    right, wrong = (disagreement(replayed, picture) for picture in drawn)
    assert right < 0.003 and right < wrong / 5, (right, wrong)
