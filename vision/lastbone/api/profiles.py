"""Learn my set: keep confirmed photos under a name, and read better for them."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.learning import Confirmed, confirmed, fit, in_printed_order
from lastbone.camera.photo import Photo, PhotoError
from lastbone.camera.pipeline import Camera
from lastbone.camera.profile import Profile
from lastbone.camera.read.halves import HalfReader
from lastbone.camera.reading import Reading
from lastbone.camera.seen import NUMBERS
from lastbone.game.errors import InputError
from lastbone.game.tiles import smallest_set
from lastbone.store.folder import data_folder
from lastbone.store.profiles import LONGEST_NAME, Profiles, Summary

KEPT_SIDE = 2048
MOST_TILES = 300
MOST_BYTES = 300_000_000


def profiles_in(data_dir: Path | None) -> Profiles:
    return Profiles(data_folder(data_dir))


def find_profile(name: str, data_dir: Path | None) -> Summary:
    known = {summary.name: summary for summary in profiles_in(data_dir).summaries()}
    if _tidy(name) not in known:
        choices = f"There is: {', '.join(known)}." if known else "None has been learnt yet."
        raise InputError(f"There is no set called {name!r}. {choices}")
    return known[_tidy(name)]


def load_profile(camera: Camera, name: str, data_dir: Path | None) -> Profile:
    summary = find_profile(name, data_dir)
    return _fitted(camera, data_folder(data_dir), summary.name, summary.newest)


def active_profile(camera: Camera, data_dir: Path | None) -> Profile | None:
    """The set that the app reads with, if one was chosen."""
    name = _active_name(data_dir)
    return None if name is None else load_profile(camera, name, data_dir)


def learn_from(camera: Camera, data_dir: Path | None, jpeg: bytes, reading: Reading) -> None:
    """Add a confirmed reading to the active set, if there is one."""
    name = _active_name(data_dir)
    if name is not None and any(tile.corners for tile in reading.tiles):
        teach(camera, name, data_dir, camera.load(jpeg), reading)


def teach(
    camera: Camera, name: str, data_dir: Path | None, photo: Photo, reading: Reading, by_half: bool = False
) -> str:
    """Keep a photo whose reading a person has confirmed. Returns the set's name as kept.

    With `by_half` each half was named where it lies. Otherwise a tile may have been named either way round.
    """
    name = _checked(name)
    seen = [tile for tile in reading.tiles if tile.corners]
    if not seen:
        raise InputError("No tile was found in this photo, so there is nothing to learn from.")
    typed = [tile for tile in reading.tiles if not tile.corners]
    kept = photo.view(KEPT_SIDE)
    outlines, values = (
        np.array([t.corners for t in seen]) / reading.size[0],
        np.array([t.values for t in seen]),
    )
    if not by_half:
        values = in_printed_order(HalfReader(photo, camera.networks), outlines * photo.size[0], values)
    tiles = [*values.tolist(), *(tile.values for tile in typed)]
    kinds = {group.kind for group in reading.groups}
    labels = {
        "scene": "layout" if "layout" in kinds else "rack" if "rack" in kinds else "hand",
        "set": smallest_set(tiles),
        "face": "own",
        "tiles": tiles,
        "corners": [*(outlines * kept.shape[1]).round(1).tolist(), *([] for _ in typed)],
        "labelled_by": "read by the model, confirmed by the set's owner",
    }
    profiles_in(data_dir).add_photos(name, [(photo.jpeg(kept, 92), labels)])
    return name


def exported(name: str, data_dir: Path | None) -> Iterator[tuple[str, bytes]]:
    """The files of a labelled folder that `lastbone evaluate` and `lastbone train` accept."""
    lines = []
    for number, picture, labels in profiles_in(data_dir).photos(find_profile(name, data_dir).name):
        image = f"photo-{number:04}.jpg"
        lines.append(json.dumps({"format": 1, "image": image, **labels}) + "\n")
        yield image, picture
    yield "truth.jsonl", "".join(lines).encode()


def import_set(camera: Camera, name: str, data_dir: Path | None, files: Mapping[str, bytes]) -> str:
    """Keep the files that `exported` gave, by their paths in a folder or a zip. All are kept, or none."""
    name, by_name = _checked(name), {PurePosixPath(path).name: content for path, content in files.items()}
    if "truth.jsonl" not in by_name:
        raise InputError("That is not an exported set: it has no truth.jsonl.")
    photos = []
    for number, line in enumerate(by_name["truth.jsonl"].splitlines(), 1):
        if line.strip():
            try:
                photos.append(_exported_photo(camera, json.loads(line), by_name))
            except (PhotoError, InputError) as error:
                raise InputError(f"Line {number} of truth.jsonl: {error}") from error
            except (ValueError, LookupError, TypeError) as error:
                raise InputError(f"Line {number} of truth.jsonl is not as Export writes it.") from error
    if not photos:
        raise InputError("That set has no photos.")
    profiles_in(data_dir).add_photos(name, photos[::-1])
    return name


def unzipped(file: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(file)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise InputError(f"That set is too large: the limit is {MOST_BYTES // 10**6} MB.")
            return {name: archive.read(name) for name in archive.namelist()}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(
            "That is not an exported set, or it is damaged. Give the zip that Export made."
        ) from error


def _exported_photo(
    camera: Camera, row: dict[str, Any], files: Mapping[str, bytes]
) -> tuple[bytes, dict[str, Any]]:
    if row["format"] != 1:
        raise InputError("It is in a newer format. Upgrade Last Bone to read it.")
    if (picture := files.get(PurePosixPath(row["image"]).name)) is None:
        raise InputError(f"The photo {row['image']} is missing.")
    size, placed = camera.load(picture).size, [corners for corners in row["corners"] if corners]
    outlines, values = np.array(placed, float), np.array(row["tiles"])
    fits = (
        outlines.shape[1:] == (4, 2)
        and values.shape == (len(row["corners"]), 2)
        and all(row["corners"][: len(placed)])
    )
    if not (fits and np.isin(values, range(NUMBERS)).all() and (np.abs(outlines) < 2 * max(size)).all()):
        raise ValueError
    if shapes.sizes(outlines).min() < 1:
        raise ValueError
    kept = {key: row[key] for key in ("scene", "set", "face", "corners", "labelled_by") if key in row}
    return picture, kept | {"tiles": values.astype(int).tolist()}


def _checked(name: str) -> str:
    if not 0 < len(name := _tidy(name)) <= LONGEST_NAME:
        raise InputError(f"Give the set a name of 1 to {LONGEST_NAME} letters.")
    return name


def _tidy(name: str) -> str:
    return " ".join(name.split())


def _active_name(data_dir: Path | None) -> str | None:
    return next((summary.name for summary in profiles_in(data_dir).summaries() if summary.active), None)


@lru_cache(maxsize=4)
def _fitted(camera: Camera, folder: Path, name: str, _newest: int) -> Profile:
    """From the first photos, which show the whole set, and the latest corrections."""
    photos, taught = list(Profiles(folder).photos(name)), list[Confirmed]()
    for _, picture, labels in photos[-2:] + photos[:-2]:
        if sum(map(len, taught)) < MOST_TILES:
            taught.append(_confirmed(camera, picture, json.dumps(labels)))
    return fit(Confirmed.joined(*taught))


@lru_cache(maxsize=48)
def _confirmed(camera: Camera, picture: bytes, labels: str) -> Confirmed:
    row: dict[str, Any] = json.loads(labels)
    outlines = np.array([corners for corners in row["corners"] if corners])
    reader = HalfReader(camera.load(picture), camera.networks)
    return confirmed(reader, outlines, np.array(row["tiles"][: len(outlines)]))
