import os

import pytest
from playwright.sync_api import expect

from tests import lab as driver

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if not driver.CHROMIUM:
        stop = pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip
        stop("there is no `chromium` on PATH (on Debian: apt install chromium)")
    with driver.chromium() as running:
        yield running


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with driver.serve(tmp_path_factory.mktemp("lab")) as running:
        yield running
