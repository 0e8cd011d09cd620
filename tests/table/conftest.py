"""All tests of the table share one server and one browser."""

import functools
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support import TILEWRIGHT, command

from table.screen import Screen

HERE = Path(__file__).parent
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
WIDE = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if HERE in item.path.parents:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="package")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="the extra `dev` is not installed")
    path = os.environ.get("TILEWRIGHT_BROWSER") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("there is no chromium on PATH, and TILEWRIGHT_BROWSER names no browser")
    playwright.expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="package")
def origin(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    assert command("tiles", "neom", "-o", "plain.csv", cwd=folder).returncode == 0
    sheet = (folder / "plain.csv").read_text("utf-8")
    (folder / "marked.csv").write_text(sheet.replace("World Fair", "<img src=x onerror=alert(1)>"), "utf-8")
    options = ["--port", "0", "--backend", "python", "--database", "games.db"]
    loaded = ["--load", "marked.csv", "--load", str(HERE / "wager.rules")]
    with subprocess.Popen(
        [*TILEWRIGHT, "serve", *options, *loaded],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as server:
        try:
            line = server.stdout.readline()
            address = re.search(r"http://[\d.:]+", line)
            assert address, line
            yield address[0]
        finally:
            server.terminate()


@pytest.fixture(scope="package")
def window(browser, origin):
    """Gives the browser window of that name. They are slow to open, so tests share them."""

    @functools.cache
    def window(name):
        context = browser.new_context(reduced_motion="reduce", **(WIDE if name == "screen" else PHONE))
        context.set_default_timeout(60_000)
        return Screen(context.new_page(), origin, is_phone=name != "screen")

    return window


def watched(screen):
    """No page may log an error, or ask another site for anything."""
    yield screen
    problems = list(screen.problems)
    screen.clear()
    assert problems == []


@pytest.fixture
def screen(window):
    yield from watched(window("screen"))


@pytest.fixture
def phone(window):
    yield from watched(window("phone"))


@pytest.fixture
def other_phone(window):
    yield from watched(window("other phone"))
