"""What the coach says: shown in a bubble, and read aloud by the browser's own speech."""

import re

import htpy as h

from lastbone.coach.saying import Mood
from lastbone.game.words import half
from lastbone.screens.context import Attributes, Context
from lastbone.screens.ui.controls import icon
from lastbone.screens.ui.learner import learner

_ICONS = {"ask": "lightbulb", "good": "thumb_up", "no": "front_hand"}


def says(
    ctx: Context, text: str, short: str | None = None, mood: Mood = "ask", *pictures: h.Node
) -> h.Element:
    """In child mode only `short` is shown, and all of `text` is read aloud without being asked."""
    child = learner(ctx).child
    shown: h.Node = h.p[text]
    if child and short:
        shown = [h.p(".short")[short], h.p(".long")[text] if text != short else None]
    return h.section(
        f".says.{mood}", {"data-words": spoken(text), "data-aloud": child, "data-announce": True}
    )[
        icon(_ICONS[mood]),
        h.div(".stack")[shown, pictures],
        read_aloud(text),
    ]


def read_aloud(text: str, label: str = "Read it to me") -> h.Element:
    """A button that speaks the text. It shows only where the device has a voice of its own."""
    return h.button(".round-button", type="button", data_say=spoken(text), aria_label=label)[
        icon("volume_up")
    ]


def announced(text: str) -> Attributes:
    """For a result: a screen reader says the text whenever it is new."""
    return {"data-announce": "", "data-words": spoken(text)}


def spoken(text: str) -> str:
    """A voice would take 6-2 for a subtraction."""

    def named(tile: re.Match[str]) -> str:
        first, second = half(int(tile[1])), half(int(tile[2]))
        return f"double {first}" if first == second else f"{first} {second}"

    return re.sub(r"\b(\d+)-(\d+)\b", named, text)
