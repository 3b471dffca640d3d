"""Reading a photo for the app, by the same calls that the command line makes."""

import logging
from pathlib import Path

from lastbone.api.profiles import active_profile
from lastbone.camera.looks import WeightsError
from lastbone.camera.photo import Photo, PhotoError
from lastbone.camera.pipeline import Camera, Interpretation
from lastbone.game import InputError
from lastbone.screens.routing import REFUSALS
from lastbone.screens.seam import Expect, ReadPhoto

log = logging.getLogger(__name__)


def decoded(camera: Camera, file: bytes) -> Photo:
    try:
        return camera.load(file)
    except PhotoError as error:
        raise InputError(str(error)) from error


def read(camera: Camera, data: Path, file: bytes, expect: Expect, top: int | None, side: int) -> ReadPhoto:
    try:
        photo = decoded(camera, file)
        seen = Interpretation(camera.see(photo, active_profile(camera, data)), camera.fitted, top)
        reading = seen.reading(subject := seen.subject() if expect == "any" else expect)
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
    return ReadPhoto(subject, photo.jpeg(picture, 80), reading.resized((picture.shape[1], picture.shape[0])))
