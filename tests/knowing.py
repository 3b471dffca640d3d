"""Puts sightings where the camera would, for tests of what the screens make of them."""

import secrets
import time
from dataclasses import replace

import numpy as np

from lastbone.api.typed import plays
from lastbone.camera.seen import Places, Seen, Sights
from lastbone.draw.placing import place
from lastbone.draw.plane import Spot
from lastbone.game import Tile, parse_tiles
from lastbone.screens.my_game import my_game
from lastbone.screens.photos import UNOPENED, PhotoOrder, keep_reading
from lastbone.screens.seam import ReadPhoto

WIDTH, SIZE = 40, (2400, 2400)


def seen_of(layout="", *hands, kind="hand", game="draw", top=6):
    """A typed layout as it would lie, from above, with hands round it, clockwise from the nearest."""
    status = plays(layout, game=game, top=top).status
    values, spots = list(status.layout.tiles), place(status.tree, status.rules).spots if layout else {}
    spots, laid = [spots[n] for n in range(len(values))], len(values)
    for seat, hand in enumerate(map(parse_tiles, hands)):
        middle = 18j * np.exp(2j * np.pi * seat / len(hands)) if layout or hands[1:] else 0
        spots += [Spot(middle + 1.6 * (n - len(hand) / 2) + 0.5j * (n % 2), 1j) for n in range(len(hand))]
        values += map(tuple, hand)
    corners = np.array([[spot.corners[n] for n in (3, 0, 1, 2)] for spot in spots]).reshape(-1, 4) * WIDTH
    outlines = np.stack([corners.real, corners.imag], -1) + np.array(SIZE) / 2
    tiles = Sights.known(outlines, np.array(values, int).reshape(-1, 2))
    return Seen(SIZE, replace(tiles, standing=(np.arange(len(values)) >= laid) * float(kind == "rack")))


def row_of(seen, tile):
    return [str(Tile.of(values)) for values in seen.tiles.values.argmax(2).tolist()].index(tile)


def misreading(seen, tile, values, chance=1.0):
    """The tile looks like these values, half for half, with this `chance`."""
    row, faces = row_of(seen, tile), seen.tiles.faces.copy()
    wrong = Sights.known(seen.tiles.outline[[row]], np.array([values])).faces[0]
    faces[row] = np.log(chance * np.exp(wrong) + (1 - chance) * np.exp(faces[row]))
    return replace(seen, tiles=replace(seen.tiles, faces=faces))


def doubting(seen, tile):
    return replace(seen, tiles=seen.tiles.doubted(np.arange(len(seen.tiles)) == row_of(seen, tile)))


def blurred(seen):
    return replace(seen, tiles=replace(seen.tiles, sharpness=seen.tiles.sharpness / 10))


def without(seen, *tiles):
    rows = np.delete(np.arange(len(seen.tiles)), [row_of(seen, tile) for tile in tiles])
    return replace(seen, tiles=seen.tiles[rows])


def covering(seen, tile, kind, chance=1.0):
    place = Places.of(kind, seen.tiles.outline[[row_of(seen, tile)]], np.array([chance]))
    return replace(seen, places=Places.joined(seen.places, place))


def from_across(seen):
    """The same tiles, from the other side of the table and a little further off."""
    return seen.moved(np.array([[-0.9, 0.05, 2200], [-0.05, -0.9, 2350], [0, 0, 1]]))


def show(tab, part, seen, *, adds=False, age=0, where=None):
    """As if this tab's camera had seen it `age` seconds ago. With the part "any", the app guesses."""
    where, device = (where or my_game(tab.ctx).where).to(part), tab.ctx.visitor.device
    order = PhotoOrder(secrets.token_hex(16), device, where, time.time() - age, adds)
    keep_reading(tab.ctx.app, ReadPhoto(b"picture", seen), order)
    if tab.ctx.screen == "home" and part != "any":
        tab.ctx.prefer(UNOPENED, where)
    return tab.redraw()


def age_photos(store, minutes):
    store.database.change("UPDATE lines SET at = at - ?", 60 * minutes)


def listed(tab):
    """The tiles that the page offers for correction."""
    return sorted({halves["aria-label"] for halves in tab.page.select(".piece .halves")})


def held(tab):
    return sorted(svg["aria-label"] for svg in tab.page.select(".held svg"))


def score(tab):
    return int(tab.page.select_one("[data-score]")["data-score"])


def fix(tab, tile, half=0):
    """Opens a tile's sheet, on the half that the list shows first or second."""
    return tab.send(tab.page.select(f".piece [aria-label='{tile}'] button")[half]["data-tap"])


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
