import shutil
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from lazarus.engine import Engine
from lazarus.settings import Settings
from tests.conftest import SAMPLE
from tests.support.acme import write_acme
from tests.support.service import serving

_PATIENCE_MS = 60_000


@pytest.fixture(scope="module")
def browser():
    """One for each module: Playwright's event loop must be gone before any test of asyncio."""
    program = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def never_asked(tmp_path_factory):
    """The filings of `two_companies`, whose own trail holds what other tests have asked it."""
    folder = tmp_path_factory.mktemp("unasked")
    settings = Settings.load(home=folder / "home", dense=False, rerank=False)
    with closing(Engine(settings)) as engine:
        engine.ingest([SAMPLE, *write_acme(folder)], vectors=False)
    return settings


@pytest.fixture(scope="module")
def shared_server(never_asked, tmp_path_factory):
    """Nonesuch and Acme Anvil, for the tests that change no filing and make no key."""
    home = shutil.copytree(never_asked.home, tmp_path_factory.mktemp("web") / "home")
    with closing(Engine(never_asked.changed(home=home))) as engine, serving(engine) as server:
        yield server


@pytest.fixture
def visit(browser, request):
    """Opens the page, on the shared server unless an engine is given.

    A script error or an outside request fails the test.
    """
    faults = []

    def watch(page, url):
        own = (url, f"blob:{url}", "data:")
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))

    def open_page(path="", engine=None, width=1280):
        server = engine and stack.enter_context(serving(engine))
        url = (server or request.getfixturevalue("shared_server")).url
        page = stack.enter_context(browser.new_page(viewport={"width": width, "height": 800}))
        page.set_default_timeout(_PATIENCE_MS)
        watch(page, url)
        page.goto(f"{url}/{path}")
        return page

    with ExitStack() as stack:
        yield open_page
    assert not faults
