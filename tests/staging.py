"""Generated photos for tests. They use Pillow's own font, so they are the same on every machine."""

from dataclasses import replace

import numpy as np

from lastbone.native.photo import NativePhoto
from lastbone.training.evaluation import judge
from lastbone.training.scenes import fonts, hands
from lastbone.training.scenes.render import render
from lastbone.training.scenes.shots import describe, framed
from lastbone.training.scenes.showcase import clear_room, clear_stage

HOME = "long-beach-bones"


def stage_for(seed, top=15, numerals=True, **style):
    installed, fonts.FOLDERS = fonts.FOLDERS, ()
    fonts.families.cache_clear()
    try:
        stage = clear_stage(seed, top, numerals)
    finally:
        fonts.FOLDERS = installed
        fonts.families.cache_clear()
    stage.style = replace(stage.style, **style)
    return stage


def hand_stage(seed, tiles=6, arrange=hands.scattered, touching=False, **choices):
    """`tiles` is a count or the tiles themselves."""
    stage = stage_for(seed, **choices)
    dealt = stage.deal(tiles) if isinstance(tiles, int) else [(stage.style, values, True) for values in tiles]
    stage.put(arrange(stage.rng, dealt, touching))
    return stage


def table_stage(seed, count, game=HOME, hub=False, **choices):
    stage = stage_for(seed, **choices)
    stage.play(game, count, hub)
    return stage


def snap(stage, scene="hand", game=None, scale=52, tilt=15, room=None, margin=1.5):
    """A picture and its labels."""
    view = framed(stage.subject, scale, np.radians(tilt), margin=margin)
    picture, labels, _ = render(room or clear_room(stage, True), stage.things, view)
    return picture.astype(np.uint8), describe(
        stage, labels, scene, game or (HOME if scene == "layout" else None)
    )


def verdict(picture, row, profile=None):
    return judge(NativePhoto(picture), row, profile)


def round_end_stage(seed, hand_sizes):
    """A short table with a hand at each seat, clockwise from the nearest. Gives the stage and the hands."""
    stage, held = table_stage(seed, 11), []
    for seat, size in enumerate(hand_sizes):
        bearing = -np.pi / 2 - 2 * np.pi * seat / len(hand_sizes)
        dealt = stage.deal(size)
        stage.put(hands.rows(stage.rng, dealt, True), 0, 12 * np.array([np.cos(bearing), np.sin(bearing)]))
        held.append([values for _, values, _ in dealt])
    return stage, held
