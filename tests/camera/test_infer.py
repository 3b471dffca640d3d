from dataclasses import replace

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.infer import jointly, likeliest, tile_chances
from lastbone.camera.seen import Sights
from lastbone.game import Joint


def tile(chances):
    table = np.full((19, 19), 1e-7)
    for values, chance in chances.items():
        table[values] = chance
    return table / table.sum()


def best(tiles, joints=()):
    return likeliest(jointly(np.array(tiles), joints))


def sight(*halves):
    """Each half is {(value, turn): chance}."""
    faces = np.full((2, 19, 5), -25.0)
    for half, chances in zip(faces, halves, strict=True):
        for place, chance in chances.items():
            half[place] = np.log(chance)
    return replace(Sights.known(shapes.UNIT[None], [(0, 0)]), faces=faces[None])


def test_a_tile_already_seen_yields_to_its_runner_up():
    assert best([tile({(8, 2): 1}), tile({(2, 8): 0.6, (2, 3): 0.4})]) == [(8, 2), (2, 3)]


def test_two_clear_copies_are_both_kept():
    assert best([tile({(8, 2): 1}), tile({(2, 8): 1})]) == [(8, 2), (2, 8)]


def test_any_number_of_clear_copies_are_all_kept():
    copy = tile({(8, 2): 0.995, (3, 2): 0.005})
    assert best([copy] * 49) == [(8, 2)] * 49


def test_a_joint_settles_a_doubtful_half():
    tiles = [tile({(5, 3): 1}), tile({(8, 1): 0.7, (3, 1): 0.3})]
    assert best(tiles)[1] == (8, 1)
    assert best(tiles, (Joint(0, 1, 1, 0),))[1] == (3, 1)


def test_a_clear_wrong_play_is_not_corrected():
    assert best([tile({(5, 3): 1}), tile({(8, 1): 0.999, (3, 1): 0.001})], (Joint(0, 1, 1, 0),))[1] == (8, 1)


def test_the_way_a_set_is_printed_tells_six_from_nine():
    unmarked = sight({(4, 0): 1}, {(6, 0): 0.5, (9, 2): 0.5})
    for turn, value in ((0, 6), (2, 9)):
        others = [sight({(n, 0): 1}, {(n + 1, turn): 1}) for n in (1, 2, 3)]
        chances = tile_chances(Sights.joined(unmarked, *others), 0)
        assert chances[0, 4, value] > 0.97


def test_the_set_tips_a_doubt_and_never_hides_a_clear_tile():
    sights = [sight({(1, 4): 1}, {(7, 4): 0.8, (6, 4): 0.2}), sight({(1, 4): 1}, {(12, 4): 1})]
    assert likeliest(tile_chances(Sights.joined(*sights), 0, 6)) == [(1, 6), (1, 12)]
