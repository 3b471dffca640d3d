from itertools import islice
from types import SimpleNamespace

import cv2
import numpy as np

from lastbone.tracking import captures, sources


def test_an_unplugged_camera_is_reported_and_picked_up_again(monkeypatch):
    plugged = iter([True, False, False, True])

    class Webcam:
        isOpened = release = staticmethod(lambda: True)
        grab = staticmethod(lambda: next(plugged))
        retrieve = staticmethod(lambda: (True, np.zeros((48, 64, 3), np.uint8)))

    monkeypatch.setattr(sources, "SECONDS_BETWEEN_RETRIES", 0.06)
    seen = islice(sources.camera(0, lambda number: Webcam()), 4)
    assert [frame.error is None for frame in seen] == [True, False, False, True]


def test_a_camera_whose_grab_never_waits_is_not_spun_on(monkeypatch):
    clock, grabs = SimpleNamespace(now=0.0), []
    clock.monotonic = lambda: clock.now
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)

    class DirectShow:
        isOpened = release = staticmethod(lambda: True)
        retrieve = staticmethod(lambda: (True, np.zeros((48, 64, 3), np.uint8)))

        def grab(self):
            clock.sleep(1e-5)
            grabs.append(clock.now)
            return True

    monkeypatch.setattr(sources, "time", clock)
    assert len(list(islice(sources.camera(0, lambda number: DirectShow()), 11))) == 11
    assert clock.now < 1.1 and len(grabs) < 250


def test_a_webcam_keeps_its_format_where_setting_the_size_forgets_it(monkeypatch):
    settings = {}

    def set_as_directshow_does(name, value):
        if name in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT):
            settings.pop(cv2.CAP_PROP_FOURCC, None)
        settings[name] = value

    monkeypatch.setattr(cv2, "VideoCapture", lambda number: SimpleNamespace(set=set_as_directshow_does))
    captures.open_camera(0)
    assert (settings[cv2.CAP_PROP_FOURCC], settings[cv2.CAP_PROP_FRAME_HEIGHT]) == (
        int.from_bytes(b"GPJM"),
        1080,
    )
