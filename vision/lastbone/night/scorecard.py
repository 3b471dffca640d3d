"""A table's points, worked out from what was written down."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from lastbone.game import InputError, Rules, rules_for
from lastbone.game.match import is_over, missed_round_points
from lastbone.game.tiles import Values
from lastbone.store.records import RESULT_KINDS, Entry, EntryKind, Night, Player, ScoreSheet

EMPTY_SEAT = (
    "A seat is empty, and partners needs four. Under Players and rounds, the host can give the seat to "
    "someone else, or end the game with the totals as they stand."
)
_SHARED: tuple[EntryKind, ...] = ("points", "adjustment")


def rules_of(night: Night) -> Rules:
    return rules_for(night.game, night.top, night.house_rules)


@dataclass(frozen=True)
class Cell:
    """One player's round. `points` is None until it is known; `in_play` was scored along the way.

    `averaged`: the player missed the round, and the table's average stands in for it. With `carried`, what
    stands in is their own score from another table, or that of the partners whom they have joined.
    `adjustment` is the host's bonuses and penalties, a partner's included.
    """

    history: tuple[Entry, ...] = ()
    points: int | None = None
    averaged: bool = False
    carried: bool = False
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
    """`written` is the last round with an entry. `played` holds those who have played a round that counts.

    `seats` gives each player's place round the table. `brought` has the points for each round that a player
    finished at the tables that they were moved from.
    """

    def __init__(self, sheet: ScoreSheet) -> None:
        self.sheet = sheet
        self.table = sheet.table
        self.seats = _seats(sheet.players)
        self.players = tuple(sorted(sheet.players, key=lambda player: self.seats[player.id]))
        self.rules = rules_of(sheet.night)
        self._histories: defaultdict[tuple[int, int], list[Entry]] = defaultdict(list)
        for entry in sheet.entries:
            self._histories[entry.player, entry.round].append(entry)
        written = max((entry.round for entry in sheet.entries if not entry.undone_at), default=0)
        self.rounds = [self._line(number) for number in range(1, written + 1)]
        self.played = {p.id for p in self.players if any(line.was_played_by(p) for line in self.rounds)}
        self.rounds = [self._without_unearned_averages(line) for line in self.rounds]
        self.brought = _brought(sheet)
        for player, points in self.brought.items():
            self._carry(player, points)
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
        """Whoever sits opposite, in a game of partners. One whose seat was taken over has none."""
        others = [p for p in self._team(player) if p != player and not self.is_replaced(p)]
        return others[0] if others and not self.is_replaced(player) else None

    def is_replaced(self, player: Player) -> bool:
        return any(other.took_over == player.id for other in self.players)

    def has_moved(self, player: Player) -> bool:
        elsewhere = (
            other for sheet in self.sheet.others for other in sheet.players if other.last_round is None
        )
        return any(other.regular == player.regular for other in elsewhere)

    def own_score(self, player: Player) -> tuple[int, int]:
        """Their points and their rounds, without anything that stands in for a missed one."""
        played = [line for line in self.rounds if line.was_played_by(player)]
        missed = (line.cells[player.id] for line in self.rounds if not line.was_played_by(player))
        points = sum(line.counted(player.id) for line in played)
        return points + sum(cell.sum_of("adjustment") for cell in missed), len(played)

    def left_early(self, player: Player) -> bool:
        played = self.finished_rounds if self.over else len(self.rounds)
        return player.last_round is not None and player.last_round < played

    def _without_unearned_averages(self, line: RoundLine) -> RoundLine:
        """Averages stand in for missed rounds only for someone who has played one."""
        unearned = {
            p: replace(c, points=None, averaged=False)
            for p, c in line.cells.items()
            if c.averaged and not c.carried and p not in self.played
        }
        return replace(line, cells={**line.cells, **unearned})

    def _carry(self, player: int, points: list[int]) -> None:
        """Round for round; or, from a table that had got further than this one, at their own average."""
        missed = [line for line in self.rounds if line.cells[player].averaged and not self.rules.partners]
        stand_ins = points if len(points) <= len(missed) else [missed_round_points(points)] * len(missed)
        for line, value in zip(missed, stand_ins, strict=False):
            cell = replace(line.cells[player], points=value, carried=True)
            self.rounds[line.number - 1] = replace(line, cells={**line.cells, player: cell})

    def _team(self, player: Player) -> list[Player]:
        """Everyone who has played on their side."""
        if not self.rules.partners or len(set(self.seats.values())) != 4:
            return [player]
        return [p for p in self.players if self.seats[p.id] in self.rules.side(self.seats[player.id])]

    def _cell(self, player: Player, number: int) -> Cell:
        gone = self.rules.partners and self.is_replaced(player) and not player.plays_in(number)
        own = Cell(tuple(self._histories.get((player.id, number), ())))
        team = [Cell(tuple(self._histories.get((p.id, number), ()))) for p in self._team(player)]
        if gone and number >= player.first_round:
            return own
        in_play, adjustment = (sum(cell.sum_of(kind) for cell in team) for kind in _SHARED)
        return replace(own, from_partner=in_play - own.in_play, adjustment=adjustment)

    def _line(self, number: int) -> RoundLine:
        cells = {player.id: self._cell(player, number) for player in self.players}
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
                team = [points[p.id] for p in self._team(player) if p.id in points]
                stand_in = team[0] if team else average
                cells[player.id] = replace(
                    cells[player.id], points=stand_in, averaged=True, carried=bool(team)
                )
        return RoundLine(number, cells, (), finished=True)

    def _points(self, results: Mapping[int, Entry], playing: list[Player]) -> dict[int, int]:
        """The points that are known so far."""
        rules, ids = self.rules, [player.id for player in playing]
        if rules.partners:  # teams go by seat, so a fifth name would quietly change them
            rules.check_players(len(set(self.seats.values())))
            if len(playing) < 4:
                raise InputError(EMPTY_SEAT)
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
        hands = [_hand(entry) for entry in results.values()]
        # Each hand stands alone there, so two who claim to be out are warned of, and hold nothing up.
        points = [rules.settle([hand])[0] for hand in hands] if rules.lowest_wins else rules.settle(hands)
        return dict(zip(results, points, strict=True))


def _seats(players: Sequence[Player]) -> dict[int, int]:
    seats: dict[int, int] = {}
    for player in players:
        seats[player.id] = seats.get(player.took_over or 0, len(set(seats.values())))
    return seats


def _brought(sheet: ScoreSheet) -> dict[int, list[int]]:
    brought: defaultdict[int, list[int]] = defaultdict(list)
    for card in map(Scorecard, sheet.others):
        for was, now in product(card.players, sheet.players):
            earlier = was.last_round is not None and (now.last_round is None or was.id < now.id)
            if was.regular == now.regular and earlier:
                finished = (line for line in card.rounds if line.finished and line.was_played_by(was))
                brought[now.id] += [line.counted(was.id) for line in finished]
    return dict(brought)


def _hand(entry: Entry) -> tuple[Values, ...] | int:
    return entry.tiles if entry.kind == "tiles" else entry.amount
