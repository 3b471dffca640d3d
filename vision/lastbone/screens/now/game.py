"""The game that this browser is at: a table of tonight's, or else the rules that it has chosen."""

from dataclasses import dataclass

from lastbone.game import Rules
from lastbone.night.scorecard import RoundLine, Scorecard
from lastbone.screens.context import Context
from lastbone.screens.seat import watched_card
from lastbone.screens.ui.game_choice import chosen_rules
from lastbone.store.records import Player
from lastbone.store.topics import HOME

_USUAL_PLAYERS = 4


@dataclass(frozen=True)
class MyGame:
    """With no `line`, nothing is being scored: there is no night, or its game is over."""

    rules: Rules
    card: Scorecard | None = None
    line: RoundLine | None = None
    me: Player | None = None

    @property
    def table(self) -> int:
        return self.card.table.id if self.card else HOME

    @property
    def playing(self) -> list[Player]:
        """In their order round the table."""
        return (
            [p for p in self.card.players if p.plays_in(self.line.number)] if self.card and self.line else []
        )

    @property
    def player_count(self) -> int:
        return min(max(len(self.playing), 2), 20) if self.playing else _USUAL_PLAYERS

    def slot(self, what: str) -> str:
        """Where the table, the rack or the round's end is kept. At a game night it lasts for one round."""
        return f"{what}:{self.table}:{self.line.number}" if self.line else what


def my_game(ctx: Context) -> MyGame:
    """The address may name a table and a round."""
    if (table := _table_in_view(ctx)) is None:
        return MyGame(chosen_rules(ctx))
    card, asked = watched_card(ctx, table), ctx.number("round")
    me = next((player for player in card.players if player.device == ctx.visitor.device), None)
    line = card.line(asked) if asked else card.current
    return MyGame(card.rules if line else chosen_rules(ctx), card, line, me)


def view_table(ctx: Context, table: int) -> None:
    """For a host who looks after several."""
    ctx.prefer("table in view", table)


def _table_in_view(ctx: Context) -> int | None:
    store, visitor = ctx.store, ctx.visitor
    night, seated = store.nights.tonight(), store.players.seated_on(visitor.device)
    tonight = [table.id for table in store.tables.of(night.id) if visitor.may_see(table.id)] if night else []
    wanted = ctx.number("table"), ctx.preference("table in view"), seated and seated.table, visitor.table
    return next((table for table in (*wanted, *tonight) if table in tonight), None)
