"""Frames from a camera on this computer or on the network, a video file, or a folder of stills."""

import contextlib
import os
import re
import shutil
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from http.client import HTTPException, HTTPResponse
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import cv2

from lastbone.camera.photo import Photo, PhotoError
from lastbone.native.photo import NativePhoto
from lastbone.native.photo_files import load_photo
from lastbone.tracking.captures import (
    ask_macos_for_camera,
    has_ffmpeg,
    is_playlist,
    open_camera,
    open_file,
    open_rtsp,
)
from lastbone.tracking.http_video import Mjpeg, RedirectError, fetch, is_mjpeg

SECONDS_BETWEEN_STILLS = 4.0
SECONDS_BETWEEN_RETRIES = 1.0
MOST_FRAMES_A_SECOND = 10
# DirectShow's `grab` returns at once, whether or not there is a new frame.
SHORTEST_GRAB = 0.005
STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps")
PHOTO_ENDINGS = {".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".avif", ".bmp", ".tif", ".tiff", ".gif"}
_NO_VIDEO = (
    "No video came from that address. Check that the camera is streaming on this network, and give "
    "the address of its MJPEG or RTSP video, not of its web page."
)
_REDIRECTED = "That address redirects to another. If you trust the other, give its address instead."
_STOPPED = "The stream has stopped. It is being tried again; the table is remembered."


class SourceError(ValueError):
    """A camera, stream, video or folder that gives no frames. The message says why."""


@dataclass(frozen=True)
class Frame:
    """Either a `photo`, or the `error` that stands in its place."""

    name: str
    at: float
    photo: Photo | None = None
    error: str | None = None
    still: bool = False


def frames(source: str) -> Iterator[Frame]:
    # Windows' "Copy as path" adds quotes.
    if len(source) > 2 and source[0] == source[-1] in "\"'" and not os.path.exists(source):  # noqa: PTH110
        source = source[1:-1]
    if re.match(r"\w{2,}://", source):
        return stream(_stream_address(source))
    path = Path(source)
    with contextlib.suppress(OSError):
        if source and path.is_dir():
            return stills(path)
        if path.is_file():
            return video(path)
    if source.isdecimal() and len(source) < 4:
        return camera(int(source))
    raise SourceError(
        "There is no such video or folder. Give a file, a folder, a camera number such as 0, "
        "or a stream's address, starting with http:// or rtsp://."
    )


def public_name(source: str) -> str:
    """The source without a stream's password, whether that comes before the host or in the query."""
    found = re.match(r"[\"']?(\w{2,}://)(?:[^/]*@)?([^?#]*)", source)
    return found[1] + found[2] if found else source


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


def video(path: Path, name: str | None = None) -> Iterator[Frame]:
    with contextlib.suppress(OSError):
        if is_playlist(path):
            raise SourceError("This is a playlist, which names other addresses. Give the video itself.")
    yield from _recording(name or str(path), open_file(path))


def _recording(path: str, capture: Any) -> Iterator[Frame]:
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


def camera(number: int, connect: Callable[[int], Any] = open_camera) -> Iterator[Frame]:
    """Never ends: while the camera is unplugged it gives errors, and tries again."""
    capture = connect(number)
    if not capture.isOpened():
        advice = "Plug it in, and close other programs using it."
        if sys.platform == "darwin":
            ask_macos_for_camera(number)
            advice = (
                "If macOS asks, allow it and try again. Otherwise allow your terminal in System Settings, "
                "Privacy & Security, Camera, and check that the camera is connected."
            )
        raise SourceError(f"Camera {number} could not be opened. {advice}")
    lost = "The camera has stopped. Plug it in again; the table is remembered."
    yield from _live(f"camera {number}", capture, lambda: connect(number), lost)


def stream(address: str) -> Iterator[Frame]:
    """A camera on the network, which like any camera never ends. A video file there is played once."""
    try:
        yield from _rtsp(address) if address.startswith("rtsp") else _http(address)
    except RedirectError:
        raise SourceError(_REDIRECTED) from None


def _http(address: str) -> Iterator[Frame]:
    if (reply := fetch(address)) is None:
        raise SourceError(_NO_VIDEO)
    with reply:
        try:
            if is_mjpeg(reply):
                yield from _newest(
                    _live(public_name(address), Mjpeg(reply), lambda: Mjpeg(fetch(address)), _STOPPED)
                )
            else:
                yield from _downloaded(public_name(address), reply)
        except (OSError, HTTPException) as error:
            raise SourceError(f"That video could not be fetched: {error}.") from error


def _downloaded(name: str, reply: HTTPResponse) -> Iterator[Frame]:
    # Without a length it might never end.
    if reply.length is None or reply.headers.get_content_type() == "text/html":
        raise SourceError(_NO_VIDEO)
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder, "video")).open("wb") as file:
            shutil.copyfileobj(reply, file)
        yield from video(path, name)


def _rtsp(address: str) -> Iterator[Frame]:
    if not has_ffmpeg():
        raise SourceError("This computer's OpenCV cannot play RTSP. Give the camera's MJPEG address instead.")
    if not (capture := open_rtsp(address)).isOpened():
        raise SourceError(_NO_VIDEO)
    if capture.get(cv2.CAP_PROP_FRAME_COUNT) > 0:
        yield from _recording(public_name(address), capture)
    else:
        yield from _newest(_live(public_name(address), capture, lambda: open_rtsp(address), _STOPPED))


def _stream_address(source: str) -> str:
    with contextlib.suppress(ValueError):
        parts = urlsplit(source)
        if parts.scheme in STREAM_SCHEMES and parts.hostname and parts.port != 0 and source.isprintable():
            return parts.scheme + source[len(parts.scheme) :]  # a phone's keyboard capitalises it
    raise SourceError("A stream's address is like http://HOST:PORT/video or rtsp://HOST:PORT/live.")


def _newest(arriving: Generator[Frame, None, None]) -> Iterator[Frame]:
    """Drops the frames that come while one is being read. The network would queue them, ever later."""
    waiting: deque[Frame] = deque(maxlen=1)
    ended = "The stream could not be decoded. Start it again."
    arrived, stopped = threading.Event(), threading.Event()

    def receive() -> None:
        nonlocal ended
        try:
            for frame in arriving:
                if stopped.is_set():
                    return
                waiting.append(frame)
                arrived.set()
        except RedirectError:
            ended = _REDIRECTED
        finally:
            arriving.close()

    receiver = threading.Thread(target=receive, daemon=True)
    receiver.start()
    try:
        while receiver.is_alive():
            arrived.wait(1)
            arrived.clear()
            if waiting:
                yield waiting.pop()
        raise SourceError(ended)
    finally:
        stopped.set()
        receiver.join()  # Python must not exit while the thread is inside OpenCV


def _live(name: str, capture: Any, connect: Callable[[], Any], lost: str) -> Generator[Frame, None, None]:
    given_at = -1.0
    try:
        while True:
            asked_at = time.monotonic()
            if not capture.grab():
                yield Frame(name, time.monotonic(), error=lost)
                capture.release()
                time.sleep(SECONDS_BETWEEN_RETRIES)
                capture = connect()
            elif time.monotonic() - given_at > 0.9 / MOST_FRAMES_A_SECOND:
                found, picture = capture.retrieve()
                if found:
                    given_at = time.monotonic()
                    yield Frame(name, given_at, _photo(picture))
            time.sleep(max(0, asked_at + SHORTEST_GRAB - time.monotonic()))
    finally:
        capture.release()


def _photo(picture: Any) -> Photo:
    return NativePhoto(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
