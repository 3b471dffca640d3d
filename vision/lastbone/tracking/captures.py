"""Opens a camera, a video file or a stream with OpenCV, each allowed no more than it needs."""

import contextlib
import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

import cv2

STREAM_PATIENCE_MS = 10_000
# A playlist would make the decoder fetch whatever it lists, so a file may reach no network, and a stream
# may be no playlist.
_FILE_OPTIONS = "protocol_whitelist;file"
_STREAM_OPTIONS = (
    "protocol_whitelist;http,https,tcp,tls,rtp,udp|rtsp_transport;tcp"
    "|format_whitelist;mpjpeg,mjpeg,rtsp,mpegts,flv,h264,hevc,mov,avi,matroska"
)
# OpenCV takes those options only from the environment, which all threads share.
_opening = threading.Lock()


def open_file(path: Path) -> Any:
    return _decoding(_FILE_OPTIONS, str(path.resolve()))


def open_stream(address: str) -> Any:
    # A camera is on this network, never behind a proxy.
    os.environ["no_proxy"] = "*"
    waits = cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, cv2.CAP_PROP_READ_TIMEOUT_MSEC
    settings = [number for wait in waits for number in (wait, STREAM_PATIENCE_MS)]
    return _decoding(_STREAM_OPTIONS, address, cv2.CAP_FFMPEG, settings)


def open_camera(number: int) -> Any:
    capture = _quietly(number)
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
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
