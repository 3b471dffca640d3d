import pytest
from evening import Evening

from lastbone.api.live import LiveState
from lastbone.api.readings import check_reading
from lastbone.camera.doubts import Doubt
from lastbone.camera.reading import Group, Reading, SeenTile
from lastbone.game import Joint, Tile, parse_tiles, rules_for
from lastbone.screens.live.recorder import ScorecardRecorder
from lastbone.store.store import Store


def table(text, round_=0, doubts=()):
    """A chain from an opening double."""
    tiles = tuple(SeenTile(tuple(values), 1.0, doubts=doubts) for values in parse_tiles(text))
    joints = tuple(Joint(n, 1, n + 1, 0) for n in range(len(tiles) - 1))
    groups = (Group("layout", tuple(range(len(tiles)))),) if tiles else ()
    reading = Reading((9, 9), tiles, joints, groups, 0 if tiles else None)
    return LiveState(check_reading(reading, rules_for()), round=round_)


@pytest.fixture
def night(tmp_path):
    store = Store(tmp_path)
    yield Evening(store, "Ann Bo")
    store.close()


def openings(night):
    return {number: notes.opening for number, notes in night.store.tables.notes(night.table).items()}


def test_tiles_left_on_the_table_do_not_open_the_next_round(night):
    recorder, played = ScorecardRecorder(night.store, night.table), table("9-9 9-8 8-7 7-6 6-5")
    recorder.note(played)
    night.play(1, Ann="", Bo=12)
    recorder.note(played)
    assert openings(night) == {1: 9}
    recorder.note(table("7-7", 1))
    assert openings(night) == {1: 9, 2: 7}


def test_a_round_begun_before_the_last_is_scored_waits_for_its_line(night):
    recorder = ScorecardRecorder(night.store, night.table)
    recorder.note(table("9-9 9-8 8-7 7-6 6-5"))
    recorder.note(table("7-7", 1))
    assert openings(night) == {1: 9} and len(night.store.tables.notes(night.table)[1].layout) == 5
    night.play(1, Ann="", Bo=12)
    recorder.note(table("7-7", 1))
    assert openings(night) == {1: 9, 2: 7}


def test_a_false_start_is_rubbed_out(night):
    recorder = ScorecardRecorder(night.store, night.table)
    recorder.note(table("9-9"))
    recorder.note(table("", 1))
    assert openings(night) == {1: None}
    recorder.note(table("12-12", 1))
    assert openings(night) == {1: 12}


def test_a_doubt_is_not_written_and_a_person_is_not_overruled(night):
    recorder = ScorecardRecorder(night.store, night.table)
    recorder.note(table("9-9", doubts=(Doubt("hard-to-read", (Tile(9, 9),)),)))
    assert openings(night) == {1: None}
    night.keeper.note_opening(night.table, 1, 6)
    recorder.note(table("9-9"))
    assert openings(night) == {1: 6}
