"""Pooling readings by place, from true corners and with no network."""

from dataclasses import replace

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lastbone.camera import shapes
from lastbone.camera.doubts import Doubt
from lastbone.camera.reading import Reading, SeenTile
from lastbone.camera.views import pooled
from lastbone.game.tiles import Tile

WIDTH = 40
HAND = [(6, 2), (5, 5), (9, 4), (3, 0), (12, 7), (8, 1), (11, 10), (4, 4)]


def photo_of(tiles, first, last, turn=0.0, slant=0.0, cut=None):
    """A row of tiles, from `first` to `last`. The tile at `cut` is half out of frame, and misread."""
    c, s = np.cos(turn), np.sin(turn)
    view = np.array([[c, -s, 0], [s, c, 0], [slant / 1000, 0, 1]])
    shown = {
        n: shapes.transform((shapes.UNIT + np.array([1.3 * n, 0])) * WIDTH, view)
        for n in range(first, last + 1)
    }
    corner = np.min(list(shown.values()), (0, 1))
    seen = [SeenTile(tiles[n], 0.999, tuple(map(tuple, outline - corner))) for n, outline in shown.items()]
    if cut is not None:
        wrong = (tiles[cut][0], 13)
        doubts = (Doubt("cut-off", (Tile.of(wrong),)),)
        seen[cut - first] = replace(seen[cut - first], values=wrong, confidence=0.2, doubts=doubts)
    return Reading(tuple(np.ptp(list(shown.values()), (0, 1)).astype(int).tolist()), tuple(seen))


def names(tiles):
    return sorted(Tile.of(getattr(tile, "values", tile)) for tile in tiles)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.floats(0, 7), st.floats(-0.4, 0.4), st.integers(1, 4), st.integers(1, 3), st.permutations(HAND))
def test_each_tile_counts_once_and_a_cut_one_is_told_by_its_whole_copy(turn, slant, start, shared, tiles):
    left = photo_of(tiles, 0, start + shared, cut=start + shared)
    right = photo_of(tiles, start, 7, turn, slant, cut=start)
    reading = pooled([left, right]).reading
    assert names(reading.tiles) == names(tiles)
    assert not reading.needs_review


def test_a_tile_says_which_photo_its_corners_belong_to():
    left, right = photo_of(HAND, 0, 4, cut=4), photo_of(HAND, 3, 7)
    both = pooled([left, right])
    for tile, sources in zip(both.reading.tiles, both.sources, strict=True):
        assert tile.photo == sources[0][0]
        assert tile.corners == (left, right)[tile.photo].tiles[sources[0][1]].corners
    assert ((1, 1), (0, 4)) in both.sources


def test_a_doubtful_outline_across_two_tiles_that_the_other_photo_shows_whole_is_dropped():
    left, right = photo_of(HAND, 0, 4, cut=4), photo_of(HAND, 2, 7)
    middle = np.mean([left.tiles[3].corners, left.tiles[4].corners], (0, 1))
    across = replace(
        left.tiles[4], corners=tuple(map(tuple, shapes.UNIT @ [[0, 1], [-1, 0]] * WIDTH + middle))
    )
    reading = pooled([replace(left, tiles=(*left.tiles[:4], across)), right]).reading
    assert names(reading.tiles) == names(HAND)


def test_photos_that_share_nothing_are_added():
    assert names(pooled([photo_of(HAND, 0, 3), photo_of(HAND, 4, 7)]).reading.tiles) == names(HAND)


def test_a_third_photo_and_the_same_one_twice():
    photos = [photo_of(HAND, 0, 3), photo_of(HAND, 2, 5, 2), photo_of(HAND, 4, 7, 4), photo_of(HAND, 0, 3)]
    assert names(pooled(photos).reading.tiles) == names(HAND)


def test_two_copies_in_different_places_are_both_kept():
    mixed = [*HAND[:7], HAND[0]]
    assert names(pooled([photo_of(mixed, 0, 4), photo_of(mixed, 2, 7)]).reading.tiles) == names(mixed)


def test_fixing_a_tile_that_is_in_both_photos_counts_it_once():
    left, right = photo_of(HAND, 0, 5), photo_of(HAND, 2, 7)
    reading = pooled([left.with_values(3, (3, 1)), right]).reading
    assert names(reading.tiles) == names([*HAND[:3], (3, 1), *HAND[4:]])
    assert not reading.needs_review


def test_two_sure_photos_that_disagree_are_put_to_a_person():
    other = [*HAND[:3], (8, 0), *HAND[4:]]
    reading = pooled([photo_of(HAND, 0, 5), photo_of(other, 1, 7)]).reading
    assert len(reading.tiles) == len(HAND)
    assert [bool(tile.doubts) for tile in reading.tiles].count(True) == 1


def test_a_leftover_is_dropped_only_where_another_photo_shows_a_whole_tile():
    wide = photo_of(HAND, 0, 4)
    left = replace(wide.without_tile(4), doubts=(Doubt("unread", places=(wide.tiles[4].corners,)),))
    assert not pooled([left, photo_of(HAND, 2, 7, 1)]).reading.needs_review
    assert pooled([left, photo_of(HAND, 0, 3, 1)]).reading.needs_review
