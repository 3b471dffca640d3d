"""Stands in for camera/photo_files.py: the browser decodes and encodes, by assets/pictures.js."""

import math
from pathlib import Path

import browser
import numpy as np
from pyodide.ffi import can_run_sync, run_sync

from lastbone.camera.arrays import Image
from lastbone.camera.photo import Decoded, Photo, PhotoError

LEAST_SIDE = 32
FIRST_VIEW = 1500


def load_photo(source: str | Path | bytes | Decoded) -> Photo:
    """Upright however it was saved, and reduced by the same powers of two as a JPEG is on the laptop."""
    if not isinstance(source, str | Path | bytes):
        raise PhotoError("In the browser, a photo is a file.")
    data = source if isinstance(source, bytes) else Path(source).read_bytes()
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

    def decoded(longest: float) -> Image:
        factor = next((n for n in (8, 4, 2) if max(size) / n >= int(longest)), 1)
        factor = max(factor, picture.sources.at(-1).reduced)
        pixels = np.empty((math.ceil(height / factor), math.ceil(width / factor), 3), np.uint8)
        browser.readPicture(picture, factor, pixels)
        return pixels

    return Photo(decoded(FIRST_VIEW), size, decoded)


def jpeg(pixels: Image, quality: int = 85) -> bytes:
    asked = np.ascontiguousarray(pixels), quality
    encoded = run_sync(browser.encodeJpegSoon(*asked)) if can_run_sync() else browser.encodeJpeg(*asked)
    return bytes(encoded.to_bytes())


def _is_cut_short(data: bytes) -> bool:
    """Whether a JPEG never ends. Its headers are skipped, since they may hold a whole thumbnail."""
    if not data.startswith(b"\xff\xd8\xff"):
        return False
    at = 2
    while data[at : at + 1] == b"\xff" and data[at + 1 : at + 2] not in (b"\xda", b"\xff"):
        at += 2 + int.from_bytes(data[at + 2 : at + 4])
    return data.find(b"\xff\xd9", at) < 0
