import numpy as np

from lastbone.camera import shapes
from lastbone.camera.detect import Candidate
from lastbone.camera.read.halves import Sight
from lastbone.camera.read.seams import lone_blank
from lastbone.camera.read.sifting import sift


def sight(widths_along, detected=0.95, face=0.999, back=0.0):
    """A double blank with a clear divider, as sure as each network is said to be."""
    outline = (shapes.UNIT + np.array([widths_along, 2])) * 40
    faces = np.zeros((2, 19, 5))
    faces[:, 0] = 9
    crops = np.full((2, 48, 48, 3), 220, np.uint8)
    crops[:, 41:44] = 20
    kinds = np.array([[face, 1 - face, 0]] * 2)
    return Sight(Candidate(outline, detected, back, 0), outline, faces, kinds, np.zeros(2), None, crops)


def test_a_faint_tile_far_from_the_rest_is_mentioned_and_not_counted():
    row = [sight(1), sight(2.2)]
    near, far = (sight(place, detected=0.18) for place in (3.4, 12))
    assert [len(part) for part in sift([*row, near])] == [3, 0]
    assert [len(part) for part in sift([*row, far])] == [2, 1]
    assert [len(part) for part in sift([*row, sight(12)])] == [3, 0]


def test_a_lone_back_is_queried_when_the_reader_sees_a_blank_face():
    tiles = [sight(1), sight(2.2)]
    disputed, agreed = (sight(3.4, detected=0.15, face=face, back=0.9) for face in (0.7, 0.05))
    assert lone_blank([*tiles, disputed], tiles, []) == [disputed]
    assert lone_blank([*tiles, agreed], tiles, []) == []
