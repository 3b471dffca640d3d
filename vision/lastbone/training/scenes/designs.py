"""What a maker may print round a numeral, as independent parts. Some are never trained on."""

from collections.abc import Mapping
from dataclasses import dataclass

from lastbone.training.scenes.chance import Rng, pick

# Each part's kinds, with how often they are drawn.
PARTS: Mapping[str, Mapping[str, float]] = {
    "place": {"centre": 6, "small": 1, "huge": 0.7, "off centre": 1.2, "corner": 0.8},
    "shape": {
        "disc": 6, "square": 2, "squircle": 2, "diamond": 1.2, "oval": 0.7, "polygon": 1, "star": 0.8,
        "scallop": 0.8, "blob": 0.6, "heart": 0.4, "band": 0.7, "hexagon": 1, "shield": 1,
    },
    "patch": {"none": 9, "reversed": 3, "pale": 1, "one colour": 1.2},
    "frame": {
        "none": 14, "line": 3, "double": 0.7, "dashes": 0.6, "beads": 0.5, "border": 1.2, "brackets": 1,
    },
    "ground": {"none": 9, "by number": 2.2, "pale": 1, "one colour": 1},
    "pattern": {
        "none": 15, "stripes": 0.8, "dots": 0.6, "marble": 0.9, "grain": 0.7, "speckle": 0.7, "fade": 0.5,
        "wedge": 0.4, "checks": 1, "rays": 1,
    },
    "mark": {
        "none": 12, "pips": 2, "picture": 2, "index": 0.9, "word": 0.8, "scraps": 0.7, "watermark": 0.5,
        "tally": 1, "roman": 1,
    },
}  # fmt: skip
# A design with any of these parts, or pairs of parts, is kept for the test of unfamiliar sets.
LEFT_OUT: tuple[Mapping[str, str], ...] = (
    {"shape": "hexagon"},
    {"shape": "shield"},
    {"frame": "brackets"},
    {"pattern": "checks"},
    {"pattern": "rays"},
    {"mark": "tally"},
    {"mark": "roman"},
    {"patch": "reversed", "mark": "word"},
    {"frame": "double", "ground": "by number"},
    {"shape": "diamond", "pattern": "stripes"},
    {"place": "corner", "frame": "line"},
)
_SHAPED_FRAMES = ("line", "double", "dashes", "beads")


@dataclass(frozen=True)
class Design:
    """One kind of each of `PARTS`. The `shape` is that of the patch and of the frame."""

    place: str
    shape: str
    patch: str
    frame: str
    ground: str
    pattern: str
    mark: str
    doodles: int

    @property
    def shaped(self) -> bool:
        return self.patch != "none" or self.frame in _SHAPED_FRAMES

    @property
    def unfamiliar(self) -> bool:
        shown = vars(self) | ({} if self.shaped else {"shape": "none"})
        return any(parts.items() <= shown.items() for parts in LEFT_OUT)


def any_design(rng: Rng, unfamiliar: bool = False) -> Design:
    """An `unfamiliar` one has something that is left out of training, and any other has nothing of that."""
    while True:
        kinds = {part: pick(rng, list(ways), list(ways.values())) for part, ways in PARTS.items()}
        design = Design(doodles=0, **kinds)
        if design.unfamiliar == unfamiliar:
            return design
