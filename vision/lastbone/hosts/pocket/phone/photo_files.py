"""Photos from files, which the browser decodes, by assets/pictures.js."""

import math

import browser
import numpy as np

from lastbone.camera.arrays import Image
from lastbone.camera.photo import DECODED_SIDE, LEAST_SIDE, Photo, PhotoError
from lastbone.hosts.pocket.phone.photo import BrowserPhoto


def load_photo(data: bytes) -> Photo:
    """Upright however it was saved, and reduced by the same powers of two as a JPEG is on the laptop."""
    if not data:
        raise PhotoError("The file is empty.")
    # Some browsers would fill the rest with grey, and the tiles there would be missed.
    if _is_cut_short(data):
        raise PhotoError("The photo is damaged or cut short. Copy it again, or take another.")
    picture = browser.openPicture(data)
    if not picture and data[4:12] in (b"ftypheic", b"ftypheix", b"ftypmif1"):
        raise PhotoError("This browser cannot open HEIC pictures. Take the photo from here, or use a JPEG.")
    if not picture:
        raise PhotoError("This is not a photo that this browser can open. Use a JPEG, PNG or WebP picture.")
    size = width, height = picture.width, picture.height
    if min(size) < LEAST_SIDE:
        raise PhotoError(f"The picture is only {width} by {height} pixels, too small to show a domino.")

    def decoded(factor: int) -> Image:
        pixels = np.empty((math.ceil(height / factor), math.ceil(width / factor), 3), np.uint8)
        browser.readPicture(picture, factor, pixels)
        return pixels

    least = picture.sources.at(-1).reduced
    factor = max(least, next((n for n in (8, 4, 2) if max(size) / n >= DECODED_SIDE), 1))
    finer = factor > least and max(size) / factor < 1.4 * DECODED_SIDE
    return BrowserPhoto(decoded(factor), size, (lambda: decoded(factor // 2)) if finer else None)


def _is_cut_short(data: bytes) -> bool:
    """Whether a JPEG never ends. Its headers are skipped, since they may hold a whole thumbnail."""
    if not data.startswith(b"\xff\xd8\xff"):
        return False
    at = 2
    while data[at : at + 1] == b"\xff" and data[at + 1 : at + 2] not in (b"\xda", b"\xff"):
        at += 2 + int.from_bytes(data[at + 2 : at + 4])
    return data.find(b"\xff\xd9", at) < 0
