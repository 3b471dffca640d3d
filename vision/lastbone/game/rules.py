"""A game's rules as data, read by the board, the round and the scorer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from lastbone.game import scoring
from lastbone.game.errors import InputError
from lastbone.game.tiles import Values, full_set

Shape = Literal["feet", "line", "spinner", "trains", "grid"]
Lead = Literal["unused-double", "countdown", "highest", "none"]
Drawing = Literal["never", "one-may-keep", "one", "until-able"]


@dataclass(frozen=True)
class Option:
    """A house rule. `choices` maps each value to its label, default first."""

    name: str
    label: str
    choices: Mapping[str, str]
    any_number: bool = False

    @property
    def default(self) -> str:
        return next(iter(self.choices))

    def checked(self, value: object) -> str:
        text = str(value).strip().lower()
        if self.any_number and text.isdecimal() and len(text) < 6 and (int(text) or "0" in self.choices):
            return str(int(text))
        if text in self.choices:
            return text
        others = ", or another whole number up to 99999" if self.any_number else ""
        raise InputError(
            f"{self.name} cannot be {str(value)!r}. Choose from {', '.join(self.choices)}{others}."
        )


@dataclass(frozen=True)
class Preset:
    """House rules under a name. `differs` says in a line how they differ from the standard game."""

    name: str
    title: str
    differs: str
    options: Mapping[str, str] = field(hash=False)


STANDARD = Preset("standard", "Standard", "No house rules.", {})


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    summary: str
    usual_top: int
    build: Callable[[int, Mapping[str, str]], "Rules"] = field(repr=False)
    options: tuple[Option, ...] = ()
    presets: tuple[Preset, ...] = (STANDARD,)


@dataclass(frozen=True)
class Rules:
    """One game, on one set, with its house rules chosen."""

    game: Game = field(compare=False, repr=False)
    top: int
    options: Mapping[str, str] = field(hash=False)
    shape: Shape
    lead: Lead
    drawing: Drawing
    hand_size: Callable[[int, int], int] = field(compare=False, repr=False)
    method: scoring.Method = "own-hand"
    opening: int = 0  # tiles that the first double must take before any other play
    toes: int = 0  # the same for each later double
    several: Literal["no", "may", "must"] = "no"  # laying more toes in one turn
    last_bone: bool = False
    double_blank: int = 0
    blank_half: int = 0
    partners: bool = False
    own_lines: bool = False
    public_trains: int = 0
    mark_only_if_stuck: bool = False
    first_run: bool = False  # a first turn may be a whole run on the player's own train
    play_again: bool = False  # whoever lays a double owes one more tile
    sets_aside: bool = False  # the round's double is put in the centre before the deal
    target: int | None = None

    @property
    def name(self) -> str:
        return self.game.name

    @property
    def title(self) -> str:
        return self.game.title

    @property
    def lowest_wins(self) -> bool:
        return self.method == "own-hand"

    @property
    def fewest_players(self) -> int:
        return 4 if self.partners else 2

    @property
    def scores_in_play(self) -> bool:
        return self.shape == "spinner"

    @property
    def has_owners(self) -> bool:
        return self.shape == "trains" or self.own_lines

    @property
    def usual_rounds(self) -> int | None:
        """Rounds in a full game; None when it is played to a target."""
        if self.lead in ("unused-double", "countdown"):
            return self.top + 1
        return None if self.target else 5

    @property
    def tiles_choose_starter(self) -> bool:
        """Otherwise the start is drawn by lot, and passes round the table."""
        return self.lead != "none" and not self.sets_aside

    @property
    def usually_draws(self) -> bool:
        """For advice without sight of the boneyard. Partners are dealt the whole of a double-6 set."""
        return self.drawing != "never" and not (self.partners and self.top == 6)

    def side(self, seat: int) -> tuple[int, ...]:
        """The seats that score together with this one, itself included."""
        return scoring.TEAMS[seat % 2] if self.partners else (seat,)

    def weight(self, tile: Values) -> int:
        """A tile's pips, and whatever its blanks cost."""
        return sum(tile) + self.blank_half * (0 in tile) if any(tile) else self.double_blank

    def blank_rule(self, tiles: Iterable[Values] = ((0, 0),)) -> str:
        """What blanks cost, as a sentence; empty if it makes no difference to these tiles."""
        blanks = [tile for tile in tiles if self.weight(tile) != sum(tile)]
        if blanks and self.blank_half:
            return f"Each blank half counts {self.blank_half}."
        return f"The double blank counts {self.double_blank}." if blanks else ""

    def tile_score(self, tile: Values) -> int:
        """What one tile counts against its holder."""
        return scoring.nearest_five(sum(tile)) if self.method == "fives-by-tile" else self.weight(tile)

    def hand_score(self, tiles: Iterable[Values]) -> int:
        """What a hand counts in this game; in Concentration, the pairs in a pile."""
        if self.shape == "grid":
            return len(scoring.pair_up(list(tiles), 2 * self.top))
        total = sum(map(self.tile_score, tiles))
        return scoring.nearest_five(total) if self.method == "fives-by-hand" else total

    def settle(self, hands: Sequence[Iterable[Values] | int], last: int | None = None) -> tuple[int, ...]:
        """Each player's points for a finished round.

        A hand is its tiles, empty for whoever went out, or just its total. In Concentration it is a
        pile or a number of pairs, and `last` is the seat that took the last pair.
        """
        tallies = [self._tally(hand) for hand in hands]
        if self.partners and tallies:
            self.check_players(len(tallies))
            return scoring.settle_partners(tallies)
        return scoring.settle(self.method, tallies, last)

    def winners(self, hands: Sequence[Iterable[Values] | int]) -> tuple[int, ...]:
        """The seats that won a round which ended with these hands, whatever was scored during play."""
        tallies = [self._tally(hand) for hand in hands]
        if self.partners:
            return scoring.winning_team(tallies)
        if self.lowest_wins:
            best = min((tally.score, not tally.out) for tally in tallies)
            return tuple(seat for seat, tally in enumerate(tallies) if (tally.score, not tally.out) == best)
        return () if (winner := scoring.round_winner(tallies)) is None else (winner,)

    def _tally(self, hand: Iterable[Values] | int) -> scoring.Tally:
        if isinstance(hand, int):
            rounded = self.method in ("fives-by-tile", "fives-by-hand")
            return scoring.Tally(hand, scoring.nearest_five(hand) if rounded else hand, None, out=False)
        tiles = list(hand)
        pips = [sum(tile) for tile in tiles]
        return scoring.Tally(sum(pips), self.hand_score(tiles), min(pips, default=0), out=not tiles)

    def largest_hand_size(self, players: int) -> int:
        return (len(full_set(self.top)) - self.sets_aside) // players

    def suggested_hand_size(self, players: int) -> int:
        """0 in Concentration, where nobody holds tiles."""
        self.check_players(players)
        if self.shape == "grid":
            return 0
        return max(1, min(self.hand_size(self.top, players), self.largest_hand_size(players)))

    def check_players(self, players: int) -> None:
        if self.partners and players != 4:
            raise InputError(f"Partners is a game for exactly 4 players, not {players}.")
        if players < 2:
            raise InputError("A game needs at least 2 players.")
        if self.own_lines and players > 4:
            raise InputError("A spinner has four sides, so at most 4 players can have lines of their own.")
        if self.largest_hand_size(players) < 1:
            raise InputError(f"A double-{self.top} set has too few tiles for {players} players.")

    def check_deal(self, players: int, hand_size: int) -> None:
        self.check_players(players)
        if self.shape == "grid":
            return
        if hand_size < 1:
            raise InputError("Each player needs at least 1 tile.")
        if hand_size > (most := self.largest_hand_size(players)):
            raise InputError(
                f"A double-{self.top} set cannot deal {hand_size} tiles each to {players} players. "
                f"The most that fits is {most} each."
            )


def leaving_a_third(top: int, players: int) -> int:
    """The largest hand that leaves a third of the set in the boneyard."""
    return len(full_set(top)) * 2 // 3 // players


def or_fewer(size: int, top: int, players: int) -> int:
    """`size`, unless that empties the boneyard once the round's double is set aside."""
    return size if size * players < len(full_set(top)) - 1 else leaving_a_third(top, players)
