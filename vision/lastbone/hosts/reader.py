"""Reading a photo for the app, by the same calls that the command line makes."""

import logging
from pathlib import Path

from lastbone.api.networks import WeightsError
from lastbone.api.photos import guess_and_read, read_photo
from lastbone.api.profiles import active_profile
from lastbone.camera.photo import Photo, PhotoError
from lastbone.camera.photo_files import jpeg, load_photo
from lastbone.game import InputError
from lastbone.screens.routing import REFUSALS
from lastbone.screens.seam import Expect, ReadPhoto

log = logging.getLogger(__name__)


def decoded(file: bytes) -> Photo:
    try:
        return load_photo(file)
    except PhotoError as error:
        raise InputError(str(error)) from error


def read(data: Path, file: bytes, expect: Expect, top: int | None, side: int) -> ReadPhoto:
    try:
        photo = decoded(file)
        profile = active_profile(data)
        if expect == "any":
            subject, reading = guess_and_read(photo, top=top, profile=profile)
        else:
            subject, reading = expect, read_photo(photo, top=top, expect=expect, profile=profile)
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
