"""Moves the drafts and live tables of versions 1 to 4 into the journal. Nothing else knows their forms.

An old reading kept its conclusions and not its evidence, so evidence is made that leads to the same ones:
a sure tile is plain to see, a doubted one is faint, and what a person had said becomes a statement.
"""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import combinations
from math import dist
from typing import Any

from lastbone.game import Tile
from lastbone.store import lines as said
from lastbone.store.database import Database
from lastbone.store.journal import write_line
from lastbone.store.lines import CAMERA, FILMED, OWN, Line, Sighting, Statement, Views, Where
from lastbone.store.topics import HOME

Json = dict[str, Any]
_LIVE = "live table "
_OF_THE_ROUND = (
    "name IN ('rack', 'told', 'naming', 'train double') OR name LIKE 'seating %' OR name LIKE 'live table %'"
)
_WORDED = {"not in a double": "outside-the-set", "hard to": "hard-to-read"}
_WORDED |= {kind: kind for kind in ("small", "blurred", "dark")}
# The rules will raise these doubts again, if they still hold.
_BY_RULE = {"outside-the-set", "repeated"}
# Lines made from one reading are this many seconds apart.
_TICK = 1e-5


def move_into_journal(database: Database) -> None:
    with database.transaction():
        rows = database.rows(f"SELECT * FROM preferences WHERE {_OF_THE_ROUND}")
        kept = {(row["device"], row["name"]): json.loads(row["value"]) for row in rows}
        kept = {key: value for key, value in kept.items() if value}
        home = Where(HOME, FILMED if ("laptop", f"{_LIVE}{HOME}") in kept and not _tonight(database) else OWN)
        for (device, name), value in kept.items():
            if name.startswith(_LIVE):
                _live_table(database, int(name.removeprefix(_LIVE)), value)
            elif name.startswith("seating ") and _table(database, table := int(name.split()[1])):
                seating = said.Owned(tuple(value["order"]))
                at = max((_time(row) for row in database.rows("SELECT * FROM earlier_shots")), default=None)
                write_line(
                    database,
                    Where(table, 0),
                    Line(device, "round", at or datetime.now().timestamp(), seating),
                )
        slots = set()
        for shot in database.rows("SELECT * FROM earlier_shots ORDER BY id"):
            if where := _where(database, shot, home):
                notes = {name: value for (device, name), value in kept.items() if device == shot["device"]}
                for line in _shot(shot, where, (shot["device"], shot["slot"]) in slots, notes):
                    write_line(database, where, line)
                slots.add((shot["device"], shot["slot"]))
        database.change(f"DELETE FROM preferences WHERE {_OF_THE_ROUND}")
        database.change("DELETE FROM earlier_shots")


def _time(shot: sqlite3.Row) -> float:
    return datetime.fromisoformat(shot["taken_at"]).timestamp()


def _tonight(database: Database) -> list[int]:
    query = "SELECT tables.id FROM tables JOIN nights ON nights.id = night WHERE closed_at IS NULL ORDER BY 1"
    return [row[0] for row in database.rows(query)]


def _table(database: Database, table: int) -> sqlite3.Row | None:
    return database.row("SELECT * FROM tables WHERE id = ?", table)


def _round_at(database: Database, table: int) -> int:
    """The first in which somebody's hand is not in."""
    lacking = """SELECT 1 FROM players WHERE table_id = ?1
        AND ?2 BETWEEN first_round AND coalesce(last_round, ?2) AND NOT EXISTS (SELECT 1 FROM entries
        WHERE player = players.id AND round = ?2 AND undone_at IS NULL AND kind IN ('tiles', 'total', 'away'))
    """
    return next((number for number in range(1, 200) if database.row(lacking, table, number)), 1)


def _where(database: Database, shot: sqlite3.Row, home: Where) -> Where | None:
    """None for what was not on any screen: a draft that had been replaced, or one of a deleted night."""
    match shot["slot"].split(":"):
        case ["my-set"]:
            return Where(HOME, OWN, "set")
        case ["hand", player, number]:
            row = database.row("SELECT table_id FROM players WHERE id = ?", int(player))
            return Where(row[0], int(number), f"hand:{player}") if row else None
        case ["table" | "rack" | "round" as part, table, number]:
            return Where(int(table), int(number), part) if _table(database, int(table)) else None
        case ["hand" as part] | ["new", _, "hand" | "table" | "round" as part]:
            viewed = (
                "SELECT CAST(value AS INTEGER) FROM preferences WHERE device = ? AND name = 'table in view'"
            )
            wanted = (
                row[0]
                for query in (viewed, "SELECT table_id FROM players WHERE device = ?")
                for row in database.rows(query, shot["device"])
            )
            table = next((t for t in (*wanted, *_tonight(database)) if t in _tonight(database)), None)
            return Where(table, _round_at(database, table), part) if table else home.to(part)
        case ["table" | "rack" | "round" as part]:
            return home.to(part)
    return None


def _shot(shot: sqlite3.Row, where: Where, adds: bool, notes: Json) -> Iterator[Line]:
    reading, device, at, line = json.loads(shot["reading"]), shot["device"], _time(shot), f"shot-{shot['id']}"
    tiles, words = reading["tiles"], list[Statement]()
    seen = [n for n, tile in enumerate(tiles) if tile["corners"]]
    views: dict[int, Views] = {n: ((line, row, False),) for row, n in enumerate(seen)}
    group_of = {n: group["tiles"] for group in reading["groups"] for n in group["tiles"]}
    if shot["photo"]:
        sighting = Sighting(_evidence(reading, seen), "added" if adds else "new")
        yield Line(device, where.part, at, sighting, shot["photo"], line)
    for n in (n for n in range(len(tiles)) if n not in seen):
        beside = next((views[other] for other in group_of.get(n, ()) if other in seen), ())
        added = said.Added((_values(tiles[n]),), line, beside)
        yield Line(device, where.part, at := at + _TICK, added, id=f"{line}-{n}")
        views[n] = ((f"{line}-{n}", 0, False),)
    if told := [n for n in seen if tiles[n]["confidence"] == 1]:
        checked = len(told) == len(seen) and not reading["doubts"]
        words.append(said.Named(tuple((views[n], _values(tiles[n])) for n in told), checked))
    if where.part == "table":
        words += _joints(reading, views) if shot["edits"] else ()
        by_name = {str(Tile.of(tile["values"])): views[n] for n, tile in enumerate(tiles)}
        told_of = notes.get("told", {})
        if len({*told_of.get("laid", ())} & by_name.keys()) > 0.7 * len(told_of.get("laid", ())):
            words += [said.Centre(by_name[name]) for name in [told_of["centre"]] if name in by_name]
            words += [
                said.Train(by_name[x], *train) for x, train in told_of["trains"].items() if x in by_name
            ]
    elif where.part == "round" or len(reading["groups"]) == 1:
        for group in reading["groups"]:
            members = tuple(views[n] for n in group["tiles"])
            words.append(said.Grouped(members, "layout" if group["kind"] == "layout" else "hand"))
    if where.part == "rack" and (rack := notes.get("rack", {})).get("shot") == shot["id"]:
        words += [said.Vouched()] * rack["whole"]
        drawn = (
            _values(t) for t in tiles if rack["stuck"] and str(Tile.of(t["values"])) not in rack["stuck"]
        )
        words += [said.Added((values,), line, drawn=True) for values in drawn]
    if where.part == "round" and (naming := notes.get("naming", {})).get("shot") == shot["id"]:
        hands = [views[group["tiles"][0]] for group in reading["groups"] if group["kind"] != "layout"]
        named = tuple((hands[hand], player) for hand, player in naming["named"] if hand < len(hands))
        seating = notes.get(f"seating {where.table}", {}).get("order", ())
        words.append(said.Owned(tuple(seating), named, naming["out"]))
    for n, word in enumerate(words, 1):
        yield Line(device, where.part, at + n * _TICK, word)


def _values(tile: Json) -> tuple[int, int]:
    return tile["values"][0], tile["values"][1]


def _joints(reading: Json, views: dict[int, Views]) -> Iterator[Statement]:
    """Nothing says which of them a person made or undid, so all are kept as they were."""
    tiles, joined = reading["tiles"], {(a, b): (i, j) for a, i, b, j in reading["joints"]}
    yield from (said.Joined(views[a], views[b], halves) for (a, b), halves in joined.items())
    for a, b in combinations((n for n in views if tiles[n]["corners"]), 2):
        one, other = tiles[a]["corners"], tiles[b]["corners"]
        near = min(dist(p, q) for p in one for q in other) < dist(one[0], one[1])
        if near and (a, b) not in joined and (b, a) not in joined:
            yield said.Joined(views[a], views[b], None)


def _live_table(database: Database, table: int, saved: Json) -> None:
    """Each step of each replay becomes a change in a film, and the table as it was saved the last."""
    row = _table(database, table)
    if (table not in _tonight(database)) if table else _tonight(database):
        return
    kind, address = saved["camera"]
    camera = row["key"] if row else "", "host" if kind == "host" else "browser", address
    database.change("INSERT INTO cameras VALUES (?, ?, ?, 0)", *camera)
    now, rounds = saved["live"]["table"], saved["live"]["rounds"]
    number = (saved["recorder"][1] or _round_at(database, table)) if table else FILMED
    at = datetime.fromisoformat(saved["changed_at"]).timestamp() - 1

    def write(where: Where, word: Sighting | Statement) -> str:
        nonlocal at
        write_line(database, where, line := Line(CAMERA, "table", at := at + _TICK, word))
        return line.id

    # The camera's own numbers, so that it knows a misread tile again.
    as_read = [
        tile | {"values": read} for tile, read in zip(now["reading"]["tiles"], now["seen"], strict=True)
    ]
    for ago, history in zip(reversed(range(len(rounds))), rounds, strict=True):
        where = Where(table, max(1, number - ago) if table else FILMED)
        tiles = dict(zip(history["numbers"], history["reading"]["tiles"], strict=True))
        steps = [[n for n in step["laid"] if n not in history["dismissed"]] for step in history["steps"]]
        if not ago:
            tiles |= zip(now["numbers"], as_read, strict=True)
            steps.append(now["numbers"])
        down: list[int] = []
        for count, laid in enumerate(steps):
            last = not ago and count == len(steps) - 1
            plain = {
                "groups": [],
                "doubts": [],
                "size": now["reading"]["size"],
                "tiles": [tiles[n] for n in laid],
            }
            reading = now["reading"] | {"tiles": as_read} if last else plain
            bare = [tiles[n]["corners"] for n in down if n not in laid]
            line = write(
                where, Sighting(_evidence(reading, range(len(laid)), bare), "change" if count else "new")
            )
            down = laid
        if ago:
            write(where, said.NewRound())
    for place, (n, tile) in enumerate(zip(now["numbers"], now["reading"]["tiles"], strict=True)):
        views = ((line, place, False),)
        if n in now["told"]:
            write(where, said.Named(((views, _values(tile)),)))
        if n in now["left_out"]:
            write(where, said.Removed(views, _values(tile)))


def _kind(doubt: str | Json) -> str:
    """The first release's doubts were sentences, which the second kept as `text`."""
    if isinstance(doubt, dict) and doubt["kind"] != "worded":
        return str(doubt["kind"])
    sentence = doubt if isinstance(doubt, str) else doubt["text"]
    return next((kind for words, kind in _WORDED.items() if words in sentence), "other")


def _evidence(reading: Json, rows: Sequence[int], bare: Sequence[Any] = ()) -> bytes:
    import numpy as np

    from lastbone.camera.packing import packed
    from lastbone.camera.seen import PlaceKind, Places, Seen, Sights

    def places(kind: PlaceKind, outlines: Sequence[Any], chance: float = 1) -> Places:
        whole = [outline for outline in outlines if np.shape(outline) == (4, 2)]
        return Places.of(kind, np.array(whole, float).reshape(-1, 4, 2), np.full(len(whole), chance))

    tiles = [reading["tiles"][n] for n in rows]
    outlines = np.array([tile["corners"] for tile in tiles], float).reshape(-1, 4, 2)
    sights = Sights.known(outlines, np.array([tile["values"] for tile in tiles], int).reshape(-1, 2))
    kinds = [{*map(_kind, tile["doubts"])} - _BY_RULE for tile in tiles]
    sights = sights.doubted(np.array(list(map(bool, kinds)), bool))
    sights.belief[[bool(each - {"hard-to-read"}) for each in kinds]] = 0
    racked = {n for group in reading["groups"] if group["kind"] == "rack" for n in group["tiles"]}
    sights = replace(sights, standing=np.array([n in racked for n in rows], float))
    doubts = [
        (doubt if isinstance(doubt, dict) else {}) | {"kind": _kind(doubt)} for doubt in reading["doubts"]
    ]
    unread = [*reading.get("unread", ()), *(place for doubt in doubts for place in doubt.get("places", ()))]
    poor = ("blurred", sights.sharpness, 0.1), ("dark", sights.brightness, 20), ("small", sights.size, 14)
    for kind, column, measure in poor:
        if any(doubt["kind"] == kind and not doubt.get("advice") for doubt in doubts):
            column[:] = measure
    markers = (places("marker", [tile["corners"]], tile["marker"]) for tile in tiles if tile.get("marker"))
    others = Places.joined(places("unread", unread), places("bare", bare), *markers)
    return packed(Seen((reading["size"][0], reading["size"][1]), sights, others))
