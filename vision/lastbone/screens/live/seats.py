"""Setting up: each name is put on its seat in the picture, and a guide says if the camera is well placed."""

import htpy as h

from lastbone.api.aim import aim
from lastbone.game.words import either
from lastbone.play.filmed_scores import holders, seats_said
from lastbone.play.seats import between, evenly, on_the_edge, seat_of
from lastbone.play.table import A_ROUND, Table
from lastbone.screens.context import Context
from lastbone.screens.my_game import MyGame
from lastbone.screens.seat import say
from lastbone.screens.ui.controls import icon, name, note
from lastbone.store.lines import Seated


class Seats:
    """`placed` has the bearing of each player who has been put on one, and `next` is to be asked for."""

    def __init__(self, ctx: Context, game: MyGame) -> None:
        card, line = game.card, game.line if game.rules.shape != "grid" else None
        names = [player.name for player in holders(card, line.number)] if card and line else []
        said = seats_said(ctx.store, card) if card else {}
        self.placed = {who: said[who] for who in names if who in said}
        self.next = next((who for who in names if who not in said), None)
        self._ctx, self._where, self._spots = ctx, game.where, evenly(12 if len(names) < 7 else 20)

    def question(self) -> h.Node:
        if self.next and not self._ctx.visitor.is_host:
            return note("info", "Once the host has put each name on its seat, the camera keeps the score.")
        return self.next and h.h2(".seat-question")["Tap where ", name(self.next), " sits"]

    def on_picture(self, size: tuple[int, int]) -> h.Node:
        """A tap on a name takes it off again."""

        def spot(bearing: float, look: str, label: str, shown: h.Node, seats: dict[str, float]) -> h.Element:
            style = "--x: {:.3f}; --y: {:.3f}".format(*on_the_edge(bearing, size))
            action = self._ctx.on_tap(say, self._where, Seated(tuple(seats.items())))
            return h.button(f".spot.{look}", action, type="button", style=style, aria_label=label)[shown]

        if not self._ctx.visitor.is_host:
            return None
        free = [b for b in self._spots if all(between(b, taken) > 0.03 for taken in self.placed.values())]
        return [
            [
                spot(b, "free", f"{_on_a_clock(b)} o'clock", icon("add"), {**self.placed, self.next: b})
                for b in free
                if self.next
            ],
            [
                spot(
                    b, "taken", f"Move {who}", name(who), {n: at for n, at in self.placed.items() if n != who}
                )
                for who, b in self.placed.items()
            ],
        ]

    def guide(self, table: Table) -> h.Node:
        """Only a tile that is read at a seat shows that a hand could be read there."""
        reading, names, bearings = table.spread.shown.reading, list(self.placed), list(self.placed.values())
        advice, is_testing = (
            list(aim(reading)),
            len(table.laid) < A_ROUND and len(names) > 1 and not self.next,
        )
        if is_testing:
            read = {
                seat_of(t.corners, reading.size, bearings)
                for t in reading.tiles
                if t.corners and not t.doubts
            }
            if lacking := [who for seat, who in enumerate(names) if (seat, True) not in read]:
                advice.append(f"To check the view, lay a tile face up in front of {either(lacking, 'and')}.")
        what = "The whole table" if is_testing else "Every face-up tile"
        return [note("info", words) for words in advice] or note(
            "good", f"{what} is in view, and large enough to read."
        )


def _on_a_clock(bearing: float) -> str:
    hour, minutes = divmod(round(720 * bearing + 300) % 720, 60)
    return f"{hour + 1}:{minutes:02}".removesuffix(":00")
