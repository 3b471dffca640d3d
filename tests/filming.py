"""A short round that stops at a chicken foot, as pictures."""

from functools import cache

from staging import HOME, table_stage

from lastbone.training.dataset import jpeg
from lastbone.training.scenes.films import Film
from lastbone.training.scenes.shots import layout_row
from lastbone.training.scenes.showcase import clear_room

SIZE = (1024, 768)


@cache
def foot():
    """Frames of a double-6 table: the opening double alone, a foot lacking two toes, and that foot filled."""
    for seed in range(500):
        stage = table_stage(seed, 10, top=6)
        laid = stage.layout
        if len(laid.tiles) == 10 and laid.is_double(6):
            film = Film(stage, clear_room(stage, True), SIZE)
            frames = film.still(1), film.still(8), film.still(10)
            assert [len(layout_row(f.layout, HOME, 6)["incomplete"]) for f in frames] == [1, 1, 0]
            return frames
    raise AssertionError("no such round")


def as_file(frame, path):
    path.write_bytes(jpeg(frame.picture, 90))
    return path
