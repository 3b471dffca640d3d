from lastbone.api.joining import likeliest_joint, possible_partners
from lastbone.camera.reading import Reading, SeenTile
from lastbone.game import Joint


def lying_at(x, values):
    return SeenTile(values, 1.0, ((x, 10), (x, 0), (x + 20, 0), (x + 20, 10)))


def test_joining_by_tap_keeps_a_wrong_play_wrong():
    reading = Reading((99, 99), (lying_at(0, (6, 2)), lying_at(21, (5, 2))))
    assert likeliest_joint(reading, 0, 1) == Joint(0, 1, 1, 0)


def test_a_typed_tile_is_offered_the_free_halves_that_match():
    tiles = lying_at(0, (6, 2)), lying_at(21, (2, 5)), SeenTile((2, 1), 1.0), SeenTile((3, 5), 1.0)
    reading = Reading((99, 99), tiles, (Joint(0, 1, 1, 0),))
    assert possible_partners(reading, 2) == []
    assert possible_partners(reading, 3) == [1]
    assert likeliest_joint(reading, 3, 1) == Joint(3, 1, 1, 1)
