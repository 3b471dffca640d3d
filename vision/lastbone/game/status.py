"""What the rules make of a layout: open ends, unfinished doubles, problems and legal plays."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lastbone.game import words
from lastbone.game.board import ANYONE, NOWHERE, SPINNER_SIDES, Board, End, Play, plays_on
from lastbone.game.deal import lead_rank
from lastbone.game.layout import ME, Layout
from lastbone.game.problems import Problem, capacity, find_problems, still_needed, tile_problems
from lastbone.game.refusals import why_not_tile
from lastbone.game.rules import Rules
from lastbone.game.tiles import Tile
from lastbone.game.trains import MY_SEAT, Train, find_trains, starts, train_problems
from lastbone.game.tree import Tree, grow, likely_centres, main_part


@dataclass(frozen=True)
class Formation:
    """An unfinished opening or foot, on tile `at`."""

    double: int
    missing: int
    at: int

    @property
    def message(self) -> str:
        return words.sentence(words.needs(self.double, self.missing))


@dataclass(frozen=True)
class LegalPlay:
    """`tile` may be laid on a free `on`, against any tile in `at`. Only All Fives has `points`."""

    tile: Tile
    on: int
    at: tuple[int, ...]
    points: int | None = None


@dataclass(frozen=True)
class Pair:
    """The tiles turned up in Concentration."""

    tiles: tuple[int, ...]
    total: int
    target: int

    @property
    def made(self) -> bool:
        return len(self.tiles) == 2 and self.total == self.target

    @property
    def message(self) -> str:
        if len(self.tiles) == 1:
            return f"That tile has {self.total}. Its partner has {self.target - self.total}."
        if self.made:
            return f"They make {self.target}. Keep them and go again."
        return f"They make {self.total}, not {self.target}. Turn them back."


@dataclass(frozen=True)
class Status:
    """Indexes are those of `layout.tiles`. Tiles not joined to the rest play no part."""

    layout: Layout
    board: Board
    tree: Tree | None = None
    problems: tuple[Problem, ...] = ()
    notices: tuple[str, ...] = ()
    trains: tuple[Train, ...] = ()
    pair: Pair | None = None

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def free_ends(self) -> tuple[End, ...]:
        """One entry for each free end of an arm, blocked or not."""
        board, shape = self.board, self.rules.shape
        if shape == "trains":
            return tuple(end for end in board.ends + board.waiting if end.at != board.centre)
        ends: list[End] = []
        for end in board.ends:
            short_sides_shut = end.at == board.centre and end.room > SPINNER_SIDES - 2
            ends += [end] * (end.room - 2 * short_sides_shut)
        return tuple(ends)

    @property
    def open_ends(self) -> tuple[int, ...]:
        return tuple(sorted(end.value for end in self.free_ends))

    @property
    def incomplete(self) -> tuple[Formation, ...]:
        waiting = self.board.waiting if self.rules.shape == "feet" else ()
        return tuple(Formation(end.value, end.room, end.at) for end in waiting)

    @property
    def spinner(self) -> int | None:
        return self.board.centre if self.rules.shape == "spinner" else None

    @property
    def count(self) -> int | None:
        """The ends added up, in All Fives."""
        return self.board.total if self.rules.scores_in_play else None

    def places(self, hand: Iterable[Tile]) -> list[Play]:
        """Every tile of this hand with every end that it may go on."""
        if self.tree or self.rules.shape == "grid":
            return plays_on(self.board.usable(MY_SEAT), hand)
        if self.rules.lead == "highest":
            return [Play.lead(tile) for tile in sorted(hand, key=lead_rank)[-1:]]
        return [Play.lead(tile) for tile in hand if tile.is_double]

    def plays(self, hand: Iterable[Tile]) -> tuple[LegalPlay, ...]:
        found: dict[tuple[Tile, int, int | None], set[int]] = {}
        scored = self.rules.scores_in_play
        for play in self.places(hand):
            points = self.board.lay(play, MY_SEAT).points if scored else None
            found.setdefault((play.tile, play.end.value, points), set()).add(play.end.at)
        return tuple(
            LegalPlay(tile, on, tuple(sorted(at - {NOWHERE})), points)
            for (tile, on, points), at in found.items()
        )

    def why_not(self, tile: Tile) -> str | None:
        """Why this tile cannot be laid now; None if it can."""
        if self.places([tile]):
            return None
        if self.rules.shape == "grid":
            return f"Tiles are not laid in {self.rules.title}."
        if not self.tree:
            return "A double must open the round."
        return why_not_tile(self.board, self.board.usable(MY_SEAT), tile)


def table_status(layout: Layout, rules: Rules) -> Status:
    """Judge any layout, however faulty."""
    if rules.shape == "grid":
        return _turned_up(layout, rules)
    if not layout.tiles:
        return Status(layout, Board(rules))
    centres = [] if rules.shape == "line" else likely_centres(layout)
    if layout.ordered and rules.shape != "spinner":
        centres = []
    trees = [grow(layout, root) for root in centres or main_part(layout)[:1]]
    if rules.shape == "feet" and len(trees) > 1:  # the opening is the double that best explains the table
        trees.sort(key=lambda tree: len(find_problems(tree, rules)))
    tree = trees[0]
    has_centre = rules.shape != "line" and layout.is_double(tree.root)
    trains = find_trains(tree) if rules.has_owners and has_centre else []
    board = _board(tree, rules, trains, has_centre)
    problems = (*find_problems(tree, rules), *train_problems(trains, rules))
    notices = tuple(_notices(tree, board, trains, centre_guessed=len(centres) > 1))
    return Status(layout, board, tree, problems, notices, tuple(trains))


def _board(tree: Tree, rules: Rules, trains: list[Train], has_centre: bool) -> Board:
    layout = tree.layout
    seats = {index: train.seat for train in trains for index in train.tiles}
    ends: list[End] = []
    waiting: list[End] = []
    for index in sorted(tree.order):
        values, children, owner = layout.tiles[index], tree.children[index], seats.get(index, ANYONE)
        if missing := still_needed(tree, index, rules):
            waiting.append(End(index, int(index != tree.root), values[0], missing, owner))
        elif index == tree.root and has_centre and rules.shape == "trains":
            ends += starts(tree, trains, rules)
        elif layout.is_double(index):
            if (room := capacity(tree, index, rules) - len(children)) > 0:
                ends.append(End(index, int(index != tree.root), values[0], room, owner))
        else:
            halves = (0, 1) if index == tree.root else (tree.free_half(index),)
            covered = {joint.a_half for joint in children}
            ends += [End(index, half, values[half], 1, owner) for half in halves if half not in covered]
    marked = frozenset(train.seat for train in trains if train.marked)
    centre = tree.root if has_centre else None
    return Board(rules, layout.tiles, layout.joints, tuple(ends), tuple(waiting), centre, marked)


def _notices(tree: Tree, board: Board, trains: list[Train], centre_guessed: bool) -> Iterator[str]:
    rules, tiles = board.rules, tree.layout.tiles
    for end in board.waiting:
        left = rules.top + 1 - len({Tile.of(tiles[i]) for i in tree.order if end.value in tiles[i]})
        if left < end.room:
            remain = f"only {words.count(left)} {'is' if left == 1 else 'are'}" if left > 0 else "none is"
            need = words.needs(end.value, end.room)
            yield words.sentence(f"{need}, but {remain} off the table, so it can never be filled")
        elif rules.shape == "trains":
            yield f"The double {words.half(end.value)} must be covered before any other play."
    last = len(tiles) - 1
    if rules.play_again and tree.layout.ordered and last in tree.parent and tree.layout.is_double(last):
        yield f"Whoever has just laid {Tile.of(tiles[last])} owes one more tile, or a marker on their train."
    if centre_guessed and rules.shape != "feet":
        role = "spinner" if rules.shape == "spinner" else "centre"
        guess = Tile.of(tiles[tree.root])
        yield f"The table does not show which double came first. {guess} is taken as the {role}."
    if trains and not any(train.owner == ME for train in trains):
        what = "train" if rules.shape == "trains" else "line"
        yield f"Your own {what} has not been named, so plays may include some on other players' {what}s."


def _turned_up(layout: Layout, rules: Rules) -> Status:
    indexes = list(range(len(layout.tiles)))
    problems = list(tile_problems(layout, indexes, rules))
    if len(indexes) > 2:
        message = f"{len(indexes)} tiles are face up, and a turn shows only two."
        problems.append(Problem("too-many", tuple(indexes), message))
    pair = (
        Pair(tuple(indexes), sum(map(sum, layout.tiles)), 2 * rules.top) if len(indexes) in (1, 2) else None
    )
    return Status(layout, Board(rules, layout.tiles), problems=tuple(problems), pair=pair)
