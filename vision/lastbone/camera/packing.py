"""What was seen, as bytes to keep. It is JSON by column, so a later release can add a column."""

import json
import zlib
from dataclasses import replace
from typing import Any

import numpy as np

from lastbone.camera.arrays import Columns, softmax
from lastbone.camera.seen import NUMBERS, Places, Seen, Sights

VERSION = 1
# A log chance below this makes no difference to any reading.
LEAST = -20


def packed(seen: Seen) -> bytes:
    faces = seen.tiles.faces.astype(float).clip(LEAST)
    tiles = replace(seen.tiles, faces=np.where(faces < -9, faces.round(), faces.round(1)))
    kept = {"version": VERSION, "size": seen.size, "printing": seen.printing.tolist()}
    kept |= {"tiles": _lists(tiles), "places": _lists(seen.places)}
    return zlib.compress(json.dumps(kept, separators=(",", ":")).encode())


def unpacked(stored: bytes) -> Seen:
    kept = json.loads(zlib.decompress(stored))
    columns, others = ({name: np.array(x) for name, x in kept[part].items()} for part in ("tiles", "places"))
    tiles = Sights()
    if columns:
        faces = softmax(columns["faces"].reshape(-1, NUMBERS, 5)).reshape(-1, 2, NUMBERS, 5)
        plain = vars(Sights.known(columns["outline"], np.zeros((len(faces), 2), int)))
        tiles = Sights(**{name: columns.get(name, plain[name]) for name in plain} | {"faces": np.log(faces)})
    return Seen((kept["size"][0], kept["size"][1]), tiles, Places(**others), np.array(kept["printing"]))


def _lists(columns: Columns) -> dict[str, Any]:
    return {
        name: (column.astype(float).round(4) if column.dtype.kind == "f" else column).tolist()
        for name, column in vars(columns).items()
        if len(column)
    }
