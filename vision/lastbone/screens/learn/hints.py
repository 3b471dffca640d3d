"""The steps of a hint as they are asked for and shown, in practice and at a real table."""

import htpy as h

from lastbone.coach.steps import QUESTIONS, Step, hint_step
from lastbone.coach.view import PlayerView
from lastbone.screens.context import Context
from lastbone.screens.ui.controls import ButtonStyle, badge, button, icon
from lastbone.screens.ui.learner import half_pictures, learner, tile_pictures
from lastbone.screens.ui.voice import says

_ICONS = ("help", "search", "style", "location_on", "star")
_SHOWS_TILES = QUESTIONS.index("Which tiles?")


def steps_asked(ctx: Context, view: PlayerView) -> int:
    """A new hand or a changed table starts again from none."""
    position, asked = ctx.memory.get("hint", (None, 0))
    return int(asked) if position == hash(view) else 0


def step_shown(ctx: Context, view: PlayerView) -> Step | None:
    asked = steps_asked(ctx, view)
    return hint_step(view, asked - 1) if asked else None


def step_bubble(ctx: Context, step: Step, *, sure: bool = True) -> h.Element:
    text = step.text if sure else f"If I have read the tiles right: {step.text}"
    return says(
        ctx,
        text + " Find one, and tap it." * (bool(step.numbers) and learner(ctx).child),
        step.short if sure else f"I think: {step.short}",
        "ask",
        half_pictures(ctx, step.numbers) if step.numbers else None,
        tile_pictures(ctx, step.tiles) if step.is_last and step.tiles else None,
        step.call_last_bone and h.div[badge("Last Bone!", "check", "campaign")],
    )


def next_question(
    ctx: Context, view: PlayerView, step: Step | None, look: ButtonStyle = "main", *, tried: bool
) -> h.Node:
    """A child is shown the tiles that fit only after they have `tried` one for themselves."""
    if step and step.is_last:
        return None
    asked = steps_asked(ctx, view)
    if learner(ctx).child and asked == _SHOWS_TILES and not tried:
        return h.p(".your-go")[icon("touch_app"), "Find one, and tap it"]
    return button(QUESTIONS[asked], ctx.on_tap(_ask, hash(view), asked + 1), look, _ICONS[asked])


def _ask(ctx: Context, position: int, steps: int) -> None:
    ctx.memory["hint"] = position, steps
