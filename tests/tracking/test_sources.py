from itertools import islice

import numpy as np

from lastbone.tracking import sources


def test_an_unplugged_camera_is_reported_and_picked_up_again(monkeypatch):
    plugged = iter([True, False, False, True])

    class Webcam:
        isOpened = release = staticmethod(lambda: True)
        grab = staticmethod(lambda: next(plugged))
        retrieve = staticmethod(lambda: (True, np.zeros((48, 64, 3), np.uint8)))

    monkeypatch.setattr(sources, "SECONDS_BETWEEN_RETRIES", 0.06)
    seen = islice(sources.camera(0, lambda number: Webcam()), 4)
    assert [frame.error is None for frame in seen] == [True, False, False, True]
