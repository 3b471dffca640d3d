import shutil

import pytest
from click.testing import CliRunner
from static_host import StaticHost

from lastbone.cli import main


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The runtimes are fetched on the first run only: the build keeps them in the user's cache folder."""
    folder = tmp_path_factory.mktemp("pocket") / "site"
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
