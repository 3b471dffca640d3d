from hypothesis import given, settings
from hypothesis import strategies as st

from lastbone.api.readings import score_reading
from lastbone.camera.doubts import Doubt
from lastbone.camera.reading import Group, Reading, SeenTile
from lastbone.game import Tile, full_set, rules_for
from lastbone.screens.review.draft import Draft
from lastbone.store.drafts import Shot


def draft_of(*photos):
    def reading(tiles):
        seen = tuple(tile if isinstance(tile, SeenTile) else SeenTile(tile, 0.999) for tile in tiles)
        return Reading((9, 9), seen, groups=(Group("hand", tuple(range(len(seen)))),))

    return Draft("hand", tuple(Shot(n, 0, f"photo {n}", reading(tiles)) for n, tiles in enumerate(photos)))


hands = st.lists(st.sampled_from(full_set(6)), unique=True, min_size=1)


@settings(derandomize=True, deadline=None)
@given(hands, hands)
def test_overlapping_photos_count_each_tile_once(first, second):
    merged = draft_of(first, [(low, high) for high, low in second])
    assert sorted(map(Tile.of, merged.tiles)) == sorted({*first, *second})
    assert not score_reading(merged.reading, rules_for()).needs_review


def test_a_tile_twice_in_one_photo_is_queried_not_merged():
    merged = draft_of([(6, 2)], [(5, 1), (5, 1)])
    assert len(merged.tiles) == 3
    assert score_reading(merged.reading, rules_for()).needs_review


def test_a_doubtful_repeat_is_not_dropped_quietly():
    doubt = Doubt("hard-to-read", (Tile(6, 2),))
    merged = draft_of([(6, 2)], [SeenTile((6, 2), 0.5, doubts=(doubt,))])
    assert merged.tiles == [(6, 2)]
    assert merged.reading.all_doubts == (doubt,)
