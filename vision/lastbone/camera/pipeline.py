"""A photo is seen once: detect, read. What was seen can then be taken in any way: infer, arrange, review."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from lastbone.camera.arrange.groups import Arrangement, Grouping
from lastbone.camera.arrange.positions import Positions
from lastbone.camera.arrange.subject import subject_of
from lastbone.camera.arrays import Floats
from lastbone.camera.detect import survey
from lastbone.camera.fitted import Fitted
from lastbone.camera.infer import jointly, likeliest, tile_chances
from lastbone.camera.looks import Networks
from lastbone.camera.photo import Photo
from lastbone.camera.profile import Profile
from lastbone.camera.read import read
from lastbone.camera.read.halves import HalfReader
from lastbone.camera.reading import Reading, Subject
from lastbone.camera.review import nothing_found, review
from lastbone.camera.seen import Seen


@dataclass(frozen=True, eq=False)
class Camera:
    """What a host supplies: a way to open a picture's file, and a way to run the networks."""

    load: Callable[[bytes], Photo]
    networks: Networks
    fitted: Fitted

    def see(self, photo: Photo, profile: Profile | None = None) -> Seen:
        """Safe to call from several threads."""
        return read(HalfReader(photo, self.networks, profile), self.fitted, survey(photo, self.networks))


@dataclass(frozen=True, eq=False)
class Interpretation:
    """Needs no pixels and no network. `top` is the set's highest number, where known."""

    seen: Seen
    fitted: Fitted
    top: int | None = None

    def subject(self, players: int | None = None) -> Subject:
        return subject_of(self.as_played[1], players, self.fitted) if self.seen.tiles else "hand"

    def reading(self, subject: Subject) -> Reading:
        if not self.seen.tiles:
            return nothing_found(self.seen)
        return review(self.seen, *self.arranged(subject), self.fitted, self.top, subject)

    def arranged(self, subject: Subject) -> tuple[Floats, Arrangement]:
        """The chance of each pair of numbers on each tile, and how the tiles lie."""
        arrange = {"hand": Grouping.as_hand, "table": Grouping.as_table, "round": Grouping.as_round}[subject]
        chances, grouping = self.as_played if arrange(self.as_dealt[1]).joints else self.as_dealt
        return chances, arrange(grouping)

    @cached_property
    def as_dealt(self) -> tuple[Floats, Grouping]:
        chances, tiles = jointly(self._alone), self.seen.tiles
        return chances, Grouping(Positions(tiles.outline, tiles.standing), likeliest(chances), self.fitted)

    @cached_property
    def as_played(self) -> tuple[Floats, Grouping]:
        """The joints of the best chain are evidence of the numbers that meet there."""
        chances, grouping = self.as_dealt
        chances = jointly(self._alone, grouping.joints) if grouping.joints else chances
        if (values := likeliest(chances)) != grouping.values:
            grouping = Grouping(grouping.positions, values, self.fitted)
        return chances, grouping

    @cached_property
    def _alone(self) -> Floats:
        return tile_chances(self.seen.tiles, self.seen.printing, self.top)
