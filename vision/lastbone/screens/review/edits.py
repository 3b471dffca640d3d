"""What a tap can do to a draft."""

from dataclasses import replace

from lastbone.camera.reading import Group, Reading
from lastbone.game import InputError, Tile, parse_tiles
from lastbone.game.tiles import Values
from lastbone.screens.context import Context
from lastbone.screens.photos import learn_corrections
from lastbone.screens.review.draft import Piece, load_draft
from lastbone.store.drafts import Shot


def correct(ctx: Context, shot: Shot, reading: Reading) -> None:
    ctx.store.drafts.correct(ctx.visitor.device, shot, reading)


def set_values(ctx: Context, piece: Piece, values: Values) -> None:
    """In every photo that shows the tile, each the way round that it lies there."""
    correct(ctx, piece.shot, piece.shot.reading.with_values(piece.place, values))
    for shot, place in piece.twins:
        first, second = shot.reading.tiles[place].values
        turned = first == values[1] or second == values[0]
        correct(ctx, shot, shot.reading.with_values(place, values[::-1] if turned else values))
    ctx.close_sheet()


def remove(ctx: Context, piece: Piece) -> None:
    for shot, place in ((piece.shot, piece.place), *piece.twins):
        correct(ctx, shot, shot.reading.without_tile(place))
    ctx.close_sheet()


def add_tiles(ctx: Context, slot: str, top: int, group: int, typed: str) -> None:
    """Adds them all, or none if one cannot be added."""
    draft, tiles = load_draft(ctx, slot), parse_tiles(typed, top)
    for tile in tiles:
        if tile in map(Tile.of, draft.tiles):
            raise InputError(f"The {tile} is already here, and a set has only one.")
    reading = draft.shots[0].reading if draft.shots else Reading((0, 0))
    for tile in tiles:
        reading = reading.with_tile((tile.high, tile.low), group if group < len(reading.groups) else 0)
    if draft.shots:
        correct(ctx, draft.shots[0], reading)
    else:
        ctx.store.drafts.put(ctx.visitor.device, slot, reading)


def keep_group(ctx: Context, shot: Shot, group: int) -> None:
    correct(ctx, shot, shot.reading.only(shot.reading.groups[group].tiles))


def join_groups(ctx: Context, shot: Shot) -> None:
    correct(ctx, shot, replace(shot.reading, groups=(Group("hand", tuple(range(len(shot.reading.tiles)))),)))


def confirm(ctx: Context, shots: tuple[Shot, ...]) -> None:
    """A person has looked at every tile, so the camera's doubts are settled and it can learn from them."""
    for shot in shots:
        tiles = tuple(replace(seen, confidence=1.0, doubts=()) for seen in shot.reading.tiles)
        correct(ctx, shot, replace(shot.reading, tiles=tiles, doubts=()))
    learn_corrections(ctx.app, shots)


def awaits_confirming(shots: tuple[Shot, ...]) -> bool:
    return any(
        shot.reading.tiles
        and (shot.reading.needs_review or (shot.edits and any(t.confidence < 1 for t in shot.reading.tiles)))
        for shot in shots
    )


def clear(ctx: Context, slot: str) -> None:
    ctx.store.drafts.clear(ctx.visitor.device, slot)


def remove_photo(ctx: Context, slot: str, photo: str) -> None:
    """Tiles that were tapped in are kept with the first photo, so they move to the next."""
    draft = load_draft(ctx, slot)
    if len(draft.shots) < 2 or photo not in draft.photos:
        return
    gone, heir, *_ = sorted(draft.shots, key=lambda shot: shot.photo != photo)
    reading = heir.reading
    for typed in (seen for seen in gone.reading.tiles if not seen.corners):
        reading = reading.with_tile(typed.values)
    with ctx.store.database.transaction():
        if reading != heir.reading:
            correct(ctx, heir, reading)
        ctx.store.drafts.remove(ctx.visitor.device, gone.id)
