"""Learn my set: keep confirmed photos under a name, and read better for them."""

import json
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from lastbone.api.networks import run_onnx
from lastbone.camera.learning import ConfirmedHalves, confirmed_halves, fit, in_printed_order
from lastbone.camera.networks import Networks
from lastbone.camera.photo import Photo
from lastbone.camera.photo_files import jpeg, load_photo
from lastbone.camera.profile import Profile
from lastbone.camera.reading import Reading
from lastbone.game.errors import InputError
from lastbone.game.tiles import smallest_set
from lastbone.store.folder import data_folder
from lastbone.store.profiles import LONGEST_NAME, Profiles, Summary

KEPT_SIDE = 2048
MOST_TILES = 300


def profiles_in(data_dir: Path | None) -> Profiles:
    return Profiles(data_folder(data_dir))


def find_profile(name: str, data_dir: Path | None) -> Summary:
    known = {summary.name: summary for summary in profiles_in(data_dir).summaries()}
    if _tidy(name) not in known:
        choices = f"There is: {', '.join(known)}." if known else "None has been learnt yet."
        raise InputError(f"There is no set called {name!r}. {choices}")
    return known[_tidy(name)]


def load_profile(name: str, data_dir: Path | None, networks: Networks = run_onnx) -> Profile:
    summary = find_profile(name, data_dir)
    return _fitted(data_folder(data_dir), summary.name, summary.newest, networks)


def active_profile(data_dir: Path | None, networks: Networks = run_onnx) -> Profile | None:
    """The set that the app reads with, if one was chosen."""
    name = _active_name(data_dir)
    return None if name is None else load_profile(name, data_dir, networks)


def learn_from(data_dir: Path | None, photo: Photo, reading: Reading, networks: Networks = run_onnx) -> None:
    """Add a confirmed reading to the active set, if there is one."""
    name = _active_name(data_dir)
    if name is not None and any(tile.corners for tile in reading.tiles):
        teach(name, data_dir, photo, reading, networks)


def teach(
    name: str, data_dir: Path | None, photo: Photo, reading: Reading, networks: Networks = run_onnx
) -> str:
    """Keep a photo whose reading a person has confirmed. Returns the set's name as kept."""
    name = _tidy(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"Give the set a name of 1 to {LONGEST_NAME} letters.")
    seen = [tile for tile in reading.tiles if tile.corners]
    if not seen:
        raise InputError("No tile was found in this photo, so there is nothing to learn from.")
    typed = [tile for tile in reading.tiles if not tile.corners]
    kept = photo.view(KEPT_SIDE)
    outlines = np.array([tile.corners for tile in seen]) * kept.shape[1] / reading.size[0]
    values = in_printed_order(Photo(kept), networks, outlines, np.array([tile.values for tile in seen]))
    tiles = [*values.tolist(), *(tile.values for tile in typed)]
    kinds = {group.kind for group in reading.groups}
    labels = {
        "scene": "layout" if "layout" in kinds else "rack" if "rack" in kinds else "hand",
        "set": smallest_set(tiles),
        "face": "own",
        "tiles": tiles,
        "corners": [*outlines.round(1).tolist(), *([] for _ in typed)],
        "labelled_by": "read by the model, confirmed by the set's owner",
    }
    profiles_in(data_dir).add_photo(name, jpeg(kept, 92), labels)
    return name


def exported(name: str, data_dir: Path | None) -> Iterator[tuple[str, bytes]]:
    """The files of a labelled folder that `lastbone evaluate` and `lastbone train` accept."""
    lines = []
    for number, picture, labels in profiles_in(data_dir).photos(find_profile(name, data_dir).name):
        image = f"photo-{number:04}.jpg"
        lines.append(json.dumps({"format": 1, "image": image, **labels}) + "\n")
        yield image, picture
    yield "truth.jsonl", "".join(lines).encode()


def _tidy(name: str) -> str:
    return " ".join(name.split())


def _active_name(data_dir: Path | None) -> str | None:
    return next((summary.name for summary in profiles_in(data_dir).summaries() if summary.active), None)


@lru_cache(maxsize=4)
def _fitted(folder: Path, name: str, _newest: int, networks: Networks) -> Profile:
    """From the first photos, which show the whole set, and the latest corrections."""
    photos = list(Profiles(folder).photos(name))
    confirmed, tiles = [], 0
    for _, picture, labels in photos[-2:] + photos[:-2]:
        if tiles < MOST_TILES:
            confirmed.append(_confirmed(picture, json.dumps(labels), networks))
            tiles += len(labels["tiles"])
    return fit(confirmed)


@lru_cache(maxsize=48)
def _confirmed(picture: bytes, labels: str, networks: Networks) -> ConfirmedHalves:
    row: dict[str, Any] = json.loads(labels)
    outlines = np.array([corners for corners in row["corners"] if corners])
    return confirmed_halves(load_photo(picture), networks, outlines, np.array(row["tiles"][: len(outlines)]))
