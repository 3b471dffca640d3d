"""Rounds played at random."""

from random import Random

from lastbone.game.deal import deal
from lastbone.game.games import rules_for
from lastbone.game.layout import Layout


def random_layout(game: str, top: int, seed: int, most_tiles: int) -> Layout:
    """The table of a random round, stopped at `most_tiles` or when the round ends.

    Tiles are in the order played, matched half first; tile i joins its parent by joint i - 1.
    """
    rules = rules_for(game, top)
    random = Random(seed)
    players = random.randint(2, 4) if top == 6 or rules.lead == "highest" else random.randint(4, 7)
    # Hands large enough that the round usually lasts until the table has the size asked for.
    size = min(
        max(rules.suggested_hand_size(players), most_tiles // players + 2), rules.largest_hand_size(players)
    )
    any_double_but = random.sample(range(top + 1), top) if rules.lead != "highest" else []
    state = deal(rules, players, seed, hand_size=size, used=any_double_but)
    while not state.over and len(state.board.tiles) < max(1, most_tiles):
        state = state.apply(random.choice(state.moves))
    return state.board.layout
