"""The answers that Last Bone gives, and their JSON."""

from dataclasses import dataclass
from typing import Any

from lastbone.api.wording import sentences
from lastbone.camera.doubts import Doubt
from lastbone.camera.reading import GroupKind, Reading, SeenTile, Subject
from lastbone.game.problems import Problem
from lastbone.game.rules import Rules
from lastbone.game.scoring import TEAMS
from lastbone.game.status import Formation, LegalPlay, Status
from lastbone.game.tiles import Tile, Values

Json = dict[str, Any]


@dataclass(frozen=True)
class GroupScore:
    """Tiles that lie together. `tiles` are indexes into the answer's tiles."""

    kind: GroupKind
    tiles: tuple[int, ...]
    pips: int
    score: int

    def to_json(self) -> Json:
        return {"kind": self.kind, "tiles": list(self.tiles), "pips": self.pips, "score": self.score}


@dataclass(frozen=True)
class TilesAnswer:
    """`doubts` are reasons to check the reading; `notices` are things worth knowing about a sure one."""

    rules: Rules
    reading: Reading
    groups: tuple[GroupScore, ...]
    doubts: tuple[Doubt, ...]
    notices: tuple[str, ...]

    @property
    def tiles(self) -> tuple[Values, ...]:
        return tuple(tile.values for tile in self.reading.tiles)

    @property
    def needs_review(self) -> bool:
        return bool(self.doubts)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(sentences(self.doubts) + self.notices))

    def to_json(self) -> Json:
        return {
            "game": self.rules.name,
            "set": self.rules.top,
            "needs_review": self.needs_review,
            "warnings": list(self.warnings),
            "tiles": [_tile_json(tile) for tile in self.reading.tiles],
            "groups": [group.to_json() for group in self.groups],
        }


@dataclass(frozen=True)
class HandScore(TilesAnswer):
    """A hand added up. In Concentration, `score` is the number of pairs in the pile."""

    @property
    def pips(self) -> int:
        return sum(map(sum, self.tiles))

    @property
    def score(self) -> int:
        return self.rules.hand_score(self.tiles)

    @property
    def working(self) -> str:
        """The sum written out, such as `8 + 50 = 58`."""
        if self.rules.shape == "grid":
            return f"{self.score} {'pair' if self.score == 1 else 'pairs'} making {2 * self.rules.top}"
        parts = [self.rules.tile_score(tile) for tile in self.tiles]
        total = f"{' + '.join(map(str, parts))} = {sum(parts)}" if len(parts) > 1 else str(sum(parts))
        return total if sum(parts) == self.score else f"{total}, which rounds to {self.score}"

    def to_json(self) -> Json:
        return {"pips": self.pips, "score": self.score, **super().to_json()}


@dataclass(frozen=True)
class TableCheck(TilesAnswer):
    """A table judged by the rules. `plays` is None when no hand was given or seen.

    `hand_tiles` are the hand's indexes in `reading`, when it is in the same photo as the table.
    """

    status: Status
    hand: tuple[Tile, ...] | None
    plays: tuple[LegalPlay, ...] | None
    hand_tiles: tuple[int, ...] = ()

    @property
    def open_ends(self) -> tuple[int, ...]:
        return self.status.open_ends

    @property
    def incomplete(self) -> tuple[Formation, ...]:
        return self.status.incomplete

    @property
    def problems(self) -> tuple[Problem, ...]:
        return self.status.problems

    def to_json(self) -> Json:
        answer = {
            **super().to_json(),
            "joints": [[joint.a, joint.b] for joint in self.reading.joints],
            "open_ends": list(self.open_ends),
            "incomplete": [{"double": f.double, "missing": f.missing} for f in self.incomplete],
            "problems": [
                {"kind": p.kind, "tiles": list(p.tiles), "message": p.message} for p in self.problems
            ],
            **self._of_this_game(),
        }
        if self.hand is not None and self.plays is not None:
            answer["hand"] = [list(tile) for tile in self.hand]
            answer["plays"] = [play_json(play) for play in self.plays]
        return answer

    def _of_this_game(self) -> Json:
        status, extra = self.status, Json()
        if self.rules.scores_in_play:
            extra |= {"spinner": status.spinner, "count": status.count}
        if self.rules.has_owners:
            extra["trains"] = [
                {"tiles": list(t.tiles), "end": t.end, "owner": t.owner, "marked": t.marked}
                for t in status.trains
            ]
        if self.rules.shape == "grid":
            pair = status.pair
            extra["pair"] = pair and {"total": pair.total, "target": pair.target, "made": pair.made}
        return extra


@dataclass(frozen=True)
class RoundHand(GroupScore):
    """One player's tiles, as indexes into the round's."""

    needs_review: bool

    def to_json(self) -> Json:
        return {**super().to_json(), "needs_review": self.needs_review}


@dataclass(frozen=True)
class RoundScore(TilesAnswer):
    """`hands` go clockwise round the table, from the one nearest the camera."""

    hands: tuple[RoundHand, ...]

    def to_json(self) -> Json:
        return {**super().to_json(), "hands": [hand.to_json() for hand in self.hands]}


@dataclass(frozen=True)
class Settlement:
    """Each player's points for a finished round."""

    rules: Rules
    points: tuple[int, ...]

    def to_json(self) -> Json:
        teams = {"teams": [list(team) for team in TEAMS]} if self.rules.partners else {}
        return {"points": list(self.points), "game": self.rules.name, "set": self.rules.top, **teams}


def play_json(play: LegalPlay) -> Json:
    points = {} if play.points is None else {"points": play.points}
    return {"tile": list(play.tile), "on": play.on, "at": list(play.at), **points}


@dataclass(frozen=True)
class PhotoAnswer:
    """What a photo `shows`, with the `answer` for a hand, a table or a round's end."""

    shows: Subject
    answer: HandScore | TableCheck | RoundScore

    def to_json(self) -> Json:
        return {"shows": self.shows, **self.answer.to_json()}


def _tile_json(tile: SeenTile) -> Json:
    return {
        "values": list(tile.values),
        "confidence": round(tile.confidence, 4),
        "corners": [[round(x, 1), round(y, 1)] for x, y in tile.corners],
        **({"doubts": list(sentences(tile.doubts))} if tile.doubts else {}),
        **({"hidden": True} if tile.hidden else {}),
        **({"marked": True} if tile.marked else {}),
        "photo": tile.photo,
    }
