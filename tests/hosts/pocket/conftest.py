import os
import shutil

import pytest
from click.testing import CliRunner
from filelock import FileLock
from static_host import StaticHost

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
