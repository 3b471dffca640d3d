"""What the first release stored opens whole."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from lastbone.cli import main
from lastbone.coach.practice import Practice
from lastbone.game import Tile
from lastbone.night.archive import export_night, import_night
from lastbone.night.scorecard import Scorecard
from lastbone.night.spreadsheet import night_as_csv
from lastbone.store.database import StoreError
from lastbone.store.profiles import Profiles
from lastbone.store.store import Store

RELEASED = Path(__file__).parent / "version-1"
FACTS = json.loads((RELEASED / "facts.json").read_text("utf-8"))
HAND = sorted(map(Tile.of, FACTS["photographed_hand"]))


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


def holds(new, old):
    """Whether `new` has all that `old` has. It may have more keys."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def spreadsheet(store, night):
    return night_as_csv([Scorecard(sheet) for sheet in store.sheets(night)])


@pytest.mark.parametrize("file", ["nights.sqlite3", "profiles.sqlite"])
def test_no_row_is_lost_or_changed_however_often_it_is_opened(released_data, file):
    before = rows_in(released_data / file)
    assert all(before.values())
    for _ in range(2):
        Store(released_data).close()
        Profiles(released_data).summaries()
        assert holds(rows_in(released_data / file), before)


@pytest.mark.parametrize("night", [1, 2, 3])
def test_every_night_has_the_same_history_totals_and_places(upgraded, store, night):
    file, table = ((RELEASED / f"exports/night-{night}.{kind}").read_bytes() for kind in ("json", "csv"))
    then = {key: value for key, value in json.loads(file).items() if key != "version"}
    assert holds(json.loads(export_night(upgraded, night)), then)
    assert spreadsheet(upgraded, night) == table
    assert spreadsheet(store, import_night(store, file)) == table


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


def test_a_browser_keeps_its_seat_draft_and_practice_game(upgraded):
    ann = FACTS["anns_device"]
    assert upgraded.players.seated_on(ann).name == "Ann"
    (shot,) = upgraded.drafts.shots(ann, "hand")
    assert [list(tile.values) for tile in shot.reading.tiles] == FACTS["draft"]["tiles"]
    assert shot.reading.needs_review
    assert upgraded.photos.jpeg(shot.photo).startswith(b"\xff\xd8")
    state = Practice.from_json(upgraded.preferences.get(ann, "practice")).state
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
