"""A night that goes to another device and comes back."""

import json
import secrets
from contextlib import closing

import pytest
from evening import HOST, Evening
from released import SECOND, just_used

from lastbone.night.archive import export_night, import_night
from lastbone.night.organiser import Organiser
from lastbone.night.scorekeeper import Scorekeeper
from lastbone.night.season import credit
from lastbone.store.store import Store


@pytest.fixture
def laptop(tmp_path):
    with closing(Store(tmp_path / "laptop")) as other:
        yield other


def send(night, to):
    """The evening as it carries on in the other store."""
    there = Evening.__new__(Evening)
    there.store, there.host, there.keeper = to, Organiser(to, HOST), Scorekeeper(to, HOST)
    there.night = to.nights.get(import_night(to, export_night(night.store, night.night.id).encode()))
    there.tables = to.tables.of(there.night.id)
    there.table = there.tables[0].id
    if there.night.closed_at:
        there.host.reopen(there.night.id)
    return there


def photographed(night, name, number, hand):
    night.store.photos.add(photo := secrets.token_hex(16), HOST.device, photo.encode())
    night.keeper.record(night.entry(name, number, hand, photos=(photo,)))
    return {photo: photo.encode()}


def test_it_comes_back_in_place_with_every_score_photo_and_seat(store, laptop):
    night = Evening(store, "Ann Bo Cy", "Di Ed")
    night.phone("a", "Ann")
    photos = photographed(night, "Ann", 1, "6-2")
    night.keeper.record(wrong := night.entry("Bo", 1, 50))
    there = send(night, laptop)
    assert laptop.photos.jpegs(photos) == photos
    there.keeper.set_undone(wrong.token, True)
    there.play(1, Bo=5, Cy=1)
    photos |= photographed(there, "Di", 1, "3-3")
    there.host.rename(there.player("Bo").id, "Bob")
    there.host.move_player(there.table, there.player("Cy").id, there.tables[1].id)
    there.host.change_table(there.table, "Window", None, 5, None)
    for _ in range(2):
        assert send(there, store).night == night.night
        assert export_night(store, night.night.id) == export_night(laptop, there.night.id)
    assert night.totals() == {"Ann": 8, "Bob": 5, "Cy": 1}
    assert store.photos.jpegs(photos) == photos and store.players.seated_on("a" * 32).name == "Ann"


def test_an_older_file_takes_nothing_away_and_mends_a_lost_photo(store, tmp_path):
    night = Evening(store, "Ann Bo")
    (photo,) = photographed(night, "Ann", 1, "6-2")
    older = export_night(store, night.night.id).encode()
    night.play(1, Bo=4, Ann=9)
    night.host.rename(night.player("Bo").id, "Bob")
    night.host.add_player(night.table, "Cy")
    newer = export_night(store, night.night.id)
    (tmp_path / f"photos/{photo}.jpg").write_bytes(b"")
    assert export_night(store, import_night(store, older)) == newer


def test_where_both_sides_scored_one_hand_differently_the_host_chooses(store, laptop):
    night = Evening(store, "Ann Bo")
    there = send(night, laptop)
    night.play(1, Ann=35, Bo=4)
    there.play(1, Ann=53, Bo=4)
    for _ in range(2):
        send(there, store)
        (waiting,) = store.entries.waiting()
        assert (night.totals()["Ann"], waiting.amount) == (35, 53)
    night.keeper.accept(waiting.token)
    send(night, laptop)
    assert night.totals()["Ann"] == 53
    assert there.totals()["Ann"] == 53


def test_two_games_of_one_title_and_one_second_stay_two(store, laptop):
    night = Evening(store, "Ann Bo")
    night.play(1, Ann=1)
    second = night.host.play_again(night.night.id, "Friday", night.card().rules, 3)
    store.database.change("UPDATE nights SET started_at = '1970-01-01T00:00:09+00:00'")
    assert [import_night(laptop, export_night(store, n).encode()) for n in (night.night.id, second.id)] == [
        1,
        2,
    ]


def test_whatever_the_app_lets_a_night_hold_can_be_imported(store, laptop):
    night = Evening(store, "Ann Bo", game="concentration", rounds=None)
    night.host.change_table(night.table, "Table 1", 999, None, 999_999_999)
    night.keeper.note_layout(night.table, 1, [(18, 9)])
    night.play(1, Ann=3)
    credit(store, night.player("Ann").id, "Ann Lee")
    store.database.change("UPDATE entries SET made_at = '1970-01-01T00:00:09+00:00'")
    assert export_night(laptop, send(night, laptop).night.id) == export_night(store, night.night.id)


@pytest.mark.parametrize("night", [1, 2, 3])
def test_a_released_export_is_known_for_the_night_that_it_came_from(tmp_path, night):
    with closing(Store(just_used(SECOND / "hall", tmp_path / "hall"))) as store:
        before = json.loads(export_night(store, night))
        assert import_night(store, (SECOND / f"exports/night-{night}.json").read_bytes()) == night
        assert json.loads(export_night(store, night)) == before
