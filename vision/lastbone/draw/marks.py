"""What to point out on a picture of tiles. Diagrams and photos share these, and never use colour alone."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from lastbone.camera.reading import Reading
from lastbone.game.board import NOWHERE, End
from lastbone.game.status import LegalPlay, Status

Kind = Literal["read", "doubt", "wrong", "waiting", "end", "target", "lit"]

COLOURS: dict[Kind, str] = {
    "read": "#157a3c",
    "doubt": "#b45f00",
    "wrong": "#c81e1e",
    "waiting": "#b45f00",
    "end": "#1c5fb8",
    "target": "#157a3c",
    "lit": "#7b2fbe",
}


class Mark(NamedTuple):
    """On a whole tile, or with `half` on the free end of that half."""

    kind: Kind
    tile: int
    label: str = ""
    half: int | None = None


def hand_marks(reading: Reading) -> list[Mark]:
    """Each tile's reading, with a question mark on a doubtful one."""
    return [
        Mark(
            "doubt" if tile.doubts else "read", index, "{}-{}".format(*tile.values) + " ?" * bool(tile.doubts)
        )
        for index, tile in enumerate(reading.tiles)
    ]


def round_marks(reading: Reading, hands: Sequence[Sequence[int]], scores: Sequence[int]) -> list[Mark]:
    """Each hand's tiles, with its score over the first of them. Only a doubtful tile is named."""
    each = hand_marks(reading)
    marks = [each[n] if each[n].kind == "doubt" else Mark("read", n) for hand in hands for n in hand]
    return marks + [Mark("lit", hand[0], str(score), 0) for hand, score in zip(hands, scores, strict=True)]


def table_marks(status: Status, plays: Iterable[LegalPlay] = ()) -> list[Mark]:
    """Open ends, unfinished doubles, wrong plays, and the places where `plays` can go."""
    targets = {(index, play.on) for play in plays for index in play.at}
    board = status.board
    marks = []
    for end in board.waiting:
        marks.append(Mark("waiting", end.at, f"+{end.room}"))
    listed = {(end.at, end.half) for end in status.free_ends}
    for at, half, value in dict.fromkeys(end[:3] for end in board.waiting + board.ends):
        if (at, value) in targets:
            marks.append(Mark("target", at, str(value), half))
        elif (at, half) in listed:
            marks.append(Mark("end", at, str(value), half))
    for problem in status.problems:
        # The first tile of a two-tile problem is the one that was there already.
        blamed = (
            problem.tiles if problem.kind in ("two-open", "duplicate") else problem.tiles[1:] or problem.tiles
        )
        marks += [Mark("wrong", index, "!") for index in blamed]
    return list(dict.fromkeys(marks))


def target(end: End) -> Mark:
    return Mark("target", end.at, str(end.value), end.half)


def pointing(status: Status, ends: Iterable[End] = (), lit: Iterable[int] = ()) -> list[Mark]:
    """The table's usual marks, with these ends and tiles picked out."""
    picked = list(dict.fromkeys(target(end) for end in ends if end.at != NOWHERE))
    usual = [mark for mark in table_marks(status) if mark._replace(kind="target") not in picked]
    return [*(Mark("lit", index) for index in lit), *usual, *picked]


def action_of(marks: Iterable[Mark]) -> list[int]:
    """The tiles to keep in view: where a play can go, else a double that waits, else the last one lit."""
    marks = list(marks)
    targets, waiting, lit = (
        [m.tile for m in marks if m.kind == kind] for kind in ("target", "waiting", "lit")
    )
    return targets or waiting or lit[-1:]
