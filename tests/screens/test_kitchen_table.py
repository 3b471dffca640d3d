"""One table on one device, with no browser."""

import io
import re
import zipfile

import pytest
from evening import Evening
from knowing import seen_of, show
from tabs import Tab

from lastbone import __version__

HALL_WORDS = r"(?i)\btables?\b|\bcodes?\b|\bhosts?\b|\bput\b.*?\baway\b"


def started(app_host, names="Rosa, Luis", game="Block", **fields):
    return Tab(app_host).tap("Start a game").tap(game).tap("Start", **{"names 0": names}, **fields)


def lost_by(tab, loser, tiles="6-2 5-3"):
    return show(tab.go("home"), "hand", seen_of("", tiles)).tap(loser).tap("Yes: finish the round")


def texts(tab, selector):
    return [found.get_text(" ", strip=True) for found in tab.page.select(selector)]


def test_a_couple_never_hear_of_tables_codes_hosts_or_putting_away(app_host):
    heard = {}

    def listen(tab):
        for unopened in tab.page.select("details > .stack, .samples"):
            unopened.decompose()
        heard[tab.page.h1.get_text(), len(heard)] = re.findall(HALL_WORDS, tab.text)
        return tab.redraw()

    tab = listen(listen(Tab(app_host)).tap("Start a game"))
    assert "at least 2 players" in listen(tab.tap("Start", **{"names 0": "Rosa"})).text
    listen(tab.tap("Block").tap("Start", **{"names 0": "Rosa, Luis"}, rounds="2"))
    listen(lost_by(tab, "Rosa"))
    listen(tab.tap("Rosa, round 1").tap("Save", amount="9"))
    for label in ("Players and rounds", "New game", "Print, export or close"):
        listen(listen(tab.go("home")).tap(label))
    listen(lost_by(tab, "Luis"))
    listen(listen(tab.tap("Print, export or close").tap("Close the game")).tap("Close it"))
    listen(listen(tab.tap("Rosa, round 1")).tap("Back"))
    listen(tab.go("nights?view=season"))
    assert not any(heard.values()), heard


def test_in_block_the_tiles_are_rosas_and_the_points_are_luiss(app_host):
    tab = show(started(app_host), "hand", seen_of("", "6-2 5-3"))
    assert texts(tab, ".save h2, .save button") == ["Whose tiles are these?", "Rosa", "Luis"]
    assert "Did Luis go out?" in tab.tap("Rosa").text
    assert texts(tab.tap("Yes: finish the round"), ".recap tbody tr") == ["Luis +16 16", "Rosa 0 0"]
    assert "0 of 2 are in" in tab.tap("Undo round 1").text and tab.page.h1.get_text() == "Round 1 of 3"


def test_a_blocked_round_takes_the_last_hand_too(app_host):
    tab = show(started(app_host), "hand", seen_of("", "6-2 5-3")).tap("Rosa").tap("No: enter their tiles")
    tab.tap("Tap in tiles").tap("Add", tiles="1-0").tap("Save as Luis's tiles")
    assert texts(tab, ".recap tr")[:2] == ["Nobody went out. Points Total", "Luis +15 15"]


def test_nobody_is_asked_about_once_someone_has_gone_out(app_host):
    assert "go out?" not in started(app_host).tap("Rosa went out").text


@pytest.mark.parametrize("closed", [False, True])
def test_play_again_has_the_record_of_just_these_players(app_host, closed):
    other = Evening(app_host.store, "Rosa Luis Kit", game="block", rounds=1)
    other.play(1, Rosa="", Luis=3, Kit=4)
    tab = Tab(app_host).tap("New game").tap("Other players").tap("Start", **{"names 0": "Rosa, Luis"})
    for loser, record in (("Rosa", "Rosa 0 Luis 1"), ("Luis", "Rosa 1 Luis 1"), ("Rosa", "Rosa 1 Luis 2")):
        assert not tab.buttons("Play again")
        lost_by(tab, loser)
        if closed:
            tab.tap("Print, export or close").tap("Close the game").tap("Close it")
        assert texts(tab.go("home"), ".record") == [record]
        again = tab.buttons("Play again")[0]["data-tap"]
        assert tab.send(again).send(again).page.h1.get_text() == "Round 1 of 1"
    assert len(app_host.store.nights.newest_first()) == 5


def test_a_game_left_on_an_earlier_evening_can_be_carried_on_or_played_again(app_host):
    tab = lost_by(started(app_host), "Rosa")
    for table, column in (("nights", "started_at"), ("entries", "made_at")):
        app_host.store.database.change(f"UPDATE {table} SET {column} = '2026-03-07T20:00:00+00:00'")
    assert tab.redraw().page.h1.get_text() == "Round 2 of 3"
    assert tab.tap("Play again").page.h1.get_text() == "Round 1 of 3"
    assert tab.go("nights?night=1").tap("Reopen and play on").page.h1.get_text() == "Round 2 of 3"


def test_a_new_game_that_is_refused_leaves_the_old_one_going(app_host):
    tab = lost_by(started(app_host), "Rosa").tap("New game").tap("Other players")
    assert "at least 2" in tab.tap("Start", **{"names 0": "Kit"}).text
    assert tab.go("home").page.h1.get_text() == "Round 2 of 3"


def test_typed_names_outlast_the_page_until_the_game_starts(app_host):
    first = Tab(app_host, "night")
    first.send(first.page.textarea["data-change"], "Rosa, Luis")
    second = Tab(app_host, "night", device=first.ctx.visitor.device)
    assert second.page.textarea.get_text() == "Rosa, Luis"
    assert not second.tap("Start").tap("New game").tap("Other players").page.textarea.get_text()


def test_home_shows_the_target_or_the_rounds_double(app_host):
    tab = started(app_host, game="All Fives")
    assert "First to 100" in texts(tab, ".hero")[0]
    tab.tap("New game").tap("Chicken Foot").tap("Start")
    assert tab.page.select_one(".hero svg")["aria-label"] == "9-9"


def test_about_has_the_version_and_the_source(app_host):
    tab = Tab(app_host, "more")
    assert f"Last Bone {__version__}" in tab.text
    source = tab.post(tab.page.select_one("a[download]")["href"], None)
    assert {"LICENSE", "lastbone/screens/more.py"} <= {*zipfile.ZipFile(io.BytesIO(source.body)).namelist()}
