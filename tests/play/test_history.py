from dataclasses import replace
from random import Random

import pytest

from lastbone.api.typed import typed_reading
from lastbone.game import Tile, rules_for
from lastbone.game.playout import random_layout
from lastbone.play.history import History
from lastbone.play.setting import Setting
from lastbone.play.spread import Place, Shown


def waits(layout, rules, down):
    """The doubles among these tiles that lack toes."""
    toes = {n: sum(joint.a == n and joint.b in down for joint in layout.joints) for n in down}
    return {n for n in down if layout.is_double(n) and toes[n] < (rules.toes if n else rules.opening)}


@pytest.mark.parametrize("game", ["long-beach-bones", "chicken-foot"])
@pytest.mark.parametrize("seed", range(12))
def test_plays_seen_together_are_told_in_an_order_that_the_rules_allow(game, seed):
    rules, random, log, down = rules_for(game, 9), Random(seed), History(), []
    setting = Setting(rules, 9, None)
    layout = random_layout(game, 9, seed, 30)
    whole = replace(typed_reading(layout.tiles, "layout", layout.joints), centre=0)
    parent, places = {joint.b: joint.a for joint in layout.joints}, list(map(Tile.of, layout.tiles))
    for count in sorted({1, len(places), *random.sample(range(1, len(places)), 3)}):
        numbers = random.sample(range(count), count)
        reading = whole.only(numbers)
        log = log.after(Shown(reading, tuple(Place(n, ()) for n in numbers)), setting.status(reading), True)
        for event in log.moment(-1, setting).events:
            place = places.index(event.tile)
            assert not event.fault and waits(layout, rules, down) <= {parent.get(place)}
            assert place == 0 or parent[place] in down
            down.append(place)
    assert len(down) == len(places)
