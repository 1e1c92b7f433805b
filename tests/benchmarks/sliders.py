"""Explorers beside the usual way: `interact`, scikit-learn and a redrawn figure."""

import asyncio
import inspect
import io
import json
import tempfile
import threading
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from statistics import median

from lessons_lib import explore_threshold, explorers, practice
from tests import gallery
from tests import lab as driver
from tests.benchmarks.timing import RNG, ms, sample, seconds, times


def usual_figure(y, score, threshold):
    """The same three panels, as a learner would write them."""
    import matplotlib.pyplot as plt
    from sklearn.metrics import ConfusionMatrixDisplay, precision_recall_curve

    figure, (left, middle, right) = plt.subplots(1, 3, figsize=(9.9, 3.4))
    left.hist([score[y], score[~y]], bins=40, histtype="stepfilled", alpha=0.6)
    ConfusionMatrixDisplay.from_predictions(y, score >= threshold, ax=middle, colorbar=False)
    precision, recall, thresholds = precision_recall_curve(y, score)
    right.plot(thresholds, precision[:-1], thresholds, recall[:-1])
    for ax in (left, right):
        ax.axvline(threshold)
    return figure


def draw_usual(y, score):
    import matplotlib.pyplot as plt

    figure = usual_figure(y, score, 0.5)
    figure.savefig(io.BytesIO(), bbox_inches="tight")  # As a notebook does.
    plt.close(figure)


def build_and_display(make):
    explorer = make()
    return json.dumps([explorer.recording, explorer._repr_mimebundle_()])


def building():
    """Building and displaying an explorer, as a multiple of drawing the usual figure once."""
    y, score = sample(10_000, 0.3)
    usual = seconds(partial(draw_usual, y, score), 2)
    kinds = RNG.integers(4, size=10_000)
    arguments = {
        "groups": (y, score, kinds % 2),
        "models": (y, {"a": score, "b": score**2}),
        "rare_class": (kinds, (kinds + (score > 0.8)) % 4),
        "rarity": sample(10_000, 0.01),
        "outcomes": (y[:100], score[:100]),
        "denominators": (y[:100], score[:100]),
        "prevalence": (),
        "sample_size": (),
    }
    yield ["explorer", "rows", "time", f"/ the usual figure ({ms(usual)})", "sent"]
    for name in gallery.ARGUMENTS:
        given, options = (
            arguments.get(name, (y, score)),
            {"rare": 0} if name == "rare_class" else {},
        )
        make = partial(getattr(explorers, f"explore_{name}"), *given, **options)
        took, sent = seconds(partial(build_and_display, make)), len(build_and_display(make))
        yield [
            name,
            f"{len(given[0]):,}" if given else "",
            ms(took),
            times(took / usual),
            f"{sent // 1000} kB",
        ]
    for topics in ((3,), (6,), range(1, 9)):
        took = seconds(lambda topics=topics: practice(*topics)._repr_mimebundle_())
        yield [f"practice{tuple(topics)}", "", ms(took), times(took / usual), ""]
    for rows in (1_000, 100_000, 2_000_000):
        make = partial(explore_threshold, *sample(rows, 0.3))
        took, sent = seconds(partial(build_and_display, make)), len(build_and_display(make))
        yield ["threshold", f"{rows:,}", ms(took), "", f"{sent // 1000} kB"]


@contextmanager
def delayed(port, round_trip):
    """A proxy on loopback that holds everything back by half of the round trip, each way."""
    loop = asyncio.new_event_loop()

    async def relay(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 20):
                loop.call_later(round_trip / 2, writer.write, data)
        loop.call_later(round_trip / 2, writer.close)

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(relay(reader, far_writer), relay(far_reader, writer))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(connect, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(server.close)


# From the key press until just after the frame that shows the new picture. One clock serves both
# kinds of slider: it waits for the output to change and for any new image to be decoded.
WATCH = """(output) => {
    window.painted = new Promise((done) => addEventListener("keydown", (press) => {
        const old = output.querySelector(".jp-RenderedImage img");
        const watcher = new MutationObserver(async () => {
            const image = output.querySelector(".jp-RenderedImage img");
            if (old ? !image || image === old : !output.querySelector(".lessons-explorer")) return;
            watcher.disconnect();
            if (image) await image.decode();
            requestAnimationFrame(() => {
                const channel = new MessageChannel();
                channel.port1.onmessage = () => done(performance.now() - press.timeStamp);
                channel.port2.postMessage(0);
            });
        });
        watcher.observe(old ? output : output.querySelector(".lessons-tiles"),
            { childList: true, subtree: true, attributes: !old });
    }, { once: true, capture: true }));
}"""
COUNT_FRAMES = """(output) => {
    window.frames_seen = new Set();
    (function look() {
        const image = output.querySelector(".jp-RenderedImage img");
        frames_seen.add(image?.src ?? output.querySelector(".lessons-tiles")?.innerHTML);
        requestAnimationFrame(look);
    })();
}"""
DATA = """import numpy as np
rng = np.random.default_rng()
y = rng.random(10_000) < 0.3
score = 1 / (1 + np.exp(1 - rng.normal(size=10_000) - 1.5 * y))"""
CELLS = {
    "interact": f"""{inspect.getsource(usual_figure)}
import ipywidgets, matplotlib.pyplot as plt
@ipywidgets.interact(threshold=ipywidgets.FloatSlider(0.25, min=0, max=1, step=0.01))
def show(threshold):
    usual_figure(y, score, threshold)
    plt.show()""",
    "ours": "from lessons_lib import *\nexplore_threshold(y, score, threshold=0.25)",
}


def measure(page):
    driver.run_all(page)
    output = page.locator(".jp-Cell-outputArea").nth(1)
    slider = output.locator("input[type=range], .noUi-handle")
    output.locator("img").first.wait_for()
    slider.focus()
    page.wait_for_timeout(1000)
    presses = []
    for key in ["ArrowRight"] * 20 + ["ArrowLeft"] * 20:
        output.evaluate(WATCH)
        page.keyboard.press(key)
        presses.append(page.evaluate("painted") / 1000)
        page.wait_for_timeout(RNG.uniform(200, 250))
    track = output.locator("input[type=range], .noUi-base").bounding_box()
    step, middle = track["width"] / 100, track["y"] + track["height"] / 2
    page.mouse.move(track["x"] + 25 * step, middle)
    page.mouse.down()
    page.wait_for_timeout(1000)
    output.evaluate(COUNT_FRAMES)
    for moved in range(1, 51):
        page.mouse.move(track["x"] + (25 + 1.2 * moved) * step, middle)
        page.wait_for_timeout(17)
    frames = page.evaluate("(frames_seen.delete(undefined), frames_seen.size - 1)")
    page.mouse.up()
    return median(presses), frames


def painting():
    """Key press to paint in JupyterLab (median of 40), and new pictures in a 50-step drag."""
    yield ["added round trip", "interact", "ours", "speed-up", "frames: interact", "frames: ours"]
    with (
        tempfile.TemporaryDirectory() as home,
        driver.serve(Path(home)) as lab,
        driver.chromium() as browser,
    ):
        for round_trip in (0, 0.1):
            found = []
            with delayed(lab.port, round_trip) if round_trip else nullcontext() as port:
                for name, cell in CELLS.items():
                    with lab.open(
                        browser,
                        lab.write(f"{name}{round_trip}.ipynb", DATA, cell),
                        port=port,
                        size=(1280, 1200),
                    ) as page:
                        found.append(measure(page))
            (theirs, their_frames), (ours, frames) = found
            yield [ms(round_trip), ms(theirs), ms(ours), times(theirs / ours), their_frames, frames]
