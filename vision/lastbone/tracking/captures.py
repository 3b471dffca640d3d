"""Opens a camera, a video file or an RTSP stream with OpenCV, each allowed no more than it needs."""

import contextlib
import os
import re
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

import cv2

from lastbone.tracking.http_video import PATIENCE_SECONDS, RedirectError
from lastbone.tracking.rtsp_relay import Relay

# A playlist would make the decoder fetch whatever it lists. Each kind shows itself near the file's start.
_PLAYLIST = re.compile(
    rb"#EXTM3U|<MPD|ffconcat|c=IN IP|<asx|<smil|\[playlist\]|CompositionPlaylist", re.IGNORECASE
)
# A second guard, which Windows and OpenCV 4.11 ignore.
_FILE_OPTIONS = "protocol_whitelist;file"
_RTSP_OPTIONS = "protocol_whitelist;tcp,rtp,udp|rtsp_transport;tcp"
# OpenCV takes those options only from the environment, which all threads share.
_opening = threading.Lock()


def is_playlist(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_PLAYLIST.search(file.read(4096)))


def open_file(path: Path) -> Any:
    return _decoding(_FILE_OPTIONS, str(path.resolve()))


def open_rtsp(address: str) -> Any:
    """Raises `RedirectError`."""
    waits, relay = (cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, cv2.CAP_PROP_READ_TIMEOUT_MSEC), Relay(address)
    settings = [number for wait in waits for number in (wait, 1000 * PATIENCE_SECONDS)]
    capture = _decoding(_RTSP_OPTIONS, relay.address, cv2.CAP_FFMPEG, settings)
    if relay.redirected:
        raise RedirectError
    return capture


def has_ffmpeg() -> bool:
    return bool(cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG))


def open_camera(number: int) -> Any:
    capture, mjpg = _quietly(number), cv2.VideoWriter.fourcc(*"MJPG")
    # Linux offers the large sizes only once the format is set. DirectShow forgets it with each size.
    capture.set(cv2.CAP_PROP_FOURCC, mjpg)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
    capture.set(cv2.CAP_PROP_FOURCC, mjpg)
    capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)
    return capture


def ask_macos_for_camera(number: int) -> None:
    """OpenCV can raise macOS's question only on a main thread, so it is lent another process's.

    The answer is kept for the terminal that started both.
    """
    if threading.current_thread() is not threading.main_thread():
        asking = [sys.executable, "-c", f"import cv2; cv2.VideoCapture({number})"]
        with contextlib.suppress(subprocess.TimeoutExpired):
            subprocess.run(asking, capture_output=True, timeout=30)


def _decoding(options: str, *source: Any) -> Any:
    with _opening:
        os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"] = options
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
        return _quietly(*source)


def _quietly(*source: Any) -> Any:
    # OpenCV 4.11 and 4.12 keep this function at the top.
    getattr(cv2.utils, "logging", cv2).setLogLevel(0)
    return cv2.VideoCapture(*source)
