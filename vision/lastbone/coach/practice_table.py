"""A practice table's players and places, by name."""

from dataclasses import replace

from lastbone.game.board import ANYONE, Board, End
from lastbone.game.layout import ME, PUBLIC, Tag
from lastbone.game.status import Status, table_status
from lastbone.game.trains import MY_SEAT
from lastbone.game.words import half

NAMES = ("You", "Robin", "Sam", "Alex", "Jo", "Kit", "Max", "Lee")


def status_of(board: Board) -> Status:
    """A practice table with each train or line named after its owner."""
    tags = [
        Tag(end.at, _owner(end.owner), end.owner in board.marked)
        for end in board.ends + board.waiting
        if board.rules.has_owners and (end.owner != ANYONE or board.rules.shape == "trains")
    ]
    return table_status(replace(board.layout, tags=tuple(tags)), board.rules)


def train_to(board: Board, end: End) -> list[int]:
    """The tiles from the centre out to this end, on a board that was laid one tile at a time."""
    tiles, at = list[int](), end.at
    while at != board.centre:
        tiles.insert(0, at)
        at = board.joints[at - 1].a
    return tiles


def place_name(board: Board, end: End) -> str:
    """Tells one end from another, such as `the 5 on Robin's train`."""
    what = "train" if board.rules.shape == "trains" else "line"
    if end.owner != ANYONE:
        whose = "your" if end.owner == MY_SEAT else f"{NAMES[end.owner]}'s"
        return f"the {half(end.value)} on {whose} {what}"
    if board.rules.shape == "trains":
        return f"the {half(end.value)} on {'a new' if end.at == board.centre else 'the'} public train"
    is_double = len(set(board.tiles[end.at])) == 1
    return f"the {'double ' * is_double}{half(end.value)}"


def _owner(seat: int) -> str:
    return {MY_SEAT: ME, ANYONE: PUBLIC}.get(seat) or NAMES[seat]
