"""A table's points, worked out from what was written down."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from lastbone.game import InputError, Rules, rules_for
from lastbone.game.match import is_over, missed_round_points
from lastbone.game.tiles import Values
from lastbone.store.records import RESULT_KINDS, Entry, EntryKind, Night, Player, ScoreSheet


def rules_of(night: Night) -> Rules:
    return rules_for(night.game, night.top, night.house_rules)


@dataclass(frozen=True)
class Cell:
    """One player's round. `points` is None until it is known; `in_play` was scored along the way.

    `averaged`: the player missed the round, and is given the table's average for it.
    `adjustment` is the host's bonuses and penalties, a partner's included.
    """

    history: tuple[Entry, ...] = ()
    points: int | None = None
    averaged: bool = False
    from_partner: int = 0
    adjustment: int = 0

    def sum_of(self, kind: EntryKind) -> int:
        return sum(entry.amount for entry in self.history if entry.kind == kind and not entry.undone_at)

    @cached_property
    def results(self) -> list[Entry]:
        return [entry for entry in self.history if entry.kind in RESULT_KINDS and not entry.undone_at]

    @property
    def result(self) -> Entry | None:
        return self.results[-1] if self.results else None

    @property
    def in_play(self) -> int:
        return self.sum_of("points") + self.from_partner

    @property
    def so_far(self) -> int:
        """Everything that is known, whether or not the round is finished."""
        return self.in_play + self.adjustment + (self.points or 0)

    @property
    def away(self) -> bool:
        return self.result is not None and self.result.kind == "away"


@dataclass(frozen=True)
class RoundLine:
    """`problem` says why a round with every hand in still cannot be scored."""

    number: int
    cells: Mapping[int, Cell]
    missing: tuple[Player, ...]
    finished: bool
    problem: str | None = None

    @property
    def has_points(self) -> bool:
        return self.finished or any(cell.in_play for cell in self.cells.values())

    def was_played_by(self, player: Player) -> bool:
        return self.has_points and player.plays_in(self.number) and not self.cells[player.id].away

    def counted(self, player: int) -> int:
        """What the round adds to a total. A hand counts once everyone's is in."""
        cell = self.cells[player]
        return cell.so_far if self.finished else cell.in_play + cell.adjustment


class Scorecard:
    """`written` is the last round with an entry. `played` holds those who have played a round that counts."""

    def __init__(self, sheet: ScoreSheet) -> None:
        self.sheet = sheet
        self.table = sheet.table
        self.players = sheet.players
        self.rules = rules_of(sheet.night)
        self._histories: defaultdict[tuple[int, int], list[Entry]] = defaultdict(list)
        for entry in sheet.entries:
            self._histories[entry.player, entry.round].append(entry)
        written = max((entry.round for entry in sheet.entries if not entry.undone_at), default=0)
        self.rounds = [self._line(number) for number in range(1, written + 1)]
        self.played = {p.id for p in self.players if any(line.was_played_by(p) for line in self.rounds)}
        self.rounds = [self._without_unearned_averages(line) for line in self.rounds]
        self.finished_rounds = sum(line.finished for line in self.rounds)
        self.totals = {p.id: sum(line.counted(p.id) for line in self.rounds) for p in self.players}
        self.written = written
        self.length = self.table.rounds and max(self.table.rounds, written)
        self.put_away = sheet.night.closed_at is not None
        played_out = is_over(self.finished_rounds, self.length, self.totals.values(), self.table.target)
        self.over = self.table.ended_early or played_out
        if not self.over and self.finished_rounds == written:
            self.rounds.append(self._line(written + 1))

    @property
    def current(self) -> RoundLine | None:
        """The first round that is not finished; None once the game is over or its night is put away."""
        return None if self.over or self.put_away else next(line for line in self.rounds if not line.finished)

    def line(self, number: int) -> RoundLine:
        if not 1 <= number <= len(self.rounds):
            raise InputError(f"Round {number} is not being played at this table.")
        return self.rounds[number - 1]

    def player(self, player_id: int | None) -> Player:
        for player in self.players:
            if player.id == player_id:
                return player
        raise InputError("That player is not at this table.")

    def partner(self, player: Player) -> Player | None:
        """Whoever sits opposite, in a game of partners."""
        seat = self.players.index(player)
        others = [other for other in self.rules.side(seat) if other != seat] if len(self.players) == 4 else []
        return self.players[others[0]] if others else None

    def left_early(self, player: Player) -> bool:
        played = self.finished_rounds if self.over else len(self.rounds)
        return player.last_round is not None and player.last_round < played

    def _without_unearned_averages(self, line: RoundLine) -> RoundLine:
        """Averages stand in for missed rounds only for someone who has played one."""
        unearned = {
            p: replace(c, points=None, averaged=False)
            for p, c in line.cells.items()
            if c.averaged and p not in self.played
        }
        return replace(line, cells={**line.cells, **unearned})

    def _line(self, number: int) -> RoundLine:
        cells = {p.id: Cell(tuple(self._histories.get((p.id, number), ()))) for p in self.players}
        shared = self.rules.shared([cell.in_play for cell in cells.values()])
        adjusted = self.rules.shared([cell.sum_of("adjustment") for cell in cells.values()])
        for (player_id, cell), in_play, adjustment in zip(list(cells.items()), shared, adjusted, strict=True):
            cells[player_id] = replace(cell, from_partner=in_play - cell.in_play, adjustment=adjustment)
        playing = [p for p in self.players if p.plays_in(number) and not cells[p.id].away]
        results = {p.id: result for p in playing if (result := cells[p.id].result)}
        missing = tuple(p for p in playing if p.id not in results)
        try:
            points = self._points(results, playing)
        except InputError as error:
            return RoundLine(number, cells, missing, finished=False, problem=str(error))
        cells |= {player: replace(cells[player], points=value) for player, value in points.items()}
        if not playing or len(points) < len(playing):
            return RoundLine(number, cells, missing, finished=False)
        average = missed_round_points([value + cells[player].in_play for player, value in points.items()])
        for player in self.players:
            if player.id not in points and (player.last_round is None or number <= player.last_round):
                cells[player.id] = replace(cells[player.id], points=average, averaged=True)
        return RoundLine(number, cells, (), finished=True)

    def _points(self, results: Mapping[int, Entry], playing: list[Player]) -> dict[int, int]:
        """The points that are known so far."""
        rules, ids = self.rules, [player.id for player in playing]
        if rules.partners:  # teams go by seat, so a fifth name would quietly change them
            rules.check_players(len(self.players))
        if rules.method == "last-pair":
            takers = [player for player, entry in results.items() if entry.kind == "last-pair"]
            if len(takers) > 1:
                raise InputError("Only one player can have taken the last pair.")
            return (
                dict(zip(ids, rules.settle([0] * len(ids), ids.index(takers[0])), strict=True))
                if takers
                else {}
            )
        if len(results) < len(ids) and rules.method not in ("own-hand", "pairs"):
            return {}
        return dict(zip(results, rules.settle([_hand(entry) for entry in results.values()]), strict=True))


def _hand(entry: Entry) -> tuple[Values, ...] | int:
    return entry.tiles if entry.kind == "tiles" else entry.amount
