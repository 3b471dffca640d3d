"""What release 3ee3f8c stored opens whole."""

import json
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from released import FIRST, facts_of, holds, just_used
from tabs import Tab

from lastbone.cli import main
from lastbone.coach.practice import Practice
from lastbone.game import Tile
from lastbone.night.archive import export_night, import_night
from lastbone.night.scorecard import Scorecard
from lastbone.night.spreadsheet import night_as_csv
from lastbone.store.database import StoreError
from lastbone.store.profiles import Profiles
from lastbone.store.store import Store

FACTS = facts_of(FIRST)
HAND = sorted(map(Tile.of, FACTS["photographed_hand"]))


@pytest.fixture
def released_data(tmp_path):
    return just_used(FIRST / "data", tmp_path / "released")


@pytest.fixture
def upgraded(released_data):
    with closing(Store(released_data)) as store:
        yield store


def rows_in(file):
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        tables = database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        )
        return {name: [dict(row) for row in database.execute(f"SELECT * FROM {name}")] for (name,) in tables}


def spreadsheet(store, night):
    return night_as_csv([Scorecard(sheet) for sheet in store.sheets(night)])


@pytest.mark.parametrize("file", ["nights.sqlite3", "profiles.sqlite"])
def test_no_row_is_lost_or_changed_however_often_it_is_opened(released_data, file):
    before = rows_in(released_data / file)
    assert all(before.values())
    photos = {row["id"]: row.pop("jpeg") for row in before["photos"] if file == "nights.sqlite3"}
    before.pop("shots", None)  # they become lines of the journal
    for _ in range(2):
        with closing(Store(released_data)) as store:
            assert store.photos.jpegs(photos) == photos
        Profiles(released_data).summaries()
        assert holds(rows_in(released_data / file), before)


@pytest.mark.parametrize("night", [1, 2, 3])
def test_every_night_has_the_same_history_totals_and_places(upgraded, store, night):
    file, table = ((FIRST / f"exports/night-{night}.{kind}").read_bytes() for kind in ("json", "csv"))
    then = {key: value for key, value in json.loads(file).items() if key != "version"}
    assert holds(json.loads(export_night(upgraded, night)), then)
    assert spreadsheet(upgraded, night) == table
    assert spreadsheet(store, import_night(store, file)) == table


def test_a_score_keeps_its_photo(opened):
    app = opened(FIRST / "data")
    cells = [(table, player) for table in range(1, 5) for player in app.store.players.at(table)]
    tabs = [Tab(app, f"night?table={table}&player={player.id}&round=1") for table, player in cells]
    assert sum(len(tab.photos()) for tab in tabs) == 1


def test_the_upgrade_knows_which_phone_has_scored_as_whom(upgraded):
    (ann,) = upgraded.players.scored_as(FACTS["anns_device"])
    assert ann.name == "Ann"
    assert upgraded.players.has_held(ann.id, FACTS["anns_device"])
    assert upgraded.entries.waiting() == []


def test_an_upgrade_that_fails_part_way_changes_nothing(released_data):
    file = released_data / "nights.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.execute("CREATE TABLE seat_requests (in_the_way)")
    before = rows_in(file)
    with pytest.raises(StoreError, match="Cannot open"):
        Store(released_data)
    assert rows_in(file) == before


def test_a_browser_keeps_its_seat_draft_and_practice_game(opened):
    app, device = opened(FIRST / "data"), FACTS["anns_device"]
    ann = Tab(app, "night", table=3, device=device)
    assert [cell.get_text() for cell in ann.page.select(".grid .me td")] == ["58", "·", "58"]
    shown = [halves["aria-label"] for halves in ann.go("score").page.select(".halves")]
    assert sorted(shown) == sorted(str(Tile.of(values)) for values in FACTS["draft"]["tiles"])
    assert all(warning in ann.text for warning in FACTS["draft"]["warnings"])
    assert len(ann.photos()) == 1
    state = Practice.from_json(app.store.preferences.get(device, "practice")).state
    assert [str(tile) for tile in state.hands[0]] == FACTS["practice"]["hand"]
    assert [list(tile) for tile in state.board.tiles] == FACTS["practice"]["table"]


def test_the_learnt_set_is_in_use_exports_and_reads_its_own_tiles(released_data, tmp_path):
    def run(*arguments):
        return CliRunner().invoke(main, [*map(str, arguments), "--data", str(released_data)]).stdout

    assert run("sets", "list") == "Gran's set: 1 photo, used by the app\n"
    run("sets", "export", "Gran's set", tmp_path / "set")
    labels = json.loads((tmp_path / "set/truth.jsonl").read_text("utf-8"))
    assert sorted(map(Tile.of, labels["tiles"])) == HAND
    read = json.loads(run("score", tmp_path / "set" / labels["image"], "--profile", "Gran's set", "--json"))
    assert sorted(Tile.of(tile["values"]) for tile in read["tiles"]) == HAND
