"""What release 4f64523 stored opens whole: each test asserts what its screens showed when it was made.

A redesign may change how a test finds these things on the page, but never the names, tiles and totals.
"""

import json

import pytest
from browsing import sample
from click.testing import CliRunner
from knowing import playable
from released import SECOND, facts_of, holds
from tabs import Tab

from lastbone.cli import main
from lastbone.game import Tile, parse_tiles

FACTS = facts_of(SECOND)
TABLES = {"host": None, "Ann": 3, "Bo": 3, "Di": 4}
FILMED_ROUND = "0-0 13-0 5-0 3-0 1-0 6-0 15-0 11-0 8-0 14-3 10-5 13-11"


def tab_of(app, who, address):
    return Tab(app, address, table=TABLES[who], device=FACTS["devices"][who])


def named(tiles):
    return sorted(map(str, parse_tiles(tiles)))


def labels(tab, selector):
    return [found["aria-label"] for found in tab.page.select(selector)]


def rows(tab, table):
    return [row.get_text(" ", strip=True) for row in tab.page.select(f"{table} tbody tr")]


def listed(tab):
    """The tiles that the page offers for correction."""
    return named(" ".join(labels(tab, ".fold .halves" if tab.page.select(".fold .halves") else ".halves")))


def rack(tab):
    return named(" ".join(labels(tab, ".held svg")))


def open_ends(tab):
    return labels(tab, ".ends svg")


def replayed(tab, title):
    """How many tiles are down at each step of a replay."""
    counts = [len(tab.tap(title).page.select(".replay [data-tile]"))]
    while f"Step {len(counts)} of {len(counts)}" not in tab.text:
        assert len(counts) < 20
        counts.append(len(tab.tap("Next").page.select(".replay [data-tile]")))
    tab.tap("Close")
    return counts


def test_every_night_has_its_names_totals_penalty_and_photos(opened):
    host = tab_of(opened(SECOND / "hall"), "host", "nights?night=1")
    assert "Spring bones" in host.text
    assert rows(host, ".grid") == ["Cy 12 0 12", "2 Anne 0 40† 40", "3 Bo 114 4 118"]
    assert "Penalty of +10: Peeked at the boneyard" in host.tap("Anne, round 2").text
    host.go("nights?night=1").tap("Bo, round 1")
    assert named(" ".join(labels(host, ".screen svg[role=img]"))) == named("7-2 15-1 1-1 10-8 15-4 0-0")
    assert len(host.photos()) == 1
    assert rows(host.go("nights?night=2"), ".grid") == ["Ann & Cy 23 23", "2 Bo & Di 0 0"]
    assert "Round 2 of 3" in host.go("night").text
    assert rows(host, ".grid") == ["Flo 0 · 0", "2 Ann 37 · 37", "3 Bo 44 · 44", "4 Cy 90 · 90"]
    assert len(host.tap("Cy, round 1").photos()) == 1


def test_merged_spellings_are_one_person_in_the_season(opened):
    host = tab_of(opened(SECOND / "hall"), "host", "nights?view=season")
    season = dict(row.split(" ", 1) for row in rows(host, ".season"))
    assert sorted(season) == ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
    assert season["Ann"] == "0 1 25.7 20.0"  # Anne's two rounds, and Ann's one


@pytest.mark.parametrize("night", [1, 2, 3])
def test_every_night_exports_as_it_did_and_its_export_is_taken(opened, app_host, night):
    file, table = ((SECOND / f"exports/night-{night}.{kind}").read_bytes() for kind in ("json", "csv"))
    host, then = tab_of(opened(SECOND / "hall"), "host", "nights"), json.loads(file)
    del then["version"]
    assert holds(json.loads(host.post(f"/api/nights/{night}.json", None).body), then)
    assert host.post(f"/api/nights/{night}.csv", None).body == table
    elsewhere = Tab(app_host)
    assert elsewhere.post("/api/nights", file).status == 200
    assert elsewhere.post("/api/nights/1.csv", None).body == table


def test_a_table_and_a_rack_keep_their_corrections_in_mid_round(opened):
    app = opened(SECOND / "hall")
    ann, bo = tab_of(app, "Ann", "table"), tab_of(app, "Bo", "table")
    # The camera read 5-4 on the table and 5-1 in the rack, and Ann added the 2-1.
    table = "13-13 14-13 13-9 13-3 13-6 13-7 13-5 13-12 13-8 5-2 15-14 15-0"
    assert listed(ann) == named(table) and len(ann.photos()) == 1
    assert rack(ann) == named("10-7 6-5 14-11 7-7 14-3 10-3 2-1")
    assert playable(ann) == named("10-7 6-5 7-7 14-3 10-3 2-1")
    assert open_ends(bo) == ["blank", "2", "3", "6", "7", "8", "9", "12"]
    assert not rack(bo) and not bo.photos() and "14-11" not in str(bo.page)


def test_a_live_table_keeps_its_correction_and_replays(opened):
    di = tab_of(opened(SECOND / "hall"), "Di", "table")
    # The camera read 3-2.
    assert listed(di) == named("12-12 15-12 12-9 12-8 13-12 12-0 12-5 12-11 14-12 13-3 7-3")
    assert open_ends(di) == ["blank", "5", "7", "8", "9", "11", "14", "15"]
    assert replayed(di, "This round so far") == [9, 11]
    assert replayed(di, "The last round") == [9, 10, 12]
    assert "Play blank, 5, 7, 8, 9, 11, 14 or 15" in di.go("live").text


def test_a_live_table_with_no_night_on(opened):
    tab = tab_of(opened(SECOND / "filmed"), "host", "live")
    assert listed(tab) == named(FILMED_ROUND)
    assert replayed(tab, "This round so far") == [9, 10, 12]


def test_a_table_with_no_night_keeps_its_game_trains_rack_and_unsaved_hand(opened):
    tab = tab_of(opened(SECOND / "kitchen"), "host", "table")
    assert listed(tab) == sorted(map(str, map(Tile.of, sample("table-mexican-train").tiles)))
    assert rack(tab) == named("1-0 4-3 6-4 7-7 9-0 10-0 10-9 11-9 12-8")
    said = {
        train["aria-label"]: [chip.get_text() for chip in chosen]
        for train in tab.page.select("[aria-label^='Starts with']")
        if (chosen := train.select("[aria-pressed=true]"))
    }
    assert said == {"Starts with 5-4": ["Mine"], "Starts with 11-4": ["Theirs", "Marker"]}
    assert playable(tab) == ["12-8", "4-3", "6-4"]
    assert tab.go("score").page.select_one("[data-score]")["data-score"] == "109"
    assert listed(tab) == named("12-10 12-5 11-1 10-4 6-4 7-0 7-2 9-9") and len(tab.photos()) == 1
    assert "Mexican Train · double-12" in tab.text


def test_a_practice_game_carries_on(opened):
    bo = tab_of(opened(SECOND / "hall"), "Bo", "practice")
    assert rack(bo) == sorted(FACTS["practice"]["hand"])
    assert len(bo.page.select("[data-tile]")) == FACTS["practice"]["tiles_down"]
    assert "The double 15 needs three more fifteens" in bo.text


def test_the_learnt_set_is_in_use_exports_and_reads_its_own_tiles(opened, tmp_path):
    data, hand = opened(SECOND / "hall").data, named("3-2 15-1 1-1 10-8 15-4 0-0")

    def run(*arguments):
        return CliRunner().invoke(main, [*map(str, arguments), "--data", str(data)]).stdout

    assert run("sets", "list") == "Gran's set: 1 photo, used by the app\n"
    run("sets", "export", "Gran's set", tmp_path / "set")
    row = json.loads((tmp_path / "set/truth.jsonl").read_text("utf-8"))
    assert sorted(str(Tile.of(values)) for values in row["tiles"]) == hand
    read = json.loads(run("score", tmp_path / "set" / row["image"], "--profile", "Gran's set", "--json"))
    assert sorted(str(Tile.of(tile["values"])) for tile in read["tiles"]) == hand
