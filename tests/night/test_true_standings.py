"""Moves, namesakes, missed rounds and partners who leave."""

import json
import sqlite3
from collections import defaultdict
from contextlib import closing, suppress
from dataclasses import replace
from random import Random

import pytest
from evening import Evening

from lastbone.game import InputError
from lastbone.night import season as seasons
from lastbone.night.archive import export_night, import_night
from lastbone.night.scorecard import EMPTY_SEAT, Scorecard
from lastbone.night.season import credit, merge_spellings, season
from lastbone.night.standings import hall_standings, table_standings, winners
from lastbone.store.database import migrations
from lastbone.store.store import FILE_NAME, Store


def hall(store, night=1):
    rows = hall_standings([Scorecard(sheet) for sheet in store.sheets(night)])
    return [(row.place, row.name, float(row.score)) for row in rows]


def records(store):
    found = season(store, store.nights.newest_first())
    return {r.name: (r.wins, r.games, float(r.average), r.best and float(r.best)) for r in found}


def move(night, name, to):
    (was,) = [
        p for p in night.store.players.of_night(night.night.id) if (p.name, p.last_round) == (name, None)
    ]
    moved = night.host.move_player(was.table, was.id, night.tables[to].id)
    find = night.player
    night.player = lambda who: night.store.players.get(moved) if who == name else find(who)


def test_a_moved_player_is_listed_once_with_the_scores_that_they_made(store):
    night = Evening(store, "Ann Bo Cy", "Di Ed", rounds=2)
    night.play(1, Ann=20, Bo=30, Cy=83, Di=16, Ed=20)
    move(night, "Cy", 1)
    night.play(2, Ann=20, Bo=30, Cy="", Di=20, Ed=30)
    assert hall(store) == [(1, "Di", 18), (2, "Ann", 20), (3, "Ed", 25), (4, "Bo", 30), (5, "Cy", 41.5)]
    assert night.totals(1) == {"Di": 36, "Ed": 50, "Cy": 83}
    assert records(store)["Cy"] == (0, 1, 41.5, 41.5)


def test_a_move_to_a_slower_table_brings_their_own_average_and_a_move_back_finds_their_seat(store):
    night = Evening(store, "Ann Bo Cy", "Di Ed", rounds=5)
    night.play(1, Ann=1, Bo=1, Cy=10, Di=2, Ed=2)
    night.play(2, Ann=1, Bo=1, Cy=30)
    move(night, "Cy", 1)
    with pytest.raises(InputError, match="Cy is at Table 2"):
        night.host.mark_back(night.table, night.card().players[2].id)
    night.play(2, Di=2, Ed=2, Cy=50)
    assert night.totals(1)["Cy"] == 20 + 50
    night.play(3, Ann=1, Bo=1)
    move(night, "Cy", 0)
    night.play(4, Ann=1, Bo=1, Cy=2)
    assert night.totals() == {"Ann": 4, "Bo": 4, "Cy": 92}
    assert hall(store)[-1] == (5, "Cy", 23) and len(hall(store)) == 5


@pytest.mark.parametrize("seed", range(4))
def test_however_people_move_each_is_listed_once_by_their_own_rounds_here_and_in_a_copy(
    store, tmp_path, seed
):
    random, night = Random(seed), Evening(store, "Ann Bo Cy", "Di Ed Flo", "Gus Hal Ivy", rounds=6)
    made = defaultdict(list)
    with closing(Store(tmp_path / "copy")) as copy:
        for _ in range(25):
            card = night.card(random.randrange(3))
            if card.over:
                continue
            if len(card.current.missing) > 2 and random.random() < 0.5:
                who, to = random.choice(card.current.missing), random.choice(night.tables)
                with suppress(InputError):
                    night.host.move_player(who.table, who.id, to.id)
                continue
            for player in card.current.missing:
                made[player.name].append(points := random.randrange(90))
                night.keeper.record(
                    replace(night.entry(player.name, card.current.number, points), player=player.id)
                )
            import_night(copy, export_night(store, 1).encode())
        import_night(copy, export_night(store, 1).encode())
        assert (sorted(hall(copy), key=str), records(copy)) == (sorted(hall(store), key=str), records(store))
    assert len({name for _, name, _ in hall(store)}) == len(hall(store)) == 9
    assert {name: record[2] for name, record in records(store).items()} == pytest.approx(
        {name: sum(points) / len(points) for name, points in made.items()}
    )


def test_the_season_counts_no_stand_in_as_a_round(store):
    night = Evening(store, "Ann Bo", rounds=3)
    night.play(1, Ann=100, Bo=100)
    night.host.add_player(night.table, "Cy")
    night.play(2, Ann=4, Bo=100, Cy=6)
    night.keeper.mark_away(night.player("Ann").id, 3)
    night.play(3, Bo=100, Cy=8)
    assert records(store) == {"Cy": (1, 1, 7, 7), "Ann": (0, 1, 52, 52), "Bo": (0, 1, 100, 100)}


def test_two_people_of_one_name_stay_two_from_game_to_game(store):
    night = Evening(store, "Ann Bo", "ann Cy", rounds=1)
    night.play(1, **{"Ann": 1, "Bo": 2, "ann 2": 9, "Cy": 3})
    night.host.play_again(night.night.id, "Second", night.card().rules, 1)
    assert {name: record[2] for name, record in records(store).items()} == {
        "Ann": 1,
        "Cy": 3,
        "Bo": 2,
        "ann 2": 9,
    }
    with pytest.raises(InputError, match="at two tables at once"):
        merge_spellings(store, "ann 2", "Ann")


def test_a_game_can_be_given_to_a_namesake_and_a_new_name_can_keep_its_history(store):
    nights = []
    for points in (10, 20, 60):
        nights.append(night := Evening(store, "Ann Bo", rounds=1))
        night.play(1, Ann=points, Bo=99)
        if points == 60:
            night.host.rename(night.player("Ann").id, "Annie", same_person=True)
        night.host.put_away(night.night.id)
    assert records(store)["Annie"] == (3, 3, 30, 10)
    with pytest.raises(InputError, match="sat at one table"):
        credit(store, nights[0].player("Ann").id, "Bo")
    credit(store, nights[0].player("Ann").id, "Ann Lee")
    assert (records(store)["Annie"], records(store)["Ann Lee"]) == ((2, 2, 40, 20), (1, 1, 10, 10))
    assert nights[0].totals() == {"Ann": 10, "Bo": 99}


def test_a_night_is_scored_once_for_the_season_and_again_after_any_change(store, monkeypatch):
    night = Evening(store, "Ann Bo", rounds=2)
    night.play(1, Ann=10, Bo=20)
    night.host.put_away(night.night.id)
    with monkeypatch.context() as patch:
        patch.delattr(seasons, "Scorecard")
        assert records(store)["Ann"] == (0, 0, 10, None)
    night.keeper.record(late := night.entry("Ann", 1, 30))
    night.keeper.accept(late.token)
    assert records(store)["Ann"] == (0, 0, 30, None)
    for change, after in [
        (lambda: night.host.set_ended_early(night.table, True), (0, 1, 30, 30)),
        (lambda: night.keeper.set_undone(late.token, True), (1, 1, 10, 10)),
    ]:
        night.host.reopen(night.night.id)
        change()
        store.nights.close(night.night.id)
        assert records(store)["Ann"] == after


def test_released_data_tells_a_moved_player_from_two_of_one_name(tmp_path, store):
    (folder := tmp_path / "old").mkdir()
    scores = [(1, 1, 5), (2, 1, 83), (3, 1, 30), (4, 1, 6), (1, 2, 5), (3, 2, 30), (4, 2, 6), (5, 2, 0)]
    with closing(sqlite3.connect(folder / FILE_NAME)) as old, old:
        old.executescript(f"""{";".join(migrations("nights")[:3])}; PRAGMA user_version = 3;
            INSERT INTO nights VALUES (1, 'Friday', 'chicken-foot', 9, '{{}}', '2026-01-02', NULL, 0);
            INSERT INTO tables VALUES (1, 1, 'One', 'a', 7, 2, NULL, 0), (2, 1, 'Two', 'b', 7, 2, NULL, 0);
            INSERT INTO players (table_id, name, first_round, last_round) VALUES
            (1, 'Ann', 1, NULL), (1, 'Cy', 1, 1),
            (2, 'Ann', 1, NULL), (2, 'Di', 1, NULL), (2, 'Cy', 2, NULL)""")
        old.executemany(
            """INSERT INTO entries (token, player, round, kind, tiles, amount, by_host, made_at)
            VALUES (lower(hex(randomblob(16))), ?1, ?2, 'total', '[]', ?3, 1, '2026-01-02T19:0' || ?2)""",
            scores,
        )
    with closing(Store(folder)) as upgraded:
        import_night(store, json.dumps(json.loads(export_night(upgraded, 1)) | {"version": 2}).encode())
        for each in (upgraded, store):
            assert hall(each) == [(1, "Ann", 5), (2, "Di", 6), (3, "Ann", 30), (4, "Cy", 41.5)]
            assert {name: r[2] for name, r in records(each).items()} == {
                "Ann": 5,
                "Di": 6,
                "Ann 2": 30,
                "Cy": 41.5,
            }


@pytest.fixture
def partners(store):
    night = Evening(store, "Ann Bo Cy Di", game="all-fives", rounds=2, partners="yes")
    night.play(1, "points", Bo=10)
    night.play(1, Ann="6-4", Bo="", Cy="5-0", Di="1-0")
    night.host.mark_left(night.table, night.player("Bo").id)
    return night


def test_a_newcomer_takes_over_a_partners_seat_and_its_total_but_not_its_record(store, partners):
    assert partners.card().current.problem == EMPTY_SEAT
    partners.host.add_player(partners.table, "Ed")
    with pytest.raises(InputError, match="exactly 4"):
        partners.host.add_player(partners.table, "Flo")
    with pytest.raises(InputError, match="taken over"):
        partners.host.mark_back(partners.table, partners.player("Bo").id)
    with pytest.raises(InputError, match="all four"):
        partners.keeper.mark_away(partners.player("Ed").id, 2)
    partners.play(2, "points", Di=5)
    partners.play(2, Ann="6-4", Ed="3-2", Cy="5-0", Di="")
    assert partners.totals() == {"Ann": 0, "Bo": 25, "Ed": 45, "Cy": 0, "Di": 45}
    assert [row.name for row in winners(table_standings(partners.card()))] == ["Di & Ed"]
    assert (records(store)["Bo"], records(store)["Ed"]) == ((0, 0, 25, None), (1, 1, 20, 20))


def test_or_the_game_ends_there_and_the_next_one_waits_for_a_fourth(store, partners):
    partners.host.set_ended_early(partners.table, True)
    assert [row.name for row in winners(table_standings(partners.card()))] == ["Bo & Di"]
    again = partners.host.play_again(partners.night.id, "Second", partners.card().rules, 1)
    partners.tables = store.tables.of(again.id)
    partners.host.add_player(partners.tables[0].id, "Ed")
    partners.play(1, Ann="", Cy="1-0", Di="5-0", Ed="5-5")
    assert partners.totals() == {"Ann": 15, "Cy": 15, "Di": 0, "Ed": 0}
