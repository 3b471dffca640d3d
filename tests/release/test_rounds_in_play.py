"""Drafts in 4f64523's form that its folders lack: a round's end, doubts, a draw, two photos."""

import json
import sqlite3
from contextlib import closing
from dataclasses import asdict, replace
from datetime import UTC, datetime

from knowing import from_across, headline, held, score, seen_of, without
from released import SECOND, facts_of, just_used
from tabs import Tab

from lastbone.api.fitted import shipped_fit
from lastbone.camera.doubts import Doubt
from lastbone.camera.pipeline import Interpretation
from lastbone.hosts.streamlit.server import Server

HOST = facts_of(SECOND)["devices"]["host"]


def read(seen, subject):
    reading = Interpretation(seen, shipped_fit()).reading(subject)
    return replace(reading, tiles=tuple(replace(tile, confidence=0.99) for tile in reading.tiles))


def upgraded(tmp_path, folder, shots, **preferences):
    """The shots get ids from 100, in place of those that the folder had."""
    data = just_used(SECOND / folder, tmp_path / folder)
    with closing(sqlite3.connect(data / "nights.sqlite3")) as old, old:
        old.execute("DELETE FROM shots")
        for number, (slot, reading) in enumerate(shots, 100):
            old.execute("INSERT INTO photos (id, device, jpeg) VALUES (?, ?, x'00')", [f"{number:032}", HOST])
            stored = json.dumps({"version": 2, **asdict(reading)})
            row = number, HOST, slot, f"{number:032}", stored, datetime.now(UTC).isoformat()
            old.execute("INSERT INTO shots VALUES (?, ?, ?, ?, ?, 1, ?)", row)
        for name, value in preferences.items():
            old.execute(
                "INSERT OR REPLACE INTO preferences VALUES (?, ?, ?)", [HOST, name, json.dumps(value)]
            )
    return closing(Server(data))


def test_a_rounds_end_keeps_its_names_its_joined_hands_and_its_doubt(tmp_path):
    reading = read(seen_of("6-6 6-2 2-5 5-4 4-6 6-3", "1-0", "1-1", "2-1", "3-3"), "round")
    layout, a, b, c, d = reading.groups
    tiles = [*reading.tiles[:-1], replace(reading.tiles[-1], doubts=(Doubt("maybe-no-tile"),))]
    joined = replace(reading, tiles=tuple(tiles), groups=(layout, a, b, replace(c, tiles=c.tiles + d.tiles)))
    naming = {"shot": 100, "hands": 3, "named": [[1, 8]], "out": 11}
    with upgraded(tmp_path, "hall", [("round:3:2", joined)], naming=naming) as app:
        tab = Tab(app, "round?table=3", device=HOST)
        hands = [(row.select_one(".owner").text, row.b.text) for row in tab.page.select(".hands li")]
        assert hands == [("Cy", "1"), ("Ann", "2"), ("Bo", "9")] and "Flo went out" in tab.text
        assert "3-3" in tab.page.select_one(".piece.doubtful .question").text


def test_a_draw_a_parted_joint_and_a_hand_in_two_photos(tmp_path):
    table, hand = read(seen_of("6-6 6-2 2-5 5-1"), "table"), seen_of("", "6-2 5-1 4-3 2-0")
    shots = [
        ("table", table.without_joint(2, 3)),
        ("rack", read(seen_of("", "1-0 3-3"), "hand").with_tile((4, 3))),
        ("hand", read(without(hand, "2-0"), "hand")),
        ("hand", read(from_across(without(hand, "6-2")), "hand")),
    ]
    rack = {"shot": 101, "whole": False, "since": 0, "table": [], "stuck": ["1-0", "3-3"]}
    with upgraded(tmp_path, "kitchen", shots, rack=rack) as app:
        tab = Tab(app, "table", device=HOST)
        assert held(tab) == ["1-0", "3-3", "4-3"] and headline(tab) == "Keep it, and pass"
        assert score(tab.go("score")) == 23 and tab.buttons("Remove photo 2")
