"""The shipped fit on made-up sights, with no network."""

from dataclasses import replace

import numpy as np

from lastbone.api.fitted import shipped_fit
from lastbone.camera import shapes
from lastbone.camera.looks import Candidate, Look
from lastbone.camera.read.halves import Sight
from lastbone.camera.read.leftovers import leftovers
from lastbone.camera.read.sifting import believed, sifted

WIDTH = 40


def sight(across, along=2, detected=0.95, face=0.999, covered=(0, 0), scale=1):
    outline = (shapes.UNIT * scale + np.array([across, along])) * WIDTH
    faces = np.zeros((2, 19, 5))
    faces[:, 3] = 12
    kinds = np.array([[face, 0, 1 - face]] * 2)
    found = Candidate(outline, detected, 0, 0, detected, agreed=detected)
    crops = np.full((2, 48, 48, 3), 220, np.uint8)
    crops[:, 18:30, 18:30] = crops[:, 41:44] = 30
    return Sight(found, outline, faces, kinds, np.array(covered, float), None, crops, belief=5, worth=5)


def beliefs(*sights):
    return [each.belief for each in believed(list(sights), shipped_fit())]


def test_a_faint_tile_is_believed_less_when_it_is_far_from_the_rest_or_of_another_size():
    row = sight(1), sight(2.2), sight(3.4)
    near, far, small = (
        beliefs(*row, sight(place, detected=0.4, face=0.9, scale=scale))[-1]
        for place, scale in ((4.6, 1), (15, 1), (4.6, 0.5))
    )
    assert min(beliefs(*row, sight(15))) > 3
    assert far < near > small


def test_two_tiles_share_a_place_only_where_one_is_seen_to_be_hidden():
    top, below = sight(1, 2), replace(sight(1, 3), belief=2, worth=2)
    assert [tile.found for tile in sifted([below, top])[0]] == [top.found]
    assert len(sifted([replace(below, covered=np.array([1.0, 0])), top])[0]) == 2


def test_half_a_face_that_no_tile_explains_is_left_over():
    tiles = [sight(1), sight(2.2)]
    shows = np.zeros((20, 20))
    shows[3:8, 1:7] = 0.95
    look = Look(
        (np.zeros(2), np.full(2, 320)),
        np.full(2, 16),
        [],
        shows.copy(),
        np.full((20, 20, 3), 220),
        np.zeros((0, 2)),
    )
    assert sum(left.risk for left in leftovers([look], tiles, [], shipped_fit())) < 0.02
    shows[8:11, 1:4] = 0.95
    (left,) = leftovers([replace(look, shows=shows)], tiles, [], shipped_fit())
    assert left.risk > 0.1
    assert np.abs(left.outline.mean(0) - (40, 152)).max() < 16
