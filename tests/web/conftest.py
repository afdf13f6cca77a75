import logging
import os
import shutil
from dataclasses import replace

import pytest

from ai_inkblot.web.limits import Limits, Rate
from tests.web import doubles
from tests.web.serving import PATIENCE, Served

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
_ANY_RATE = Rate(100_000, 100_000)
_TEST_LIMITS = Limits(messages=_ANY_RATE, joins=_ANY_RATE, away_seconds=0.1)
# Chromium has no business beyond the test's own server.
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


@pytest.fixture
def serve(tmp_path, caplog):
    """Starts a server. Keywords replace limits. One started after `stop()` goes on with the same tables."""
    started = []

    def start(*games, pace=0, port=0, address=None, **limits):
        limits = replace(_TEST_LIMITS, **limits)
        started.append(Served(games or [doubles.inkblot()], tmp_path / "tables", limits, pace, port, address))
        return started[-1]

    yield start
    for server in started:
        server.stop()
    assert not [record for record in caplog.get_records("call") if record.exc_info and record.levelno >= logging.ERROR]


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        stop = pytest.fail if os.environ.get("AI_INKBLOT_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("The browser tests need chromium on the PATH; on Debian, apt-get install chromium.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium will not start its sandbox as root.
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=_QUIET, chromium_sandbox=not is_root)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser):
    """Opens a page in a browser of its own. A script error or a request to anywhere else fails the test."""
    contexts, faults = [], []

    def open_page(url, is_television=False, **options):
        options = {**(TELEVISION if is_television else PHONE), "reduced_motion": "reduce", **options}
        contexts.append(browser.new_context(**options))
        contexts[-1].set_default_timeout(PATIENCE * 1000)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
