"""Fixtures for a real database, and for driving the real app in a real browser.

    def test_something(app, visit):
        page = visit(app.url("score"))

`app` is local only and `lan_app` needs keys; each test gets its own. `browsing` has the gestures.
needs.py marks each test by the fixtures that it uses.
"""

import asyncio
import shutil
from urllib.parse import urlsplit

import other_browsers
import pytest
from playwright.sync_api import expect, sync_playwright
from running import PATIENCE, RunningApp

from lastbone.hosts.streamlit.server import Server
from lastbone.store.store import Store

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture
def store(tmp_path):
    opened = Store(tmp_path)
    yield opened
    opened.close()


@pytest.fixture
def app_host(tmp_path):
    """The laptop's side of the seam, listening on nothing. For `tabs.Tab`."""
    server = Server(tmp_path / "host")
    yield server
    server.close()


@pytest.fixture
def start_app(tmp_path):
    """`start_app(lan=..., https=...)`. The test fails if the server wrote a traceback."""
    started = []

    def start(data=None, **options):
        started.append(RunningApp(data or tmp_path / f"data-{len(started)}", **options))
        return started[-1]

    yield start
    for running in started:
        running.kill()
        running.store.close()
    for running in started:
        assert "Traceback" not in running.log.read_text(), running.log.read_text()


@pytest.fixture
def app(start_app):
    return start_app()


@pytest.fixture
def lan_app(start_app):
    return start_app(lan=True)


@pytest.fixture
def browser_flags():
    """Override this in a test file to give Chromium more flags, such as those for a fake camera."""
    return []


@pytest.fixture(scope="session")
def _chromiums():
    """`launch(flags)`, the Chromium that tests share, and the loop that Playwright runs them on."""
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    with sync_playwright() as playwright:

        def launch(flags):
            return playwright.chromium.launch(executable_path=found, args=[*_QUIET, *flags])

        shared, loop = launch([]), asyncio.get_running_loop()
        yield launch, shared, loop
        asyncio._set_running_loop(loop)


@pytest.fixture
def browser(_chromiums, browser_flags):
    """Each page that it opens has cookies and storage of its own, and is closed after the test."""
    launch, shared, loop = _chromiums
    expect.set_options(timeout=PATIENCE * 500)
    asyncio._set_running_loop(loop)
    chromium = launch(browser_flags) if browser_flags else shared
    yield chromium
    for opened in [chromium] if browser_flags else shared.contexts:
        opened.close()
    # Playwright leaves its loop marked as running, and then no other test could start one.
    asyncio._set_running_loop(None)


@pytest.fixture(params=[other_browsers.firefox, other_browsers.webkit])
def other_browser(request):
    """The test runs with each. For `other_browsers.reports_from`."""
    return request.param


@pytest.fixture
def visit(browser):
    """`visit(url)` opens it on a new phone with its own cookies; `laptop=True` for a wide screen.

    The test fails if a page's script threw an error, or asked for anything from another host.
    """
    faults = []

    def note_outside(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1", "localhost"):
            faults.append(f"asked for {request.url}")

    def open_page(url, *, laptop=False, **options):
        context = browser.new_context(**{**(LAPTOP if laptop else PHONE), **options})
        context.set_default_timeout(PATIENCE * 500)
        context.on("request", note_outside)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(url)
        page.locator("#drawn").wait_for(state="attached")
        return page

    yield open_page
    assert not faults
