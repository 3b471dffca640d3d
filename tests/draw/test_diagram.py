import re
from itertools import combinations
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest
from game.positions import HAND_GAMES, as_photographed, status_of

from lastbone.draw.diagram import table_svg
from lastbone.draw.placing import place
from lastbone.draw.tile import pip_spots, tile_svg
from lastbone.game import Tile, rules_for
from lastbone.game.playout import random_layout
from lastbone.game.status import table_status


def placed(layout, rules):
    return place(table_status(layout, rules).tree, rules)


def shared_area(one, other):
    polygons = [np.array([(c.real, c.imag) for c in spot.corners], np.float32) for spot in (one, other)]
    return cv2.intersectConvexConvex(*polygons)[0]


def assert_apart(spots):
    close = [(a, b) for a, b in combinations(spots.values(), 2) if abs(a.centre - b.centre) < 2.5]
    assert max(shared_area(a, b) for a, b in close) < 0.01


@pytest.mark.parametrize("top", [6, 12, 18])
@pytest.mark.parametrize("game", HAND_GAMES)
def test_no_tile_lies_on_another(game, top):
    layout = random_layout(game, top, top, 190)
    for table in (layout, as_photographed(layout, 1)):
        spots = placed(table, rules_for(game, top)).spots
        assert len(spots) == len(layout.tiles)
        assert_apart(spots)


@pytest.mark.parametrize(("played", "judged"), [("long-beach-bones", "block"), ("draw", "mexican-train")])
def test_a_faulty_table_is_drawn_too(played, judged):
    assert_apart(placed(random_layout(played, 12, 0, 60), rules_for(judged, 12)).spots)


def test_joined_halves_touch_and_a_table_keeps_its_shape_as_it_grows():
    layout, rules = random_layout("draw", 6, 2, 14), rules_for("draw")
    spots = placed(layout, rules).spots
    assert all(abs(spots[j.a].half(j.a_half) - spots[j.b].half(j.b_half)) < 1.2 for j in layout.joints)
    shorter = type(layout)(layout.tiles[:8], layout.joints[:7], ordered=True)
    assert placed(shorter, rules).spots.items() <= spots.items()


def test_marks_and_names_are_in_the_diagram_as_text():
    status = status_of("mexican-train", 9, "9-9 9-1=me 9-2=<b>&Co* 5-4@9-2")
    picture = ElementTree.fromstring(table_svg(status, status.plays([Tile(1, 0)])))
    assert {"You", "<b>&Co \u25c6", "!"} <= set(picture.itertext())
    assert [(g.get("data-at"), g.get("data-on")) for g in picture.iter() if g.get("class") == "target"] == [
        ("1", "1")
    ]


@pytest.mark.parametrize("value", range(19))
def test_a_half_shows_its_number(value):
    assert tile_svg((value, 0), "pips").count("<circle") == value
    assert all(abs(a - b) > 0.14 for a, b in combinations(pip_spots(value), 2))
    assert list(ElementTree.fromstring(tile_svg((value, 0))).itertext()) == [str(value)] * (value > 0)


def test_a_large_table_is_framed_on_the_action_and_a_small_one_whole():
    def frames(count, near):
        svg = table_svg(table_status(random_layout("long-beach-bones", 15, 1, count), rules_for()), near=near)
        return [
            list(map(float, re.search(f"{name}='([^']+)'", svg)[1].split()))
            for name in ("viewBox", "data-whole", "data-aim")
        ]

    (left, top, width, height), whole, (x, y) = frames(100, [50])
    assert left < x < left + width and top < y < top + height and width * height < whole[2] * whole[3] / 2
    view, whole, _ = frames(4, [3])
    assert view == whole
