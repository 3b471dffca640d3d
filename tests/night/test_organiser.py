import pytest
from evening import Evening

from lastbone.game import InputError, rules_for
from lastbone.night.organiser import TablePlan
from lastbone.night.scorecard import Scorecard
from lastbone.night.standings import hall_is_over, hall_standings, table_standings, winners
from lastbone.night.visitor import NotAllowedError


def settings(store, night):
    return [(table.name, table.hand_size, table.rounds, table.target) for table in store.tables.of(night.id)]


def test_someone_who_has_played_no_round_gets_no_average_and_no_place(store):
    night = Evening(store, "Ann Bo", rounds=3)
    night.play(1, Ann=10, Bo=30)
    night.play(2, Ann=30)
    night.host.add_player(night.table, "Cy")
    night.play(2, Bo=10)
    night.host.set_ended_early(night.table, True)
    assert night.totals() == {"Ann": 40, "Bo": 40, "Cy": 0}
    for standings in (table_standings(night.card()), hall_standings([night.card()])):
        assert [row.player.name for row in winners(standings)] == ["Ann", "Bo"]
    night.host.set_ended_early(night.table, False)
    night.play(3, Ann=1, Bo=1, Cy=0)
    assert night.totals() == {"Ann": 41, "Bo": 41, "Cy": 40}


def test_nobody_is_added_while_the_last_hands_come_in(store):
    night = Evening(store, "Ann Bo", rounds=1)
    night.play(1, Ann=10)
    with pytest.raises(InputError, match="Add a round first"):
        night.host.add_player(night.table, "Cy")


def test_there_is_never_a_round_2_of_1(store):
    night = Evening(store, "Ann Bo")
    night.play(1, Ann="", Bo=9)
    night.keeper.record(second := night.entry("Ann", 2, 5))
    with pytest.raises(InputError, match="Round 2 has scores"):
        night.host.change_table(night.table, "Table 1", None, 1, None)
    store.tables.change(night.table, "Table 1", 7, 1, None)  # as the first release allowed
    assert (night.card().current.number, night.card().length) == (2, 2)
    night.keeper.set_undone(second.token, True)
    with pytest.raises(NotAllowedError, match="Round 2 is not being played"):
        night.keeper.set_undone(second.token, False)


def test_a_new_game_keeps_each_tables_target_and_hand_size_unless_the_game_changes(store):
    night = Evening(store, "Ann Bo", "Cy Di", game="block")
    night.host.change_table(night.table, "Window", 4, None, 75)
    night.host.change_table(night.tables[1].id, "Door", 6, None, 50)
    night.host.add_table(night.night, None, TablePlan(["Ed", "Flo"]), 75)
    again = night.host.play_again(night.night.id, "Second", rules_for("block"), None)
    assert settings(store, again) == [
        ("Window", 4, None, 75),
        ("Door", 6, None, 50),
        ("Table 3", 7, None, 75),
    ]
    other = night.host.play_again(again.id, "Third", rules := rules_for(), 3)
    assert settings(store, other)[0] == ("Window", rules.suggested_hand_size(2), 3, None)


def test_a_lone_player_keeps_their_table_and_holds_nobody_up(store):
    night = Evening(store, "Ann Bo", "Cy Di")
    night.phone("c", "Cy", table=1)
    night.host.mark_left(night.tables[1].id, night.player("Di").id)
    again = night.host.play_again(night.night.id, "Second", rules_for(), 1)
    key, night.tables = night.tables[1].key, store.tables.of(again.id)
    assert (night.tables[1].key, store.players.seated_on("c" * 32)) == (key, night.player("Cy"))
    with pytest.raises(InputError, match="needs another player"):
        night.play(1, Cy="")
    night.play(1, Ann="", Bo=4)
    assert hall_is_over([Scorecard(sheet) for sheet in store.sheets(again.id)])
    night.host.add_player(night.tables[1].id, "Ed")
    night.play(1, Cy="", Ed=3)
    assert night.card(1).over


def test_a_game_that_was_replaced_before_any_score_is_erased_after_a_week(store):
    night = Evening(store, "Ann Bo")
    night.play(1, Ann=5)
    game = night.night
    for title in ("False start", "Recent false start", "Tonight"):
        game = night.host.play_again(game.id, title, rules_for(), 3)
    store.database.change("UPDATE nights SET closed_at = '2020-01-01T20:00:00+00:00' WHERE id < 3")
    store.nights.drop_false_starts()
    assert [bool(store.nights.get(number)) for number in (1, 2, 3, 4)] == [True, False, True, True]
