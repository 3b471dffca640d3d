"""Reading a photo for the app, by the same calls that the command line makes."""

import logging
from pathlib import Path

from lastbone.api.photos import check_table, score_photo
from lastbone.api.profiles import active_profile
from lastbone.camera.photo import Photo, PhotoError
from lastbone.camera.photo_files import jpeg, load_photo
from lastbone.camera.reading import Reading
from lastbone.game import InputError
from lastbone.screens.routing import REFUSALS
from lastbone.screens.seam import Expect

log = logging.getLogger(__name__)


def decoded(file: bytes) -> Photo:
    try:
        return load_photo(file)
    except PhotoError as error:
        raise InputError(str(error)) from error


def read(data: Path, file: bytes, expect: Expect, top: int | None, side: int) -> tuple[bytes, Reading]:
    try:
        photo, answer = decoded(file), score_photo if expect == "hand" else check_table
        reading = answer(photo, top=top, profile=active_profile(data)).reading
    except REFUSALS:
        raise
    except Exception as error:
        # A server error would have the phone send the same photo for ever.
        log.exception("A photo could not be read")
        raise InputError("That photo could not be read. Take another, or type the tiles.") from error
    # Only pixels are written, so the place and time that the phone recorded are left behind.
    picture = photo.view(side)
    return jpeg(picture, 80), reading.resized((picture.shape[1], picture.shape[0]))
