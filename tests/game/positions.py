"""Positions for worked examples, and every game with every house rule."""

from dataclasses import replace
from itertools import product
from random import Random

from game.naive_referee import Referee

from lastbone.game import GAMES, Joint, Layout, Tile, parse_tiles, rules_for
from lastbone.game.board import Play
from lastbone.game.moves import Action
from lastbone.game.notation import parse_layout
from lastbone.game.round import Round
from lastbone.game.status import table_status

HAND_GAMES = [name for name in GAMES if name != "concentration"]


# These change the deal or the count, and never which moves are offered.
NOT_OF_PLAY = ("target", "deal", "double-blank", "blank-half")


def every_way_to_play(game):
    options = [option for option in GAMES[game].options if option.name not in NOT_OF_PLAY]
    return [
        dict(zip([o.name for o in options], values, strict=True))
        for values in product(*(o.choices for o in options))
    ]


def any_house_rules(game, random):
    return {option.name: random.choice(list(option.choices)) for option in GAMES[game].options}


def referee_of(state):
    """For a round as dealt."""
    rules, centre = state.rules, state.board.tiles[0] if state.board.tiles else None
    return Referee(rules.name, rules.top, rules.options, state.hands, state.boneyard, state.turn, centre)


def plain(move):
    """A move as the referee writes it."""
    return move.value if isinstance(move, Action) else (move.tile, move.end.at, move.on, move.end.owner)


def status_of(game, top, layout, **options):
    rules = rules_for(game, top, {name.replace("_", "-"): value for name, value in options.items()})
    return table_status(parse_layout(layout, rules), rules)


def position(game, top, layout, hands, boneyard="", **options):
    """A round at the start of seat 0's turn. Mexican Train starts from its centre, before first turns."""
    board = status_of(game, top, layout, **options).board
    runs_due = frozenset()
    if game == "mexican-train":
        board = type(board)(board.rules).lay(Play.lead(Tile.of(board.tiles[0])), players=len(hands))
        runs_due = frozenset(range(len(hands)) if board.rules.first_run else ())
    held = tuple(map(parse_tiles, hands))
    return Round(board, held, parse_tiles(boneyard), 0, (0,) * len(hands), runs_due=runs_due)


def play(state, text, owner=None):
    """The offered play of this tile, written with its matched half first."""
    on, other = map(int, text.split("-"))
    plays = (move for move in state.moves if isinstance(move, Play))
    return next(
        p for p in plays if p.tile == Tile.of((on, other)) and p.on == on and owner in (None, p.end.owner)
    )


def as_photographed(layout, seed):
    """The same table with tiles and joints in any order and direction."""
    random = Random(seed)
    place = random.sample(range(len(layout.tiles)), len(layout.tiles))
    flip = [random.randrange(2) for _ in layout.tiles]
    tiles = [None] * len(place)
    for index, values in enumerate(layout.tiles):
        tiles[place[index]] = values[::-1] if flip[index] else values
    joints = []
    for a, a_half, b, b_half in layout.joints:
        sides = [(place[a], a_half ^ flip[a]), (place[b], b_half ^ flip[b])]
        random.shuffle(sides)
        joints.append(Joint(*sides[0], *sides[1]))
    random.shuffle(joints)
    return Layout(tuple(tiles), tuple(joints))


def with_hidden_tiles_changed(state, random):
    others = [seat for seat in range(state.players) if seat != state.turn]
    hidden = [*state.boneyard, *(tile for seat in others for tile in state.hands[seat])]
    random.shuffle(hidden)
    hands = [
        tuple(hidden.pop() for _ in hand) if seat in others else hand for seat, hand in enumerate(state.hands)
    ]
    return replace(state, hands=tuple(hands), boneyard=tuple(hidden))
