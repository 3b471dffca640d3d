"""The coach on screen, at a real table and in practice: its words, a hand to tap, and the steps of a hint."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

import htpy as h

from lastbone.coach.saying import Saying
from lastbone.coach.steps import QUESTIONS
from lastbone.game import Tile
from lastbone.game.moves import Action
from lastbone.screens.context import Attributes, Context
from lastbone.screens.my_game import MyGame
from lastbone.screens.ui.controls import badge, button, icon
from lastbone.screens.ui.learner import half_pictures, tile_picture, tile_pictures
from lastbone.screens.ui.voice import says

_ICONS = ("help", "search", "style", "location_on", "star")


class Asked(NamedTuple):
    """How many `QUESTIONS` I have asked at this `moment` of the game, and what I last tapped.

    `called`: I have called "Last Bone!".
    """

    moment: int
    steps: int = 0
    picked: Tile | Action | None = None
    called: bool = False


def asked_at(ctx: Context, moment: int, steps: int = 0) -> Asked:
    """A new hand or a changed table starts again from `steps`."""
    asked: Asked = ctx.memory.get("asked", Asked(0))
    return asked if asked.moment == moment else Asked(moment, steps)


def asking(ctx: Context, asked: Asked) -> Attributes:
    return ctx.on_tap(_ask, asked)


def next_question(ctx: Context, asked: Asked) -> h.Element:
    action = asking(ctx, asked._replace(steps=asked.steps + 1, picked=None))
    return button(QUESTIONS[asked.steps], action, symbol=_ICONS[asked.steps])


def bubble(ctx: Context, saying: Saying, *more: h.Node) -> h.Element:
    return says(
        ctx,
        saying.text,
        saying.short,
        saying.mood,
        bool(saying.numbers) and half_pictures(ctx, saying.numbers),
        bool(saying.shown) and tile_pictures(ctx, saying.shown),
        saying.call_last_bone and h.div[badge("Last Bone!", "check", "campaign")],
        more,
    )


def hand(
    ctx: Context,
    tiles: Iterable[Tile],
    tap: Callable[[Tile], Attributes] | None,
    lit: Collection[Tile] = (),
    picked: object = None,
) -> h.Element:
    return h.div(".hand", role="group", aria_label="Your tiles")[
        [
            h.button(
                tap(tile) if tap else {},
                class_=["held", {"lit": tile in lit}],
                type="button",
                disabled=tap is None,
                aria_pressed="true" if tile == picked else "false",
                data_key=str(tile),
            )[tile_picture(ctx, tile), tile in lit and icon("star")]
            for tile in tiles
        ]
    ]


def refusal_of_advice(ctx: Context, game: MyGame) -> Saying | None:
    """At a game night anyone is told what is legal, but what is best is the host's to allow."""
    if game.line and game.me and not game.me.help_on:
        text = "Help is off for you. The host can turn it on, and your table will see that it is on."
        return Saying(text, "Ask the host")
    if game.line and game.me is None and not ctx.visitor.is_host:
        return Saying("Take your seat first. Then the host can turn help on for you.", "Take your seat")
    return None


def _ask(ctx: Context, asked: Asked) -> None:
    ctx.memory["asked"] = asked
