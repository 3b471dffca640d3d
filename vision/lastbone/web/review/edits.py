"""What a tap can do to a draft."""

from dataclasses import replace

from lastbone.camera.reading import Group, Reading, Values
from lastbone.game import InputError, Tile, parse_tiles
from lastbone.store.drafts import Shot
from lastbone.web.review.draft import Piece, load_draft
from lastbone.web.ui.controls import close_sheet
from lastbone.web.ui.tab import tab


def correct(shot: Shot, reading: Reading) -> None:
    now = tab()
    now.store.drafts.correct(now.visitor.device, shot, reading)


def set_values(piece: Piece, values: Values) -> None:
    correct(piece.shot, piece.shot.reading.with_values(piece.place, values))
    close_sheet()


def remove(piece: Piece) -> None:
    correct(piece.shot, piece.shot.reading.without_tile(piece.place))
    close_sheet()


def add_tiles(slot: str, top: int, typed: str, group: int = 0) -> None:
    """Adds them all, or none if one cannot be added."""
    draft, tiles = load_draft(slot), parse_tiles(typed, top)
    for tile in tiles:
        if tile in map(Tile.of, draft.tiles):
            raise InputError(f"The {tile} is already here, and a set has only one.")
    reading = draft.shots[0].reading if draft.shots else Reading((0, 0))
    for tile in tiles:
        reading = reading.with_tile((tile.high, tile.low), group if group < len(reading.groups) else 0)
    if draft.shots:
        correct(draft.shots[0], reading)
    else:
        now = tab()
        now.store.drafts.put(now.visitor.device, slot, reading)


def keep_group(shot: Shot, group: int) -> None:
    correct(shot, shot.reading.only(shot.reading.groups[group].tiles))


def join_groups(shot: Shot) -> None:
    correct(shot, replace(shot.reading, groups=(Group("hand", tuple(range(len(shot.reading.tiles)))),)))


def merge_groups(shot: Shot, kept: int, other: int) -> None:
    """For one hand that the camera took for two."""
    groups = list(shot.reading.groups)
    groups[kept] = replace(groups[kept], tiles=groups[kept].tiles + groups[other].tiles)
    del groups[other]
    correct(shot, replace(shot.reading, groups=tuple(groups)))


def confirm(shots: tuple[Shot, ...]) -> None:
    """A person has looked at every tile, so the camera's doubts are settled and it can learn from them."""
    for shot in shots:
        tiles = tuple(replace(seen, confidence=1.0, doubts=()) for seen in shot.reading.tiles)
        correct(shot, replace(shot.reading, tiles=tiles, doubts=(), unread=()))
    tab().server.reader.learn(shots)


def awaits_confirming(shots: tuple[Shot, ...]) -> bool:
    return any(
        shot.reading.tiles
        and (shot.reading.needs_review or (shot.edits and any(t.confidence < 1 for t in shot.reading.tiles)))
        for shot in shots
    )


def clear(slot: str) -> None:
    now = tab()
    now.store.drafts.clear(now.visitor.device, slot)
