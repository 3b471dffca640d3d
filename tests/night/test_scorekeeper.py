from dataclasses import replace

import pytest
from evening import Evening

from lastbone.game import InputError, rules_for
from lastbone.night.organiser import Organiser, TablePlan
from lastbone.night.seats import Seating
from lastbone.night.visitor import NotAllowedError, Visitor
from lastbone.store.database import StoreError


def test_a_player_changes_only_their_own_score(store):
    night = Evening(store, "Ann Bo", "Cy Di")
    ann = night.phone("a", "Ann")
    ann.record(night.entry("Ann", 1, 7))
    night.keeper.record(bos := night.entry("Bo", 1, 9))
    for attempt in (
        lambda: ann.record(night.entry("Bo", 1, 99)),
        lambda: ann.record(night.entry("Ann", 1, "", "away")),
        lambda: ann.set_undone(bos.token, True),
        lambda: ann.card(night.tables[1].id),
        lambda: Seating(store, ann.visitor).take_seat(night.player("Cy").id),
        lambda: Organiser(store, ann.visitor),
    ):
        with pytest.raises(NotAllowedError):
            attempt()
    assert night.totals() == {"Ann": 7, "Bo": 9}
    assert [entry.by_host for entry in night.card().sheet.entries] == [False, True]


def test_the_same_score_twice_is_kept_once(store):
    night = Evening(store, "Ann Bo", game="all-fives")
    points = night.entry("Ann", 1, 10, "points")
    for entry in (points, points, night.entry("Bo", 1, "6-2 1-0"), night.entry("Bo", 1, "1-0 2-6")):
        night.keeper.record(entry)
    assert len(night.card().sheet.entries) == 2
    night.keeper.record(replace(points, token="another play"))
    assert night.totals()["Ann"] == 20


@pytest.mark.parametrize(
    ("game", "number", "hand", "kind", "message"),
    [
        ("long-beach-bones", 2, 5, None, "Round 2 is not being played"),
        ("long-beach-bones", 1, "16-1", None, "not in a double-15 set"),
        ("long-beach-bones", 1, 9000, None, "9000 is too much"),
        ("long-beach-bones", 1, 5, "points", "not scored that way"),
        ("all-fives", 1, 7, "points", "cannot score 7"),
        ("all-fives", 1, 7, None, "not scored that way"),
    ],
)
def test_an_impossible_score_is_refused(store, game, number, hand, kind, message):
    night = Evening(store, "Ann Bo", game=game)
    with pytest.raises(InputError, match=message):
        night.play(number, kind, Ann=hand)
    assert night.card().sheet.entries == ()


def test_a_double_opens_only_one_round(store):
    night = Evening(store, "Ann Bo")
    night.keeper.note_opening(night.table, 1, 12)
    night.play(1, Ann="", Bo=1)
    with pytest.raises(InputError, match="already opened round 1"):
        night.keeper.note_opening(night.table, 2, 12)


@pytest.mark.parametrize(
    ("rounds", "second", "message"),
    [
        (3, TablePlan(["Solo"]), "Table 2: A game needs at least 2"),
        (3, TablePlan(list("ABCDEFGHIJ"), 14), "The most that fits is 13"),
        (3, TablePlan(["A", "B" * 41]), "too long"),
        (17, TablePlan(["A", "B"]), "1 to 16 rounds"),
        (None, TablePlan(["A", "B"]), "how many rounds"),
    ],
)
def test_a_night_that_cannot_be_played_is_not_started(store, rounds, second, message):
    host = Organiser(store, Visitor("0" * 32, is_host=True, table=None))
    with pytest.raises((InputError, StoreError), match=message):
        host.start_night("Friday", rules_for(), rounds, [TablePlan(["Ann", "Bo"]), second])
    assert store.nights.newest_first() == []


def test_hand_size_is_suggested_and_two_of_one_name_are_told_apart(store):
    night = Evening(store, "Ann ann Ann D E F G H I J")
    assert night.tables[0].hand_size == 9
    assert [player.name for player in night.card().players[:3]] == ["Ann", "ann 2", "Ann 3"]
