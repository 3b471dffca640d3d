"""Puts readings where the camera would, for tests of what the screens make of them."""

import secrets
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from lastbone.api.typed import plays
from lastbone.camera.reading import Group, Reading, SeenTile
from lastbone.game import parse_tiles
from lastbone.screens.photos import PhotoOrder, inbox, keep_reading
from lastbone.screens.seam import ReadPhoto


def reading_of(layout="", *hands, kind="hand", game="draw", top=6):
    """A typed layout and hands, each tile in a place of its own."""
    laid = plays(layout, game=game, top=top).reading
    values, groups = [seen.values for seen in laid.tiles], list(laid.groups)
    for hand in map(parse_tiles, hands):
        groups.append(Group(kind, tuple(range(len(values), len(values) + len(hand)))))
        values += map(tuple, hand)

    def corners(number):
        x, y = 50 + number % 10 * 100, 50 + number // 10 * 60
        return (x, y + 40), (x, y), (x + 80, y), (x + 80, y + 40)

    tiles = tuple(SeenTile(tile, 0.999, corners(number)) for number, tile in enumerate(values))
    return Reading((1100, 800), tiles, laid.joints, tuple(groups))


def show(tab, subject, reading, slot=None):
    """As if this tab's camera had just seen it."""
    order = PhotoOrder(
        secrets.token_hex(16), tab.ctx.visitor.device, slot or inbox(tab.ctx.screen), subject, None
    )
    keep_reading(tab.ctx.app, ReadPhoto(subject, b"picture", reading), order)
    return tab.redraw()


def doubting(reading, place, doubt):
    tiles = list(reading.tiles)
    tiles[place] = replace(tiles[place], doubts=(doubt,))
    return replace(reading, tiles=tuple(tiles))


def age_photos(store, minutes):
    then = datetime.now(UTC) - timedelta(minutes=minutes)
    store.database.change("UPDATE shots SET taken_at = ?", then.isoformat())


def choose(tab, label, value):
    """Picks from a list in the game's sheet."""
    tab.send(tab.page.select_one(".game-button")["data-tap"])
    return tab.send(tab.page.select_one(f"select[aria-label='{label}']")["data-change"], value).tap("Done")


def key_in(tab, tiles):
    for tile in tiles.split():
        tab.send(tab.page.select(".keypad")[-1]["data-tile"], tile)
    return tab


def headline(tab):
    return tab.page.select_one(".answer h2").get_text()


def playable(tab):
    return sorted(svg["aria-label"] for svg in tab.page.select(".play svg"))
