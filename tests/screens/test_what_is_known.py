"""Advice comes from what is known now, or is not given."""

import re

import pytest
from browsing import sample
from evening import Evening
from knowing import (
    age_photos,
    blurred,
    choose,
    covering,
    doubting,
    fix,
    from_across,
    headline,
    held,
    key_in,
    listed,
    misreading,
    playable,
    score,
    seen_of,
    show,
    without,
)
from tabs import Tab

from lastbone.store.lines import Where

HOME = "long-beach-bones"
TABLE, LATER, NEXT_ROUND = "6-6 6-2 2-5", "6-6 6-2 2-5 5-1", "4-4 4-2 2-0"


@pytest.fixture
def tab(app_host):
    return choose(Tab(app_host, "table"), "Game", "draw")


def hold(tab, tiles):
    return key_in(tab.tap("Tap them in"), tiles).tap("Those are all my tiles")


def test_nothing_is_said_about_drawing_without_a_whole_rack(tab):
    assert headline(show(tab, "table", seen_of(TABLE))) == "Open ends"
    assert "Nothing fits" not in show(tab, "rack", seen_of()).text
    assert "Nothing fits" not in key_in(tab.tap("Tap them in"), "1-0").text
    assert playable(key_in(tab, "5-3").tap("Those are all my tiles")) == ["5-3"]


def test_a_doubtful_rack_is_not_told_to_draw(tab):
    show(
        tab,
        "table",
        doubting(seen_of(TABLE, "1-0 3-3", kind="rack"), "1-0"),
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
    hold(show(choose(tab, "Game", game), "table", seen_of(TABLE, game=game)), "1-0 3-3")
    assert headline(key_in(tab.tap("I drew a tile"), drawn)) == said
    if "play" not in said:
        assert "Nothing fits, so draw" in headline(tab.tap("I have not drawn this turn"))


def test_a_tile_that_is_new_in_a_photo_is_asked_about_and_one_that_is_added_is_no_draw(tab):
    show(choose(tab, "Game", "mexican-train"), "table", seen_of(TABLE, "3-0 3-3", kind="rack"))
    assert headline(key_in(tab.tap("Change"), "4-4").tap("Close")) == "Nothing fits, so draw one"
    assert "Did you draw 4-3 this turn?" in show(tab, "rack", seen_of("", "3-0 3-3 4-3")).text
    assert headline(tab.tap("No, earlier")) == "Nothing fits, so draw one"
    assert headline(tab.tap("Undo").tap("Yes, this turn")) == "Keep it, and pass"
    assert held(tab) == ["3-0", "3-3", "4-3", "4-4"]


def test_last_turns_draw_does_not_carry_over(tab):
    show(choose(tab, "Game", "mexican-train"), "table", seen_of(TABLE, "3-0 3-3", kind="rack"))
    assert headline(key_in(tab.tap("I drew a tile"), "4-3")) == "Keep it, and pass"
    assert "Did you draw 4-3" in show(tab, "table", seen_of(TABLE)).text
    assert headline(show(tab, "table", seen_of(LATER))) == "Nothing fits, so draw one"


def test_a_tile_tapped_in_joins_the_rack_in_the_tables_photo_and_a_played_one_leaves_it(tab):
    show(tab, "table", seen_of(TABLE, "5-1 1-0 3-3", kind="rack"))
    assert playable(key_in(tab.tap("Change"), "6-4")) == ["5-1", "6-4"]
    assert playable(show(tab, "table", seen_of(LATER))) == ["1-0", "6-4"]
    assert "Played since: 5-1" in tab.text


def test_last_rounds_rack_is_not_used_until_it_is_vouched_for(tab):
    hold(show(tab, "table", seen_of(TABLE)), "4-3 5-3")
    assert playable(show(tab, "table", seen_of(NEXT_ROUND))) == []
    assert "Are these still your tiles?" in tab.tap("Yes, a new round").go("table").text
    assert playable(tab.tap("Still my tiles").go("table")) == ["4-3"]


def test_last_rounds_table_is_not_used_for_a_new_rack(tab):
    show(tab, "table", seen_of(TABLE))
    assert "another round's" in show(tab, "rack", seen_of("", "6-2 5-2 5-3")).text
    assert not playable(tab)


def test_a_table_says_its_age_and_an_old_one_gives_no_advice(tab):
    hold(show(tab, "table", seen_of(TABLE)), "5-3")
    age_photos(tab.ctx.store, 5)
    assert "From your photo, 5 minutes ago" in tab.redraw().text
    age_photos(tab.ctx.store, 40)
    assert "45 minutes ago is too old" in tab.redraw().text and not playable(tab)


def test_the_newest_photo_at_my_table_is_everybodys_without_its_loose_tiles(app_host):
    night = Evening(app_host.store, "Ann Bo", "Cy Di", game="draw")
    ann, bo, cy = (
        Tab(app_host, "night", table=night.player(who).table).tap(who).go("table")
        for who in ("Ann", "Bo", "Cy")
    )
    show(ann, "table", seen_of(TABLE, "1-0 5-3", kind="rack"))
    show(bo, "table", seen_of(LATER, "4-3 4-4", kind="rack"))
    assert playable(ann.redraw()) == ["1-0"] and "From Bo's photo" in ann.text
    assert len(ann.page.select(".diagram [data-tile]")) == 4 and not re.search(r"\b4-3\b", str(ann.page))
    assert not cy.redraw().page.select(".answer")
    night.play(1, Ann=4, Bo="")
    assert not ann.redraw().page.select(".answer, .my-tiles")


def test_a_corrected_spinner_lasts_for_the_round(tab):
    def spinner(layout):
        return show(tab, "table", seen_of(layout, game="all-fives")).text.split("The spinner is the ")[1][:3]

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
    assert said in hold(Tab(app_host, "table"), rack).tap("Nothing is down yet").text


def test_each_game_keeps_its_set_and_house_rules_and_a_new_one_keeps_my_set(tab):
    choose(choose(choose(tab, "Game", "chicken-foot"), "Set", "15"), "The double blank counts", "50")
    assert "Mexican Train · double-15" in choose(tab, "Game", "mexican-train").text
    choose(choose(tab, "Set", "9"), "Game", "chicken-foot").go("score").tap("Add", tiles="0-0 15-1")
    assert tab.page.select_one("[data-score]")["data-score"] == "66"


def test_a_tile_outside_the_set_is_no_doubt_once_the_set_is_larger(tab):
    show(choose(tab.go("score"), "Set", "12"), "hand", seen_of("", "14-2 3-1"))
    assert "not in a double-12 set" in tab.text
    assert "Read clearly" in choose(tab, "Set", "15").text and "double-12 set" not in tab.text


def test_one_edit_does_not_make_a_hand_checked(tab):
    show(tab.go("score"), "hand", seen_of("", "6-2 3-1"))
    assert "Corrected" in tab.tap("Change the 3").tap("4").text and "Checked" not in tab.text
    assert "Checked" in tab.tap("I checked every tile").text


def test_a_second_photo_comes_from_the_gallery_and_either_is_removed_alone(tab):
    hand, other = sample("hand-numerals"), sample("hand-pips")
    choose(tab.go("score"), "Set", "15").photograph("Choose a photo", hand.path)
    tab.tap("Add").tap("Add", tiles="9-9").tap("Add")
    assert len(tab.photograph("Add from my photos", other.path).page.select(".photo")) == 2
    tab.tap("Remove photo 1")
    assert int(tab.page.select_one("[data-score]")["data-score"]) == sum(map(sum, other.tiles)) + 18


def test_presets_and_a_tables_own_rules(tab):
    choose(tab.go("score"), "Game", "mexican-train").tap("Add", tiles="0-0 6-0")
    choose(choose(tab, "The double blank counts", "50"), "Public trains", "2")
    assert [score(tab) for name in ("standard", "our own") if choose(tab, "House rules", name)] == [6, 56]


def test_a_marker_that_the_camera_saw_counts_and_a_tap_corrects_it(tab):
    table = seen_of("6-6 6-2 6-5@6-6", game="mexican-train")
    marked = covering(table, "6-5", "marker", 0.9)
    hold(show(choose(tab, "Game", "mexican-train"), "table", table), "5-3 1-0")
    assert playable(tab.send(tab.buttons("Mine")[0]["data-tap"]).tap("Theirs")) == []
    assert playable(show(tab, "table", marked)) == ["5-3"]
    assert playable(tab.tap("Marker")) == [] == playable(show(tab, "table", marked))


def test_a_faint_marker_is_asked_about_until_a_tap_says(tab):
    table = seen_of("6-6 6-2 6-5@6-6", game="mexican-train")
    faint = covering(table, "6-5", "marker", 0.2)
    question = "Is there a train marker at the 6-5?"
    assert question not in show(choose(tab, "Game", "block"), "table", faint).page.text
    assert question in show(choose(tab, "Game", "mexican-train"), "table", faint).page.text
    assert question not in tab.send(tab.buttons("Mine")[1]["data-tap"]).page.text


def test_a_corrected_tile_and_joint_outlast_every_later_photo(tab):
    misread = misreading(seen_of(LATER), "5-2", (2, 4))
    show(tab, "table", without(misread, "5-1"))
    fix(tab, "4-2").tap("Change the 4").tap("5")
    fix(tab, "6-6").tap("Unjoin 6-2").tap("Close")
    for again in (without(misread, "5-1"), from_across(misread)):
        assert "5-2" in listed(show(tab, "table", again)) and "4-2" not in listed(tab)
        assert fix(tab, "6-2").buttons("Join 6-6") and not tab.tap("Close").page.select(".note.problem")


def test_no_tap_on_the_switch_drops_a_fix_or_a_drawn_tile(tab):
    show(tab, "table", seen_of(TABLE))
    show(tab.go("score"), "hand", seen_of("", "1-0 3-3"))
    assert score(key_in(fix(tab, "1-0").tap("Change the 1").tap("4").tap("Add"), "1-1")) == 12
    key_in(tab.tap("My turn").tap("I drew a tile"), "4-3")
    assert held(tab) == ["1-1", "3-3", "4-0", "4-3"] and headline(tab) == "Draw again"
    assert score(tab.tap("Round end").tap("Score")) == 19
    assert held(tab.tap("My turn")) == ["1-1", "3-3", "4-0", "4-3"] and headline(tab) == "Draw again"


@pytest.mark.parametrize(
    ("seen", "said"),
    [
        (seen_of(), "No face-up dominoes were found in that photo"),
        (seen_of("", "1-0 3-3 4-4"), "shows no played tiles"),
        (seen_of("", "1-0 3-3", kind="rack"), "Nothing fits"),
        (blurred(doubting(doubting(seen_of("4-4 4-2"), "4-4"), "4-2")), "too blurred"),
    ],
)
def test_a_photo_that_tells_nothing_of_the_table_leaves_it_with_its_age(tab, seen, said):
    age_photos(show(tab, "table", seen_of(TABLE)).ctx.store, 5)
    assert said in show(tab, "table", seen).text
    assert listed(tab) == ["5-2", "6-2", "6-6"] and "5 minutes ago" in tab.text


def test_a_photo_that_fits_nothing_asks_and_leaves_the_others_their_table(app_host):
    night = Evening(app_host.store, "Ann Bo", game="draw")
    ann, bo = (Tab(app_host, "night", table=night.table).tap(who).go("table") for who in ("Ann", "Bo"))
    hold(show(ann, "table", seen_of(TABLE)), "5-3 4-3")
    assert "A new round?" in show(ann, "table", seen_of(NEXT_ROUND)).text and not playable(ann)
    assert listed(bo.redraw()) == ["5-2", "6-2", "6-6"]
    assert playable(ann.tap("No, leave it out")) == ["5-3"]
    show(ann, "table", seen_of(NEXT_ROUND)).tap("Yes, a new round")
    assert listed(bo.redraw()) == ["2-0", "4-2", "4-4"] and "A new round?" not in ann.text


def test_a_tile_that_is_put_back_after_a_later_photo_is_not_accused(tab):
    choose(tab, "Game", "long-beach-bones")
    opening = "6-6 6-2 6-5@6-6 6-1@6-6"
    show(choose(tab, "Set", "6"), "table", seen_of("6-6 6-2", game="long-beach-bones"))
    fix(tab, "6-2").tap("Remove")
    assert "6-2" not in listed(show(tab, "table", seen_of(opening, game="long-beach-bones")))
    assert "6-2" in listed(tab.tap("Put it back")) and not tab.page.select(".note.problem")


def test_an_end_that_is_out_of_sight_is_remembered_and_doubted_and_a_bare_one_is_not(tab):
    table = seen_of(LATER)
    show(tab, "table", table)
    assert "The 5-1 is out of sight" in show(tab, "table", without(covering(table, "5-1", "arm"), "5-1")).text
    assert "5-1" not in listed(show(tab, "table", seen_of(TABLE)))


def test_my_plays_on_a_photo_of_the_table_alone_asks_for_my_tiles(tab):
    show(tab, "table", seen_of("6-6 6-2 2-5 5-1 1-4 4-0 0-3")).tap("My turn")
    assert not held(tab) and headline(tab) == "Open ends" and tab.buttons("Photograph my tiles")


@pytest.mark.parametrize("way", ["Score", "A child's turn"])
def test_a_photo_of_both_is_advised_against_its_own_table(tab, way):
    show(tab, "table", seen_of(TABLE))
    both = seen_of("6-6 6-2 2-5 5-1 1-4 4-0", "5-3 3-0", kind="rack")
    if way == "Score":
        show(tab.go("score"), "hand", both).tap("My turn")
    else:
        show(tab.go("child"), "rack", both).go("table")
    assert playable(tab) == ["3-0"]


def test_tiles_lying_flat_beside_the_table_are_mine_each_time_or_are_asked_about(tab):
    assert playable(show(tab, "table", seen_of(TABLE, "5-1 3-3 4-0"))) == ["5-1"]
    assert playable(show(tab, "table", seen_of(LATER, "3-3 4-0 6-4"))) == ["6-4"]
    assert playable(show(tab, "table", seen_of(LATER, "1-0 2-2"))) == []
    assert playable(tab.tap("Use those in the photo")) == ["1-0"]


def test_a_rack_from_the_one_button_waits_for_the_table(tab):
    assert score(show(tab.go("home"), "any", seen_of("", "5-1 3-3 4-0", kind="rack"))) == 16
    assert playable(show(tab.go("home"), "table", seen_of(TABLE))) == ["5-1"]


def test_a_wholly_new_rack_is_not_advised_against_the_table_before_it(tab):
    show(tab, "table", seen_of(TABLE, "1-0 3-3", kind="rack"))
    assert "A new round?" in show(tab, "rack", seen_of("", "5-3 4-3")).text and not playable(tab)
    assert playable(tab.tap("It is the same round")) == ["5-3"]
    assert playable(show(tab.tap("Undo"), "table", seen_of(NEXT_ROUND)).tap("Yes, a new round")) == ["4-3"]


def test_a_larger_set_reads_the_photo_anew(tab):
    eighteen = misreading(seen_of("", "18-2 3-1"), "18-2", (13, 2), 0.05)
    assert score(show(choose(tab.go("score"), "Set", "15"), "hand", eighteen)) == 19
    assert score(choose(tab, "Set", "18")) == 24


@pytest.mark.parametrize(
    ("rack", "toes", "said", "calls"),
    [
        ("6-3 6-4", "must-lay-all", "You must lay both", False),
        ("6-3 6-4", "may-stop", "You may lay both in this turn. You can go out. If you keep one", True),
        ("6-3 6-4 1-0", "must-lay-all", 'both in this turn. Call "Last Bone!"', True),
        ("6-3 6-4 1-0", "may-stop", "If you go down to one tile", True),
        ("6-3 6-4 6-1 1-0", "may-stop", "You may lay two in this turn.", False),
        ("6-3 1-0", "may-stop", 'Call "Last Bone!"', True),
    ],
)
def test_several_toes_and_the_call(app_host, rack, toes, said, calls):
    Evening(app_host.store, "Ann Bo", top=6, toes=toes)
    tab = show(Tab(app_host, "table"), "table", seen_of("6-6 6-2 6-5@6-6", rack, kind="rack", game=HOME))
    answer = tab.page.select_one(".answer").get_text(" ")
    assert said in answer and ("Last Bone!" in answer) == calls


def test_a_late_photo_stays_in_its_round_and_behind_a_newer_one(app_host):
    night, tab = Evening(app_host.store, "Ann Bo", game="draw"), Tab(app_host)
    first = Where(night.table, 1)
    night.play(1, Ann=4, Bo="")
    show(tab, "table", seen_of(LATER)).go("home")
    assert show(tab, "any", seen_of(NEXT_ROUND), where=first, age=600).ctx.screen == "home"
    assert listed(show(tab.go("table"), "table", seen_of(TABLE), age=60)) == ["5-1", "5-2", "6-2", "6-6"]
