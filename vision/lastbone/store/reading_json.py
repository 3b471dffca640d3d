"""A reading as JSON text, for the database."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from lastbone.camera.reading import Group, Point, Reading, SeenTile, Values
from lastbone.game.layout import Joint


def reading_to_json(reading: Reading) -> str:
    return json.dumps(asdict(reading), separators=(",", ":"))


def reading_from_json(text: str) -> Reading:
    kept = json.loads(text)
    return Reading(
        size=(kept["size"][0], kept["size"][1]),
        tiles=tuple(
            SeenTile(
                values=(tile["values"][0], tile["values"][1]),
                confidence=tile["confidence"],
                corners=_points(tile["corners"]),
                doubts=tuple(tile["doubts"]),
                alternatives=values_from(tile["alternatives"]),
                hidden=tile["hidden"],
            )
            for tile in kept["tiles"]
        ),
        joints=tuple(Joint(*joint) for joint in kept["joints"]),
        groups=tuple(Group(group["kind"], tuple(group["tiles"])) for group in kept["groups"]),
        centre=kept["centre"],
        doubts=tuple(kept["doubts"]),
        unread=tuple(_points(outline) for outline in kept["unread"]),
    )


def values_from(pairs: Iterable[Sequence[int]]) -> tuple[Values, ...]:
    return tuple((a, b) for a, b in pairs)


def _points(pairs: Iterable[Sequence[float]]) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in pairs)
