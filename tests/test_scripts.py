"""The scripts that install Last Bone, with stand-ins for other systems and for pip."""

import importlib
import os
import re
import shutil
import subprocess
import sys
import tomllib
from itertools import chain
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement

from lastbone.cli import main

ROOT = Path(__file__).parents[1]
posix_only = pytest.mark.skipif(os.name != "posix", reason="It runs a shell script")


@pytest.fixture
def systems(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return importlib.import_module("systems")


def pretend(monkeypatch, systems, system, machine, macos, minor):
    laptop = SimpleNamespace(system=lambda: system, machine=lambda: machine, mac_ver=lambda: [macos])
    python = SimpleNamespace(version_info=(3, minor), version=machine, executable="this", exit=sys.exit)
    monkeypatch.setattr(systems, "platform", laptop)
    monkeypatch.setattr(systems, "sys", python)


@pytest.mark.parametrize(
    ("laptop", "advice"),
    [
        (("Windows", "AMD64", "", 15), "not built for Python 3.15 here. Install Python 3.13"),
        (("Darwin", "x86_64", "15.1", 14), "not built for Python 3.14"),
        (("Darwin", "arm64", "13.6", 14), "not built for Python 3.14"),
        (("Darwin", "arm64", "14.0", 14), "needs the internet"),
        (("Darwin", "arm64", "12.7", 12), "macOS 13 or later"),
        (("Windows", "ARM64", "", 13), "x64"),
    ],
)
def test_a_failed_install_says_what_to_use(monkeypatch, systems, laptop, advice):
    pretend(monkeypatch, systems, *laptop)
    assert advice in systems.why_no_install("this")


@posix_only
def test_another_installed_python_is_used_when_this_one_will_not_do(monkeypatch, systems, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    pretend(monkeypatch, systems, "Darwin", "x86_64", "14.0", 9)
    with pytest.raises(SystemExit, match=r"Install Python 3\.13"):
        systems.chosen_python()
    pretend(monkeypatch, systems, "Darwin", "x86_64", "14.0", 15)
    assert systems.chosen_python() == "this"
    for name, script in {"3.14": "echo too new", "3.13": "exit 1", "3.12": "echo /found"}.items():
        (tmp_path / f"python{name}").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / f"python{name}").chmod(0o755)
    assert systems.chosen_python() == "/found"


@posix_only
def test_an_environment_is_made_once_and_again_if_it_failed_or_lost_its_python(
    monkeypatch, systems, tmp_path
):
    environment = importlib.import_module("environment")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    monkeypatch.setattr(environment, "LOCK", Path(shutil.copy(environment.LOCK, tmp_path)))
    monkeypatch.setattr(environment, "ROOT", tmp_path)
    made, failures = [], [0, 0, 0, 1]

    def call(command, **_):
        if "venv" in command:
            made.append(command[-1])
            return subprocess.run([*command, "--without-pip"]).returncode
        assert "--only-binary=:all: -c requirements.lock" in " ".join(map(str, command))
        return failures.pop()

    monkeypatch.setattr(subprocess, "call", call)
    with pytest.raises(SystemExit, match="The install failed"):
        environment.prepared(".venv")
    python = environment.prepared(".venv") / "python"
    environment.prepared(".venv")
    assert python.is_symlink() and len(made) == 2
    python.unlink()
    environment.prepared(".venv")
    assert python.exists() and len(failures) == 1
    environment.LOCK.write_text("six==1.17.0\n")
    environment.prepared(".venv")
    assert not failures


@pytest.mark.parametrize(
    ("platform", "machine"),
    [
        ("win32", "AMD64"),
        ("darwin", "arm64"),
        ("darwin", "x86_64"),
        ("linux", "x86_64"),
        ("linux", "aarch64"),
    ],
)
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13"])
def test_the_lock_gives_each_library_one_version_that_the_project_allows(platform, machine, python):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = [line for line in (ROOT / "requirements.lock").read_text("utf-8").splitlines() if line[0] != "#"]
    assert all(re.fullmatch(r'[a-z0-9-]+==[\w.]+( ; [\w ."=]+)?', line) for line in lines)
    system = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
    pins = [pin for pin in map(Requirement, lines) if not pin.marker or pin.marker.evaluate(system)]
    versions = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
    assert len(versions) == len(pins)
    for wanted in map(
        Requirement, chain(project["dependencies"], *project["optional-dependencies"].values())
    ):
        assert wanted.name in versions and versions[wanted.name] in wanted.specifier, "Run scripts/lock.py"


def test_the_version_is_the_changelogs_newest():
    newest = re.findall(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)[0]
    assert CliRunner().invoke(main, ["--version"]).output == f"Last Bone {newest}\n"


def test_a_test_is_marked_by_what_it_needs(tmp_path):
    tests = {
        "plain": "def test_plain(tmp_path): pass",
        "page": "import pytest\n@pytest.fixture\ndef visit(browser): pass\ndef test_page(visit): pass",
        "site": "def test_site(built): pass",
        "child": 'def test_child(): """\nimport json, torch\n"""',
        "ours": "def test_ours():\n    from lastbone.training import folders, train",
    }
    for name, source in tests.items():
        (tmp_path / f"test_{name}.py").write_text(source)

    def chosen(*flags):
        paths = os.pathsep.join(str(ROOT / folder) for folder in ("tests", "scripts"))
        environment = os.environ | {"PYTHONPATH": paths, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        command = [sys.executable, "-m", "pytest", "-p", "needs", "--collect-only", "-q", *flags]
        listed = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
        return re.findall(r"::test_(\w+)", listed)

    assert chosen("--quick") == ["plain"]
    assert chosen("-m", "torch or browser") == ["child", "ours", "page"]


@posix_only
def test_the_mac_launcher_starts_from_any_folder(tmp_path):
    clone = tmp_path / "my clone"
    (clone / "scripts").mkdir(parents=True)
    (clone / "scripts/start.py").write_text("import sys; print(sys.argv[1:])")
    launcher = shutil.copy(ROOT / "Start Last Bone.command", clone)
    assert subprocess.check_output([launcher, "--data", "a b"], cwd=tmp_path) == b"['--data', 'a b']\n"
