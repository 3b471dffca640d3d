"""Several views of one hand: photos added to a draft, and a viewfinder's frames."""

from knowing import covering, doubting, from_across, misreading, score, seen_of, show, without
from tabs import Tab

from lastbone.screens.seam import ReadPhoto
from lastbone.screens.viewfinder import steady_and_sure

HAND = seen_of("", "6-2 5-1 4-3 2-0")


def with_two_photos(app_host, first, second):
    return show(show(Tab(app_host, "score"), "hand", first), "hand", from_across(second), adds=True)


def test_a_tile_misread_in_one_photo_counts_once_as_the_other_reads_it(app_host):
    tab = with_two_photos(
        app_host, misreading(without(HAND, "2-0"), "5-1", (5, 0), 0.6), without(HAND, "6-2")
    )
    assert score(tab) == 23 and "Read clearly" in tab.text and "In both photos" in tab.text


def test_one_fix_serves_both_photos(app_host):
    tab = with_two_photos(app_host, HAND, HAND)
    assert score(tab.tap("Change the 5").tap("9")) == 27
    assert score(tab.tap("Change the 4").tap("Remove")) == 20
    assert score(tab.tap("Remove photo 1")) == 20


def test_the_same_hand_again_keeps_its_fixes_and_the_next_hand_has_none(app_host):
    tab = show(Tab(app_host, "score"), "hand", HAND).tap("Change the 5").tap("9")
    tab.tap("Add").tap("Add", tiles="1-1")
    assert score(show(tab, "hand", seen_of("", "2-0 4-3 6-2 5-1"))) == 29
    assert score(show(tab, "hand", seen_of("", "5-1 3-3 4-4 6-6"))) == 32
    assert score(tab.tap("Undo")) == 29


def test_a_viewfinder_pools_frames_and_waits_until_they_are_steady_and_sure():
    def taken(*frames):
        found = steady_and_sure([ReadPhoto(b"", seen) for seen in frames], "hand")
        return found and found.seen.tiles.values.argmax(2).sum()

    short = without(HAND, "2-0")
    assert taken(*(doubting(HAND, tile) for tile in ("6-2", "5-1", "4-3"))) == 23
    assert taken(HAND, HAND) is None
    assert taken(*[doubting(HAND, "5-1")] * 3) is None
    assert taken(short, short, HAND) is None
    assert taken(HAND, HAND, short) == 23
    assert taken(*[without(covering(HAND, "2-0", "unread"), "2-0")] * 3) is None
