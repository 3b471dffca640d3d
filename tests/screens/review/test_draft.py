"""Several views of one hand: photos added to a draft, and a viewfinder's frames."""

from dataclasses import replace

from knowing import doubting, reading_of, show
from tabs import Tab

from lastbone.camera.doubts import Doubt
from lastbone.game import Tile
from lastbone.screens.photos import PhotoOrder, keep_reading
from lastbone.screens.seam import ReadPhoto
from lastbone.screens.viewfinder import steady_and_sure

HAND = reading_of("", "6-2 5-1 4-3 2-0")


def with_two_photos(app_host, first, second):
    tab = show(Tab(app_host, "score"), "hand", first)
    order = PhotoOrder("2" * 32, tab.ctx.visitor.device, "hand", "hand", None, alongside=True)
    keep_reading(app_host, ReadPhoto("hand", b"picture", second), order)
    return tab.redraw()


def score(tab):
    return int(tab.page.select_one("[data-score]")["data-score"])


def glared(place, values):
    tiles = list(HAND.tiles)
    tiles[place] = replace(tiles[place], values=values, confidence=0.5)
    return doubting(replace(HAND, tiles=tuple(tiles)), place, Doubt("hard-to-read", (Tile.of(values),)))


def test_a_tile_misread_in_one_photo_counts_once_as_the_other_reads_it(app_host):
    tab = with_two_photos(app_host, glared(1, (5, 0)), HAND)
    assert score(tab) == 23 and "Read clearly" in tab.text


def test_one_fix_serves_both_photos(app_host):
    tab = with_two_photos(app_host, HAND, HAND)
    assert score(tab.tap("Change the 5").tap("9")) == 27
    assert score(tab.tap("Change the 4").tap("Remove")) == 20
    assert score(tab.tap("Remove photo 1")) == 20


def test_a_viewfinder_pools_frames_and_waits_until_they_are_steady_and_sure():
    def taken(*readings):
        found = steady_and_sure([ReadPhoto("hand", b"", reading) for reading in readings])
        return found and found.reading

    assert taken(glared(0, (6, 0)), glared(1, (5, 0)), glared(2, (4, 0))) == HAND
    assert taken(HAND, HAND) is None
    assert taken(*[glared(1, (5, 0))] * 3) is None
    assert taken(HAND.only(range(3)), HAND.only(range(3)), HAND) is None
    assert taken(HAND, HAND, HAND.only(range(3))) == HAND
    assert taken(*[replace(HAND, doubts=(Doubt("unread"),))] * 3) is None
