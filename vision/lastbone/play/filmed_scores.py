"""Puts a filmed round's hands on the scorecard. The camera amends its own scores, and never a person's."""

import secrets
from dataclasses import replace

from lastbone.game import Tile
from lastbone.night.scorecard import Scorecard
from lastbone.night.scorekeeper import Scorekeeper
from lastbone.night.visitor import Visitor
from lastbone.play.ending import Ending
from lastbone.store.lines import Seated, Where
from lastbone.store.records import BY_CAMERA, Entry, Player
from lastbone.store.store import Store


def seats_of(store: Store, card: Scorecard, number: int) -> list[Player] | None:
    """The round's players, clockwise from the bottom of the picture. None until a person has said."""
    playing = {player.name: player for player in card.players if player.plays_in(number)}
    games = reversed(store.tables.with_key(card.table.key))
    said = next((line.said for game in games if (line := store.journal.last(game.id, Seated))), None)
    if not isinstance(said, Seated) or sorted(said.names) != sorted(playing):
        return None
    return [playing[name] for name in said.names]


def unsaved(card: Scorecard, number: int, seats: list[Player], ending: Ending) -> list[Entry]:
    """The hands that are not on the card as seen, less any that a person has entered or undone."""
    entries = []
    for player, tiles in zip(seats, ending.hands, strict=True):
        cell = card.line(number).cells[player.id]
        theirs = any(e.device != BY_CAMERA for e in cell.results)
        undone = any(e.undone_at and e.device == BY_CAMERA for e in cell.history)
        same = cell.result and sorted(map(Tile.of, cell.result.tiles)) == sorted(tiles)
        if not (theirs or undone or same):
            replaces = cell.result.token if cell.result else ""
            entries.append(Entry("", player.id, number, "tiles", tiles, replaces=replaces))
    return entries


def save_filmed(store: Store, where: Where, ending: Ending, jpeg: bytes | None) -> None:
    """With the picture that shows them, if there still is one."""
    card, number = Scorecard(store.sheet(where.table)), where.round
    seats = seats_of(store, card, number) if number <= len(card.rounds) and not card.put_away else None
    hands = unsaved(card, number, seats, ending) if seats and len(seats) == len(ending.hands) else []
    keeper, photo = Scorekeeper(store, Visitor(BY_CAMERA, True, None)), secrets.token_hex(16)
    with store.database.transaction():
        if hands and jpeg:
            store.photos.add(photo, BY_CAMERA, jpeg)
        for entry in hands:
            keeper.record(replace(entry, token=secrets.token_hex(16), photos=(photo,)))
