import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.service import serving

_PATIENCE_MS = 30_000


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Serves an engine and opens its page. A script error or an outside request fails the test."""
    faults = []

    def watch(page, url):
        own = (url, f"blob:{url}", "data:")
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))

    def open_page(engine, path="", width=1280):
        url = stack.enter_context(serving(engine)).url
        page = stack.enter_context(browser.new_page(viewport={"width": width, "height": 800}))
        watch(page, url)
        page.goto(f"{url}/{path}")
        return page

    with ExitStack() as stack:
        yield open_page
    assert not faults
