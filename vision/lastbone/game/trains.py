"""Whose train or line is whose, from the tags that a person has set."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from lastbone.game.board import ANYONE, End
from lastbone.game.layout import ME, PUBLIC
from lastbone.game.problems import Problem
from lastbone.game.rules import Rules
from lastbone.game.tree import Tree

MY_SEAT = 0


@dataclass(frozen=True)
class Train:
    """`tiles` run outwards from the centre, and are none for a train not yet started."""

    tiles: tuple[int, ...]
    end: int
    owner: str | None
    marked: bool
    seat: int


def find_trains(tree: Tree) -> list[Train]:
    """Once my own train is known, an untagged one is another player's. Until then it might be anyone's."""
    layout = tree.layout
    know_mine = any(tag.owner == ME for tag in layout.tags)
    arms = [tree.arm(joint.b) for joint in sorted(tree.children[tree.root], key=lambda joint: joint.b)]
    tags = [next((tag for tag in reversed(layout.tags) if tag.tile in arm), None) for arm in arms]
    started = {tag.owner for tag in tags if tag}
    unstarted = [tag for tag in layout.tags if tag.tile == tree.root and tag.owner not in {*started, PUBLIC}]
    trains = []
    for number, (arm, tag) in enumerate(
        [*zip(arms, tags, strict=True), *(([], tag) for tag in unstarted)], 1
    ):
        owner = tag.owner if tag else None
        if owner == PUBLIC or (owner is None and not know_mine):
            seat = ANYONE
        else:
            seat = MY_SEAT if owner == ME else number
        end = layout.tiles[arm[-1]][tree.free_half(arm[-1])] if arm else layout.tiles[tree.root][0]
        marked = tag.marked if tag else any(tile in layout.marked for tile in arm)
        trains.append(Train(tuple(arm), end, owner, marked, seat))
    return trains


def starts(tree: Tree, trains: list[Train], rules: Rules) -> list[End]:
    """Trains that may still be started from the centre."""
    centre, value = tree.root, tree.layout.tiles[tree.root][0]
    ends = [End(centre, 0, value, 1, train.seat) for train in trains if not train.tiles]
    public = rules.public_trains - sum(train.owner == PUBLIC for train in trains)
    if not any(train.owner == ME for train in trains):
        public = rules.top  # mine may be one that has not been started
    return [*ends, End(centre, 0, value, public)] if public > 0 else ends


def train_problems(trains: list[Train], rules: Rules) -> Iterator[Problem]:
    for owner, number in Counter(train.owner for train in trains if train.owner).items():
        firsts = tuple(train.tiles[0] for train in trains if train.owner == owner and train.tiles)
        if owner == PUBLIC and number > rules.public_trains:
            message = f"The house rules allow {rules.public_trains} public, and this table has {number}."
            yield Problem("too-many-trains", firsts, message)
        elif owner != PUBLIC and number > 1:
            who = "You have" if owner == ME else f"{owner} has"
            yield Problem("too-many-trains", firsts, f"{who} {number} trains, and each player has only one.")
