"""A reading as JSON text, for the database."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import Any

from lastbone.camera.doubts import Doubt, Point
from lastbone.camera.reading import Group, Reading, SeenTile
from lastbone.game.layout import Joint
from lastbone.game.tiles import Tile, Values

# Version 1 had no such key. Its doubts were sentences, and the unread places stood apart from them.
VERSION = 2


def reading_to_json(reading: Reading) -> str:
    return json.dumps({"version": VERSION, **asdict(reading)}, separators=(",", ":"))


def reading_from_json(text: str) -> Reading:
    kept = json.loads(text)
    doubts = list(map(_doubt, kept["doubts"]))
    if unread := tuple(map(_points, kept.get("unread", ()))):
        doubts[:1] = [replace(doubts[0] if doubts else Doubt("unread"), places=unread)]
    return Reading(
        size=(kept["size"][0], kept["size"][1]),
        tiles=tuple(
            SeenTile(
                values=(tile["values"][0], tile["values"][1]),
                confidence=tile["confidence"],
                corners=_points(tile["corners"]),
                doubts=tuple(map(_doubt, tile["doubts"])),
                alternatives=values_from(tile["alternatives"]),
                hidden=tile["hidden"],
                marker=tile.get("marker", 0),
                photo=tile.get("photo", 0),
            )
            for tile in kept["tiles"]
        ),
        joints=tuple(Joint(*joint) for joint in kept["joints"]),
        groups=tuple(Group(group["kind"], tuple(group["tiles"])) for group in kept["groups"]),
        centre=kept["centre"],
        doubts=tuple(doubts),
    )


def values_from(pairs: Iterable[Sequence[int]]) -> tuple[Values, ...]:
    return tuple((a, b) for a, b in pairs)


def _doubt(kept: str | dict[str, Any]) -> Doubt:
    if isinstance(kept, str):
        return Doubt("worded", text=kept)
    tiles, places = tuple(map(Tile.of, kept["tiles"])), tuple(map(_points, kept["places"]))
    return replace(Doubt(**kept), tiles=tiles, places=places)


def _points(pairs: Iterable[Sequence[float]]) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in pairs)
