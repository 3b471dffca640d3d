"""A night in which anything may happen in any order, with the promises checked after every step."""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from types import SimpleNamespace

import pytest
from evening import HOST

from lastbone.game import InputError, rules_for
from lastbone.night.organiser import Organiser, TablePlan
from lastbone.night.scorecard import Scorecard
from lastbone.night.scorekeeper import Scorekeeper
from lastbone.night.seats import Seating
from lastbone.night.standings import hall_standings, table_standings
from lastbone.night.visitor import NotAllowedError, Visitor
from lastbone.screens.night.posting import post_score
from lastbone.screens.night.routes import ROUTES, SCORES_URL
from lastbone.screens.routing import Request, find_route
from lastbone.store.database import StoreError
from lastbone.store.store import Store

GAMES = "long-beach-bones", "all-fives", "block"
SEEDS, STEPS = range(9), 300


@dataclass
class Phone:
    """Like the page's script, it sends its scores in order and keeps each until it is answered."""

    device: str
    key: str = ""
    online: bool = True
    buttons: list = field(default_factory=list)
    outbox: list = field(default_factory=list)


class Night:
    def __init__(self, seed, folder):
        self.random, self.folder, self.store = Random(seed), folder, Store(folder)
        self.rules, self.disk_is_full = rules_for(GAMES[seed % len(GAMES)]), False
        plans = [TablePlan(["Ann", "Bo", "Cy"]), TablePlan(["Di", "Ed"])]
        Organiser(self.store, HOST).start_night("Friday", self.rules, 2, plans)
        self.phones = [Phone(HOST.device), *(Phone(digit * 32) for digit in "abcde")]
        self.answered, self.seen = set(), set()
        for phone, player in zip(self.phones[1:], self.players(), strict=True):
            phone.key = self.store.tables.get(player.table).key
            if player.name != "Cy":
                Seating(self.store, self.visitor(phone)).take_seat(player.id)

    def cards(self):
        return {
            row["id"]: Scorecard(self.store.sheet(row["id"]))
            for row in self.store.database.rows("SELECT id FROM tables")
        }

    def tables(self):
        return self.store.tables.of(self.store.nights.tonight().id)

    def players(self):
        return [player for table in self.tables() for player in self.store.players.at(table.id)]

    def visitor(self, phone):
        return (
            HOST
            if phone is self.phones[0]
            else Visitor(phone.device, False, self.store.tables.opened_by(phone.key))
        )

    def pick(self, things):
        return self.random.choice(list(things) or [None])

    # What a phone does, the host's laptop included.

    def look(self, phone):
        """Draws the buttons for a score. They are still there after the phone is cut off."""
        seated = self.store.players.seated_on(phone.device)
        player = seated if seated and self.random.random() < 0.9 else self.pick(self.players())
        card = Scorecard(self.store.sheet(player.table))
        line = card.current if card.current and self.random.random() < 0.7 else self.pick(card.rounds)
        if phone.online and line:
            total = self.random.randrange(7)
            fields = [("tiles", {"tiles": f"{total}-{self.random.randrange(7)}"})]
            fields += (
                [("points", {"amount": 20})] if card.rules.scores_in_play else [("total", {"amount": total})]
            )
            if self.random.random() < (0.5 if phone is self.phones[0] else 0.05):
                fields += [("adjustment", {"amount": self.pick([-15, 10]), "reason": "Misdeal"})]
            phone.buttons = [post_score(card, player, line.number, kind, **more) for kind, more in fields]

    def score(self, phone):
        self.look(phone)
        if button := self.pick(phone.buttons):
            phone.outbox.append({**json.loads(button["data-fields"]), "id": secrets.token_hex(16)})
        self.send(phone)

    def send(self, phone):
        route, _ = find_route(ROUTES, SCORES_URL, True)
        while phone.online and phone.outbox:
            sent, before = phone.outbox[0], self.cards()
            request = Request(
                SimpleNamespace(store=self.store), self.visitor(phone), {}, json.dumps(sent).encode()
            )
            status = route.answer(request).status
            self.check_arrival(phone, sent, status, before)
            if status == 507 or self.random.random() < 0.15:  # or the answer was lost
                return
            phone.outbox.pop(0)

    def cut_off(self, phone):
        phone.online = self.random.random() < 0.6

    def undo(self, phone):
        entries = [entry for table in self.tables() for entry in self.store.entries.at(table.id)]
        if entry := self.pick([e for e in entries if e.device == phone.device or self.random.random() < 0.2]):
            Scorekeeper(self.store, self.visitor(phone)).set_undone(entry.token, not entry.undone_at)

    def decide(self, phone):
        keeper = Scorekeeper(self.store, self.visitor(phone))
        if entry := self.pick(self.store.entries.waiting()):
            self.pick([keeper.accept, keeper.accept, keeper.discard])(entry.token)

    def move_seat(self, phone):
        player = self.pick(self.players())
        phone.key = self.store.tables.get(player.table).key
        seating = Seating(self.store, self.visitor(phone))
        with suppress(NotAllowedError):
            seating.leave_seat()
        if phone is not self.phones[0]:
            self.pick([seating.take_seat, seating.ask_for_seat])(player.id)

    # What the host does, and what happens to the laptop.

    def answer_for_a_seat(self, _):
        if request := self.pick(self.store.players.seat_requests().items()):
            Seating(self.store, HOST).answer(request[0], request[1].id, self.random.random() < 0.8)

    def organise(self, _):
        host, player = Organiser(self.store, HOST), self.pick(self.players())
        table = self.store.tables.get(player.table)
        self.pick(
            [
                lambda: host.add_player(table.id, "Late"),
                lambda: (host.mark_left if player.last_round is None else host.mark_back)(
                    table.id, player.id
                ),
                lambda: host.change_table(
                    table.id, table.name, None, self.random.randint(1, 4), table.target
                ),
                lambda: host.set_ended_early(table.id, not table.ended_early),
                lambda: self.store.players.free_seat(player.id),
                lambda: host.play_again(table.night, "Again", self.rules, 2),
            ]
        )()

    def fill_or_free_the_disk(self, _):
        self.disk_is_full = self.random.random() < 0.3
        self.store.database.rows(f"PRAGMA query_only = {self.disk_is_full}")

    def restart(self, _):
        before = {table: card.sheet for table, card in self.cards().items()}
        self.store.close()
        self.store, self.disk_is_full = Store(self.folder), False
        assert {table: card.sheet for table, card in self.cards().items()} == before

    # The promises.

    def step(self):
        by_anyone = {
            self.score: 40,
            self.send: 8,
            self.cut_off: 12,
            self.undo: 8,
            self.decide: 10,
            self.move_seat: 3,
        }
        by_the_host = {
            self.answer_for_a_seat: 5,
            self.organise: 5,
            self.fill_or_free_the_disk: 3,
            self.restart: 2,
        }
        steps = by_anyone | by_the_host
        (step,) = self.random.choices(list(steps), list(steps.values()))
        phone = self.pick(self.phones + self.phones[:1]) if step in by_anyone else self.phones[0]
        before = self.cards()
        with suppress(InputError, NotAllowedError, StoreError):
            step(phone)
        after = self.cards()
        for table, was in before.items():
            self.check_history(phone, was, after[table])
            if phone is not self.phones[0]:
                self.check_a_players_reach(phone, was, after[table])
        self.check_standings([after[table.id] for table in self.tables()])

    def check_arrival(self, phone, sent, status, before):
        """A score is refused only if it was never this phone's to give, or its round is not there for it."""
        player, kept = self.store.players.get(sent["player"]), self.store.entries.get(sent["id"])
        was = before[player.table]
        old = was.line(sent["round"]).cells[player.id].result if sent["round"] <= len(was.rounds) else None
        self.seen.add(kept.held if kept else status)
        if status == 507:
            assert self.disk_is_full
        elif status == 403:
            assert not kept and phone is not self.phones[0]
            assert sent["kind"] == "adjustment" or not self.store.players.has_held(player.id, phone.device)
        elif status != 200:
            assert not kept
            assert (
                sent["round"] > len(was.rounds) or not player.plays_in(sent["round"]) or len(was.players) < 2
            )
        elif kept is None:  # it said the same as the score that was there
            assert old.amount == sent.get("amount", 0) and old.kind == sent["kind"]
        elif kept.token not in self.answered:
            self.answered.add(kept.token)
            self.seen.add(kept.kind)
            assert (kept.amount, kept.reason) == (sent.get("amount", 0), sent.get("reason", ""))
            if kept.on_card and old and sent["kind"] not in ("points", "adjustment"):
                assert sent["replaces"] == old.token or old.device == phone.device

    def check_history(self, phone, was, card):
        """Nothing is lost, doubled or rewritten, and each new line names who made it."""
        old, new = ({e.token: e for e in (*c.sheet.entries, *c.sheet.held)} for c in (was, card))
        assert old.keys() <= new.keys()
        for token, entry in new.items():
            is_host = phone is self.phones[0]
            if earlier := old.get(token):
                assert (entry.tiles, entry.amount, entry.by_host) == (
                    earlier.tiles,
                    earlier.amount,
                    earlier.by_host,
                )
                assert [undo.by_host for undo in entry.undos[len(earlier.undos) :]] in ([], [is_host])
                assert (
                    entry.undone_at == earlier.undone_at or entry.undos != earlier.undos or entry.accepted_by
                )
            else:
                assert (entry.by_host, entry.device) == (is_host, phone.device)
                assert token in self.answered or entry.kind == "away"

    def check_a_players_reach(self, phone, was, card):
        changed = set(was.sheet.entries) ^ set(card.sheet.entries)
        assert all(was.player(entry.player).device == phone.device for entry in changed)
        assert all(entry.kind != "adjustment" for entry in changed)
        assert not changed or not (was.over or was.put_away)
        for line in was.rounds:
            if line.finished:
                assert card.line(line.number).finished
                new = [e for e in changed & set(card.sheet.entries) if e.round == line.number]
                assert all(entry.late or entry.undos[-1].late for entry in new)
        for player in card.players:
            if player.device == phone.device != was.player(player.id).device:
                assert not any(entry.player == player.id for entry in was.sheet.entries)
                assert not self.store.players.scored_as(phone.device)

    def check_standings(self, cards):
        for card in cards:
            assert not card.current or card.current.number <= card.length
            in_play = [
                e for e in card.sheet.entries if e.kind in ("points", "adjustment") and not e.undone_at
            ]
            for player in card.players:
                hands = sum(line.cells[player.id].points or 0 for line in card.rounds if line.finished)
                assert card.totals[player.id] == hands + sum(
                    e.amount for e in in_play if e.player == player.id
                )
        by_table = {card.table.id: card for card in cards}
        for standings in (hall_standings(cards), *map(table_standings, cards)):
            placed = [row for row in standings if row.place]
            scores = [row.score for row in placed]
            assert scores == sorted(scores, reverse=not self.rules.lowest_wins)
            for row in placed:
                lines = by_table[row.player.table].rounds
                assert any(row.player.plays_in(line.number) and line.has_points for line in lines)


@pytest.fixture(scope="module")
def outcomes():
    """Over all the seeds, every way that a score can arrive must come up, or this tests too little."""
    seen = []
    yield seen
    if len(seen) == len(SEEDS):
        assert set().union(*seen) >= {
            None,
            "conflict",
            "seat",
            "over",
            "put-away",
            "adjustment",
            403,
            422,
            507,
        }


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_lost_overwritten_or_misjudged(seed, tmp_path, outcomes):
    night = Night(seed, tmp_path)
    for _ in range(STEPS):
        night.step()
    night.restart(None)
    for phone in night.phones:
        phone.online = True
        while phone.outbox:
            night.send(phone)
    assert all(night.store.entries.get(token) for token in night.answered)
    outcomes.append(night.seen)
    night.store.close()
