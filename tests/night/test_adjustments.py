"""The host's bonuses and penalties."""

import sqlite3
from contextlib import closing

import pytest
from evening import Evening

from lastbone.game import InputError
from lastbone.night.archive import export_night, import_night
from lastbone.night.scorecard import Scorecard
from lastbone.night.spreadsheet import night_as_csv
from lastbone.night.standings import by_side, table_standings
from lastbone.night.visitor import NotAllowedError
from lastbone.store.database import migrations
from lastbone.store.store import FILE_NAME, Store


def adjust(night, name, number, amount, reason="Misdeal", by=None):
    entry = night.entry(name, number, amount, "adjustment", reason=reason)
    (by or night.keeper).record(entry)
    return entry


def test_they_count_at_once_add_up_and_stay_out_of_the_tables_average(store):
    night = Evening(store, "Ann Bo Cy")
    first = adjust(night, "Ann", 1, -50)
    adjust(night, "Ann", 1, 5)
    assert night.totals() == {"Ann": -45, "Bo": 0, "Cy": 0}
    assert not night.card().played
    night.play(1, Ann=10, Bo=20)
    night.keeper.mark_away(night.player("Cy").id, 1)
    night.play(2, Ann=1, Bo=1, Cy=1)
    assert night.totals() == {"Ann": -34, "Bo": 21, "Cy": 16}
    assert b"Ann,1,-34,2,-17.0,1,-35,1" in night_as_csv([night.card()])
    night.keeper.set_undone(first.token, True)
    assert night.totals()["Ann"] == 16


def test_only_the_host_gives_or_undoes_one(store):
    night = Evening(store, "Ann Bo")
    ann = night.phone("a", "Ann")
    with pytest.raises(NotAllowedError):
        adjust(night, "Ann", 1, -5, by=ann)
    with pytest.raises(NotAllowedError, match="Only the host"):
        ann.set_undone(adjust(night, "Ann", 1, 25).token, True)
    assert night.totals()["Ann"] == 25


@pytest.mark.parametrize(("amount", "reason"), [(0, "x"), (-10000, "x"), (5, ""), (5, "x" * 81)])
def test_one_needs_points_and_a_reason(store, amount, reason):
    with pytest.raises(InputError, match="A bonus or a penalty"):
        adjust(Evening(store, "Ann Bo"), "Ann", 1, amount, reason)


def test_partners_share_one_and_a_place(store):
    night = Evening(store, "Ann Bo Cy Di", game="block", partners="yes")
    night.play(1, Ann="", Bo=10, Cy=4, Di=12)
    adjust(night, "Di", 1, -5)
    rows = by_side(table_standings(night.card()))
    assert [(row.place, row.name, row.score) for row in rows] == [(1, "Ann & Cy", 22), (2, "Bo & Di", -5)]


def test_a_night_with_one_is_exported_and_comes_back(store):
    night = Evening(store, "Ann Bo")
    adjust(night, "Bo", 1, -7, "李 shuffled")
    file = export_night(store, night.night.id)
    store.nights.delete(night.night.id)
    (sheet,) = store.sheets(import_night(store, file.encode()))
    assert (sheet.entries[0].reason, list(Scorecard(sheet).totals.values())) == ("李 shuffled", [0, -7])


@pytest.mark.parametrize("version", [1, 2])
def test_a_database_from_before_reasons_opens_with_its_scores(tmp_path, version):
    first, *later = migrations("nights")[:version]
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as old:
        old.executescript(f"""{first};
            INSERT INTO nights VALUES (1, 'Friday', 'block', 6, '{{}}', '2026-01-02T19:00:00+00:00', NULL);
            INSERT INTO tables VALUES (1, 1, 'Table 1', 'key', 7, 3, NULL, 0);
            INSERT INTO players VALUES (1, 1, 'Ann', 1, NULL, 0, NULL);
            INSERT INTO entries VALUES (1, 't', 1, 1, 'total', '[]', 9, 1, '2026-01-02T19:05:00+00:00', NULL);
            {"".join(later)}; PRAGMA user_version = {version};""")
    with closing(Store(tmp_path)) as store:
        assert [(entry.amount, entry.reason) for entry in store.sheet(1).entries] == [(9, "")]
