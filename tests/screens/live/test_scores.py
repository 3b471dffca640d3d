"""A game that the camera scores, with sightings in place of its frames."""

from dataclasses import replace

import numpy as np
import pytest
from evening import Evening
from knowing import covering, doubting, seen_of, without
from tabs import Tab

from lastbone.camera.seen import Places
from lastbone.game import rules_for
from lastbone.native.photo import NativePhoto
from lastbone.night.openings import used_doubles
from lastbone.tracking.follower import Glimpse

FIRST = seen_of("6-6 6-2 2-5 5-4 4-6 6-3", "1-0 3-3", "1-1", "2-1 0-0", "5-5")
SECOND = seen_of("5-5 5-3 3-2 2-6 6-1", "1-0", "1-1", "3-0", "4-0")
BLANK = NativePhoto(np.zeros((64, 64, 3), np.uint8))


@pytest.fixture
def night(app_host):
    return Evening(app_host.store, "Ann Bo Cy Di", top=6)


@pytest.fixture
def tab(app_host, night):
    return Tab(app_host, "live").tap("Film with this device").tap("Bo")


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
    assert not any(entry.photos for entry in night.card().sheet.entries)  # the picture is another round's now
    films(tab, SECOND)
    assert night.totals() == {"Bo": 8, "Cy": 4, "Di": 56, "Ann": 14}
