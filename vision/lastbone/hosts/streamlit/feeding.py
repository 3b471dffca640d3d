"""Feeds a live table from a camera, a stream or a recording that this computer opens."""

import threading
import time
from collections.abc import Iterator

from lastbone.screens.live.station import Station
from lastbone.tracking.sources import Frame, SourceError


def feed(
    station: Station, frames: Iterator[Frame], stopped: threading.Event, before: threading.Thread | None
) -> None:
    if before:
        before.join(5)  # it may still hold the camera that is wanted now
    began, recorded, done = None, False, station.camera.done
    try:
        for count, frame in enumerate(frames, 1):
            # A recording's clock starts at nought, and it carries on from where it was paused.
            recorded = recorded or (count == 1 and frame.at == 0)
            if recorded and count <= done and not stopped.is_set():
                continue
            began = began or time.monotonic() - frame.at
            if stopped.wait(frame.at + began - time.monotonic()) or not station.is_wanted():
                return
            if frame.photo is None:
                station.report(frame.error)
            else:
                station.take(frame.photo, frame.still, count * recorded)
        station.report(None, ended=True)
    except SourceError as error:
        station.report(str(error))
