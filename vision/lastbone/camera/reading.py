"""What the camera saw in one photo, and a person's corrections to it. Loads no vision library."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from lastbone.camera.doubts import Doubt, Outline
from lastbone.game.layout import Joint, Layout, Tag
from lastbone.game.tiles import Values

Subject = Literal["hand", "table", "round"]
GroupKind = Literal["hand", "rack", "layout"]
# Markers are rare in training, so the detector understates them.
LIKELY_MARKER, SURE_MARKER = 0.27, 0.5


@dataclass(frozen=True)
class SeenTile:
    """One face-up tile.

    `corners` are pixels of the upright photo, clockwise; the first two are the outer end of the
    half that shows `values[0]`. A tile that a person typed in has none. `photo` says which of several photos
    they belong to. `marker` is the chance of a train marker on it or beside it.
    """

    values: Values
    confidence: float
    corners: Outline = ()
    doubts: tuple[Doubt, ...] = ()
    alternatives: tuple[Values, ...] = ()
    hidden: bool = False
    marker: float = 0
    photo: int = 0

    @property
    def marked(self) -> bool:
        return self.marker > LIKELY_MARKER


@dataclass(frozen=True)
class Group:
    kind: GroupKind
    tiles: tuple[int, ...]


@dataclass(frozen=True)
class Reading:
    """Tiles, how they touch, and every reason to doubt them.

    `centre` is the tile in a hub's well. `doubts` are about the whole photo.
    """

    size: tuple[int, int]
    tiles: tuple[SeenTile, ...] = ()
    joints: tuple[Joint, ...] = ()
    groups: tuple[Group, ...] = ()
    centre: int | None = None
    doubts: tuple[Doubt, ...] = ()

    @property
    def needs_review(self) -> bool:
        return bool(self.all_doubts)

    @property
    def all_doubts(self) -> tuple[Doubt, ...]:
        return tuple(dict.fromkeys([*self.doubts, *(doubt for t in self.tiles for doubt in t.doubts)]))

    @property
    def unread(self) -> tuple[Outline, ...]:
        """Places where a face-up tile may be missing."""
        return tuple(place for doubt in self.doubts for place in doubt.places)

    def layout(self, all_in_play: bool = False, tags: Iterable[Tag] = ()) -> Layout:
        """The tiles under their own indexes; an empty layout if none of them is in play."""
        tiles = tuple(tile.values for tile in self.tiles)
        if self.joints or all_in_play:
            marked = tuple(index for index, tile in enumerate(self.tiles) if tile.marked)
            return Layout(tiles, self.joints, self.centre, tags=tuple(tags), marked=marked)
        in_play = [index for group in self.groups if group.kind == "layout" for index in group.tiles]
        lone = self.centre if self.centre is not None else next(iter(in_play), None)
        if lone is None and len(tiles) != 1:
            return Layout()
        return Layout(tiles, (), lone or 0, tags=tuple(tags))

    def in_photo(self, photo: int, size: tuple[int, int]) -> "Reading":
        """The part of a reading of several photos that one of them shows best."""
        part = self.only(n for n, tile in enumerate(self.tiles) if tile.photo == photo)
        return replace(part, size=size, doubts=tuple(doubt for doubt in self.doubts if doubt.photo == photo))

    def with_values(self, index: int, values: Values) -> "Reading":
        """The reading after a person has said what one tile is."""
        tiles = list(self.tiles)
        tiles[index] = replace(tiles[index], values=values, confidence=1.0, doubts=(), alternatives=())
        return replace(self, tiles=tuple(tiles))

    def with_tile(self, values: Values, group: int = 0) -> "Reading":
        """The reading with a tile that the camera missed, added last."""
        groups = list(self.groups or [Group("hand", ())])
        groups[group] = replace(groups[group], tiles=(*groups[group].tiles, len(self.tiles)))
        return replace(self, tiles=(*self.tiles, SeenTile(values, 1.0)), groups=tuple(groups))

    def without_tile(self, index: int) -> "Reading":
        return self.only(i for i in range(len(self.tiles)) if i != index)

    def only(self, indexes: Iterable[int]) -> "Reading":
        """These tiles alone, numbered in the order given."""
        new = {old: n for n, old in enumerate(indexes)}
        groups = (Group(g.kind, tuple(new[i] for i in g.tiles if i in new)) for g in self.groups)
        return replace(
            self,
            tiles=tuple(self.tiles[i] for i in new),
            joints=tuple(
                j._replace(a=new[j.a], b=new[j.b]) for j in self.joints if j.a in new and j.b in new
            ),
            groups=tuple(g for g in groups if g.tiles),
            centre=None if self.centre is None else new.get(self.centre),
        )

    def with_joint(self, joint: Joint) -> "Reading":
        return replace(self, joints=(*self.without_joint(joint.a, joint.b).joints, joint))

    def without_joint(self, a: int, b: int) -> "Reading":
        return replace(self, joints=tuple(j for j in self.joints if {j.a, j.b} != {a, b}))


class Half(NamedTuple):
    """One `end` of a reading's tile, and its numeral's quarter turns anticlockwise with the divider below."""

    tile: int
    end: int
    turn: int


class Alike(NamedTuple):
    """Halves that seem to show the same `number`."""

    number: int
    halves: tuple[Half, ...]


class Trial(NamedTuple):
    """Of so many tiles, how many were read right before and after a set was taught."""

    tiles: int
    before: int
    after: int
