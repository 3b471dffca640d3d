import pytest
from evening import Evening

from lastbone.night.clashes import hand_clashes, round_clashes
from lastbone.night.openings import highest_unused, opening_double, starter
from lastbone.night.standings import hall_standings, table_standings, winners


def places(standings):
    return [(row.player.name, row.place) for row in standings]


@pytest.mark.parametrize(
    ("game", "options", "hands", "points"),
    [
        ("long-beach-bones", {}, ["", "6-2 0-0", 12], [0, 58, 12]),
        ("chicken-foot", {}, ["", "6-2 0-0", 12], [0, 8, 12]),
        ("chicken-foot", {"double-blank": 50}, ["", "6-2 0-0", 12], [0, 58, 12]),
        ("mexican-train", {}, ["12-12", "", "1-0"], [24, 0, 1]),
        ("block", {}, ["1-0", "6-2", 12], [19, 0, 0]),
        ("draw", {}, ["6-6", "", "2-1"], [0, 15, 0]),
        ("all-fives", {}, ["", "5-3", "4-2 6-6"], [25, 0, 0]),
        ("concentration", {}, ["6-6 0-0 6-5 1-0", 9, 3], [2, 9, 3]),
    ],
)
def test_each_game_scores_its_own_way(store, game, options, hands, points):
    night = Evening(store, "Ann Bo Cy", game=game, **options)
    night.play(1, **dict(zip(["Ann", "Bo", "Cy"], hands, strict=True)))
    assert list(night.totals().values()) == points
    assert night.card().current.number == 2


def test_a_round_counts_only_when_everyone_is_in(store):
    night = Evening(store, "Ann Bo Cy")
    night.play(1, Ann=30)
    assert [player.name for player in night.card().current.missing] == ["Bo", "Cy"]
    assert night.totals() == {"Ann": 0, "Bo": 0, "Cy": 0}
    assert winners(table_standings(night.card())) == []


def test_all_fives_ends_the_moment_a_play_reaches_the_target(store):
    night = Evening(store, "Ann Bo", game="all-fives", rounds=None, target=30)
    night.play(1, "points", Ann=20, Bo=5)
    assert not night.card().over
    night.play(1, "points", Ann=10)
    assert night.card().over
    assert places(table_standings(night.card())) == [("Ann", 1), ("Bo", 2)]


def test_the_last_pair_alone_finishes_a_round_of_concentration(store):
    night = Evening(store, "Ann Bo", game="concentration", rounds=None, scoring="last-pair")
    night.play(1, "last-pair", Bo="")
    assert night.totals() == {"Ann": 0, "Bo": 1}
    night.play(1, "last-pair", Ann="")
    assert "Only one" in night.card().current.problem


def test_a_tie_in_block_waits_for_the_tiles(store):
    night = Evening(store, "Ann Bo Cy", game="block")
    night.play(1, Ann=5, Bo=5, Cy=20)
    assert "lightest tile" in night.card().current.problem
    night.play(1, Ann="3-2", Bo="1-0 2-2")
    assert night.totals() == {"Ann": 0, "Bo": 20, "Cy": 0}


def test_equal_totals_share_the_win(store):
    night = Evening(store, "Ann Bo Cy", rounds=2)
    night.play(1, Ann="", Bo=9, Cy=4)
    night.play(2, Ann=9, Bo="", Cy=8)
    assert night.card().over
    assert places(table_standings(night.card())) == [("Ann", 1), ("Bo", 1), ("Cy", 3)]


def test_ending_early_leaves_out_the_unfinished_round(store):
    night = Evening(store, "Ann Bo")
    night.play(1, Ann="", Bo=9)
    night.play(2, Ann=80)
    store.tables.set_ended_early(night.table, True)
    assert night.card().over
    assert places(winners(table_standings(night.card()))) == [("Ann", 1)]


def test_a_late_arrival_gets_the_average_for_missed_rounds(store):
    night = Evening(store, "Ann Bo")
    night.play(1, Ann="", Bo=21)
    night.host.add_player(night.table, "Cy")
    night.play(2, Ann=5, Bo=5, Cy="")
    assert night.totals() == {"Ann": 5, "Bo": 26, "Cy": 11}


def test_arriving_while_hands_come_in_does_not_hold_up_the_round(store):
    night = Evening(store, "Ann Bo")
    night.play(1, Ann="")
    night.host.add_player(night.table, "Cy")
    assert [player.name for player in night.card().current.missing] == ["Bo"]


def test_leaving_early_cannot_win_but_coming_back_can(store):
    night = Evening(store, "Ann Bo Cy")
    night.play(1, Ann="", Bo=30, Cy=40)
    night.host.mark_left(night.table, night.player("Ann").id)
    night.play(2, Bo="", Cy=20)
    assert places(table_standings(night.card())) == [("Bo", 1), ("Cy", 2), ("Ann", None)]
    night.host.mark_back(night.table, night.player("Ann").id)
    assert night.totals()["Ann"] == 10
    assert night.card().current.number == 3
    assert places(table_standings(night.card()))[0] == ("Ann", 1)


def test_the_hall_is_ranked_by_points_a_round(store):
    night = Evening(store, "Ann Bo", "Cy Di", "Ed Flo")
    for number in (1, 2, 3):
        night.play(number, Ann=10, Bo=30)
    night.play(1, Cy=15, Di=40)
    hall = hall_standings([night.card(table) for table in range(3)])
    assert places(hall) == [("Ann", 1), ("Cy", 2), ("Bo", 3), ("Di", 4), ("Ed", None), ("Flo", None)]


def test_undo_brings_back_the_score_before_and_then_reopens_the_round(store):
    night = Evening(store, "Ann Bo")
    night.play(1, Ann="", Bo=9)
    night.play(2, Ann=3, Bo="")
    night.play(1, Bo=90)
    assert night.totals()["Bo"] == 90
    first, second = night.card().line(1).cells[night.player("Bo").id].history
    night.keeper.set_undone(second.token, True)
    assert night.totals()["Bo"] == 9
    night.keeper.set_undone(first.token, True)
    assert night.card().current.number == 1
    assert night.totals() == {"Ann": 3, "Bo": 0}
    night.keeper.set_undone(first.token, False)
    assert night.card().current.number == 3


def test_one_tile_in_two_places_is_queried(store):
    night = Evening(store, "Ann Bo Cy")
    night.keeper.note_opening(night.table, 1, 15)
    night.keeper.note_layout(night.table, 1, [(3, 15)])
    night.play(1, Ann="6-2 1-1")
    assert round_clashes(night.card(), 1) == []
    assert hand_clashes(night.card(), 1, night.player("Ann"), [(6, 2)]) == []
    assert hand_clashes(night.card(), 1, night.player("Bo"), [(2, 6), (15, 3), (15, 15), (4, 4)]) == [
        "The 6-2 is also in Ann's hand. Check it.",
        "The 15-3 is also on the table. Check it.",
        "The 15-15 is also on the table. Check it.",
    ]
    night.play(1, Bo="2-6")
    assert round_clashes(night.card(), 1) == [
        "The 6-2 is in Ann's hand and in Bo's hand, but the set has only one."
    ]


def test_one_double_opening_two_rounds_is_queried(store):
    night = Evening(store, "Ann Bo")
    night.play(1, Ann="", Bo=1)
    for number in (1, 2):
        store.tables.record_opening(night.table, number, 6)
    assert round_clashes(night.card(), 1) == []
    assert round_clashes(night.card(), 2) == ["The double 6 opened round 1 as well, but each opens only one."]


def test_two_players_going_out_is_queried(store):
    night = Evening(store, "Ann Bo")
    night.play(1, Ann="", Bo="")
    assert "only one player can" in round_clashes(night.card(), 1)[0]


def test_long_beach_bones_skips_used_doubles_and_the_countdown_does_not(store):
    night = Evening(store, "Ann Bo")
    night.keeper.note_opening(night.table, 1, 14)
    night.play(1, Ann="", Bo=1)
    assert highest_unused(night.card(), 2) == 15
    night.keeper.note_opening(night.table, 2, 15)
    night.play(2, Ann="", Bo=1)
    assert highest_unused(night.card(), 3) == 13
    store.nights.close(night.night.id)
    trains = Evening(store, "Ann Bo Cy", game="mexican-train")
    assert [opening_double(trains.card(), number) for number in (1, 2, 3)] == [12, 11, 10]


def test_the_start_passes_round_the_table(store):
    card = Evening(store, "Ann Bo Cy", game="chicken-foot").card()
    assert " ".join(starter(card, number).name for number in range(1, 5)) in "Ann Bo Cy " * 2
