"""My rack now: the tiles that I last showed or tapped in, less those that have been played since."""

from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from lastbone.camera.reading import Reading
from lastbone.game import Tile
from lastbone.screens.context import Context
from lastbone.screens.now.game import MyGame
from lastbone.screens.now.table import TableNow, names, same_round
from lastbone.screens.review.draft import Draft, load_draft

# Longer than any round.
TOO_OLD = timedelta(minutes=90)
# Why there is nothing to advise on: no tiles given; none found in the photo; several hands in it; more to be
# tapped in; given in another round; or all played.
Lack = Literal["none", "unread", "crowded", "tapping", "old", "played"]


@dataclass(frozen=True)
class Notes:
    """Kept beside one rack, by its first shot. `table` is the last one that it was held at.

    `stuck` is the hand that had no play on that table, so any tile beyond it was drawn.
    """

    shot: int = 0
    whole: bool = False
    since: float = 0
    table: list[str] = field(default_factory=list)
    stuck: list[str] | None = None


@dataclass(frozen=True)
class MyRack:
    """`hand` has the draft's tiles that are not `played`. `outdates_table`: it is of a later round."""

    draft: Draft
    notes: Notes
    hand: Reading
    lack: Lack | None = None
    played: tuple[Tile, ...] = ()
    outdates_table: bool = False

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return tuple(Tile.of(seen.values) for seen in self.hand.tiles)


def my_rack(ctx: Context, game: MyGame, table: TableNow | None) -> MyRack:
    draft = load_draft(ctx, game.slot("rack"), (table or game).rules.top)
    reading, notes = draft.reading, _notes(ctx, draft)
    if not draft.tiles or draft.crowded:
        return MyRack(
            draft, notes, reading, "crowded" if draft.crowded else "unread" if draft.photos else "none"
        )
    laid = table.laid if table else []
    doubted = (
        names(table.reading, (n for n, t in enumerate(table.reading.tiles) if t.doubts)) if table else []
    )
    sure = {*laid} - {*doubted}
    down = [
        n for n, seen in enumerate(reading.tiles) if str(Tile.of(seen.values)) in sure and not seen.doubts
    ]
    is_newer = table is not None and draft.shots[-1].taken_at > table.seen_at
    if not any(seen.corners for seen in reading.tiles) and not notes.whole:
        return MyRack(draft, notes, reading, "tapping")
    if is_newer and len(down) > 1:
        return MyRack(draft, notes, reading, outdates_table=True)
    age = datetime.now(UTC) - datetime.fromtimestamp(notes.since, UTC)
    if age > TOO_OLD or (laid and notes.table and not same_round(notes.table, laid)):
        return MyRack(draft, notes, reading, "old")
    if laid and laid != notes.table:
        notes = replace(notes, table=laid, stuck=None)
    # One tile both in a newer rack and on the table is a misreading, which the check of the table names.
    down = [] if is_newer else down
    hand = reading.only(n for n in range(len(reading.tiles)) if n not in down)
    played = tuple(Tile.of(reading.tiles[n].values) for n in down)
    return MyRack(draft, notes, hand, None if hand.tiles else "played", played)


def keep_notes(ctx: Context, notes: Notes) -> None:
    if asdict(notes) != ctx.preference("rack"):
        ctx.prefer("rack", asdict(notes))


def vouch(ctx: Context, slot: str) -> None:
    """A person says that these are all their tiles, now."""
    notes = _notes(ctx, load_draft(ctx, slot))
    keep_notes(ctx, Notes(notes.shot, True, datetime.now(UTC).timestamp()))
    ctx.close_sheet()


def forget_draw(ctx: Context, slot: str) -> None:
    keep_notes(ctx, replace(_notes(ctx, load_draft(ctx, slot)), stuck=None))


def _notes(ctx: Context, draft: Draft) -> Notes:
    kept = Notes(**(ctx.preference("rack") or {}))
    if not draft.shots or kept.shot == draft.shots[0].id:
        return kept
    # A new photo of the same tiles and one more is how some people show what they drew.
    drew = kept.stuck is not None and {*kept.stuck} < {str(Tile.of(values)) for values in draft.tiles}
    new = Notes(draft.shots[0].id, since=draft.shots[0].taken_at.timestamp())
    return replace(new, table=kept.table, stuck=kept.stuck) if drew else new
