"""The kinds of page in a lesson. A page sets a position up; the rules engine judges what is done with it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lastbone.coach.commentary import in_short, turned_up
from lastbone.coach.practice import Taken, watched_move
from lastbone.coach.saying import Saying
from lastbone.game.deal import lead_rank
from lastbone.game.games import rules_for
from lastbone.game.memory import MemoryRound
from lastbone.game.notation import parse_layout
from lastbone.game.round import Round
from lastbone.game.rules import Rules
from lastbone.game.status import Status, table_status
from lastbone.game.tiles import Tile, full_set, parse_tiles
from lastbone.game.trains import MY_SEAT


@dataclass(frozen=True)
class _Page:
    """`short` is the text for a child who barely reads. A page on a house rule sets it in `options`."""

    topic: str
    text: str
    short: str
    options: Mapping[str, str] = field(default_factory=dict, kw_only=True, hash=False)

    def saying(self, rules: Rules, taken: Sequence[Taken]) -> Saying:
        """After the moves or answers `taken` so far. Its mood is good once the page has been done well."""
        return Saying(self.text, self.short)


@dataclass(frozen=True)
class Show(_Page):
    """Something to look at: a `table`, or loose `tiles`."""

    table: str = ""
    tiles: str = ""

    def status(self, rules: Rules) -> Status:
        return table_status(parse_layout(self.table, rules), rules)


@dataclass(frozen=True)
class Turn(_Page):
    """One whole turn to play. It is done well if it leaves at most `leaves` tiles and scores `scores`.

    `draws` lie on top of the boneyard, and `used` are doubles that opened earlier rounds.
    """

    table: str
    hand: str
    praise: str
    draws: str = ""
    used: tuple[int, ...] = ()
    first_turn: bool = False
    leaves: int | None = None
    scores: int = 0
    retry: str = ""

    def start(self, rules: Rules) -> Round:
        board = table_status(parse_layout(self.table, rules), rules).board
        hand, draws = parse_tiles(self.hand, rules.top), parse_tiles(self.draws, rules.top)
        named = {*map(Tile.of, board.tiles), *hand, *draws}
        rest = tuple(tile for tile in full_set(rules.top) if tile not in named)
        may_lead = [tile for tile in hand if not (tile.is_double and tile.high in self.used)]
        lead = None if board.tiles else max(may_lead, key=lead_rank)
        runs_due = frozenset([MY_SEAT] if self.first_turn else [])
        return Round(board, (hand, rest[:5]), draws + rest[5:], MY_SEAT, (0, 0), lead, runs_due=runs_due)

    def after(self, rules: Rules, taken: Sequence[Taken]) -> Round:
        state = self.start(rules)
        for place, silent in taken:
            state = watched_move(state, state.moves[place], silent=silent)
        return state

    def saying(self, rules: Rules, taken: Sequence[Taken]) -> Saying:
        if (well := self.done_well(self.after(rules, taken))) is None:
            return super().saying(rules, taken)
        return Saying(self.praise, "Well done!", "good") if well else Saying(self.retry, "Try again", "no")

    def done_well(self, state: Round) -> bool | None:
        """None until the turn is over."""
        if state.turn == MY_SEAT and not state.over:
            return None
        few_enough = self.leaves is None or len(state.hands[MY_SEAT]) <= self.leaves
        return few_enough and state.earned[MY_SEAT] >= self.scores


@dataclass(frozen=True)
class Sum(_Page):
    """What does the first of these hands score? `decoys` are wrong answers to offer with the right one."""

    hands: tuple[str, ...]
    decoys: tuple[int, ...]
    praise: str

    def answer(self, rules: Rules) -> int:
        return rules.settle([parse_tiles(hand, rules.top) for hand in self.hands])[0]

    def choices(self, rules: Rules) -> list[int]:
        return sorted([self.answer(rules), *self.decoys])

    def saying(self, rules: Rules, taken: Sequence[Taken]) -> Saying:
        if not taken:
            return super().saying(rules, taken)
        if (given := self.choices(rules)[taken[-1].place]) == self.answer(rules):
            return Saying(self.praise, f"Yes, {given}!", "good")
        return Saying(f"Not {given}. {self.text}", "Try again", "no")


@dataclass(frozen=True)
class Pairs(_Page):
    """A few tiles face down, to be turned up until two make a pair."""

    grid: str
    praise: str

    def start(self, rules: Rules) -> MemoryRound:
        return MemoryRound(rules, parse_tiles(self.grid, rules.top), ((),), MY_SEAT)

    def after(self, rules: Rules, taken: Sequence[Taken]) -> MemoryRound:
        state = self.start(rules)
        for place, _ in taken:
            state = state.apply(state.moves[place])
        return state

    def saying(self, rules: Rules, taken: Sequence[Taken]) -> Saying:
        if (pair := turned_up(self.after(rules, taken))) is None:
            return super().saying(rules, taken)
        if pair.made:
            return Saying(self.praise, "A pair!", "good")
        text = pair.message.replace("Turn them back.", "Remember them, and turn up another.")
        return Saying(text, in_short(pair))


Page = Show | Turn | Sum | Pairs


@dataclass(frozen=True)
class Lesson:
    rules: Rules
    pages: tuple[Page, ...]

    def rules_on(self, page: Page) -> Rules:
        return rules_for(self.rules.name, self.rules.top, page.options)
