"""Some tiles, held by their places: what the pictures saw at each, and what a person said of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from lastbone.camera.reading import Group, Reading, Subject
from lastbone.game import Joint, Tile
from lastbone.game.tiles import Values
from lastbone.play.setting import Setting
from lastbone.store.lines import Added, Centre, Grouped, Joined, Line, Named, Removed, Views

if TYPE_CHECKING:
    from lastbone.camera.arrays import Floats
    from lastbone.camera.seen import Seen

_ABOUT_GROUPS = "whose", "several-hands"


@dataclass(frozen=True)
class Place:
    """One that has `gone` is kept, so that it is known again if it comes back. A `typed` one was never seen.

    `misses` counts the photos that should have shown it. Places with the same `group` were said to belong
    together. `removed` is the line that says it is no tile.
    """

    number: int
    views: Views
    state: Literal["seen", "hidden", "gone", "typed"] = "seen"
    told: Values | None = None
    removed: Line | None = None
    group: str = ""
    beside: int | None = None
    misses: int = 0

    @property
    def counts(self) -> bool:
        return self.state != "gone" and not self.removed and self.group != "aside"


class Shown(NamedTuple):
    """A reading, with the place of each of its tiles."""

    reading: Reading
    places: tuple[Place, ...]

    @property
    def numbers(self) -> list[int]:
        return [place.number for place in self.places]

    def only(self, indexes: Iterable[int]) -> "Shown":
        kept = list(indexes)
        return Shown(self.reading.only(kept), tuple(self.places[n] for n in kept))


@dataclass(frozen=True, eq=False)
class Spread:
    """`seen` has a row for each of `places`, up to those that are typed, which come last.

    `pictures` are the sightings to show, each with the map from its pixels to `seen`'s. `joints` are by
    the places' numbers, and say None for two that were parted. `checked` holds until the next picture.
    """

    setting: Setting
    subject: Subject
    seen: "Seen | None" = None
    places: tuple[Place, ...] = ()
    pictures: "tuple[tuple[Line, Floats], ...]" = ()
    joints: tuple[tuple[int, int, Joint | None], ...] = ()
    centre: int | None = None
    checked: bool = False
    numbered: int = 0

    def find(self, views: Views) -> tuple[Place, bool] | None:
        """The place that a statement names, and whether its halves are now the other way round."""
        named = {(line, row): turned for line, row, turned in views}
        found = (
            (place, turned != named[line, row])
            for place in self.places
            for line, row, turned in place.views
            if (line, row) in named
        )
        return next(found, None)

    def told(self, line: Line) -> "Spread":
        """The same one, if the statement is about tiles that are not here."""
        spread = self
        match line.said:
            case Named(tiles, checked):
                for views, values in tiles:
                    if found := self.find(views):
                        spread = spread._changed(views, told=values[::-1] if found[1] else values)
                return replace(spread, checked=True) if checked and spread is not self else spread
            case Removed(tile):
                return self._changed(tile, removed=line)
            case Added(tiles, _, beside):
                return self._with_typed(line.id, tiles, self.find(beside))
            case Grouped(tiles, kind, aside):
                for views in aside:
                    spread = spread._changed(views, group="aside")
                for views in tiles:
                    spread = spread._changed(views, group=line.id if kind == "hand" else kind)
            case Joined(a, b, halves) if (one := self.find(a)) and (other := self.find(b)):
                i, j = one[0].number, other[0].number
                joint = halves and Joint(i, halves[0] ^ one[1], j, halves[1] ^ other[1])
                return replace(self, joints=(*self.joints, (i, j, joint)))
            case Centre(tile) if found := self.find(tile):
                return replace(self, centre=found[0].number)
        return spread

    @cached_property
    def shown(self) -> Shown:
        """The camera's reading, with every statement laid over it."""
        places = [place for place in self.places if place.counts]
        reading, index = Reading((0, 0)), {place.number: n for n, place in enumerate(places)}
        if self.seen is not None:
            from lastbone.play.pictures import interpreted

            reading = interpreted(self)
        for n, place in enumerate(places):
            if place.state == "typed" and place.told:
                beside = index.get(-1 if place.beside is None else place.beside)
                groups = (k for k, group in enumerate(reading.groups) if beside in group.tiles)
                reading = reading.with_tile(place.told, next(groups, 0))
            elif place.told:
                reading = reading.with_values(n, place.told)
        settled = []
        for i, j, joint in self.joints:
            if i in index and j in index:
                a, b = index[i], index[j]
                reading = (
                    reading.with_joint(joint._replace(a=a, b=b)) if joint else reading.without_joint(a, b)
                )
                settled.append({Tile.of(reading.tiles[n].values) for n in (a, b)})
        grouped = {Tile.of(t.values) for t, place in zip(reading.tiles, places, strict=True) if place.group}
        doubts = (
            doubt
            for doubt in reading.doubts
            if not (doubt.kind == "joint" and {*doubt.tiles} in settled)
            and not (doubt.kind in _ABOUT_GROUPS and grouped and {*doubt.tiles} <= grouped)
            and not (doubt.kind == "no-tiles" and places)
        )
        reading = replace(
            reading,
            groups=_regrouped(reading.groups, places),
            centre=reading.centre if self.centre is None else index.get(self.centre, reading.centre),
            doubts=() if self.checked else tuple(doubts),
        )
        return Shown(reading, tuple(places))

    def _changed(self, views: Views, **changes: Any) -> "Spread":
        if (found := self.find(views)) is None:
            return self
        places = (replace(place, **changes) if place is found[0] else place for place in self.places)
        return replace(self, places=tuple(places))

    def _with_typed(self, line: str, tiles: Iterable[Values], beside: tuple[Place, bool] | None) -> "Spread":
        here = {Tile.of(tile.values) for tile in self.shown.reading.tiles}
        number, group = (beside[0].number, beside[0].group) if beside else (None, "")
        typed = tuple(
            Place(self.numbered + n, ((line, n, False),), "typed", values, None, group, number)
            for n, values in enumerate(tiles)
            if Tile.of(values) not in here
        )
        numbered = typed[-1].number + 1 if typed else self.numbered
        return replace(self, places=self.places + typed, numbered=numbered)


def _regrouped(groups: tuple[Group, ...], places: list[Place]) -> tuple[Group, ...]:
    """A group that a person made stands where the first of its tiles did, and takes in those beside it."""
    if not any(place.group for place in places):
        return groups
    loose = [n for n, place in enumerate(places) if place.group and all(n not in g.tiles for g in groups)]
    made: dict[object, Group] = {}
    for k, group in enumerate((*groups, Group("hand", tuple(loose)))):
        hands = (places[n].group for n in group.tiles if places[n].group not in ("", "layout"))
        usual = "layout" if group.kind == "layout" else next(hands, k)
        for n in group.tiles:
            name = places[n].group or usual
            kind = "layout" if name == "layout" else "hand" if group.kind == "layout" else group.kind
            made[name] = Group(kind, (*made[name].tiles, n) if name in made else (n,))
    return tuple(made.values())
