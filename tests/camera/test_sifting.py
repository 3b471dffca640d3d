"""The shipped fit on made-up sights, with no network."""

from dataclasses import replace

import numpy as np

from lastbone.api.fitted import shipped_fit
from lastbone.camera import shapes
from lastbone.camera.looks import Look
from lastbone.camera.read.leftovers import leftovers
from lastbone.camera.read.sifting import believed, sifted
from lastbone.camera.seen import Candidates, Sights

WIDTH = 40


def sight(across, along=2, detected=0.95, face=0.999, scale=1, **columns):
    outline = (shapes.UNIT * scale + np.array([across, along])) * WIDTH
    said = {"face": detected, "shows": detected, "agreed": detected, "kinds": [[face, 0, 1 - face]] * 2}
    said |= {"belief": 5, "worth": 5, "to_a_back": 99} | columns
    return replace(
        Sights.known(outline[None], [(3, 3)]), **{name: np.array([x], float) for name, x in said.items()}
    )


def beliefs(*sights):
    return believed(Sights.joined(*sights), shipped_fit()).belief


def test_a_faint_tile_is_believed_less_when_it_is_far_from_the_rest_or_of_another_size():
    row = sight(1), sight(2.2), sight(3.4)
    near, far, small = (
        beliefs(*row, sight(place, detected=0.6, face=0.99, scale=scale))[-1]
        for place, scale in ((4.6, 1), (15, 1), (4.6, 0.5))
    )
    assert min(beliefs(*row, sight(15))) > 3
    assert far < near > small


def test_two_tiles_share_a_place_only_where_one_is_seen_to_be_hidden():
    def kept(covered):
        return sifted(Sights.joined(sight(1, 3, belief=2, worth=2, covered=covered), sight(1, 2)))[0]

    assert kept((0, 0)).belief.tolist() == [5]
    assert len(kept((1, 0))) == 2


def test_half_a_face_that_no_tile_explains_is_left_over():
    tiles, shows = Sights.joined(sight(1), sight(2.2)), np.zeros((20, 20))
    shows[3:8, 1:7] = 0.95
    look = Look(
        (np.zeros(2), np.full(2, 320)),
        np.full(2, 16),
        Candidates(),
        {"shows": shows},
        np.full((20, 20, 3), 220),
    )
    assert leftovers([look], tiles, Sights(), shipped_fit()).chance.sum() < 0.02
    shows[8:11, 1:4] = 0.95
    (left,) = leftovers([look], tiles, Sights(), shipped_fit())
    assert left.chance > 0.1
    assert np.abs(left.outline.mean(0) - (40, 152)).max() < 16
