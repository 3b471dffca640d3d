"""Puts a filmed round's hands on the scorecard. The camera amends its own scores, and never a person's."""

import secrets
from dataclasses import replace
from zlib import crc32

from lastbone.game import Tile
from lastbone.night.scorecard import Scorecard
from lastbone.night.scorekeeper import Scorekeeper
from lastbone.night.visitor import Visitor
from lastbone.play.table import Table
from lastbone.store.lines import Seated
from lastbone.store.records import BY_CAMERA, Entry, Player
from lastbone.store.store import Store

_CAMERA = Visitor(BY_CAMERA, True, None)


def seats_said(store: Store, card: Scorecard) -> dict[str, float]:
    """Each name's bearing in the picture. It lasts from game to game."""
    games = reversed(store.tables.with_key(card.table.key))
    said = next((line.said for game in games if (line := store.journal.last(game.id, Seated))), None)
    return dict(said.seats) if isinstance(said, Seated) else {}


def holders(card: Scorecard, number: int) -> list[Player]:
    """Those who hold tiles in that round."""
    cells = card.line(number).cells if number <= len(card.rounds) else {}
    return [p for p in card.players if cells and p.plays_in(number) and not cells[p.id].away]


def seats_of(store: Store, card: Scorecard, number: int) -> tuple[float, ...]:
    """The holders' bearings. There are none until every one of them has been put on a seat."""
    said, names = seats_said(store, card), [player.name for player in holders(card, number)]
    return tuple(said[name] for name in names) if len(names) > 1 and said.keys() >= {*names} else ()


def unsaved(card: Scorecard, number: int, table: Table) -> list[Entry]:
    """The hands that are not on the card as seen, less any that a person has entered."""
    entries = []
    for player, tiles in zip(holders(card, number), table.ending.hands if table.ending else (), strict=False):
        cell = card.line(number).cells[player.id]
        same = cell.result and sorted(map(Tile.of, cell.result.tiles)) == sorted(tiles)
        if not same and all(entry.device == BY_CAMERA for entry in cell.results):
            token, replaces = _mark(table, len(table.mistaken)) + secrets.token_hex(12), cell.result
            entries.append(
                Entry(token, player.id, number, "tiles", tiles, replaces=replaces.token if replaces else "")
            )
    return entries


def due(card: Scorecard, number: int, table: Table) -> list[Entry]:
    """Those that the camera saves unasked: when it is sure, and no person has undone them."""
    mark = _mark(table, len(table.mistaken))
    undone = {e.player for e in card.sheet.entries if e.undone_at and e.token.startswith(mark)}
    is_sure = table.ending and table.ending.is_sure
    return [entry for entry in unsaved(card, number, table) if is_sure and entry.player not in undone]


def save_filmed(store: Store, hands: list[Entry], jpeg: bytes | None) -> None:
    """With the picture that shows them, if there still is one."""
    photo = secrets.token_hex(16)
    with store.database.transaction():
        if hands and jpeg:
            store.photos.add(photo, BY_CAMERA, jpeg)
        for entry in hands:
            Scorekeeper(store, _CAMERA).record(replace(entry, photos=(photo,)))


def take_back(store: Store, card: Scorecard, number: int, table: Table) -> bool:
    """Undoes what the camera saved of a round that then went on, and says if there was any."""
    marks = tuple(_mark(table, n) for n in range(len(table.mistaken)))
    wrong = [
        e for e in card.sheet.entries if e.round == number and e.token.startswith(marks) and not e.undone_at
    ]
    for entry in wrong:
        Scorekeeper(store, _CAMERA).set_undone(entry.token, True)
    return bool(wrong)


def _mark(table: Table, ending: int) -> str:
    """Starts the token of each score from one ending of one deal."""
    return f"{crc32(f'{table.first} {ending}'.encode()):08x}"
