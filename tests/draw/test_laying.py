from random import Random

import pytest

from lastbone.camera.reading import Reading, SeenTile
from lastbone.coach.view import view_of
from lastbone.draw.laying import with_laid
from lastbone.draw.placing import place
from lastbone.draw.plane import Spot, unit
from lastbone.game import rules_for
from lastbone.game.deal import deal
from lastbone.game.status import table_status


def slanted(point):
    return 40 * point.real + 6 * point.imag, 24 * point.imag


def from_above(tile):
    a, b, c, d = (complex((x - y / 4) / 40, y / 24) for x, y in tile.corners)
    return Spot((a + b + c + d) / 4, unit(c + d - a - b))


@pytest.mark.parametrize("game", ["long-beach-bones", "mexican-train", "draw", "all-fives"])
def test_a_tile_is_drawn_against_its_end_and_clear_of_the_others_in_a_slanted_photo(game):
    clear = []
    for seed in range(6):
        state, random = deal(rules_for(game, 6), 2, seed), Random(seed)
        while not state.over:
            board, plays = state.board, view_of(state).plays
            if board.tiles and plays:
                spots = place(table_status(board.layout, board.rules).tree, board.rules).spots
                corners = (tuple(slanted(spots[n].corners[k]) for k in (3, 0, 1, 2)) for n in sorted(spots))
                tiles = tuple(SeenTile(v, 1, c) for v, c in zip(board.tiles, corners, strict=True))
                laid = with_laid(Reading((9, 9), tiles, board.joints), board.lay(plays[0])).tiles[-1]
                spot, end = from_above(laid), plays[0].end
                assert laid.values[0] == end.value
                assert min(abs(spot.half(0) - spots[end.at].half(h)) for h in (0, 1)) < 1.7
                assert laid.values[0] == laid.values[1] or abs(spot.half(0) - spots[end.at].centre) < abs(
                    spot.half(1) - spots[end.at].centre
                )
                clear.append(
                    not any(
                        spot.overlaps(s._replace(centre=spot.centre + (s.centre - spot.centre) * 1.3))
                        for s in spots.values()
                    )
                )
            state = state.apply(random.choice(state.moves))
    assert sum(clear) >= 0.95 * len(clear) > 40
