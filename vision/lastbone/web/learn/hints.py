"""The steps of a hint as they are asked for and shown, in practice and at a real table."""

import htpy as h

from lastbone.coach.steps import QUESTIONS, Step, hint_step
from lastbone.coach.view import View
from lastbone.web.learn.pictures import half_pictures, tile_pictures
from lastbone.web.learn.voice import says
from lastbone.web.ui.controls import Look, badge, button
from lastbone.web.ui.tab import tab
from lastbone.web.ui.taps import on_tap

_ICONS = ("help", "search", "style", "location_on", "star")


def steps_asked(view: View) -> int:
    """A new hand or a changed table starts again from none."""
    position, asked = tab().memory.get("hint", (None, 0))
    return int(asked) if position == hash(view) else 0


def step_shown(view: View) -> Step | None:
    asked = steps_asked(view)
    return hint_step(view, asked - 1) if asked else None


def step_bubble(step: Step, *, sure: bool = True) -> h.Element:
    text = step.text if sure else f"If I have read the tiles right: {step.text}"
    return says(
        text,
        step.short if sure else f"I think: {step.short}",
        "ask",
        half_pictures(step.numbers) if step.numbers else None,
        tile_pictures(step.tiles) if step.is_last and step.tiles else None,
        step.call_last_bone and h.div[badge("Last Bone!", "check", "campaign")],
    )


def next_question(view: View, step: Step | None, look: Look = "main") -> h.Node:
    if step and step.is_last:
        return None
    asked = steps_asked(view)
    return button(QUESTIONS[asked], on_tap(_ask, hash(view), asked + 1), look, _ICONS[asked])


def _ask(position: int, steps: int) -> None:
    tab().memory["hint"] = position, steps
