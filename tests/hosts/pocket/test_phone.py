"""The pocket edition's Python, with no browser."""

import json
import re
from importlib import import_module

import pytest
from bs4 import BeautifulSoup
from evening import Evening

from lastbone.game.games import GAMES
from lastbone.hosts.pocket.bytecode import PACKAGE
from lastbone.hosts.pocket.phone.tab import OWNER, PocketTab, open_tab
from lastbone.night.visitor import NotAllowedError
from lastbone.screens.catalogue import SCREENS
from lastbone.screens.context import Context
from lastbone.screens.routes import ROUTES

NEEDS_A_LAPTOP = (
    r"(?i)laptop|this computer|big screen|live table|join code|phones join|--lan|\bscan\b|no phone"
)


@pytest.fixture
def tab(tmp_path):
    opened = PocketTab(str(tmp_path), "thumbnails")
    yield opened
    opened.close()


def words(drawn):
    return BeautifulSoup(drawn["html"], "html.parser").get_text(" ")


@pytest.mark.parametrize("game", [None, *GAMES])
def test_nothing_is_offered_that_needs_a_laptop(tab, game):
    addresses = [screen.path for screen in SCREENS]
    if game:
        night = Evening(tab.phone.store, "Ann Bo", game=game)
        addresses += [f"night?view={view}" for view in ("manage", "again", "codes")]
        addresses += [f"nights?night={night.night.id}", f"night?player={night.player('Ann').id}"]
    offered = {address: re.findall(NEEDS_A_LAPTOP, words(tab.draw(address))) for address in addresses}
    assert not {address: found for address, found in offered.items() if found}


def test_every_route_of_the_screens_is_answered(tab):
    routed = [
        path for path in (PACKAGE / "screens").rglob("*.py") if "\nROUTES = " in path.read_text("utf-8")
    ]
    modules = [".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts) for path in routed]
    assert {route for module in modules for route in import_module(module).ROUTES} == set(ROUTES)
    assert b"There is no such night" in tab.answer("/api/nights/1.json")["body"]


def test_only_the_laptop_is_asked_for_a_network_or_a_camera(tab, app_host):
    assert Context(app_host, OWNER).laptop is app_host
    with pytest.raises(NotAllowedError, match="needs Last Bone on a laptop"):
        _ = Context(tab.phone, OWNER).laptop


def test_one_element_carries_the_score(tab):
    form = BeautifulSoup(tab.draw("score")["html"], "html.parser").select_one("form:has([name=tiles])")
    drawn = tab.draw(
        "score", json.dumps({"page": "a", "taps": [[1, form["data-submit"], {"tiles": "6-2 0-0"}]]})
    )
    assert re.findall(r'data-score="(\d+)"', drawn["html"]) == ["58"]


def test_a_tap_made_before_python_started_is_answered(tab):
    early = BeautifulSoup(tab.preview("home")["html"], "html.parser")
    (learn,) = [button for button in early.select("nav button") if button.get_text() == "Learn"]
    drawn = tab.draw("home", json.dumps({"page": "early", "taps": [[1, learn["data-tap"], None]]}))
    assert (drawn["address"], drawn["moved"]) == ("learn", True)


def test_scores_from_a_newer_version_are_refused_in_plain_words(tab, tmp_path):
    tab.phone.store.database.rows("PRAGMA user_version = 999")
    assert "newer Last Bone" in open_tab(str(tmp_path), "thumbnails")
