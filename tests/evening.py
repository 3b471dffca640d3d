"""A night on a real database, for tests that need no browser."""

import secrets

from lastbone.game import parse_tiles, rules_for
from lastbone.night.organiser import Organiser, TablePlan
from lastbone.night.scorekeeper import Scorekeeper
from lastbone.night.seats import Seating
from lastbone.night.visitor import Visitor
from lastbone.store.records import Entry

HOST = Visitor("0" * 32, is_host=True, table=None)


class Evening:
    """`tables` are names parted by spaces. A hand is its tiles as text, "" for out, or a total."""

    def __init__(self, store, *tables, game="long-beach-bones", rounds=3, top=None, **options):
        self.store = store
        self.host, self.keeper = Organiser(store, HOST), Scorekeeper(store, HOST)
        plans = [TablePlan(names.split()) for names in tables]
        self.night = self.host.start_night("Friday", rules_for(game, top, options), rounds, plans)
        self.tables = store.tables.of(self.night.id)
        self.table = self.tables[0].id

    def card(self, table=0):
        return self.keeper.card(self.tables[table].id)

    def player(self, name):
        return next(p for table in self.tables for p in self.store.players.at(table.id) if p.name == name)

    def entry(self, name, number, hand, kind=None, **more):
        start = secrets.token_hex(16), self.player(name).id, number
        if isinstance(hand, int):
            return Entry(*start, kind or "total", amount=hand, **more)
        return Entry(*start, kind or "tiles", parse_tiles(hand), **more)

    def play(self, number, kind=None, **hands):
        for name, hand in hands.items():
            self.keeper.record(self.entry(name, number, hand, kind))

    def phone(self, device, seat=None, table=0):
        """The scorekeeper of a phone that has scanned a table's code. `device` is one hex digit."""
        visitor = Visitor(device * 32, is_host=False, table=self.tables[table].id)
        if seat:
            Seating(self.store, visitor).take_seat(self.player(seat).id)
        return Scorekeeper(self.store, visitor)

    def totals(self, table=0):
        card = self.card(table)
        return {player.name: card.totals[player.id] for player in card.players}
