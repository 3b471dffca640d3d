"""Adds lines to a round's journal, and keeps what the scorecard notes of the round in step with it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lastbone.game import Rules
from lastbone.game.tiles import Values
from lastbone.night.openings import opening_double, used_doubles
from lastbone.night.scorecard import Scorecard
from lastbone.play.filmed_scores import seats_of
from lastbone.play.round import RoundInPlay, filed
from lastbone.play.setting import Setting
from lastbone.play.table import A_ROUND, opening_of
from lastbone.store.lines import CAMERA, FILMED, Line, Named, NewRound, Removed, Where
from lastbone.store.store import Store
from lastbone.store.topics import HOME

if TYPE_CHECKING:
    from lastbone.camera.fitted import Fitted

# With no game on, so many finished deals are kept for replay.
DEALS_KEPT = 5


@dataclass(frozen=True)
class Keeper:
    """It checks nobody's permission."""

    store: Store
    fitted: "Callable[[], Fitted]"

    def round(self, where: Where, device: str, rules: Rules) -> RoundInPlay:
        lines, seats = self.store.journal.lines(where, device), tuple[float, ...]()
        if where.table != HOME and rules.shape != "grid" and any(line.device == CAMERA for line in lines):
            seats = seats_of(self.store, Scorecard(self.store.sheet(where.table)), where.round)
        return RoundInPlay(where, lines, device, Setting(rules, rules.top, self.fitted, seats))

    def add(self, where: Where, line: Line) -> None:
        journal = self.store.journal
        with self.noting(where, line.device):
            journal.add(where, line)
        if where.table == HOME and isinstance(line.said, NewRound):
            lines = journal.lines(where, line.device)
            ends = [each.at for each in lines if isinstance(each.said, NewRound)][:-DEALS_KEPT]
            journal.withdraw(where, *(x for x in lines if ends and x.at < ends[-1] and x.part == "table"))

    def withdraw(self, where: Where, device: str, *ids: str) -> None:
        """A device can withdraw only its own lines."""
        lines = self.store.journal.lines(where, device)
        with self.noting(where, device):
            self.store.journal.withdraw(where, *(x for x in lines if x.id in ids and x.device == device))

    def discard(self, where: Where, device: str) -> None:
        """All of this device's lines in that part, with their photos."""
        lines = filed(self.store.journal.lines(where, device))
        elsewhere = {line.id for line in lines if line.part != where.part}

        def stays(line: Line) -> bool:
            """A correction may be of a photo that has gone to another part."""
            match line.said:
                case Named(((views, _), *_)) | Removed(views):
                    return any(view[0] in elsewhere for view in views)
            return False

        self.withdraw(where, device, *(x.id for x in lines if x.id not in elsewhere and not stays(x)))

    def filming(self, table: int, rules: Rules) -> Where:
        """The round that the tiles under a table's camera belong to.

        The table and the scorecard move on at different moments, in either order. The camera stays with a
        round that has been scored until its tiles are swept up, unless they have been already.
        """
        if table == HOME:
            return Where(HOME, FILMED)
        card = Scorecard(self.store.sheet(table))
        now = Where(table, card.current.number if card.current else len(card.rounds) + 1)
        if (last := self.store.journal.last_filmed(card.table.key)) in (None, now):
            return now
        play = self.round(last, CAMERA, rules)
        *earlier, most = (play.table_of(deal).history.most for deal in play.deals)
        return last if most >= max(earlier, default=0) and play.table.laid and not play.swept else now

    @contextmanager
    def noting(self, where: Where, device: str) -> Iterator[None]:
        """Only a change is copied, and never over what a person has noted."""
        card = None if where.table == HOME else Scorecard(self.store.sheet(where.table))
        if card is None or card.put_away or where.round > len(card.rounds):
            yield
            return
        had, was = _noted(self.round(where, device, card.rules))
        yield
        tiles, opening = _noted(self.round(where, device, card.rules))
        # Once hands are being counted, tiles are being moved about.
        if {*tiles} != {*had} and not any(cell.result for cell in card.line(where.round).cells.values()):
            self.store.tables.record_layout(where.table, where.round, tiles)
        free = card.rules.lead == "unused-double" and opening not in used_doubles(card, besides=where.round)
        if free and opening != was and opening_double(card, where.round) in (None, was):
            self.store.tables.record_opening(where.table, where.round, opening)


def _noted(play: RoundInPlay) -> tuple[tuple[Values, ...], int | None]:
    """The round's tiles and its opening double: from the fullest deal, or else from the photo of its end."""
    *earlier, now = (play.table_of(deal).seen_by(CAMERA) for deal in play.deals)
    table = max([now, *(t for t in earlier if t.history.most >= A_ROUND)], key=lambda t: t.history.most)
    if table.opening is not None:
        return table.fullest, table.opening
    end = play.draft("round").reading
    sure = {n: tile.values for n, tile in enumerate(end.tiles) if tile.confidence > 0.9 and end.joints}
    return table.fullest, opening_of(play.setting.status(end), sure)
