"""Reading a photo for the app, by the same calls that the command line makes."""

import cmath
import logging
from dataclasses import replace
from pathlib import Path

from lastbone.api.networks import WeightsError
from lastbone.api.photos import read_photo
from lastbone.api.profiles import active_profile
from lastbone.camera.photo import Photo, PhotoError
from lastbone.camera.photo_files import jpeg, load_photo
from lastbone.camera.profile import Profile
from lastbone.camera.reading import Group, Reading
from lastbone.game import InputError
from lastbone.screens.routing import REFUSALS
from lastbone.screens.seam import Expect, ReadPhoto, Subject

log = logging.getLogger(__name__)


def decoded(file: bytes) -> Photo:
    try:
        return load_photo(file)
    except PhotoError as error:
        raise InputError(str(error)) from error


def read(data: Path, file: bytes, expect: Expect, top: int | None, side: int) -> ReadPhoto:
    try:
        photo = decoded(file)
        subject, reading = _read_as(photo, expect, top, active_profile(data))
    except REFUSALS:
        raise
    except WeightsError as error:
        raise InputError(str(error)) from error
    except Exception as error:
        # A server error would have the phone send the same photo for ever.
        log.exception("A photo could not be read")
        raise InputError("That photo could not be read. Take another, or type the tiles.") from error
    # Only pixels are written, so the place and time that the phone recorded are left behind.
    picture = photo.view(side)
    return ReadPhoto(subject, jpeg(picture, 80), reading.resized((picture.shape[1], picture.shape[0])))


def _read_as(
    photo: Photo, expect: Expect, top: int | None, profile: Profile | None
) -> tuple[Subject, Reading]:
    reading = read_photo(photo, top=top, expect="table" if expect == "table" else "hand", profile=profile)
    if expect != "any":
        return expect, _clockwise(reading) if expect == "round" else reading
    kinds = [group.kind for group in reading.groups]
    if kinds.count("hand") > 1:
        return "round", _clockwise(reading)
    return _read_as(photo, "table", top, profile) if "layout" in kinds else ("hand", reading)


def _clockwise(reading: Reading) -> Reading:
    """Puts the hands in their order round the table, from the nearest."""

    def centre(group: Group) -> complex:
        return sum(complex(*reading.tiles[n].corners[0]) for n in group.tiles) / len(group.tiles)

    middle = sum(map(centre, reading.groups)) / max(1, len(reading.groups))
    groups = sorted(reading.groups, key=lambda g: (cmath.phase((centre(g) - middle) / 1j) + 0.4) % cmath.tau)
    return replace(reading, groups=tuple(groups))
