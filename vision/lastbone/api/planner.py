"""Plan my train: the best trains that a rack can make from the round's double."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from time import monotonic
from typing import TYPE_CHECKING

from lastbone.api.readings import Options, rules_fitting, score_reading
from lastbone.api.results import Json, TilesAnswer
from lastbone.api.typed import Hand, tiles_of, typed_reading
from lastbone.camera.reading import Reading
from lastbone.coach.chains import Aim, best_chain
from lastbone.game.errors import InputError
from lastbone.game.games import rules_for
from lastbone.game.rules import Rules
from lastbone.game.tiles import Tile, Values, check_tiles

if TYPE_CHECKING:
    from lastbone.api.photos import Source
    from lastbone.camera.profile import Profile

TRAIN_GAME = "mexican-train"
# A rack of up to this many tiles is searched to the end, however slow the machine.
ALWAYS_EXACT = 20
SECONDS = 0.5
# More than any hand's tiles or points, so that one aim is settled before the other counts.
_FIRST = 100_000
_LONGEST, _HEAVIEST = Aim(each_tile=_FIRST, each_point=1), Aim(each_tile=1, each_point=_FIRST)


@dataclass(frozen=True)
class PlannedTrain:
    """`tiles` are in the order to lay them, matched half first, and shed `points`.

    `exact` is False when time ran out, and this is only the best train found.
    """

    tiles: tuple[Values, ...]
    points: int
    left_over: tuple[Tile, ...]
    points_left: int
    exact: bool

    def to_json(self) -> Json:
        return vars(self) | {"tiles": [*map(list, self.tiles)], "left_over": [*map(list, self.left_over)]}


@dataclass(frozen=True)
class TrainPlan(TilesAnswer):
    """The train with most tiles, and the one that sheds most points. Each breaks ties by the other aim."""

    double: int
    longest: PlannedTrain
    heaviest: PlannedTrain

    def to_json(self) -> Json:
        trains = {"longest": self.longest.to_json(), "heaviest": self.heaviest.to_json()}
        return {"double": self.double, **trains, **super().to_json()}


def plan_train(
    double: int,
    hand: Hand | None = None,
    *,
    rack: "Source | None" = None,
    game: str = TRAIN_GAME,
    top: int | None = None,
    options: Options = None,
    profile: "Profile | None" = None,
    seconds: float = SECONDS,
) -> TrainPlan:
    """Plan from the number on the round's double, and either a typed `hand` or a photo of a `rack`."""
    check_plan(double, rules_for(game, top, options), top)
    if hand is not None and rack is None:
        reading = typed_reading(tiles_of(hand, top))
        if not reading.tiles:
            raise InputError("Give at least one tile to plan a train from.")
    elif rack is not None and hand is None:
        from lastbone.api.photos import read_photo

        reading = read_photo(rack, top=top, profile=profile)
    else:
        raise InputError("Give your hand either as tiles or as a photo of your rack.")
    everything = [(double, double), *(tile.values for tile in reading.tiles)]
    return plan_reading(reading, rules_fitting(everything, game, top, options), double, seconds)


def check_plan(double: int, rules: Rules, top: int | None) -> None:
    if rules.shape != "trains":
        raise InputError(f"Nobody builds a train of their own in {rules.title}. Choose Mexican Train.")
    check_tiles([(double, double)], top)


def plan_reading(reading: Reading, rules: Rules, double: int, seconds: float = SECONDS) -> TrainPlan:
    """The same from a reading, so that it can be given again once a person has corrected it."""
    check_plan(double, rules, rules.top)
    hands = [group for group in reading.groups if group.kind != "layout"]
    if len(hands) == 1 < len(reading.groups):  # the table lies behind the rack
        reading = reading.only(hands[0].tiles)
    scored = score_reading(reading, rules)
    held = [tile for tile in dict.fromkeys(map(Tile.of, scored.tiles)) if tile != (double, double)]
    longest = _planned(double, held, rules, _LONGEST, seconds / 2)
    heaviest = _planned(double, held, rules, _HEAVIEST, seconds / 2)
    # A search that was cut short may have been outdone by the other. Equal trains are shown as one.
    longer = max(longest, heaviest, key=lambda train: (len(train.tiles), train.points))
    heavier = max(longest, heaviest, key=lambda train: (train.points, len(train.tiles)))
    longest, heaviest = replace(longer, exact=longest.exact), replace(heavier, exact=heaviest.exact)
    plan = TrainPlan(rules, reading, scored.groups, scored.doubts, (), double, longest, heaviest)
    return replace(plan, notices=tuple(_notices(plan)))


def _planned(double: int, held: list[Tile], rules: Rules, aim: Aim, seconds: float) -> PlannedTrain:
    deadline = monotonic() + seconds
    chain = best_chain(
        double, held, rules, aim, lambda _: len(held) > ALWAYS_EXACT and monotonic() >= deadline
    )
    laid, end = [], double
    for tile in chain.tiles:
        laid.append((end, end := tile.other(end)))
    left = tuple(sorted(set(held) - set(chain.tiles), key=lambda t: (rules.weight(t), t), reverse=True))
    return PlannedTrain(tuple(laid), rules.hand_score(laid), left, rules.hand_score(left), chain.exact)


def _notices(plan: TrainPlan) -> Iterator[str]:
    engine, trains = Tile(plan.double, plan.double), (plan.longest, plan.heaviest)
    if engine in plan.tiles:
        check = " If one is there already, check the tile and the round." * plan.rules.sets_aside
        yield f"{engine} is the round's own double, so it goes in the centre and not in your train.{check}"
    if not all(train.exact for train in trains):
        yield "There are too many tiles to try every train. This is the best found in the time."
    for a, b in dict.fromkeys(train.tiles[-1] for train in trains if train.tiles and train.left_over):
        if plan.rules.play_again and a == b:
            yield f"If you end on {Tile(a, b)}, you will owe one more tile."
