"""What the scorecard notes of a filmed round, when the table and the scores move on in either order."""

import time
from dataclasses import replace

import numpy as np
import pytest
from evening import Evening
from knowing import doubting, misreading, seen_of, without

from lastbone.api.position import lazy_fit
from lastbone.camera.packing import packed
from lastbone.game import rules_for
from lastbone.play.keeper import Keeper
from lastbone.play.setting import Setting
from lastbone.play.table import Table
from lastbone.store.lines import CAMERA, Line, NewRound, Sighting

PLAYED = seen_of("9-9 9-8 8-7 7-6 6-5", top=9)


@pytest.fixture
def night(store):
    return Evening(store, "Ann Bo")


def films(night, *seen):
    """None is the table being swept. Gives each round's opening double."""
    keeper = Keeper(night.store, lazy_fit)
    for each in seen:
        said = NewRound() if each is None else Sighting(packed(each))
        keeper.add(keeper.filming(night.table, rules_for()), Line(CAMERA, "table", time.time(), said))
    return {number: notes.opening for number, notes in night.store.tables.notes(night.table).items()}


def test_tiles_left_on_the_table_do_not_open_the_next_round(night):
    films(night, PLAYED)
    night.play(1, Ann="", Bo=12)
    assert films(night, PLAYED) == {1: 9}
    assert films(night, None, seen_of("7-7", top=9)) == {1: 9, 2: 7}


def test_a_round_begun_before_the_last_is_scored_waits_for_its_line(night):
    assert films(night, PLAYED, None, seen_of("7-7", top=9)) == {1: 9}
    assert len(night.store.tables.notes(night.table)[1].layout) == 5
    night.play(1, Ann="", Bo=12)
    assert films(night, seen_of("7-7", top=9)) == {1: 9, 2: 7}


def test_a_false_start_is_rubbed_out(night):
    assert films(night, seen_of("9-9", top=9), None) == {1: None}
    assert films(night, seen_of("8-8", top=9)) == {1: 8}


def test_a_doubt_is_not_written_and_a_person_is_not_overruled(night):
    assert not films(night, doubting(seen_of("9-9", top=9), "9-9"))
    night.keeper.note_opening(night.table, 1, 6)
    assert films(night, PLAYED) == {1: 6}


def test_a_doubtful_phantom_does_not_silence_the_one_sure_tile():
    setting = Setting(rules_for("block"), 6, lazy_fit)
    seen = doubting(without(seen_of("5-4 4-1 1-3 3-0 0-0"), "4-1", "3-1", "3-0"), "0-0")
    table = Table.bare(setting).after(Line(CAMERA, "table", 0, Sighting(packed(seen))))
    assert [event.message for event in table.history.latest(setting)] == ["5-4 opens the round."]


def test_a_six_that_is_taken_for_a_nine_now_and_then_is_not_played_again():
    table, seen = Table.bare(Setting(rules_for("block", 9), 9, lazy_fit)), seen_of("5-4 4-3 3-6")
    for at, picture in enumerate((seen, misreading(seen, "6-3", (3, 9)), seen)):
        numerals = replace(picture.tiles, faces=picture.tiles.faces + np.log([5, 1e-9, 1e-9, 1e-9, 1e-9]))
        table = table.after(Line(CAMERA, "table", at, Sighting(packed(replace(picture, tiles=numerals)))))
    assert len(table.history.changes) == 1
