"""A game night as it is stored. Points are not stored: they are worked out from these."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from lastbone.game.tiles import Values

# What a player had left when the round ended. A newer one replaces an older one.
ResultKind = Literal["tiles", "total", "last-pair", "away"]
# What happened during play: All Fives' points, a missed call of "Last Bone!", or the host's bonus or
# penalty. These add up.
EventKind = Literal["points", "silent", "adjustment"]
EntryKind = ResultKind | EventKind
RESULT_KINDS: tuple[EntryKind, ...] = ("tiles", "total", "last-pair", "away")
ENTRY_KINDS: tuple[EntryKind, ...] = (*RESULT_KINDS, "points", "silent", "adjustment")
# Why an entry waits for a person before it counts.
HoldReason = Literal["conflict", "seat", "over", "put-away", "reopens"]
HOLD_REASONS: tuple[HoldReason, ...] = ("conflict", "seat", "over", "put-away", "reopens")
MOST_ROUNDS = 200
MOST_POINTS = 9999
LONGEST_REASON = 80
# The device on the scores that a table's camera enters.
BY_CAMERA = "camera"


@dataclass(frozen=True)
class Night:
    """`token` is what it is known by on another device. Nights from before version 4 have none."""

    id: int
    title: str
    game: str
    top: int
    house_rules: Mapping[str, str]
    started_at: str
    closed_at: str | None
    token: str | None = None


@dataclass(frozen=True)
class Table:
    """Play stops after `rounds`, or when someone reaches `target`, or when the host ends it early."""

    id: int
    night: int
    name: str
    key: str = field(repr=False)
    hand_size: int
    rounds: int | None
    target: int | None
    ended_early: bool


@dataclass(frozen=True)
class Player:
    """`device` is the browser that holds this seat. `last_round` is set for someone who left.

    `regular` is the person, who is another player at each table that they sit at. In a game of partners,
    `took_over` is the player whose seat this one took.
    """

    id: int
    table: int
    name: str
    first_round: int
    last_round: int | None
    help_on: bool
    device: str | None = field(repr=False)
    regular: int = 0
    took_over: int | None = None

    def plays_in(self, round_number: int) -> bool:
        return self.first_round <= round_number and (
            self.last_round is None or round_number <= self.last_round
        )


@dataclass(frozen=True)
class RoundNotes:
    """The double that opened a round, and the tiles last seen on the table in it."""

    opening: int | None = None
    layout: tuple[Values, ...] = ()


@dataclass(frozen=True)
class Undo:
    """Someone undid an entry, or with `undone` false brought it back."""

    undone: bool
    by_host: bool
    late: bool
    made_at: str


@dataclass(frozen=True)
class Entry:
    """One line of a score's history. No tiles, with the kind "tiles", means that the player went out.

    `token` is chosen by the sender, so that the same entry sent twice is kept once.
    `replaces` is the token of the result that the sender was looking at: "" for none, None if it did not say.
    `late`: the round was already finished. An entry that is `held` counts only once it is accepted.
    Only an adjustment has a `reason`, or an `amount` below zero.
    """

    token: str
    player: int
    round: int
    kind: EntryKind
    tiles: tuple[Values, ...] = ()
    amount: int = 0
    by_host: bool = False
    photos: tuple[str, ...] = ()
    made_at: str = ""
    undone_at: str | None = None
    device: str | None = field(default=None, repr=False)
    replaces: str | None = None
    late: bool = False
    held: HoldReason | None = None
    accepted_by: Literal["host", "player"] | None = None
    undos: tuple[Undo, ...] = ()
    reason: str = ""

    @property
    def on_card(self) -> bool:
        return self.held is None or self.accepted_by is not None

    @property
    def waiting(self) -> bool:
        return not self.on_card and not self.undone_at


@dataclass(frozen=True)
class ScoreSheet:
    """Everything written down at one table. Entries are oldest first. `held` ones wait, or were not used.

    `others` are the night's other tables at which someone from this one has also sat.
    """

    night: Night
    table: Table
    players: tuple[Player, ...]
    notes: Mapping[int, RoundNotes]
    entries: tuple[Entry, ...]
    held: tuple[Entry, ...] = ()
    others: tuple["ScoreSheet", ...] = ()


def values_from(pairs: Iterable[Sequence[int]]) -> tuple[Values, ...]:
    return tuple((a, b) for a, b in pairs)
