"""Everything on a table that breaks the rules of the chosen game."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from lastbone.game import words
from lastbone.game.board import SPINNER_SIDES
from lastbone.game.layout import Layout
from lastbone.game.rules import Rules
from lastbone.game.tiles import Tile
from lastbone.game.tree import Tree


@dataclass(frozen=True)
class Problem:
    kind: str
    tiles: tuple[int, ...]
    message: str


def capacity(tree: Tree, index: int, rules: Rules) -> int:
    """How many tiles may be played outwards from a double."""
    if index != tree.root:
        return rules.toes or 1
    # A centre can have a train for every tile that matches it.
    return {"feet": rules.opening, "spinner": SPINNER_SIDES, "trains": rules.top}.get(rules.shape, 2)


def still_needed(tree: Tree, index: int, rules: Rules) -> int:
    """Tiles that a double must still take before play goes on elsewhere."""
    if not tree.layout.is_double(index):
        return 0
    needed = rules.opening if index == tree.root else rules.toes
    return max(0, needed - len(tree.children[index]))


def find_problems(tree: Tree, rules: Rules) -> list[Problem]:
    blocked = _blocked_in_order if tree.layout.ordered else _blocked_as_seen
    return [
        *_mismatches(tree),
        *tile_problems(tree.layout, sorted(tree.order), rules),
        *_no_opening(tree, rules),
        *_crowded(tree, rules),
        *blocked(tree, rules),
    ]


def tile_problems(layout: Layout, indexes: list[int], rules: Rules) -> Iterator[Problem]:
    first_seen: dict[Tile, int] = {}
    for index in indexes:
        tile = Tile.of(layout.tiles[index])
        if tile.high > rules.top:
            yield Problem("outside-set", (index,), f"{tile} is not in a double-{rules.top} set.")
        if first_seen.setdefault(tile, index) != index:
            message = f"{tile} is on the table twice, and a set has only one."
            yield Problem("duplicate", (first_seen[tile], index), message)


def _name(tree: Tree, index: int) -> Tile:
    return Tile.of(tree.layout.tiles[index])


def _mismatches(tree: Tree) -> Iterator[Problem]:
    layout = tree.layout
    for joint in (*tree.parent.values(), *tree.loops):
        if layout.matches(joint) and joint not in tree.loops:
            continue
        a, b = _name(tree, joint.a), _name(tree, joint.b)
        wanted, given = layout.tiles[joint.a][joint.a_half], layout.tiles[joint.b][joint.b_half]
        if wanted != given:
            message = f"{b} does not match {a}: {words.a_half(given)} is touching {words.a_half(wanted)}."
            yield Problem("mismatch", (joint.a, joint.b), message + " Turn it round." * (wanted in b))
        else:
            yield Problem(
                "loop", (joint.a, joint.b), f"{a} and {b} join two arms into a loop. Move them apart."
            )


def _no_opening(tree: Tree, rules: Rules) -> Iterator[Problem]:
    if rules.shape in ("feet", "trains") and not tree.layout.is_double(tree.root):
        yield Problem("no-opening", (tree.root,), f"A round of {rules.title} starts from a double.")


def _crowded(tree: Tree, rules: Rules) -> Iterator[Problem]:
    for index in tree.order:
        joints = tree.children[index]
        if not joints or (
            len(joints) == 1 and (index == tree.root or joints[0].a_half == tree.free_half(index))
        ):
            continue
        tile = _name(tree, index)
        if tile.is_double:
            room = capacity(tree, index, rules)
            if len(joints) <= room:
                continue
            extra = tuple(sorted(joint.b for joint in joints)[room:])
            if room > 2:
                message = f"The double {words.half(tile.high)} takes {room} tiles, and it has {len(joints)}."
                yield Problem("too-many", (index, *extra), message)
            else:
                yield Problem(
                    "branch", (index, *extra), f"The line branches at {tile}, which {rules.title} forbids."
                )
            continue
        on_half = Counter([tree.parent[index].b_half] if index in tree.parent else [])
        for joint in sorted(joints, key=lambda joint: joint.b):
            on_half[joint.a_half] += 1
            if on_half[joint.a_half] > 1:
                message = f"{_name(tree, joint.b)} branches off {tile}, where a tile had already been played."
                yield Problem("branch", (index, joint.b), message)


def _too_soon(tree: Tree, double: int, index: int, missing: int) -> Problem:
    need = words.needs(tree.layout.tiles[double][0], missing).replace("needs", "still needed")
    return Problem("played-while-blocked", (double, index), f"{_name(tree, index)} was played while {need}.")


def _blocked_in_order(tree: Tree, rules: Rules) -> Iterator[Problem]:
    waiting: dict[int, int] = {}
    for index in sorted(tree.order):
        parent = tree.parent[index].a if index in tree.parent else None
        if parent is not None and parent in waiting:
            waiting[parent] -= 1
        elif waiting:
            double, missing = next(iter(waiting.items()))
            yield _too_soon(tree, double, index, missing)
        if tree.layout.is_double(index):
            waiting[index] = rules.opening if index == tree.root else rules.toes
        waiting = {double: missing for double, missing in waiting.items() if missing}


def _blocked_as_seen(tree: Tree, rules: Rules) -> Iterator[Problem]:
    """Without the order of play: tiles beyond an unfinished double, and two doubles unfinished at once."""
    waiting = [index for index in tree.order if still_needed(tree, index, rules)]
    for double in waiting:
        for toe in tree.children[double]:
            for beyond in tree.children[toe.b]:
                yield _too_soon(tree, double, beyond.b, still_needed(tree, double, rules))
    feet = [index for index in waiting if index != tree.root]
    if len(feet) > 1:
        names = words.either([str(_name(tree, index)) for index in feet], "and")
        yield Problem(
            "two-open", tuple(feet), f"{names} are waiting at once. Finish one double before the next."
        )
