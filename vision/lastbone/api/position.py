"""The table now and my rack, judged together. Advice comes from what is known, or a question does."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from lastbone.api.readings import check_reading
from lastbone.api.results import TableCheck
from lastbone.camera.doubts import Doubt
from lastbone.camera.reading import Reading
from lastbone.coach.real_turn import my_turn
from lastbone.coach.saying import Saying
from lastbone.game import Tag, Tile
from lastbone.game.layout import ME, PUBLIC
from lastbone.game.status import Status
from lastbone.play.draft import Draft, draft_of
from lastbone.play.rack import Rack
from lastbone.play.round import RoundInPlay
from lastbone.play.spread import Shown
from lastbone.play.table import TOO_OLD, Table, Why
from lastbone.store.lines import CAMERA, Line, Sighting, Train

if TYPE_CHECKING:
    from lastbone.camera.fitted import Fitted

THEIRS = "Theirs"
# In seconds: longer than any round.
RACK_TOO_OLD = 90 * 60
# Why there is nothing to advise on: no tiles given; several hands in the photo; more to be tapped in; given
# in another round; or all played.
Lack = Literal["none", "crowded", "tapping", "old", "played"]
Outdated = Literal["old", "holds-mine", "new-tiles"]


def lazy_fit() -> "Fitted":
    """For a `Setting`, so that NumPy is not loaded before there is a sighting."""
    from lastbone.api.fitted import shipped_fit

    return shipped_fit()


@dataclass(frozen=True)
class TableNow:
    """`last` is the sighting that it is from. `status` leaves out what was said of trains."""

    draft: Draft
    last: Line
    status: Status
    is_filmed: bool

    @property
    def laid(self) -> set[Tile]:
        return {Tile.of(self.draft.tiles[n]) for n in (self.status.tree.order if self.status.tree else ())}


@dataclass(frozen=True)
class MyRack:
    """`hand` has the draft's tiles that have not been `played`."""

    draft: Draft
    hand: Reading
    lack: Lack | None = None
    played: tuple[Tile, ...] = ()

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return tuple(Tile.of(seen.values) for seen in self.hand.tiles)


@dataclass(frozen=True)
class Position:
    """`check` is None with no table, and its `plays` are None unless the rack is known too.

    A table that is `outdated` was seen, but is too old, holds my newer tiles, or is from before I had any of
    them. `drawn` are this turn's new tiles, and `maybe_drawn` are to be asked about.
    """

    play: RoundInPlay
    rack: MyRack
    table: TableNow | None = None
    check: TableCheck | None = None
    outdated: Outdated | None = None
    drawn: tuple[Tile, ...] = ()
    maybe_drawn: tuple[Tile, ...] = ()

    @property
    def turn(self) -> Saying | None:
        """What I can play, or what to do instead. None unless the table and my rack are both known."""
        if self.check is None or self.check.plays is None:
            return None
        return my_turn(self.check.status, self.rack.tiles, self.drawn, self.maybe_drawn, self.is_sure)

    @property
    def is_sure(self) -> bool:
        return self.check is None or not self.check.needs_review

    @property
    def has_drawn(self) -> bool:
        return bool(self.drawn or self.maybe_drawn)

    @property
    def must_draw(self) -> bool:
        """If nothing fits."""
        rules = self.play.setting.rules
        return rules.usually_draws and (not self.drawn or rules.drawing == "until-able")

    @property
    def photo_set_aside(self) -> Why | None:
        """Why my last photo told nothing, until I say or show something else."""
        asides = self.play.table.aside, self.play.rack.aside
        return next((aside.why for aside in asides if aside and aside.line in self.play.mine[-1:]), None)

    def begins_a_turn_after(self, at: float) -> bool:
        """Whether there has been a new deal since then, or I have photographed the table."""
        table = self.play.table
        shown = (x for x in self.play.mine if x.part == "table" and x.photo and x.at > at)
        return table.began > at or (table.last is not None and table.last.at > at and any(shown))


def position_of(
    play: RoundInPlay, now: float, filming: bool = False, sees_film: bool = False, however_old: bool = False
) -> Position:
    """`filming`: a camera is on this round, so its table is never old. `sees_film`: I may see its picture.

    With `however_old`, an outdated table is still given, though no advice is.
    """
    table, rack, alone = play.table, play.rack, rack_alone(play, now)
    draft, lack = alone.draft, alone.lack
    if table.last is None:
        return Position(play, alone)
    filming = filming and table.film is not None
    seen = table.spread.shown.reading.tiles
    sure = {Tile.of(seen[n].values) for n in table.laid if not seen[n].doubts}
    down = [n for n, t in enumerate(draft.reading.tiles) if Tile.of(t.values) in sure and not t.doubts]
    is_newer = rack.at > table.last.at and not filming
    outdated: Outdated | None = "old" if not filming and now - table.last.at > TOO_OLD else None
    if is_newer and not (lack or outdated) and table.laid:
        outdated = "holds-mine" if down[1:] else "new-tiles" if (rack.follows or 0) > table.began else None
    if outdated and not however_old:
        return Position(play, alone, outdated=outdated)
    # One tile both in a newer rack and on the table is a misreading, which the check of the table names.
    down = [] if lack or outdated or rack.at >= table.last.at else down
    hand = draft.reading.only(n for n in range(len(draft.pieces)) if n not in down)
    played = tuple(Tile.of(draft.tiles[n]) for n in down)
    mine = MyRack(draft, hand, lack or (None if hand.tiles else "played"), played)

    shown = _to_show(
        table, rack, table.last.device == play.device or (table.last.device == CAMERA and sees_film)
    )
    status = play.setting.status(shown.reading)
    now_seen = TableNow(
        draft_of(play.where.to("table"), table.spread, play.device, shown), table.last, status, filming
    )
    advises = not (mine.lack or outdated) and bool(table.laid)
    # Loose tiles in the picture may be anybody's, so the check is never left to find a hand for itself.
    tags = _tags(play, shown, status)
    check = with_history(
        check_reading(shown.reading, status.rules, hand if advises else (), tags=tags), table, shown
    )
    if not advises:
        return Position(play, mine, now_seen, replace(check, hand=None, plays=None))
    draws = [
        d
        for d in rack.draws
        if d.at >= table.changed_at and d.tile in mine.tiles and status.rules.usually_draws
    ]
    drawn = tuple(d.tile for d in draws if d.said and (filming or d.at > table.last.at))
    unsure = tuple(draw.tile for draw in draws if draw.tile not in drawn)
    could_play = any(each.tile not in unsure for each in check.plays or ())
    asks = not (could_play or drawn) and status.rules.drawing != "until-able"  # where the answer matters
    return Position(play, mine, now_seen, check, None, drawn, unsure * asks)


def rack_alone(play: RoundInPlay, now: float) -> MyRack:
    """Whatever has been played from it."""
    draft = play.draft("rack")
    return MyRack(draft, draft.reading, _lack(play, draft, now))


def with_history(check: TableCheck, table: Table, shown: Shown) -> TableCheck:
    problems = (*check.problems, *table.history.too_soon(check.status, shown.numbers))
    return replace(check, status=replace(check.status, problems=problems))


def _lack(play: RoundInPlay, draft: Draft, now: float) -> Lack | None:
    rack, began = play.rack, play.table.began
    if not draft.tiles:
        return "none"
    if draft.crowded or not rack.whole:
        return "crowded" if draft.crowded else "tapping"
    # A wholly new rack may be shown before the first picture of its round's table.
    seen = [x.at for x in play.lines if x.part == "table" and isinstance(x.said, Sighting) and x.at < began]
    early = rack.follows is not None and rack.at > max(seen, default=0)
    return "old" if (rack.at < began and not early) or rack.offer or now - rack.at > RACK_TOO_OLD else None


def _to_show(table: Table, rack: Rack, whole: bool) -> Shown:
    """Only whoever may see the picture is told of what lies beside the layout, less their own rack."""
    shown, laid = table.spread.shown, {*table.laid}
    if table.status.rules.shape == "grid":
        return shown
    held = {view[:2] for place in rack.spread.places for view in place.views}
    loose = {n for n, p in enumerate(shown.places) if whole and all(view[:2] not in held for view in p.views)}
    if filmed := bool(table.last and table.last.device == CAMERA):
        loose -= {n for group in shown.reading.groups if group.kind == "rack" for n in group.tiles}
    typed = {n for n, place in enumerate(shown.places) if place.state == "typed"}
    reading, places = shown.only(sorted(laid | loose | typed))
    names = {Tile.of(tile.values) for tile in reading.tiles}
    doubts = [
        doubt if (whole and not filmed) or {*doubt.tiles} <= names else Doubt("unread")
        for doubt in reading.doubts
    ]
    if table.last and table.last.device != CAMERA:
        # Somebody may have played on an end that this photo does not show.
        tiles, board = shown.reading.tiles, table.status.board
        unseen = (tiles[end.at] for end in board.ends + board.waiting if tiles[end.at].hidden)
        doubts += [Doubt("out-of-sight", (Tile.of(t.values),)) for t in unseen if not table.spread.checked]
    return Shown(replace(reading, doubts=tuple(dict.fromkeys(doubts))), places)


def _tags(play: RoundInPlay, shown: Shown, status: Status) -> list[Tag]:
    """Once the camera sees a marker otherwise than when it was corrected, it is believed again.

    "My train is not started" holds until one is, since that one may be mine.
    """
    if not status.tree or not status.rules.has_owners:
        return []
    table, told, times = play.table, dict[int, Train](), {line.id: line.at for line in play.lines}
    firsts = (shown.places[train.tiles[0]] for train in status.trains)
    started = max((times.get(place.views[0][0], 0) for place in firsts), default=0)
    for line in table.trains:
        if (
            line.device == play.device
            and isinstance(line.said, Train)
            and (found := table.spread.find(line.said.first))
            and (found[0].number != shown.places[status.tree.root].number or line.at >= started)
        ):
            told = {n: was for n, was in told.items() if not was.owner == line.said.owner == ME}
            told[found[0].number] = line.said
    tags = []
    for number, start in enumerate([status.tree.root, *(train.tiles[0] for train in status.trains)]):
        if (said := told.get(shown.places[start].number)) and said.owner:
            seen = any(train.marked for train in status.trains if train.tiles[0] == start)
            marked = (not seen if seen == said.misread else seen) and said.owner != PUBLIC
            tags.append(Tag(start, f"Player {number}" if said.owner == THEIRS else said.owner, marked))
    return tags
