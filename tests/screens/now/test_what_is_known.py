"""Advice comes from what is known now, or is not given."""

import re
from dataclasses import replace

import pytest
from browsing import sample
from evening import Evening
from knowing import age_photos, choose, doubting, headline, key_in, playable, reading_of, show
from tabs import Tab

from lastbone.camera.doubts import Doubt
from lastbone.game import Tile

TABLE, LATER, NEXT_ROUND = "6-6 6-2 2-5", "6-6 6-2 2-5 5-1", "4-4 4-2 2-0"


@pytest.fixture
def tab(app_host):
    return choose(Tab(app_host, "table"), "Game", "draw")


def hold(tab, tiles):
    return key_in(tab.tap("Tap them in"), tiles).tap("Those are all my tiles")


def test_nothing_is_said_about_drawing_without_a_whole_rack(tab):
    assert headline(show(tab, "table", reading_of(TABLE))) == "Open ends"
    assert "Nothing fits" not in show(tab, "hand", reading_of(), "rack").text
    assert "Nothing fits" not in key_in(tab.tap("Tap them in"), "1-0").text
    assert playable(key_in(tab, "5-3").tap("Those are all my tiles")) == ["5-3"]


def test_a_doubtful_rack_is_not_told_to_draw(tab):
    show(
        tab,
        "table",
        doubting(reading_of(TABLE, "1-0 3-3", kind="rack"), 3, Doubt("hard-to-read", (Tile(1, 0),))),
    )
    assert headline(tab) == "I see no play" and not tab.buttons("I drew a tile")
    assert headline(tab.tap("It's right")) == "Nothing fits, so draw until one does"


@pytest.mark.parametrize(
    ("game", "drawn", "said"),
    [
        ("draw", "4-3", "Draw again"),
        ("draw", "5-3", "You can play the tile you drew"),
        ("mexican-train", "4-3", "Keep it, and pass"),
    ],
)
def test_what_follows_a_draw(tab, game, drawn, said):
    hold(show(choose(tab, "Game", game), "table", reading_of(TABLE, game=game)), "1-0 3-3")
    assert headline(key_in(tab.tap("I drew a tile"), drawn)) == said
    if "play" not in said:
        assert said in tab.go("help").text
        assert "Nothing fits, so draw" in headline(tab.go("table").tap("I have not drawn this turn"))


def test_a_new_photo_of_one_more_tile_is_a_draw_and_the_next_turn_is_not(tab):
    show(choose(tab, "Game", "mexican-train"), "table", reading_of(TABLE, "3-0 3-3", kind="rack"))
    assert headline(show(tab, "hand", reading_of("", "3-0 3-3 4-3"), "rack")) == "Keep it, and pass"
    assert headline(show(tab, "table", reading_of(LATER))) == "Nothing fits, so draw one"


def test_a_tile_tapped_in_joins_the_rack_in_the_tables_photo_and_a_played_one_leaves_it(tab):
    show(tab, "table", reading_of(TABLE, "5-1 1-0 3-3", kind="rack"))
    assert playable(key_in(tab.tap("Change"), "6-4")) == ["5-1", "6-4"]
    assert playable(show(tab, "table", reading_of(LATER))) == ["1-0", "6-4"]
    assert "Played since: 5-1" in tab.text


def test_last_rounds_rack_is_not_used_until_it_is_vouched_for(tab):
    hold(show(tab, "table", reading_of(TABLE)), "4-3 5-3")
    assert playable(show(tab, "table", reading_of(NEXT_ROUND))) == []
    assert "Are these still your tiles?" in tab.go("help").text
    assert playable(tab.tap("Still my tiles").go("table")) == ["4-3"]


def test_last_rounds_table_is_not_used_for_a_new_rack(tab):
    show(tab, "table", reading_of(TABLE))
    assert "another round's" in show(tab, "hand", reading_of("", "6-2 5-2 5-3"), "rack").text
    assert not playable(tab)


def test_a_table_says_its_age_and_an_old_one_gives_no_advice(tab):
    hold(show(tab, "table", reading_of(TABLE)), "5-3")
    age_photos(tab.ctx.store, 5)
    assert "From your photo, 5 minutes ago" in tab.redraw().text
    age_photos(tab.ctx.store, 45)
    assert "45 minutes ago , is too old" in tab.redraw().text and not playable(tab)


def test_the_newest_photo_at_my_table_is_everybodys_without_its_loose_tiles(app_host):
    night = Evening(app_host.store, "Ann Bo", "Cy Di", game="draw")
    ann, bo, cy = (
        Tab(app_host, "night", table=night.player(who).table).tap(who).go("table")
        for who in ("Ann", "Bo", "Cy")
    )
    show(ann, "table", reading_of(TABLE, "1-0 5-3", kind="rack"))
    show(bo, "table", reading_of(LATER, "4-3 4-4", kind="rack"))
    assert playable(ann.redraw()) == ["1-0"] and "From Bo's photo" in ann.text
    assert len(ann.page.select(".diagram [data-tile]")) == 4 and not re.search(r"\b4-3\b", str(ann.page))
    assert not cy.redraw().page.select(".answer")
    night.play(1, Ann=4, Bo="")
    assert not ann.redraw().page.select(".answer, .my-tiles")


def test_a_corrected_spinner_lasts_for_the_round(tab):
    def spinner(layout):
        return show(tab, "table", reading_of(layout, game="all-fives")).text.split("The spinner is the ")[1][
            :3
        ]

    guessed = (choose(tab, "Game", "all-fives"), spinner("5-5 5-2 2-2"))[1]
    other = "2-2" if guessed == "5-5" else "5-5"
    tab.send(tab.page.select_one(f".piece [aria-label='{other}'] button")["data-tap"]).tap(
        "This is the spinner"
    )
    assert spinner("5-5 5-2 2-2 2-1@2-2") == other
    assert spinner("5-5 5-3 3-2 2-2 2-6@2-2") == guessed


@pytest.mark.parametrize(
    ("game", "rack", "said"),
    [
        ("long-beach-bones", "6-6 3-3 5-1", "Your best double is 3-3"),
        ("long-beach-bones", "6-6 5-1", "You cannot open"),
        ("block", "6-5 3-1", "Your lead is 6-5"),
        ("chicken-foot", "5-1 3-2", "The double 5 goes in the middle. 5-1 can start"),
    ],
)
def test_opening_the_round(app_host, game, rack, said):
    night = Evening(app_host.store, "Ann Bo", game=game, top=6)
    night.keeper.note_opening(night.table, 1, 6)
    night.play(1, Ann=4, Bo="")
    assert said in hold(Tab(app_host, "help"), rack).tap("Nothing is down yet").text


def test_each_game_keeps_its_set_and_house_rules_and_a_new_one_keeps_my_set(tab):
    choose(choose(choose(tab, "Game", "chicken-foot"), "Set", "15"), "The double blank counts", "50")
    assert "Mexican Train · double-15" in choose(tab, "Game", "mexican-train").text
    choose(choose(tab, "Set", "9"), "Game", "chicken-foot").go("score").tap("Add", tiles="0-0 15-1")
    assert tab.page.select_one("[data-score]")["data-score"] == "66"


def test_a_tile_outside_the_set_is_no_doubt_once_the_set_is_larger(tab):
    outside = Doubt("outside-the-set", (Tile(14, 2),), number=12)
    show(choose(tab.go("score"), "Set", "12"), "hand", doubting(reading_of("", "14-2 3-1"), 0, outside))
    assert "not in a double-12 set" in tab.text
    assert "Read clearly" in choose(tab, "Set", "15").text and "double-12 set" not in tab.text


def test_one_edit_does_not_make_a_hand_checked(tab):
    show(tab.go("score"), "hand", reading_of("", "6-2 3-1"))
    assert "Corrected" in tab.tap("Change the 3").tap("4").text and "Checked" not in tab.text
    assert "Checked" in tab.tap("I checked every tile").text


def test_a_second_photo_comes_from_the_gallery_and_either_is_removed_alone(tab):
    hand, other = sample("hand-numerals"), sample("hand-pips")
    choose(tab.go("score"), "Set", "15").photograph("Choose a photo", hand.path).tap("Add", tiles="9-9")
    assert len(tab.photograph("Add from my photos", other.path).page.select(".photo")) == 2
    tab.tap("Remove photo 1")
    assert int(tab.page.select_one("[data-score]")["data-score"]) == sum(map(sum, other.tiles)) + 18


def test_presets_and_a_tables_own_rules(tab):
    def score():
        return int(tab.page.select_one("[data-score]")["data-score"])

    choose(tab.go("score"), "Game", "mexican-train").tap("Add", tiles="0-0 6-0")
    choose(choose(tab, "The double blank counts", "50"), "Public trains", "2")
    assert [score() for name in ("standard", "our own") if choose(tab, "House rules", name)] == [6, 56]


def test_a_marker_that_the_camera_saw_counts_and_a_tap_corrects_it(tab):
    table = reading_of("6-6 6-2 6-5@6-6", game="mexican-train")
    marked = replace(table, tiles=(*table.tiles[:2], replace(table.tiles[2], marker=0.9)))
    hold(show(choose(tab, "Game", "mexican-train"), "table", table), "5-3 1-0")
    assert playable(tab.send(tab.buttons("Mine")[0]["data-tap"]).tap("Theirs")) == []
    assert playable(show(tab, "table", marked)) == ["5-3"]
    assert playable(tab.tap("Marker")) == [] == playable(show(tab, "table", marked))


def test_a_faint_marker_is_asked_about_until_a_tap_says(tab):
    table = reading_of("6-6 6-2 6-5@6-6", game="mexican-train")
    faint = replace(table, tiles=(*table.tiles[:2], replace(table.tiles[2], marker=0.2)))
    question = "Is there a train marker at the 6-5?"
    assert question not in show(choose(tab, "Game", "block"), "table", faint).page.text
    assert question in show(choose(tab, "Game", "mexican-train"), "table", faint).page.text
    assert question not in tab.send(tab.buttons("Mine")[1]["data-tap"]).page.text
