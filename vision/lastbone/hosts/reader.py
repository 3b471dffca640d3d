"""Reading a photo for the app, by the same calls that the command line makes."""

import logging
from pathlib import Path

from lastbone.api.profiles import active_profile
from lastbone.camera.looks import WeightsError
from lastbone.camera.photo import Photo, PhotoError
from lastbone.camera.pipeline import Camera
from lastbone.game import InputError
from lastbone.screens.routing import REFUSALS
from lastbone.screens.seam import ReadPhoto

log = logging.getLogger(__name__)


def decoded(camera: Camera, file: bytes) -> Photo:
    try:
        return camera.load(file)
    except PhotoError as error:
        raise InputError(str(error)) from error


def read(camera: Camera, data: Path, file: bytes, side: int) -> ReadPhoto:
    try:
        photo = decoded(camera, file)
        seen = camera.see(photo, active_profile(camera, data))
    except REFUSALS:
        raise
    except WeightsError as error:
        raise InputError(str(error)) from error
    except Exception as error:
        # A server error would have the phone send the same photo for ever.
        log.exception("A photo could not be read")
        raise InputError("That photo could not be read. Take another, or type the tiles.") from error
    # Only pixels are written, so the place and time that the phone recorded are left behind.
    return ReadPhoto(photo.jpeg(photo.view(side), 80), seen)
