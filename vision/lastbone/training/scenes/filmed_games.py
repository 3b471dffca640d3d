"""A fixed camera's view of whole games: play, hands turned up one by one, the shuffle and the next round."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import Literal, NamedTuple

import cv2
import numpy as np

from lastbone.camera.arrays import Floats, Image
from lastbone.game import Rules
from lastbone.game.deal import deal
from lastbone.game.round import Round
from lastbone.game.tiles import Tile, Values
from lastbone.training.scenes import arms, hands, props
from lastbone.training.scenes.chance import Rng, pick
from lastbone.training.scenes.effects import photograph
from lastbone.training.scenes.laying import Layer
from lastbone.training.scenes.render import Room, render
from lastbone.training.scenes.solids import Things, View, flat_tile
from lastbone.training.scenes.style import Style

FRAMES_A_SECOND = 5
# In tile widths: from the picture's edge to a rack, from that to its hand, and from a hand to the layout.
TO_A_RACK, TO_A_HAND, CLEAR = 2.6, 4.6, 2.6
Moment = Literal["play", "turning up", "hands up", "shuffle"]


class Frame(NamedTuple):
    """`scored` counts the rounds whose hands have all been up. Unless it is `clear`, an arm is in it."""

    picture: Image
    moment: Moment
    scored: int
    clear: bool = True


@dataclass(frozen=True)
class Played:
    """A finished round, as it lay. Its hands go clockwise from the bottom of the picture."""

    end: Round
    layout: Things
    shown: list[Things]

    @property
    def opening(self) -> int | None:
        first, second = self.end.board.tiles[0]
        return first if first == second else None

    @property
    def points(self) -> tuple[int, ...]:
        return self.end.rules.settle(self.end.hands)


class FilmedGame:
    """`scale` is pixels to a tile's width. Without `racks`, tiles stand on their edges."""

    def __init__(
        self,
        rng: Rng,
        style: Style,
        room: Room,
        rules: Rules,
        players: int,
        size: tuple[int, int],
        scale: float,
        racks: bool,
    ) -> None:
        self.rng, self.style, self.room, self.rules, self.rounds = rng, style, room, rules, list[Played]()
        self.view = View(size, np.zeros(3), scale, 1.1 * max(size), np.radians(rng.uniform(0, 12)))
        self._reach = np.array(size) / 2 / scale
        turns = (np.arange(players) + rng.uniform(-0.1, 0.1, players)) / players
        ways = np.column_stack([-np.sin(2 * np.pi * turns), -np.cos(2 * np.pi * turns)]) * np.sqrt(
            self._reach
        )
        # Each sits at the side of the table that their bearing meets, and faces across it.
        shares = np.abs(ways) / (self._reach - TO_A_RACK)
        self._inward = -np.sign(ways) * np.eye(2)[shares.argmax(1)]
        along = np.where(self._inward == 0, self._reach - 8, np.inf)
        self._seats = (ways / shares.max(1, keepdims=True)).clip(-along, along)
        self._racks, self._looks = racks, int(rng.integers(2**31))
        self._arms: dict[int, tuple[Image, Image]] = {}
        lens = [
            photograph(
                np.random.default_rng(self._looks), np.full((*size[::-1], 3), grey, np.float32), scale, False
            )
            for grey in (40, 140)
        ]
        gain = cv2.blur(lens[1].astype(np.float32) - lens[0], (5, 5)) / 100
        self._gain, self.dimmest = cv2.convertScaleAbs(gain * 128), float(np.percentile(gain[::8, ::8], 1))
        self._grain = [rng.integers(0, 5, (*size[::-1], 3), np.uint8) for _ in range(3)]

    def add_round(self, blocked: bool | None = None, most: int = 7) -> Played:
        """`most` tiles are dealt to each player. `blocked` asks for such an end, if one turns up.

        A round that does not fit the table is dealt again.
        """
        rng, rules, players = self.rng, self.rules, len(self._seats)
        used = [each.opening for each in self.rounds if each.opening is not None]
        size = 7 if rules.partners else min(most, rules.suggested_hand_size(players))
        for attempt in count():
            random = Random(int(rng.integers(2**31)))
            state = deal(rules, players, random.getrandbits(31), hand_size=size, used=used)
            while not state.over:
                state = state.apply(random.choice(state.moves))
            wanted = blocked in (None, all(state.hands)) or attempt > 300
            fits = len(state.board.tiles) > 7 and max(map(len, state.hands)) <= 12
            if wanted and fits and (played := self._laid(state)):
                self.rounds.append(played)
                return played
            if attempt > 3000:
                break
        raise ValueError("No round fits this table.")

    def frames(self, reaches: int = 4, bumps: float = 0.3) -> Iterator[Frame]:
        """Each layout is laid in so many `reaches`. `bumps` is the chance of one in each round."""
        rng = self.rng
        for number, played in enumerate(self.rounds):
            total, seats = len(played.layout.flat), rng.permutation(len(self._seats)).tolist()
            holding = [seat for seat in seats if played.end.hands[seat]]
            bumped = rng.integers(1, reaches) if rng.random() < bumps else None
            for step, down in enumerate(np.linspace(1, total, reaches).astype(int)):
                if step == bumped:
                    moved = np.append(rng.uniform(-0.6, 0.6, 2), 0)
                    self.view = replace(self.view, target=moved, roll=rng.normal(0, 0.01))
                table = self.table(played, down, seats if down < total else holding, [])
                at = played.layout.flat[down - 1].origin[:2]
                yield from self._reached(table, pick(rng, seats), at, "play", number)
            for up, seat in enumerate(holding, 1):
                table, is_last = self.table(played, total, holding[up:], holding[:up]), up == len(holding)
                at = self._seats[seat] + self._inward[seat] * (TO_A_HAND + rng.uniform(0, 1.5))
                for frame in self._reached(table, seat, at, "turning up", number, 6 if is_last else 3):
                    yield (
                        frame._replace(moment="hands up", scored=number + 1)
                        if is_last and frame.clear
                        else frame
                    )
            for _ in range(2):
                yield from self._reached(
                    self.shuffled(played), pick(rng, seats), np.zeros(2), "shuffle", number + 1
                )

    def table(self, played: Played, down: int, standing: list[int], up: list[int]) -> Image:
        """With so many tiles `down`, the hands of some seats `standing`, and those of others `up`."""
        things, end = self._furniture(played.end.hands, standing), played.end
        things.add(replace(played.layout, flat=played.layout.flat[:down]))
        for seat in up:
            things.add(played.shown[seat])
        backs = hands.scattered(
            np.random.default_rng(self._looks), self._dealt(end.boneyard[:5], False), True
        )
        things.add(backs, 0, self._reach - 1.2)
        return self._drawn(things)

    def shuffled(self, played: Played) -> Image:
        """Some tiles are still face up."""
        tiles = [*played.end.board.tiles, *(tile for hand in played.end.hands for tile in hand)][-30:]
        things, dealt = self._furniture((), []), [(self.style, t, self.rng.random() < 0.25) for t in tiles]
        things.add(hands.scattered(self.rng, dealt, False))
        return self._drawn(things)

    def armed(self, table: Image, seat: int, at: Floats) -> Image:
        """With that seat's arm, whose fingertips are `at` a place on the table."""
        size = self.view.size
        if seat not in self._arms:
            outward = -self._inward[seat]
            limb = Things(above=arms.arm(self.rng, self._inward[seat] * 9, float(np.arctan2(*outward[::-1]))))
            black, white = (
                render(self.room, limb, self.view, np.full((*size[::-1], 3), ground, np.uint8))[0].astype(
                    np.uint8
                )
                for ground in (0, 255)
            )
            self._arms[seat] = black, cv2.bitwise_not(cv2.subtract(white, black))
        shift = np.diff(self.view.project(np.array([[*self._inward[seat] * 9, 0], [*at, 0]])), axis=0)[0]
        move = np.column_stack([np.eye(2), shift.round()])
        paint, cover = (
            cv2.warpAffine(each, move, size, flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
            for each in self._arms[seat]
        )
        behind = cv2.multiply(table, cv2.bitwise_not(cover), scale=1 / 255)
        return cv2.add(behind, cv2.multiply(paint, self._gain, scale=1 / 128))

    def grainy(self, picture: Image) -> Image:
        return cv2.add(picture, pick(self.rng, self._grain))

    def _reached(
        self, table: Image, seat: int, at: Floats, moment: Moment, scored: int, pause: int = 3
    ) -> Iterator[Frame]:
        """An arm rests long enough to be read, and leaves."""
        resting = self.armed(table, seat, at)
        for picture in (resting, resting, resting, self.armed(table, seat, at - 3 * self._inward[seat])):
            yield Frame(self.grainy(picture), moment, scored, clear=False)
        for _ in range(pause):
            yield Frame(self.grainy(table), moment, scored)

    def _drawn(self, things: Things) -> Image:
        picture = cv2.multiply(
            render(self.room, things, self.view)[0].astype(np.uint8), self._gain, scale=1 / 128
        )
        return cv2.GaussianBlur(picture, (0, 0), 0.55)

    def _dealt(self, tiles: tuple[Values, ...], face_up: bool = True) -> hands.Dealt:
        return [(self.style, values, face_up) for values in tiles]

    def _facing(self, seat: int) -> float:
        return float(np.arctan2(*self._inward[seat][::-1]) - np.pi / 2)

    def _furniture(self, held: tuple[tuple[Tile, ...], ...], standing: list[int]) -> Things:
        """Racks stay when they are empty. Whoever is yet to go out holds one tile."""
        things = Things()
        for seat, at in enumerate(self._seats):
            dealt = self._dealt((held[seat][:5] or ((0, 1),)) if seat in standing else ())
            rng = np.random.default_rng([self._looks, seat])
            if self._racks:
                things.add(hands.rack(rng, dealt, True, 7), self._facing(seat), at - self._inward[seat])
            else:
                things.add(hands.standing(rng, dealt, True), self._facing(seat), at - self._inward[seat] / 2)
        return things

    def _laid(self, end: Round) -> Played | None:
        rng, style, layout = self.rng, self.style, end.board.layout
        hub = rng.uniform(1.3, 1.7) if self.rules.shape == "trains" or self.rules.opening > 6 else 0
        poses = Layer(rng, self.rules.name, self.rules.top, style.length, hub).lay(layout)
        if len(poses) < len(layout.tiles):
            return None
        shown = []
        for seat, hand in enumerate(end.hands):
            arrange = hands.scattered if len(hand) < 4 and rng.random() < 0.5 else _in_a_row
            shown.append(Things())
            at = self._seats[seat] + self._inward[seat] * TO_A_HAND
            shown[-1].add(arrange(rng, self._dealt(hand), rng.random() < 0.5), self._facing(seat), at)
        tiles = [
            flat_tile(style, v, pose.at, pose.angle) for v, pose in zip(layout.tiles, poses, strict=True)
        ]
        spots = [
            np.array([s.points(s.outline[::3])[:, :2] for s in each.flat]).reshape(-1, 2) for each in shown
        ]
        if any(_gap(one, other) < CLEAR for n, one in enumerate(spots) for other in spots[:n]):
            return None
        taken = np.vstack([*spots, self._seats + self._inward * 2, self._reach - 3])
        for angle in rng.uniform(0, 2 * np.pi, 12):
            turned = np.vstack([s.moved(angle, np.zeros(2)).points(s.outline[::3])[:, :2] for s in tiles])
            middle = (turned.min(0) + turned.max(0)) / 2
            if (np.abs(turned - middle) < self._reach - 3).all() and _gap(turned - middle, taken) > CLEAR:
                laid = Things()
                laid.add(Things([props.hub(rng, hub)] if hub else [], tiles), angle, -middle)
                return Played(end, laid, shown)
        return None


def _in_a_row(rng: Rng, dealt: hands.Dealt, touching: bool) -> Things:
    step = 1.03 if touching else rng.uniform(1.15, 1.4)
    spots = (np.array([(n - (len(dealt) - 1) / 2) * step, rng.normal(0, 0.1)]) for n in range(len(dealt)))
    ways = (pick(rng, (-np.pi / 2, np.pi / 2)) + rng.normal(0, 0.01) for _ in dealt)
    return Things(
        flat=[flat_tile(*each[:2], at, way) for each, at, way in zip(dealt, spots, ways, strict=True)]
    )


def _gap(these: Floats, those: Floats) -> float:
    return float(np.linalg.norm(these[:, None] - those, axis=2).min(initial=np.inf))
