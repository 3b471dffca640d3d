"""The manual's examples give what it says they give, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from lastbone.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    *sorted(p for part in ("docs", "models", "datasets") for p in (ROOT / part).rglob("*.md")),
]
EXAMPLES = [
    example
    for page in PAGES
    for example in re.findall(r"^\$ lastbone (.*)\n((?:[^$`].*\n)*)", page.read_text("utf-8"), re.MULTILINE)
]


@pytest.mark.parametrize(("arguments", "output"), EXAMPLES, ids=[arguments for arguments, _ in EXAMPLES])
def test_a_command_prints_what_the_manual_shows(arguments, output):
    assert CliRunner().invoke(main, shlex.split(arguments)).output == output


def test_the_python_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile("docs/api.md", module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_the_ultralytics_example_is_the_one_that_is_run():
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.DOTALL)
    assert f'\n{example}"""' in (ROOT / "tests/training/test_ultralytics.py").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], anchor
