"""Broken weights are named as such, and never blamed on the photo."""

import shutil

import pytest
from browsing import sample
from click.testing import CliRunner
from tabs import Tab

from lastbone.bundled import bundled
from lastbone.cli import main
from lastbone.native import networks
from lastbone.native.photo_files import load_photo

PHOTO = sample("hand-pips").path


@pytest.fixture(params=["missing", "cut short"])
def cause(request, tmp_path, monkeypatch):
    shutil.copy(bundled("models") / "detector.onnx", tmp_path)
    if request.param == "cut short":
        (tmp_path / "reader.onnx").write_bytes((bundled("models") / "reader.onnx").read_bytes()[:99999])
    monkeypatch.setenv("LASTBONE_MODELS", str(tmp_path))
    networks._session.cache_clear()
    yield request.param
    networks._session.cache_clear()


@pytest.mark.parametrize(
    "arguments", [("score", PHOTO), ("table", PHOTO), ("watch", PHOTO.parent), ("evaluate", PHOTO.parent)]
)
def test_a_command_names_them(cause, arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 1 and "The reader's weights" in result.stderr and cause in result.stderr


def test_the_app_names_them(cause, app_host):
    assert cause in Tab(app_host).photograph("Take a photo", PHOTO).reply.body.decode()
    live = Tab(app_host, "live").tap("Film with this device")
    app_host.stations[""].take(load_photo(PHOTO), True)
    assert cause in live.redraw().text
