"""A game that the camera scores, with sightings in place of its frames."""

from dataclasses import replace

import numpy as np
import pytest
from evening import Evening
from knowing import covering, doubting, misreading, row_of, seen_of, without
from tabs import Tab

from lastbone.camera.seen import Places
from lastbone.game import rules_for
from lastbone.native.photo import NativePhoto
from lastbone.night.openings import used_doubles
from lastbone.tracking.follower import Glimpse

LINE = "6-6 6-2 2-5 5-4 4-6 6-3"
FIRST = seen_of(LINE, "1-0 3-3", "1-1", "2-1 0-0", "5-5")
SECOND = seen_of("5-5 5-3 3-2 2-6 6-1", "1-0", "1-1", "3-0", "4-0")
BLANK = NativePhoto(np.zeros((64, 64, 3), np.uint8))


@pytest.fixture
def night(app_host):
    return Evening(app_host.store, "Ann Bo Cy Di", top=6)


@pytest.fixture
def tab(app_host, night):
    return seated(Tab(app_host, "live"), 3, 6, 9, 12)


def seated(tab, *hours):
    """In the scorecard's order."""
    films(tab.tap("Film with this device"), seen_of())
    for hour in hours:
        tab.tap(f"{hour} o'clock")
    return tab.tap("Show it in large type")


def films(tab, *pictures):
    """None is the table being swept."""
    (station,) = tab.ctx.app.stations.values()
    for picture in pictures:

        def see(photo, at, known, still, picture=picture):
            if picture or known is None:
                return Glimpse(picture or seen_of(), whole=True)
            return Glimpse(replace(seen_of(), places=Places.of("bare", known.outline, np.ones(len(known)))))

        station.filming.follower.see = see
        station.take(BLANK)
    return tab.redraw()


def test_two_rounds_and_the_next_game_need_no_tap(tab, night):
    bo_out = without(FIRST, "1-0", "3-3")
    films(tab, without(bo_out, "5-5"), without(covering(bo_out, "2-1", "arm"), "2-1"))
    assert "Take your arms off" in tab.text and not night.card().finished_rounds
    assert "Round 1 is saved. Bo went out." in films(tab, bo_out).page.select_one(".recap")["data-words"]
    films(tab, without(bo_out, "0-0"), None, without(SECOND, "1-0", "1-1", "3-0", "4-0"), SECOND)
    assert night.totals() == {"Bo": 1, "Cy": 4, "Di": 56, "Ann": 14}
    assert used_doubles(night.card()) == {6: 1, 5: 2}
    assert "by the camera" in tab.go("night").tap("Di, round 1").text and len(tab.photos()) == 1

    again = night.host.play_again(night.night.id, "Again", rules_for(top=6), 3)
    films(tab.go("live"), SECOND, None, FIRST)
    card = night.keeper.card(night.store.tables.of(again.id)[0].id)
    assert {p.name: card.totals[p.id] for p in card.players} == {"Bo": 7, "Cy": 2, "Di": 53, "Ann": 10}


def test_it_amends_its_own_score_and_never_a_persons(tab, night):
    night.play(1, Ann=40)
    films(tab, without(FIRST, "3-3"))
    assert night.totals() == {"Bo": 1, "Cy": 2, "Di": 53, "Ann": 40}
    films(tab, FIRST)
    assert night.totals()["Bo"] == 7
    films(tab.tap("Undo round 1"), FIRST)
    assert [player.name for player in night.card().current.missing] == ["Bo", "Cy", "Di"]


def test_unsure_it_says_who_can_help_and_takes_one_tap(tab, night):
    assert "Cy, spread your tiles out." in films(tab, doubting(FIRST, "1-1")).text
    guest = Tab(tab.ctx.app, "live", table=night.table)
    assert not guest.buttons("Save these scores") and "1-1" not in str(guest.page.select_one(".screen"))
    assert not night.card().finished_rounds
    tab.tap("Save these scores")
    assert night.totals() == {"Bo": 7, "Cy": 2, "Di": 53, "Ann": 10}


def test_an_unsaved_round_waits_through_the_shuffle_and_the_next_does_not_take_its_place(tab, night):
    films(tab, doubting(FIRST, "1-1"), None, SECOND)
    assert not night.card().finished_rounds
    tab.tap("Save these scores")
    assert night.totals() == {"Bo": 7, "Cy": 2, "Di": 53, "Ann": 10}
    assert all(entry.photos for entry in night.card().sheet.entries)
    films(tab, SECOND)
    assert night.totals() == {"Bo": 8, "Cy": 4, "Di": 56, "Ann": 14}


def test_what_was_no_round_is_forgotten_and_the_next_is_scored(tab, night):
    films(films(tab, doubting(FIRST, "1-1"), None, SECOND).tap("That was no round"), SECOND)
    assert night.totals() == {"Bo": 1, "Cy": 2, "Di": 3, "Ann": 4}


def test_seats_need_not_be_even_and_a_newcomer_is_asked_for_alone(app_host):
    night = Evening(app_host.store, "Ann Bo Cy", top=6)
    tab = seated(Tab(app_host, "live"), 12, 6, 9)
    films(tab, without(FIRST, "5-5"))
    assert night.totals() == {"Ann": 53, "Bo": 7, "Cy": 2}
    night.host.add_player(night.table, "Di")
    films(tab, None).tap("Seat Di")
    assert "Tap where Di sits" in tab.text and not tab.buttons("12 o'clock")
    assert "in front of Ann, Bo, Cy and Di" in tab.tap("3 o'clock").text
    assert "The whole table is in view" in films(tab, seen_of("", "1-0", "1-1", "2-1", "5-5")).text


def test_partners_go_by_the_scorecard_and_a_block_table_must_have_all_that_was_dealt(app_host):
    night = Evening(app_host.store, "Ann Bo Cy Di", game="block", top=9, partners="yes")
    tab, up = (
        seated(Tab(app_host, "live"), 6, 9, 12, 3),
        seen_of(LINE, "1-0 3-3", "1-1", "2-1 0-0 2-2", "5-5"),
    )
    assert "Di, if you still have tiles" in films(tab, without(up, "5-5", "0-0")).text
    films(tab, without(up, "5-5"))
    assert night.totals() == {"Ann": 0, "Bo": 14, "Cy": 0, "Di": 14}


def test_a_round_that_goes_on_takes_its_scores_back(app_host):
    night = Evening(app_host.store, "Ann Bo", game="draw")
    tab, longer = seated(Tab(app_host, "live"), 6, 12), f"{LINE} 3-1 1-4"
    whole = seen_of(longer, "2-2", "5-0")
    films(tab, without(whole, "3-1", "4-1", "5-0"))
    assert night.totals() == {"Ann": 0, "Bo": 4}
    films(tab, without(whole, "5-0", "2-2"))
    assert not night.card().finished_rounds and "Play 4 or 6" in tab.text
    films(tab, without(whole, "2-2"))
    assert night.totals() == {"Ann": 5, "Bo": 0}


def test_all_fives_asks_whose_the_points_are_until_they_are_on_the_card(app_host):
    night = Evening(app_host.store, "Ann Bo", game="all-fives")
    tab, line = seated(Tab(app_host, "live"), 6, 12), seen_of("5-5 5-2 2-0", game="all-fives")
    assert "Whose 10 points?" in films(tab, without(line, "5-2", "2-0")).text
    assert "Whose" not in films(tab.tap("Bo"), without(line, "2-0")).text
    assert "Whose 10 points?" in films(tab, line).text
    night.play(1, "points", Ann=10)
    assert "Whose" not in tab.redraw().text and night.totals() == {"Ann": 10, "Bo": 10}


def test_the_voice_has_a_foot_a_wrong_play_and_nothing_else_of_the_play(tab):
    def called():
        return [call["data-words"] for call in tab.page.select("[data-call]")]

    star = "6-6 6-1 6-2 6-3 6-4 4-4 4-0 1-5"
    table = seen_of(star, game="long-beach-bones")
    films(tab.tap("Voice"), without(table, "4-4", "4-0", "5-1"))
    assert called() == [] and "Play 1, 2, 3 or 4" in tab.text
    films(tab, without(table, "5-1"))
    assert called() == ["A foot, on the double 4."] and "The double 4 needs two more fours" in tab.text
    films(tab, misreading(table, "5-1", (0, 5)))
    assert "does not match" in called()[1]
    assert not tab.tap("Voice").page.select("[data-call]")


def test_a_rack_is_on_no_screen(tab, night):
    standing = np.arange(len(FIRST.tiles)) == row_of(FIRST, "5-5")
    outlines = FIRST.tiles.outline.copy()
    outlines[standing] = (outlines[standing] + outlines[standing].mean(1) / 3) * 0.75
    films(tab, replace(FIRST, tiles=replace(FIRST.tiles, outline=outlines, standing=standing * 1.0)))
    assert "Ann, lay your tiles face up." in tab.text and not night.card().finished_rounds
    for address in ("live?view=large", "live?view=camera", "big", "table", "home"):
        assert "5-5" not in str(tab.go(address).page)
