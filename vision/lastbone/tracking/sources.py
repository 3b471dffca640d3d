"""Frames from a camera on this computer, a video file, or a folder of stills."""

import contextlib
import os
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import cv2

from lastbone.camera.photo import Photo, PhotoError
from lastbone.camera.photo_files import load_photo

SECONDS_BETWEEN_STILLS = 4.0
SECONDS_BETWEEN_RETRIES = 1.0
MOST_FRAMES_A_SECOND = 10
PHOTO_ENDINGS = {".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff", ".gif"}


class SourceError(ValueError):
    """A camera, video or folder that gives no frames. The message says why."""


@dataclass(frozen=True)
class Frame:
    """Either a `photo`, or the `error` that stands in its place."""

    name: str
    at: float
    photo: Photo | None = None
    error: str | None = None
    still: bool = False


def frames(source: str) -> Iterator[Frame]:
    path = Path(source)
    with contextlib.suppress(OSError):
        if source and path.is_dir():
            return stills(path)
        if path.is_file():
            return video(path)
    if source.isdecimal() and len(source) < 4:
        return camera(int(source))
    raise SourceError(
        "There is no such video or folder. Give a file, a folder, or a camera number such as 0."
    )


def stills(folder: Path) -> Iterator[Frame]:
    def by_name(path: Path) -> list[str]:
        return [
            part.zfill(20) if part.isdecimal() else part.lower() for part in re.split(r"(\d+)", path.name)
        ]

    paths = [p for p in folder.iterdir() if p.suffix.lower() in PHOTO_ENDINGS and not p.name.startswith(".")]
    if not paths:
        raise SourceError("There are no photos in that folder.")
    for number, path in enumerate(sorted(paths, key=by_name)):
        at = number * SECONDS_BETWEEN_STILLS
        try:
            yield Frame(str(path), at, load_photo(path), still=True)
        except PhotoError as error:
            yield Frame(str(path), at, error=str(error), still=True)


def video(path: Path) -> Iterator[Frame]:
    # A playlist file must not make the decoder fetch anything.
    os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"] = "protocol_whitelist;file"
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    capture = _open(str(path.resolve()))
    try:
        rate, promised = capture.get(cv2.CAP_PROP_FPS), round(capture.get(cv2.CAP_PROP_FRAME_COUNT))
        rate, stopped_at = rate if rate > 0 else 25, 0.0
        for number in count():
            found, picture = capture.read()
            if not found and number == 0:
                raise SourceError("This is not a video that can be played. Try an MP4 or AVI file.")
            # Some formats only estimate their length, from a frame rate that may vary.
            if not found and number < 0.95 * promised - 1 and stopped_at < (0.95 * promised - 2) / rate:
                raise SourceError(
                    f"This video is cut short or damaged: it stops after {number} of its {promised} frames."
                )
            if not found:
                return
            stopped_at = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            yield Frame(f"{path}#{number}", number / rate, _photo(picture))
    finally:
        capture.release()


def _open(source: int | str) -> Any:
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    capture = cv2.VideoCapture(source)  # type: ignore[call-overload,unused-ignore]
    if isinstance(source, int):
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
        capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)
    return capture


def camera(number: int, connect: Callable[[int], Any] = _open) -> Iterator[Frame]:
    """Never ends: while the camera is unplugged it gives errors, and tries again."""
    name, capture = f"camera {number}", connect(number)
    if not capture.isOpened():
        raise SourceError(
            f"Camera {number} could not be opened. Plug it in, and close other programs using it."
        )
    given_at = -1.0
    try:
        while True:
            if not capture.grab():
                yield Frame(
                    name,
                    time.monotonic(),
                    error="The camera has stopped. Plug it in again; the table is remembered.",
                )
                capture.release()
                time.sleep(SECONDS_BETWEEN_RETRIES)
                capture = connect(number)
            elif time.monotonic() - given_at > 0.9 / MOST_FRAMES_A_SECOND:
                found, picture = capture.retrieve()
                if found:
                    given_at = time.monotonic()
                    yield Frame(name, given_at, _photo(picture))
    finally:
        capture.release()


def _photo(picture: Any) -> Photo:
    return Photo(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
