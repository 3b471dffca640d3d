"""Marks each test by what it needs, so that `pytest --quick` and `-m` need no list of tests.

browser   it uses the fixture `browser` or `other_browser`, as `visit` does
install   it uses the fixture `built`: the pocket edition, which takes Node.js and a download
torch     its file imports torch, Ultralytics or a module of ours that does, even in code for a subprocess
"""

import re

from torch_users import needs_torch

FIXTURES = {"browser": {"browser", "other_browser"}, "install": {"built"}}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the tests with none of these needs")


def pytest_configure(config):
    for marker, meaning in re.findall(r"^(\w+)  +(.*)", __doc__, re.MULTILINE):
        config.addinivalue_line("markers", f"{marker}: {meaning}")


def pytest_ignore_collect(collection_path, config):
    # Such a file may not even import.
    if config.option.quick and collection_path.match("test_*.py") and needs_torch(collection_path):
        return True
    return None


def pytest_itemcollected(item):
    for marker in needs_of(item):
        item.add_marker(marker)


def pytest_collection_modifyitems(config, items):
    slow, quick = ([item for item in items if bool(needs_of(item)) == wanted] for wanted in (True, False))
    if config.option.quick:
        config.hook.pytest_deselected(items=slow)
    # With the slow tests first, the workers finish together.
    items[:] = quick if config.option.quick else slow + quick


def needs_of(item):
    marked = [marker for marker, fixtures in FIXTURES.items() if fixtures & {*item.fixturenames}]
    return marked + ["torch"] * needs_torch(item.path)
