"""The photo says what I want, and one tap overrules it."""

import pytest
from browsing import sample
from evening import Evening
from knowing import headline, playable, seen_of, show
from tabs import Tab

from lastbone.game import rules_for


@pytest.mark.parametrize(
    ("photo", "screen", "said"),
    [
        ("hand-numerals", "score", "points"),
        ("rack", "score", "points"),
        ("table-long-beach-bones", "table", "Open ends"),
        ("rack-and-table", "table", "You can play"),
        ("three-hands", "round", "3 hands"),
    ],
)
def test_the_one_button_opens_the_screen_that_answers(app_host, photo, screen, said):
    tab = Tab(app_host).photograph("Take a photo", sample(photo).path)
    assert tab.ctx.screen == screen and said in tab.text


def test_a_rack_just_after_the_table_asks_for_its_plays_and_overruling_puts_the_old_rack_back(app_host):
    rack, tab = sample("rack"), Tab(app_host).photograph("Take a photo", sample("rack-and-table").path)
    before = playable(tab)
    tab.go("home").photograph("Take a photo", rack.path)
    assert tab.ctx.screen == "table" and playable(tab) != before
    assert tab.tap("Score").page.select_one("[data-score]")["data-score"] == str(
        rules_for().hand_score(rack.tiles)
    )
    assert playable(tab.go("table")) == before


def test_every_purpose_can_be_reached_from_every_other(app_host):
    tab = Tab(app_host).photograph("Take a photo", sample("rack-and-table").path)
    first = headline(tab), playable(tab)
    for label, screen in (("Round end", "round"), ("Score", "score"), ("Table", "table")):
        assert tab.tap(label).ctx.screen == screen
    assert (headline(tab), playable(tab)) == first


def test_home_is_my_game_and_a_hand_is_saved_for_its_owner(app_host):
    assert Tab(app_host).buttons("Start a game")
    night = Evening(app_host.store, "Ann Bo Cy")
    ann = Tab(app_host, "night", table=night.table).tap("Ann").tap("Home")
    night.play(1, Ann=30, Bo="", Cy=7)
    host = Tab(app_host)
    assert host.page.h1.get_text() == "Round 2 of 3" and "Bo 0 0 Cy +7 7 Ann +30 30" in host.text
    assert [tab.get_text() for tab in host.page.select(".bar .tab")] == ["Home", "Learn", "More"]
    assert "Whose tiles are these?" in show(host, "hand", seen_of("", "6-2 0-0")).text
    assert "Still to come: Ann and Bo" in host.tap("Cy").text and "58, from 2 tiles" in host.text
    show(ann, "hand", seen_of("", "6-2"))
    assert (
        "also in Cy's hand" in ann.text and ann.buttons("I checked: save my tiles") and not ann.buttons("Bo")
    )


def test_a_photo_waits_for_the_tab_that_took_it(app_host):
    home = Tab(app_host)
    wall = Tab(app_host, "big", device=home.ctx.visitor.device)
    home.post(
        f"{home.buttons('Take a photo')[0]['data-camera']}&id={'1' * 32}",
        sample("hand-pips").path.read_bytes(),
    )
    assert (wall.redraw().ctx.screen, home.redraw().ctx.screen) == ("big", "score")


def test_tiles_are_drawn_as_the_camera_saw_them(app_host):
    def has_pips(tab):
        return bool(tab.go("more").page.select(".sample-tile circle"))

    ann, bo = Tab(app_host), Tab(app_host)
    assert not has_pips(ann)
    assert has_pips(ann.go("home").photograph("Take a photo", sample("hand-pips").path)) and has_pips(bo)
    assert not has_pips(bo.go("home").photograph("Take a photo", sample("hand-numerals").path))
    assert has_pips(show(ann, "hand", seen_of("", "0-0"))) and not has_pips(ann.tap("Numerals"))
