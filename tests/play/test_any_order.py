"""Seeded rounds on two phones: photos of every kind in any order, corrections, undo, Back and restarts."""

from random import Random

import pytest
from evening import Evening
from knowing import fix, from_across, held, key_in, listed, misreading, playable, seen_of, show
from tabs import Tab

from lastbone.game import Tile, full_set, parse_tiles
from lastbone.hosts.streamlit.server import Server
from lastbone.play import round as rounds
from lastbone.screens.my_game import my_game, position_now
from lastbone.store.lines import Named, Where

LINES = "6-6 6-2 2-5 5-1 1-4 4-0 0-3", "4-4 4-2 2-0 0-6 6-5 5-3 3-1", "3-3 3-2 2-1 1-6 6-4 4-5 5-0"
SCREENS = "home", "score", "table", "child", "first-game", "round", "night", "live"


class Party:
    """The camera always takes the second tile's free half for a 9, which the set has."""

    def __init__(self, data, seed):
        self.random, self.app = Random(seed), Server(data)
        self.night = Evening(self.app.store, "Ann Bo", game="draw", top=9, rounds=9)
        self.tabs = {who: Tab(self.app, "night", table=self.night.table).tap(who) for who in ("Ann", "Bo")}
        self.number, self.filed, self.history = 0, {}, []
        self.next_round()

    def next_round(self):
        if self.number:
            self.night.play(self.number, Ann=1, Bo="")
        self.number, self.down = min(self.number + 1, 8), 3
        self.line = LINES[self.number % 3].split()
        spare = sorted({*full_set(6)} - {*parse_tiles(" ".join(self.line))})
        self.random.shuffle(spare)
        self.racks = {"Ann": list(map(str, spare[:3])), "Bo": list(map(str, spare[3:6]))}
        self.boneyard = list(map(str, spare[6:]))
        self.second = tuple(map(int, self.line[1].split("-")))

    def picture(self, who, of):
        seen = seen_of(
            " ".join(self.line[: self.down]) * ("table" in of),
            *[" ".join(self.racks[who])] * ("rack" in of),
            kind="rack",
        )
        seen = misreading(seen, str(Tile.of(self.second)), (self.second[0], 9)) if "table" in of else seen
        return from_across(seen) if self.random.random() < 0.5 else seen

    def step(self):
        random, who = self.random, self.random.choice(["Ann", "Bo"])
        tab, wrong = self.tabs[who].go("table"), str(Tile.of((self.second[0], 9)))
        actions = ["photo"] * 5 + [
            "play",
            "fix",
            "fix",
            "draw",
            "undo",
            "switch",
            "back",
            "late",
            "restart",
            "next",
        ]
        match random.choice(actions):
            case "photo":
                of = random.choice(["table", "rack", "table rack", "table rack", ""])
                show(
                    tab.go(random.choice(["home", "table"])),
                    random.choice(["any", "table", "rack"]),
                    self.picture(who, of),
                )
            case "play":
                self.down = min(self.down + 1, len(self.line))
            case "fix" if wrong in listed(tab):
                fix(tab, wrong).tap("Change the 9").tap(str(self.second[1]))
            case "draw" if tab.buttons("I drew a tile"):
                self.racks[who].append(self.boneyard.pop())
                assert self.racks[who][-1] in held(key_in(tab.tap("I drew a tile"), self.racks[who][-1]))
            case "undo" if tab.buttons("Undo"):
                before = self.lines(self.number)
                tab.tap("Undo")
                (gone,) = before.keys() - self.lines(self.number).keys()
                assert before[gone].device == tab.ctx.visitor.device
                del self.filed[gone]
            case "switch" if tab.buttons("Score"):
                before = held(tab), listed(tab), playable(tab)
                shown = tab.page.select_one(".switch [aria-pressed=true]").get_text()
                tab.tap("Score").tap("Round end").tap(shown)
                assert not before[0] or (held(tab), listed(tab), playable(tab)) == before
            case "back" if self.history:
                show(tab.go(random.choice(self.history)), "table", self.picture(who, "table"))
            case "late" if self.number > 1:
                before = self.lines(self.number)
                show(
                    tab, "table", seen_of("1-1 1-2"), where=Where(self.night.table, self.number - 1), age=900
                )
                assert self.lines(self.number) == before
                self.filed |= dict.fromkeys(self.lines(self.number - 1), self.number - 1)
            case "restart":
                before = self.pages()
                self.app.close()
                rounds._reached.clear()
                self.app = Server(self.app.data)
                self.night.store = self.app.store
                self.night.keeper = type(self.night.keeper)(self.app.store, self.night.keeper.visitor)
                for name, old in self.tabs.items():
                    self.tabs[name] = Tab(self.app, table=self.night.table, device=old.ctx.visitor.device)
                assert self.pages() == before
            case "next" if self.number < 8:
                self.history.append(f"round?table={self.night.table}&round={self.number}")
                self.next_round()

    def pages(self):
        return [(listed(tab.go("table")), held(tab), playable(tab)) for tab in self.tabs.values()]

    def lines(self, number):
        return {line.id: line for line in self.app.store.journal.lines(Where(self.night.table, number), "")}

    def check(self):
        now = self.lines(self.number)
        self.filed = dict.fromkeys(now, self.number) | self.filed
        assert {line: n for n in range(1, self.number + 1) for line in self.lines(n)} == self.filed
        true = {str(Tile.of(tile)) for tile in parse_tiles(" ".join(self.line[: self.down]))}
        wrong = str(Tile.of((self.second[0], 9)))
        for who, tab in self.tabs.items():
            written = tab.go("home").ctx.store.database.row("SELECT total_changes()")[0]
            tab.go(self.random.choice(SCREENS)).go("table")
            assert self.app.store.database.row("SELECT total_changes()")[0] == written
            position = position_now(tab.ctx, my_game(tab.ctx))
            laid = {*map(str, position.table.laid)} if position.table else set()
            assert laid <= true | {wrong} and {*playable(tab)} <= {*held(tab)} <= {*self.racks[who]}
            theirs = {tile for other, rack in self.racks.items() if other != who for tile in rack}
            assert not theirs & {*listed(tab)}
            seen = {line.id for line in position.play.lines if line.part in ("table", "rack")}
            fixes = [line.said for line in now.values() if isinstance(line.said, Named)]
            if any(view[0] in seen for said in fixes for view in said.tiles[0][0]):
                assert wrong not in laid


@pytest.mark.parametrize("seed", range(4))
def test_no_statement_is_lost_no_line_changes_round_and_no_advice_is_made_up(tmp_path, seed):
    party = Party(tmp_path, seed)
    try:
        for _ in range(45):
            party.step()
            party.check()
    finally:
        party.app.close()
