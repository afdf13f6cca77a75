"""Fixtures for tests in a real browser."""

import os
import shutil

import pytest

PATIENCE = 60
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
_LOCAL = "http://127.0.0.1:", "https://party.test:", "file:", "blob:", "data:"
# Chromium has no business beyond the test's own server.
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP party.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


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
        page.on("request", lambda sent: sent.url.startswith(_LOCAL) or faults.append(sent.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
