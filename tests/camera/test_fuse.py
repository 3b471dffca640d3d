"""Pooling what several photos saw by place, from true corners and with no network."""

from dataclasses import replace

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lastbone.api.fitted import shipped_fit
from lastbone.camera import shapes
from lastbone.camera.align import align
from lastbone.camera.fuse import together
from lastbone.camera.seen import Places, Seen, Sights
from lastbone.game.tiles import Tile

WIDTH = 40
HAND = [(6, 2), (5, 5), (9, 4), (3, 0), (12, 7), (8, 1), (11, 10), (4, 4)]


def photo_of(tiles, first, last, turn=0.0, slant=0.0, cut=None):
    """A row of tiles, from `first` to `last`. The tile at `cut` is half out of frame, and misread."""
    c, s = np.cos(turn), np.sin(turn)
    view = np.array([[c, -s, 0], [s, c, 0], [slant / 1000, 0, 1]])
    shown = range(first, last + 1)
    outlines = shapes.transform(
        np.array([(shapes.UNIT + np.array([1.3 * n, 0])) * WIDTH for n in shown]), view
    )
    values = [(tiles[n][0], 13) if n == cut else tiles[n] for n in shown]
    seen = Sights.known(outlines - outlines.min((0, 1)), values)
    if cut is not None:
        seen.covered[cut - first, 1], seen.outside[cut - first] = 0.9, 0.9
    return Seen(tuple(np.ptp(outlines, (0, 1)).astype(int).tolist()), seen)


def one_hand(*photos):
    return together(photos, shipped_fit(), None)


def names(tiles):
    return sorted(Tile.of(getattr(tile, "values", tile)) for tile in tiles)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.floats(0, 7), st.floats(-0.4, 0.4), st.integers(1, 4), st.integers(1, 3), st.permutations(HAND))
def test_each_tile_counts_once_and_a_cut_one_is_told_by_its_whole_copy(turn, slant, start, shared, tiles):
    left = photo_of(tiles, 0, start + shared, cut=start + shared)
    reading = one_hand(left, photo_of(tiles, start, 7, turn, slant, cut=start))
    assert names(reading.tiles) == names(tiles)
    assert not reading.needs_review


def test_a_tile_says_which_photo_its_corners_belong_to():
    photos = photo_of(HAND, 0, 4, cut=4), photo_of(HAND, 3, 7, 2)
    tiles = one_hand(*photos).tiles
    assert [tile.photo for tile in tiles] == [0] * 4 + [1] * 4
    for n, tile in enumerate(tiles):
        assert np.abs(photos[tile.photo].tiles.outline[n - 3 * tile.photo] - tile.corners).max() < 0.1


def test_a_doubtful_outline_across_two_tiles_that_the_other_photo_shows_whole_is_dropped():
    left = photo_of(HAND, 0, 4, cut=4)
    left.tiles.outline[4] = shapes.UNIT @ [[0, 1], [-1, 0]] * WIDTH + left.tiles.outline[3:].mean((0, 1))
    assert names(one_hand(left, photo_of(HAND, 2, 7)).tiles) == names(HAND)


def test_photos_that_share_nothing_are_added():
    assert names(one_hand(photo_of(HAND, 0, 3), photo_of(HAND, 4, 7)).tiles) == names(HAND)


def test_a_third_photo_that_bridges_two_and_the_same_one_twice():
    photos = [photo_of(HAND, 0, 3), photo_of(HAND, 4, 7, 4), photo_of(HAND, 2, 5, 2), photo_of(HAND, 0, 3)]
    assert names(one_hand(*photos).tiles) == names(HAND)


def test_two_copies_in_different_places_are_both_kept():
    mixed = [*HAND[:7], HAND[0]]
    assert names(one_hand(photo_of(mixed, 0, 4), photo_of(mixed, 2, 7)).tiles) == names(mixed)


def test_two_sure_photos_that_disagree_are_put_to_a_person():
    reading = one_hand(photo_of(HAND, 0, 5), photo_of([*HAND[:3], (8, 0), *HAND[4:]], 1, 7))
    assert len(reading.tiles) == len(HAND)
    assert [bool(tile.doubts) for tile in reading.tiles].count(True) == 1


def test_a_leftover_is_dropped_only_where_another_photo_shows_a_whole_tile():
    wide = photo_of(HAND, 0, 4)
    left = replace(wide, tiles=wide.tiles[:4], places=Places.of("unread", wide.tiles.outline[4:], np.ones(1)))
    assert not one_hand(left, photo_of(HAND, 2, 7, 1)).needs_review
    assert one_hand(left, photo_of(HAND, 0, 3, 1)).needs_review


def test_a_photo_with_no_tiles_is_not_passed_over():
    assert [doubt.photo for doubt in one_hand(photo_of(HAND, 0, 3), Seen((640, 480))).doubts] == [1]


def test_a_table_that_has_grown_is_laid_over_its_start():
    start, later = photo_of(HAND, 0, 1), replace(photo_of(HAND, 0, 7, 1), size=(999, 999))
    assert (
        align(replace(start, size=(999, 999)).moved(np.array([[1, 0, 99], [0, 1, 99], [0, 0, 1]])), later)
        is None
    )
    assert align(start, later, growing=True).pairs.tolist() == [[0, 0, 0], [1, 1, 0]]
