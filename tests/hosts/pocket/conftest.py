import itertools
import os
import shutil
from contextlib import closing

import pytest
from click.testing import CliRunner
from filelock import FileLock
from playwright.sync_api import expect
from pocketing import totals_in
from running import PATIENCE
from static_host import StaticHost, stored

from lastbone.cli import main


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Built once for all workers. The runtimes are fetched on the first run only, into the user's cache."""
    run = tmp_path_factory.getbasetemp()
    folder = (run.parent if "PYTEST_XDIST_WORKER" in os.environ else run) / "pocket"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "service-worker.js").exists():
            done = CliRunner().invoke(main, ["pocket", str(folder), "--source", "https://example.org/bones"])
            assert done.exit_code == 0, done.output
    return folder


@pytest.fixture
def site(built, tmp_path):
    return shutil.copytree(built, tmp_path / "www" / "bones")


@pytest.fixture
def host(site):
    serving = StaticHost(site)
    yield serving
    serving.stop()
    assert {method for method, _, _ in serving.asked} == {"GET"}
    assert all(path.startswith("/bones/") for _, path, _ in serving.asked if path != "/favicon.ico")


@pytest.fixture
def kept(tmp_path):
    """`kept(page)` gives the totals that are in the browser's storage at this moment."""
    copies = itertools.count()

    def totals(page):
        with closing(stored(page, tmp_path / f"copy-{next(copies)}")) as store:
            assert store.database.row("PRAGMA integrity_check")[0] == "ok"
            return totals_in(store)

    return totals


@pytest.fixture
def phone(browser):
    """`phone(**options)` is a new phone's browser, with no page open. A script's error fails the test.

    Unless `warm`, it acts as one that died loading the camera, and loads it only for a photo.
    """
    errors = []

    def new(*, warm=False, **options):
        context = browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True, **options)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda failure: errors.append(str(failure.error)))
        if not warm:
            context.add_init_script("location.host && sessionStorage.setItem('lastbone warming', 1)")
        return context

    expect.set_options(timeout=PATIENCE * 1000)
    yield new
    assert not errors
