"""Step 3: the chance of each pair of numbers on each tile, from all the halves together."""

from dataclasses import dataclass, replace
from functools import cached_property

from lastbone.camera.arrays import Floats
from lastbone.camera.infer.chances import likeliest, tile_chances, together
from lastbone.camera.profile import Profile
from lastbone.camera.read.halves import Sight
from lastbone.game.layout import Joint
from lastbone.game.tiles import Values


@dataclass(frozen=True, eq=False)
class Inference:
    """`sights` are as the set's profile corrects them. `alone` leaves out that a tile exists only once."""

    sights: list[Sight]
    alone: Floats
    chances: Floats

    @cached_property
    def values(self) -> list[Values]:
        return likeliest(self.chances)

    def given(self, joints: tuple[Joint, ...]) -> "Inference":
        return replace(self, chances=together(self.alone, joints))


def infer(sights: list[Sight], top: int | None, profile: Profile | None) -> Inference:
    if profile:
        sights = [replace(each, faces=each.faces + profile.correction(each.features)) for each in sights]
    alone = tile_chances(sights, top, profile)
    return Inference(sights, alone, together(alone))
