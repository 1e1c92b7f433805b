"""Checking code in the site's pages."""

import statistics
import tempfile
import time
from pathlib import Path

from lessons_lib import files
from lessons_lib.site.runtime import runtime
from tests import lab as driver

BARE = """import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide();
python.unpackArchive(await (await fetch("numpy.whl")).arrayBuffer(), "zip");
python.runPython("import numpy");
postMessage(1);"""
START_BARE = """() => new Promise((done) => {
    new Worker("python/bare.js", { type: "module" }).onmessage = () => done();
})"""
ANSWER = "def my_precision(is_spam, flagged):\n    return flagged[is_spam].mean()\n"


def timed(call, *arguments):
    start = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - start


def checking():
    """A check in the page, beside a bare Pyodide and NumPy start, and beside JupyterLab."""
    task = {"name": "precision_exercise", "source": ANSWER}
    with tempfile.TemporaryDirectory() as name, driver.chromium() as browser:
        folder, trials = Path(name), []
        files.write_files(folder / "python", runtime() | {"bare.js": BARE})
        with driver.web_server(folder) as address:
            for script, tasks in 3 * [
                (START_BARE, 0),
                *((driver.CHECK_IN_A_WORKER, n) for n in (1, 1001)),
            ]:
                with browser.new_page() as page:
                    page.goto(address)
                    trials.append(timed(page.evaluate, script, [task] * tasks))
        bare, first, many = (statistics.median(trials[at::3]) for at in range(3))
        with driver.serve(folder) as lab, lab.open(browser, lab.write("a.ipynb", "")) as page:
            code = (
                f"from lessons_lib.exercises import "
                f"*\n{ANSWER}precision_exercise.check(my_precision)"
            )
            in_lab = statistics.median(timed(driver.ask_python, page, code) for _ in range(21))
    yield ["check", "in the page", "beside"]
    yield ["the first", f"{first:.2f} s", f"a bare start: {bare:.2f} s"]
    yield ["a later one", f"{many - first:.1f} ms", f"JupyterLab: {1000 * in_lab:.1f} ms"]
