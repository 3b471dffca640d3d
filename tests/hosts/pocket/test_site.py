"""What `lastbone pocket` writes."""

import gzip
import json
import re
import shutil
import zipfile

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from PIL import Image

from lastbone.cli import main
from lastbone.hosts.pocket import runtimes


def test_a_first_visit_is_at_most_25_mb_compressed(built):
    files = [path for path in built.rglob("*") if path.is_file()]
    assert 10e6 < sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 25e6


def test_it_can_be_put_on_a_home_screen(built):
    manifest = json.loads((built / "manifest.json").read_text())
    assert (manifest["start_url"], manifest["display"]) == ("./", "standalone")
    for icon in manifest["icons"]:
        assert "{}x{}".format(*Image.open(built / icon["src"]).size) == icon["sizes"]


def test_it_carries_each_licence_and_our_source(built):
    page = BeautifulSoup((built / "licences.html").read_text("utf-8"), "html.parser")
    texts = {part.summary.get_text().split()[0].lower(): part.pre.get_text() for part in page("details")}
    pinned = {pin.name for pin in vars(runtimes).values() if isinstance(pin, runtimes.Pin)}
    assert pinned | {"htpy", "markupsafe", "idiomorph"} <= texts.keys()
    assert all(len(text) > 500 for text in texts.values())
    assert "GNU AFFERO" in texts["last"]
    assert {"source.zip", "https://example.org/bones"} <= {link["href"] for link in page("a")}
    assert "lastbone/game/rules.py" in zipfile.ZipFile(built / "source.zip").namelist()


def test_another_site_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    done = CliRunner().invoke(main, ["pocket", str(tmp_path)])
    assert done.exit_code == 1 and "holds another site" in done.output
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_missing_node_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("LASTBONE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", "")
    done = CliRunner().invoke(main, ["pocket", str(tmp_path / "site")])
    assert done.exit_code == 1 and "needs Node.js" in done.output


def test_a_runtime_with_another_hash_is_refused(built, tmp_path, monkeypatch):
    package = runtimes.cache_folder() / f"jpeg-js-{runtimes.JPEG.version}"
    monkeypatch.setenv("LASTBONE_CACHE", str(tmp_path))
    monkeypatch.setattr(runtimes, "run", lambda *_, cwd: shutil.copy(package, cwd))
    assert runtimes.files_of(runtimes.JPEG, "LICENSE")
    with pytest.raises(runtimes.BuildError, match="hash differs"):
        runtimes.files_of(runtimes.JPEG._replace(sha512=runtimes.ONNX.sha512), "LICENSE")


def test_the_build_refuses_runtimes_that_would_not_start_on_an_iphone(built):
    (python,), (onnx,) = (list(built.glob(name)) for name in ("python-*/pyodide.asm.js", "onnx-*/ort.js"))
    assert b"maximum:8192,shared" in onnx.read_bytes() and b"maximum:65536" not in onnx.read_bytes()
    with pytest.raises(runtimes.BuildError, match="no guard for iOS"):
        runtimes.guarded_for_ios(re.sub(rb"let isIOS=.*?\{return 0\}", b"", python.read_bytes()))
    with pytest.raises(runtimes.BuildError, match="could not be limited"):
        runtimes.with_less_memory(onnx.read_bytes().replace(b"maximum:8192", b"maximum:65535"))
