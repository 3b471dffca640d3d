"""What the networks saw in a picture, as columns. Neither what it is a picture of nor the set has a say."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, Self

import numpy as np

from lastbone.camera import shapes
from lastbone.camera.arrays import Columns, Floats

NUMBERS = 19
FACE, BACK, JUNK = range(3)
# The ways to print a tile: its two numerals' quarter turns, or last, pips.
PRINTINGS = ((0, 0), (2, 2), (0, 2), (1, 3), (1, 1), (3, 3), (4, 4))
# A tile that was not read, a back, tiles that stand unread, an arm, burnt-out glare, or a train marker.
# A film adds where a tile that was known is now covered, and where its place is bare.
PlaceKind = Literal["unread", "back", "standing", "arm", "glare", "marker", "covered", "bare"]


def _column(*shape: int, halves: bool = False) -> Any:
    """`shape` is a row's. A column of `halves` has that for each of a tile's two."""
    return field(default_factory=lambda: np.zeros((0, *[2] * halves, *shape)), metadata={"halves": halves})


@dataclass(frozen=True, eq=False)
class Outlined(Columns):
    """With no arguments, these have no rows."""

    outline: Floats = _column(4, 2)

    def moved(self, homography: Floats) -> Self:
        return replace(self, outline=shapes.transform(self.outline, homography))


@dataclass(frozen=True, eq=False)
class Candidates(Outlined):
    """The detector's chances. `shows` and `hidden` are each for the worse half.

    `agreed` is `face` averaged over the looks that saw the place well. `backs` counts others of its size,
    and `to_a_back` is the distance to the nearest, in tile sizes.
    """

    face: Floats = _column()
    back: Floats = _column()
    standing: Floats = _column()
    shows: Floats = _column()
    hidden: Floats = _column()
    agreed: Floats = _column()
    backs: Floats = _column()
    to_a_back: Floats = _column()


@dataclass(frozen=True, eq=False)
class Sights(Candidates):
    """Candidates that have been read. `models/reader.md` explains the columns that the reader gives."""

    # The reader's: log chances of (value, turn), where turn 4 means pips; and chances of the three kinds.
    faces: Floats = _column(NUMBERS, 5, halves=True)
    kinds: Floats = _column(3, halves=True)
    covered: Floats = _column(halves=True)
    features: Floats = _column(0, halves=True)
    mirrored: Floats = _column()
    # Log odds of each value, from how like the picture's other halves this one is.
    likeness: Floats = _column(NUMBERS, halves=True)
    # How far the reader moved the outline, in tile sizes; that size in pixels; the share beyond the frame.
    corrected: Floats = _column()
    size: Floats = _column()
    outside: Floats = _column()
    # As `read/measures.py` finds them.
    plastic: Floats = _column(3, halves=True)
    burnt: Floats = _column(halves=True)
    divider: Floats = _column()
    contrast: Floats = _column()
    sharpness: Floats = _column()
    brightness: Floats = _column()
    # Log odds: that it is a face-up tile; the same, with the faces that it would account for; and by how
    # much it beat the outlines that it overlaps.
    belief: Floats = _column()
    worth: Floats = _column()
    margin: Floats = _column()
    # Which of several pictures showed it best.
    photo: Floats = _column()

    @classmethod
    def known(cls, outlines: Floats, values: Floats) -> "Sights":
        """Whole tiles, plain to see, whose numbers come from a person or a file and not from the reader."""
        count = len(outlines)
        plain = {"face": 1, "shows": 1, "agreed": 1, "divider": 150, "contrast": 200, "brightness": 220}
        plain |= {"sharpness": 1, "belief": 9, "worth": 12, "margin": 12}
        columns = {
            name: np.full((count, *each.shape[1:]), plain.get(name, 0.0), float)
            for name, each in vars(cls()).items()
        }
        columns["faces"] += np.log(np.eye(NUMBERS)[np.asarray(values, int)][..., None] / 5 + 1e-12)
        columns["kinds"][..., FACE] = 1
        return cls(
            **columns | {"outline": outlines, "size": shapes.sizes(outlines), "photo": np.zeros(count, int)}
        )

    @property
    def values(self) -> Floats:
        """The chance of each value on each half, by the reader alone."""
        chances: Floats = np.exp(self.faces).sum(-1)
        return chances

    def doubted(self, which: Floats) -> Self:
        """With the same numbers, but faint enough to be asked about, where `which` is true."""
        # No lower number comes into question, since a small set would then choose it.
        higher = (np.arange(NUMBERS) >= self.values.argmax(2)[..., None])[..., None]
        faint = np.log(0.2 * np.exp(self.faces) + 0.8 * higher / higher.sum(2, keepdims=True) / 5 + 1e-12)
        return replace(self, faces=np.where(which[:, None, None, None], faint, self.faces))

    def turned(self, which: Floats) -> Self:
        """With the other half first, where `which` is true."""
        changed = {
            each.name: getattr(self, each.name).copy() for each in fields(self) if each.metadata["halves"]
        }
        for column in changed.values():
            column[which] = column[which, ::-1]
        outline = np.where(which[:, None, None], np.roll(self.outline, 2, 1), self.outline)
        return replace(self, outline=outline, **changed)


@dataclass(frozen=True, eq=False)
class Places(Outlined):
    """Where something other than a face-up tile was seen, with the `chance` that it is of that `kind`."""

    kind: Floats = field(default_factory=lambda: np.zeros(0, str))
    chance: Floats = _column()
    photo: Floats = _column()

    @classmethod
    def of(cls, kind: PlaceKind, outlines: Floats, chances: Floats) -> "Places":
        return cls(outlines, np.full(len(outlines), kind), chances, np.zeros(len(outlines), int))

    def only(self, *kinds: PlaceKind) -> "Places":
        return self[np.isin(self.kind, kinds)]


@dataclass(frozen=True, eq=False)
class Seen:
    """The face-up tiles of a picture, and what else matters in it. `printing` is a learnt set's log odds."""

    size: tuple[int, int]
    tiles: Sights = field(default_factory=Sights)
    places: Places = field(default_factory=Places)
    printing: Floats = field(default_factory=lambda: np.zeros(len(PRINTINGS)))

    @property
    def face(self) -> Literal["numerals", "pips"] | None:
        """How the tiles are printed, if at least two halves plainly say. A blank says nothing."""
        turns = np.exp(self.tiles.faces[:, :, 1:]).sum(2).reshape(-1, 5)
        pips, numerals = (turns[:, 4] > 0.9).sum(), (turns[:, :4].sum(1) > 0.9).sum()
        return None if max(pips, numerals) < 2 else "pips" if pips > numerals else "numerals"

    def moved(self, homography: Floats) -> "Seen":
        return replace(self, tiles=self.tiles.moved(homography), places=self.places.moved(homography))
