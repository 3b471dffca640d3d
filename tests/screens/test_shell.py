"""The screens with no server and no browser."""

import subprocess
import sys

import pytest
from evening import Evening
from tabs import Tab

from lastbone.screens.catalogue import SCREENS

WITH_NO_VISION_OR_SERVER = """
import pathlib, sys, types
for name in "numpy cv2 PIL onnxruntime segno streamlit starlette uvicorn".split():
    sys.modules[name] = None
from lastbone.night.visitor import Visitor
from lastbone.screens import catalogue, context, photos, shell
from lastbone.screens.my_set import routes
from lastbone.screens.night import routes
from lastbone.store.store import Store

data = pathlib.Path(sys.argv[1])
app = types.SimpleNamespace(data=data, store=Store(data), stations={}, lan=False, thumbnail=str)
for screen in catalogue.SCREENS:
    ctx = context.Context(app, Visitor("0" * 32, True, None), screen.path)
    print(screen.path, "<h1>" in shell.draw(ctx))
"""


def test_every_screen_draws_with_no_vision_library_or_server(tmp_path):
    drawn = subprocess.check_output([sys.executable, "-c", WITH_NO_VISION_OR_SERVER, tmp_path], text=True)
    assert drawn.splitlines() == [f"{screen.path} True" for screen in SCREENS]


@pytest.mark.parametrize("screen", SCREENS, ids=lambda screen: screen.path)
def test_a_name_never_becomes_markup_and_a_player_gets_no_screen_of_the_hosts(app_host, screen):
    night = Evening(app_host.store, "<script>Ann</script> Bo")
    night.play(1, **{"<script>Ann</script>": 4, "Bo": ""})
    host, player = Tab(app_host, screen.path), Tab(app_host, screen.path, table=night.table)
    assert host.page.h1 and player.page.h1
    assert not host.page.script and not player.page.script
    assert (player.page.h1.get_text() == "Tap your name") == bool(screen.only_for or screen.title == "Home")


def test_a_tap_sent_twice_is_handled_once_and_one_never_drawn_does_nothing(app_host):
    tab = Tab(app_host, "night")
    another = (1, tab.buttons("Another table")[0]["data-tap"], None)
    tab.redraw(another).redraw(another, (2, "never drawn", None))
    assert len(tab.page.select("textarea")) == 2
    assert tab.page.select_one("#drawn")["data-handled"] == "2"


def test_a_refusal_is_shown_until_the_next_tap(app_host):
    tab = Tab(app_host, "score").tap("Add", tiles="6-2 six")
    assert "'six' is not a tile" in tab.page.select_one(".toast").get_text()
    assert not tab.tap("Add", tiles="6-2 0-0").page.select(".toast")
    assert tab.page.select_one(".total strong").get_text() == "58"


def test_a_drawing_names_what_would_make_it_stale(app_host):
    night = Evening(app_host.store, "Ann Bo", "Cy Di")
    drawn = Tab(app_host, "night", table=night.table).page.select_one("#drawn")

    def is_stale():
        return (
            ",".join(map(app_host.store.changes.stamp, drawn["data-topics"].split(",")))
            != drawn["data-stamps"]
        )

    night.play(1, Cy=5)
    assert not is_stale()
    night.play(1, Bo=5)
    assert is_stale()
