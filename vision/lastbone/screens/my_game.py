"""The game that this browser is at, and its round in play. Every screen asks here."""

import time
from dataclasses import dataclass, replace

from lastbone.api.position import Position, position_of
from lastbone.game import Rules
from lastbone.night.scorecard import RoundLine, Scorecard
from lastbone.play.round import RoundInPlay
from lastbone.screens.context import Context
from lastbone.screens.seam import home_round, station_at
from lastbone.screens.seat import open_round, watched_card
from lastbone.screens.ui.game_choice import chosen_rules
from lastbone.store.lines import Where
from lastbone.store.records import Player
from lastbone.store.topics import HOME

_USUAL_PLAYERS = 4
IN_VIEW = "table in view"


@dataclass(frozen=True)
class MyGame:
    """With no `line`, nothing is being scored: there is no night, or its game is over.

    `where` is the round that a photo taken now belongs to.
    """

    rules: Rules
    where: Where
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

    def in_round(self, number: int | None) -> "MyGame":
        """As it was in one of its rounds, if it has one of that number."""
        if not (self.card and number and number <= len(self.card.rounds)):
            return self
        line = self.card.line(number)
        return replace(self, rules=self.card.rules, where=Where(self.table, number), line=line)


@dataclass(frozen=True, kw_only=True)
class MyPosition(Position):
    game: MyGame

    @property
    def rules(self) -> Rules:
        return self.game.rules


def my_game(ctx: Context) -> MyGame:
    """The address may name the table. The round is always the one being played."""
    if (table := _table_in_view(ctx)) is None:
        return MyGame(chosen_rules(ctx), home_round(ctx.app))
    card = watched_card(ctx, table)
    me = next((player for player in card.players if player.device == ctx.visitor.device), None)
    if card.current is None:
        return MyGame(chosen_rules(ctx), home_round(ctx.app), card, None, me)
    return MyGame(card.rules, Where(table, card.current.number), card, card.current, me)


def my_round(ctx: Context, game: MyGame) -> RoundInPlay:
    return open_round(ctx, game.where, game.rules)


def position_now(ctx: Context, game: MyGame, however_old: bool = False) -> MyPosition:
    play, station = my_round(ctx, game), station_at(ctx.app, game.table)
    filming = station is not None and station.is_filming
    sees_film = station is not None and station.shows_picture_to(ctx.visitor)
    return MyPosition(**vars(position_of(play, time.time(), filming, sees_film, however_old)), game=game)


def _table_in_view(ctx: Context) -> int | None:
    store, visitor = ctx.store, ctx.visitor
    night, seated = store.nights.tonight(), store.players.seated_on(visitor.device)
    tonight = [table.id for table in store.tables.of(night.id) if visitor.may_see(table.id)] if night else []
    wanted = ctx.number("table"), ctx.preference(IN_VIEW), seated and seated.table, visitor.table
    return next((table for table in (*wanted, *tonight) if table in tonight), None)
