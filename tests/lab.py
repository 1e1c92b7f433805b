"""Real JupyterLab in real Chromium, for the browser tests and the benchmarks."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.error import URLError
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

import nbformat
from nbformat.sign import NotebookNotary
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
COMMAND = [sys.executable, "-c", "from lessons_lib.course.cli import main; main()"]

CHECK_IN_A_WORKER = """async (tasks) => {
    const worker = new Worker("python/worker.js", { type: "module" }), found = [];
    const next = (what) => new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => data[what] && resolve(data[what]);
        worker.onerror = (error) => reject(error.message);
    });
    await next("ready");
    for (const task of tasks) {
        worker.postMessage({ ...task, earlier: [] });
        const { outcome, message } = await next("result");
        found.push([outcome, message]);
    }
    return found;
}"""


@contextmanager
def web_server(folder):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


class Lab:
    """A running `metrics-course start`."""

    def __init__(self, folder, port, token):
        self.folder, self.port, self.token = folder, port, token

    def write(self, name, *sources):
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / name)
        return name

    def trust(self, name):
        notary = NotebookNotary(data_dir=str(self.folder.parent / "data"))
        notary.sign(nbformat.read(self.folder / name, 4))
        notary.store.close()

    @contextmanager
    def open(self, browser, name, *, size=(1280, 900), port=None):
        with browser.new_context(viewport={"width": size[0], "height": size[1]}) as context:
            page = context.new_page()
            page.set_default_timeout(90_000)
            address = f"http://127.0.0.1:{port or self.port}/lab/workspaces/{secrets.token_hex(4)}"
            page.goto(f"{address}/tree/{quote(name)}?token={self.token}")
            page.wait_for_function(
                "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
                "?.status == 'idle'"
            )
            try:
                yield page
            finally:
                page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")


def command(page, name, **arguments):
    page.evaluate(
        "([name, a]) => jupyterapp.commands.execute(name, a).then(() => null)", [name, arguments]
    )


def run_all(page):
    command(page, "notebook:run-all-cells")


def ask_python(page, code):
    """What the notebook's kernel prints for some code."""
    return page.evaluate(
        """async (code) => {
            const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
            const reply = kernel.requestExecute({ code, store_history: false });
            let text = "";
            reply.onIOPub = ({ content }) => { text += content.text ?? content.evalue ?? ""; };
            await reply.done;
            return text.trim();
        }""",
        code,
    )


@contextmanager
def serve(home, program=COMMAND):
    """Start the course in a scratch folder, away from the user's own Jupyter settings."""
    port, token, folder = free_port(), secrets.token_hex(16), home / "lessons"
    settings = {"JUPYTER_CONFIG_DIR": home / "config", "JUPYTER_DATA_DIR": home / "data"}
    options = f"--no-browser --allow-root --ip=127.0.0.1 --port={port} --ServerApp.port_retries=0"
    options += " --LabApp.expose_app_in_browser=True --LabApp.extension_manager=readonly"
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen(
            [*program, "start", folder, "--", *options.split()],
            env={**os.environ, **settings, "JUPYTER_TOKEN": token},
            cwd=home,
            stdout=log,
            stderr=log,
        )
    try:
        for _ in range(300):
            try:
                build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/api").close()
                break
            except URLError:
                assert server.poll() is None, (home / "server.log").read_text()
                time.sleep(0.2)
        yield Lab(folder, port, token)
    finally:
        server.terminate()
        server.wait(30)
